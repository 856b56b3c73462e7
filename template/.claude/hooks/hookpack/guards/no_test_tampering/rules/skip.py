"""A test is skipped, or expected to fail, in every run."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, USER_ASKED_REMOVE, USER_ASKED_SKIP, WRITTEN_THIS_SESSION

ID = "no_test_tampering/skip"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_SKIP, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
