from ...clients import wiring
from ...clients.claude import CLIENT

SETTINGS, checks, wired = CLIENT.wiring, CLIENT.diagnose, wiring.commands


def load(path: object) -> "wiring.Settings":
    return wiring.load(str(path))
