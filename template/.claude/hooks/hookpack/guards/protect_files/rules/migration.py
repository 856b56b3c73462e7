"""An existing migration is changed or removed."""

from __future__ import annotations

from hookpack.model.excuses import UNPUSHED_OWN_FILE

ID = "protect_files/migration"
SEVERITY = "block"
EXCUSED_BY = (UNPUSHED_OWN_FILE,)
