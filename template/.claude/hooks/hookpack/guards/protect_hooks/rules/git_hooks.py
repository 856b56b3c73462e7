"""git's hooks are skipped, disabled or removed."""

from __future__ import annotations

from hookpack.model.excuses import USER_ASKED_NO_VERIFY

ID = "protect_hooks/git-hooks"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_NO_VERIFY,)
