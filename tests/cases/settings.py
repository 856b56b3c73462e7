"""Settings for which Claude Code drops the whole file, and the nearest that it loads."""


def gate(**hook):
    return {"hooks": {"PreToolUse": [{"hooks": [hook]}]}}


DROPPED = [
    {"cleanupPeriodDays": 0},
    {"cleanupPeriodDays": 1.5},
    {"permissions": {"allow": "Bash(ls)"}},
    {"permissions": {"defaultMode": "yolo"}},
    {"permissions": {"additionalDirectories": [5]}},
    {"model": None},
    {"includeCoAuthoredBy": "false"},
    {"enabledPlugins": {"a@b": "yes"}},
    {"statusLine": {"command": "true"}},
    {"sandbox": {"network": {"allowedDomains": "a.invalid"}}},
    gate(command="true"),
    gate(type="prompt"),
    gate(type="command", command="true", timeout=0),
]
LOADED = [
    {"cleanupPeriodDays": 1, "model": "haiku", "includeCoAuthoredBy": False, "attribution": {"commit": ""}},
    {"permissions": {"allow": ["Bash(ls)", 5], "defaultMode": "plan"}, "enabledPlugins": {"a@b": True}},
    {"statusLine": {"type": "command", "command": "true"}, "sandbox": {"network": {"allowedDomains": ["a.invalid"]}}},
    {"newKey": 0, "effortLevel": "huge", "env": {"A": 1}, "hooks": {"PostToolUse": [{"hooks": [{"command": "a"}]}]}},
    gate(type="command", command="true", timeout=5),
]
