"""Shared test helpers. HOOKPACK_UNDER_TEST names a rendered repository to import the pack from."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEMPLATE = ROOT / "template"
HOOKS = Path(os.environ.get("HOOKPACK_UNDER_TEST", TEMPLATE)) / ".claude" / "hooks"
sys.path.insert(0, str(HOOKS))
