"""An expected value is taken from the code under test."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/self-expected"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
