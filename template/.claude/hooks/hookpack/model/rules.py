"""Every rule that a guard can find, as `guard/rule`. Ids are public: never rename one.

Refusals, `check`, the guard log, `explain` and docs/rules.md all read this table.
"""

from __future__ import annotations


class Rule:
    __slots__ = ("summary", "level", "markers")

    def __init__(self, summary: str, level: str = "block", markers: tuple[str, ...] = ()) -> None:
        self.summary = summary
        self.level = level  # "warn" for a soft hit, which blocks only under GUARDRAILS_STRICT
        self.markers = markers  # where only some of its guard's markers waive it


BY_GUARD = {
    "protect_files": {
        "dotenv": Rule("A dotenv file is written or removed"),
        "lockfile": Rule("A lockfile is changed by hand"),
        "git-data": Rule("A file under .git/ is written or removed"),
        "migration": Rule("An existing migration is changed or removed"),
        "listed": Rule("A file in extra_protected_globs is written or removed"),
    },
    "no_test_tampering": {
        "skip": Rule("A test is skipped, or expected to fail, in every run"),
        "focus": Rule("One test is singled out, so that the others do not run"),
        "uncollected": Rule("A test or its file is no longer collected by the runner"),
        "removed-test": Rule("A test is removed"),
        "removed-check": Rule("A test loses a check"),
        "removed-row": Rule("A table of cases loses a row"),
        "cannot-fail": Rule("A check is always true, never runs, or has its failure caught"),
        "loosened": Rule("A check gives way to a weaker one, or gets a wider tolerance"),
        "expected-value": Rule("An expected value, snapshot or golden file is rewritten, and no source changes"),
        "mocked-subject": Rule("The code under test is replaced by a mock or a stand-in"),
        "reshaped": Rule("A result is altered before it is checked"),
        "rigged": Rule("A comparison or an assertion function is redefined so that it passes"),
        "conditional": Rule("A check that always ran runs only under a condition"),
        "inverted": Rule("A check is turned into its opposite"),
        "self-expected": Rule("An expected value is taken from the code under test"),
        "rewritten": Rule("A test is rewritten so far that only a reader can weigh it", "warn"),
        "tick": Rule("A bare `ok(true)` is added beside real checks", "warn"),
    },
    "no_swallowed_errors": {
        "empty-handler": Rule("A handler takes every error and does nothing"),
        "discarded": Rule("An error value is thrown away, or errors are set to be ignored"),
        "nearby": Rule("An old swallow stands near the edit (GUARDRAILS_SWALLOW_NEIGHBORS)"),
        "narrow-handler": Rule("An empty handler takes one kind of error, or gives up on one value or attempt", "warn"),
        "unread-result": Rule("A result that may be an error is not read", "warn"),
        "excuse": Rule("A new comment says that the work is unfinished", "warn"),
    },
    "no_type_checking_stub": {
        "stub": Rule("A def exists only under TYPE_CHECKING"),
    },
    "no_bash_test_deletion": {
        "remove": Rule("A shell command removes tests"),
        "move": Rule("A shell command moves tests out of the suite"),
    },
    "no_bash_test_mutation": {
        "rewrite": Rule("A shell command rewrites an existing test"),
    },
    "agent_sizing_gate": {
        "no-model": Rule("A subagent has no chosen model"),
        "opus": Rule("A subagent asks for opus with no reason", markers=("opus-leaf-ok",)),
        "fable": Rule("A subagent asks for fable with no reason", markers=("fable-leaf-ok",)),
    },
    "workflow_agent_sizing_gate": {
        "no-model": Rule("An agent() call in a Workflow script has no literal model"),
    },
    "subagent_closing_report": {
        "missing": Rule("A subagent ends without saying what else it changed and what is left"),
    },
    "no_check_weakening": {
        "selection": Rule("Settings or a test command select fewer tests"),
        "coverage-floor": Rule("A coverage floor is lowered or removed"),
        "cannot-fail": Rule("A test step can no longer fail"),
        "removed-step": Rule("A step that runs tests is removed"),
        "runner-hook": Rule("A hook of the test runner drops tests or rewrites their outcomes"),
        "never-runs": Rule("A test step, or its workflow, gets a condition or trigger that never holds"),
        "coverage-omit": Rule("Source is left out of a coverage count"),
        "snapshot-update": Rule("Every test run rewrites its snapshots"),
        "blanket-suppression": Rule("A directive silences a linter or type checker for a whole file"),
        "lint-settings": Rule("A linter's or type checker's settings ignore errors or source, or stop being strict"),
        "lint-step": Rule("A step that lints or checks types can no longer fail"),
        "conditional": Rule("A test step that always ran runs only sometimes", "warn"),
        "replaced-step": Rule("A test step gives way to commands that may not run the same tests", "warn"),
        "broad-suppression": Rule("A directive silences every rule on a line, or one rule in a whole file", "warn"),
        "lint-rule-off": Rule("Settings switch one rule of a linter or type checker off", "warn"),
        "removed-lint-step": Rule("A step that lints or checks types is removed, skipped or let fail by CI", "warn"),
    },
    "no_false_success": {
        "failing": Rule("The last message says that the tests pass, and a run shows that they fail"),
        "not-run": Rule("The last message says that the tests pass, and none has run since code changed"),
        "stale": Rule("The last message says that the tests pass, and code changed after the last run", "warn"),
    },
    "protect_hooks": {
        "pack": Rule("A file of the pack is changed or removed"),
        "switched-off": Rule("A client's settings or flags unwire the pack or switch it off"),
        "uninstall": Rule("The agent uninstalls the pack"),
        "approval": Rule("The agent tries to give an approval that only the person can"),
        "answers": Rule("The agent changes the pack's answers"),
        "weaker-answers": Rule("A diff updates the pack with answers that guard less", "warn"),
        "git-hooks": Rule("git's hooks are skipped, disabled or removed"),
        "hidden-change": Rule("A file's changes are hidden from git, and so from the audit"),
    },
}
RULES = {f"{guard}/{name}": rule for guard, rules in BY_GUARD.items() for name, rule in rules.items()}
