"""A test is removed."""

from __future__ import annotations

from hookpack.model.excuses import REMOVED_WITH_SOURCE, SUBJECT_REMOVED, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION

ID = "no_test_tampering/removed-test"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REMOVED_WITH_SOURCE)
