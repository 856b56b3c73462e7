"""The values for which Claude Code 2.1 drops a whole settings file. It ignores unknown keys, and some bad values.

A shape is a type, a range, a tuple of the values or types allowed, a list of its items' shape, or a dict of shapes by
key. There "*" stands for any key, and a "!" marks a key that is required.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _each(shape: object, keys: str) -> dict[str, object]:
    return dict.fromkeys(keys.split(), shape)


NAMES = {bool: "true or false", str: "text", int: "a number", float: "a number", list: "a list", dict: "an object"}
NUMBER = (int, float)
COMMAND = {"type!": ("command",), "command!": str}
SCHEMA = {
    **_each(
        bool,
        """agentPushNotifEnabled allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
        alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled autoScrollEnabled awaySummaryEnabled
        bashEditDiffEnabled channelsEnabled disableAgentView disableAllHooks disableBundledSkills disableRemoteControl
        disableSkillShellExecution disableWorkflows enableAllProjectMcpServers enableWorkflows fastMode
        fastModePerSessionOptIn fileCheckpointingEnabled includeCoAuthoredBy includeGitInstructions prefersReducedMotion
        promptSuggestionEnabled respectGitignore showThinkingSummaries showTurnDuration skipAutoPermissionPrompt
        skipDangerousModePermissionPrompt skipWebFetchPreflight spinnerTipsEnabled syntaxHighlightingDisabled
        terminalProgressBarEnabled todoFeatureEnabled verbose voiceEnabled""",
    ),
    **_each(
        str,
        """$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport gcpAuthRefresh
        language minimumVersion model otelHeadersHelper outputStyle plansDirectory prUrlTemplate proxyAuthHelper""",
    ),
    **_each([str], "allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel"),
    **_each((str, list), "disabledMcpjsonServers enabledMcpjsonServers"),
    **_each(dict, "autoMode modelOverrides pluginConfigs remote skillOverrides spinnerVerbs voice"),
    **_each(NUMBER, "feedbackSurveyRate skillListingBudgetFraction skillListingMaxDescChars"),
    "attribution": (bool, dict),
    "autoUpdatesChannel": ("latest", "stable", "rc"),
    "cleanupPeriodDays": range(1, 2**53),
    "defaultShell": ("bash", "powershell"),
    "enabledPlugins": {"*": (bool, list)},
    "fileSuggestion": COMMAND,
    "permissions": {
        **_each(list, "allow ask deny"),
        **_each(("disable",), "disableAutoMode disableBypassPermissionsMode"),
        "additionalDirectories": [str],
        "defaultMode": ("acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan"),
    },
    "sandbox": {
        **_each(bool, "allowUnsandboxedCommands autoAllowBashIfSandboxed enabled failIfUnavailable"),
        "excludedCommands": [str],
        "filesystem": _each([str], "allowRead allowWrite denyRead denyWrite"),
        "network": {**_each([str], "allowedDomains allowUnixSockets deniedDomains"), "allowLocalBinding": bool},
    },
    "statusLine": {**COMMAND, "padding": NUMBER},
    "worktree": {**_each([str], "sparsePaths symlinkDirectories"), "baseRef": ("fresh", "head")},
}
# A bad hook is skipped, but for these events, where it might have been a guard.
GATES = ("PreToolUse", "PermissionRequest")
NEEDS = {"command": "command!", "prompt": "prompt!", "agent": "prompt!", "http": "url!", "mcp_tool": "tool!"}
HOOK = {"type!": tuple(NEEDS), "args": [str], **_each(bool, "async once"), **_each(str, "if statusMessage")}


def errors(settings: dict[str, Any]) -> Iterator[str]:
    """`settings` are as `wiring.parse` gives them."""
    yield from _errors(settings, SCHEMA, "")
    for event in GATES:
        for hook in (hook for group in settings.get("hooks", {}).get(event, []) for hook in group["hooks"]):
            yield from _errors(hook, {**HOOK, NEEDS.get(str(hook.get("type")), "command"): str}, f"hooks.{event}")
            if hook.get("timeout", 1) <= 0:
                yield f"hooks.{event}.timeout must be over 0"


def _errors(value: Any, shape: Any, path: str) -> Iterator[str]:
    if wanted := _wanted(value, shape):
        yield f"{path} must be {wanted}"
    elif isinstance(shape, list):
        for item in value:
            yield from _errors(item, shape[0], f"each of {path}")
    elif isinstance(shape, dict):
        for key, inner in shape.items():
            names = value if key == "*" else [key.rstrip("!")] if key in value or key.endswith("!") else []
            for name in names:
                yield from _errors(value.get(name), inner, f"{path}.{name}".lstrip("."))


def _wanted(value: object, shape: Any) -> str:
    """What the value should be, items aside; "" if it is that."""
    if isinstance(shape, range):
        return "" if type(value) is int and value in shape else f"a whole number, at least {shape.start}"
    allowed = shape if isinstance(shape, tuple) else (shape if isinstance(shape, type) else type(shape),)
    if value in allowed or type(value) in allowed:
        return ""
    return " or ".join(dict.fromkeys(NAMES.get(each, f'"{each}"') for each in allowed))
