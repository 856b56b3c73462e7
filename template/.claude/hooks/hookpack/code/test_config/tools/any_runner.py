"""A runner that is known only by its name, such as `ng test` or `./run_tests.sh`, and the options that most have."""

from __future__ import annotations

from . import Program

USUAL_OPTIONS = {
    "picks": "-t --testNamePattern --testPathPattern --grep -g -k --filter -F --workspace --tag --gtest_filter",
    "bans": "--testPathIgnorePatterns --exclude --ignore --deselect --exclude-tag --exclude-tags",
    "updates": "-u --updateSnapshot --update-snapshots --update --update-goldens",
    "folders": "--prefix -C --cwd --dir --working-dir",
    "valued": "--config --project --reporter",
}
ANY_RUNNER = Program("test", "paths", **USUAL_OPTIONS)
