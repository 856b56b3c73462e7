"""A check that always ran runs only under a condition."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/conditional"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
