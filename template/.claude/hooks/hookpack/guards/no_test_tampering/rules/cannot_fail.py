"""A check is always true, never runs, or has its failure caught."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/cannot-fail"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
