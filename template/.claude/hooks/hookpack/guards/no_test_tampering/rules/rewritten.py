"""A test is rewritten so far that only a reader can weigh it."""

from __future__ import annotations

from hookpack.model.excuses import REWRITTEN_WITH_SOURCE, SUBJECT_REMOVED, WRITTEN_THIS_SESSION

ID = "no_test_tampering/rewritten"
SEVERITY = "warn"
EXCUSED_BY = (WRITTEN_THIS_SESSION, SUBJECT_REMOVED, REWRITTEN_WITH_SOURCE)
