"""A table of cases loses a row."""

from __future__ import annotations

from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION

ID = "no_test_tampering/removed-row"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
