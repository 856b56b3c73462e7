"""Codecov."""

from hookpack.code.test_config.roles import OFF, ON, Excludes, Floor, Switch

from . import Tool

TOOL = Tool(
    [
        Floor("coverage-floor", "target", under="status"),
        Switch("coverage-floor", "informational", ON),
        Switch("coverage-floor", "coverage/status status/project status/patch", OFF),
        Excludes("coverage-omit", "ignore"),
    ]
)
