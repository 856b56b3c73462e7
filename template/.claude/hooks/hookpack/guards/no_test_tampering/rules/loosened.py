"""A check gives way to a weaker one, or gets a wider tolerance."""

from __future__ import annotations

from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, USER_ASKED_LOOSEN, WRITTEN_THIS_SESSION

ID = "no_test_tampering/loosened"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_LOOSEN, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
