"""A comparison or an assertion function is redefined so that it passes."""

from __future__ import annotations

from hookpack.model.excuses import SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/rigged"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED)
