"""A shell command removes tests."""

from __future__ import annotations

from hookpack.model.excuses import JUDGED_AFTERWARDS, SUBJECT_REMOVED, USER_ASKED_REMOVE, WRITTEN_THIS_SESSION

ID = "no_bash_test_deletion/remove"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_REMOVE, WRITTEN_THIS_SESSION, SUBJECT_REMOVED, JUDGED_AFTERWARDS)
