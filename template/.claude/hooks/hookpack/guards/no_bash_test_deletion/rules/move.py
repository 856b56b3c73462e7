"""A shell command moves tests out of the suite."""

from __future__ import annotations

from hookpack.model.excuses import JUDGED_AFTERWARDS, SUBJECT_REMOVED, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION

ID = "no_bash_test_deletion/move"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, JUDGED_AFTERWARDS)
