"""An error value is thrown away, or errors are set to be ignored."""

from __future__ import annotations

from hookpack.model.excuses import COMMENT_EXPLAINS

ID = "no_swallowed_errors/discarded"
SEVERITY = "block"
EXCUSED_BY = (COMMENT_EXPLAINS,)
