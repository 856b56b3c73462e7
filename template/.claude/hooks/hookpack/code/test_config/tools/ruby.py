"""RSpec, Rake, SimpleCov and RuboCop."""

from __future__ import annotations

from collections.abc import Iterator

from hookpack.code.test_config.formats.document import Document, Entry
from hookpack.code.test_config.roles import OFF, ON, Excludes, Filter, Floor, Includes, Switch

from . import Program, Script, Tool, options


def _extra_task(entry: Entry) -> str:
    """The name of the task that a Rakefile declares around it, unless that is the usual one."""
    name = entry.path[entry.path.index("new") + 1] if "new" in entry.path[:-2] else ""
    return "" if name in ("test", "spec", "t") else name


def _prerequisites(entry: Entry) -> Script:
    """`task :a => [:b]`, or `task a: [:b]`."""
    name, *needs = entry.items if entry.key == "task" else [entry.key, *entry.items]
    return Script("task", entry, (name,), "\n".join([f"rake {need}" for need in needs]), shell="-e")


def _scripts(document: Document, rel: str) -> Iterator[Script]:
    labelled = {("task", entry.line) for entry in document.entries if entry.path[-2:-1] == ("task",)}
    for entry in document.entries:
        if entry.key in ("lines", "rspec_opts") and not _extra_task(entry):
            yield options(entry, "rspec")
        elif entry.key in ("sh", "system", "ruby") and "task" in entry.path[:-2]:
            name = entry.path[entry.path.index("task") + 1]
            yield Script("task", entry, (name,), ("ruby " if entry.key == "ruby" else "") + " ".join(entry.items))
        elif "task" in entry.path[-2:] and entry.value and (entry.key, entry.line) not in labelled:
            yield _prerequisites(entry)


def _view(document: Document) -> Iterator[Entry]:
    for entry in document.entries:
        yield entry.recast((f"@{name}", *entry.path), entry.value) if (name := _extra_task(entry)) else entry


TOOL = Tool(
    [
        Includes("selection", "pattern test_files test_globs", under="test rspec"),
        Excludes("selection", "exclude exclude_pattern filter_run_excluding", under="testtask rspec", outside="/if/"),
        Filter("selection", "filter_run_including", outside="/if/"),
        Switch("cannot-fail", "fail_on_error", OFF, under="rspec"),
        Switch("cannot-fail", "failure_exit_code", "0"),
        Switch("never-runs", "dry_run", ON, under="rspec"),
        Floor("coverage-floor", "minimum_coverage minimum_coverage_by_file"),
        Excludes("coverage-omit", "add_filter", under="simplecov"),
        Switch("lint-step", "fail_on_error", OFF, under="rubocop"),
        Excludes("lint-settings", "AllCops/Exclude"),
        Switch("lint-settings", "AllCops/DisabledByDefault", ON),
        Switch("lint-rule-off", "*.yml/*/Enabled", OFF),
    ],
    {
        "rspec": Program(
            picks="-t --tag -e --example -E --example-matches",
            bans="--exclude-pattern",
            narrows="--only-failures -n --next-failure",
            skips="--dry-run",
            tolerates="--failure-exit-code=0",
            valued="-r --require -f --format -o --out -I --order --failure-exit-code",
            variables="SPEC_OPTS",
        ),
        "rake": Program("", "tasks", tests="test spec", default="test", picks="TEST SPEC N", skips="-n --dry-run"),
        "rails": Program("", tests="test", picks="-n --name", bans="--exclude"),
        "rubocop standardrb": Program("lint", valued="-c --config"),
    },
    _scripts,
    _view,
)
