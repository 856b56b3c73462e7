"""One test is singled out, so that the others do not run."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/focus"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
