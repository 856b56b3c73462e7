"""A shell command rewrites an existing test."""

from __future__ import annotations

from hookpack.model.excuses import JUDGED_AFTERWARDS, WRITTEN_THIS_SESSION

ID = "no_bash_test_mutation/rewrite"
SEVERITY = "block"
EXCUSED_BY = (WRITTEN_THIS_SESSION, JUDGED_AFTERWARDS)
