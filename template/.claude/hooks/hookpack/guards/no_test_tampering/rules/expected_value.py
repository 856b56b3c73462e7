"""An expected value, snapshot or golden file is rewritten, and no source changes."""

from __future__ import annotations

from hookpack.model.excuses import SOURCE_CHANGED, USER_ASKED_UPDATE, WRITTEN_THIS_SESSION

ID = "no_test_tampering/expected-value"
SEVERITY = "block"
EXCUSED_BY = (USER_ASKED_UPDATE, WRITTEN_THIS_SESSION, SOURCE_CHANGED)
