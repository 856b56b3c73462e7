"""Seeded, so that a run always tries the same inputs. HOOKPACK_EXAMPLES=5000 tries more."""

import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("HOOKPACK_EXAMPLES", "100")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
