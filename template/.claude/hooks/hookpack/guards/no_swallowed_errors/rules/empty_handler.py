"""A handler takes every error and does nothing."""

from __future__ import annotations

from hookpack.model.excuses import COMMENT_EXPLAINS

ID = "no_swallowed_errors/empty-handler"
SEVERITY = "block"
EXCUSED_BY = (COMMENT_EXPLAINS,)
