"""A result is altered before it is checked."""

from __future__ import annotations

from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/reshaped"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
