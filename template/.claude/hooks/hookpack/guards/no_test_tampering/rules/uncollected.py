"""A test or its file is no longer collected by the runner."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION

ID = "no_test_tampering/uncollected"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
