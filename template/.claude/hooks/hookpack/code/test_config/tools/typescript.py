"""The TypeScript compiler, and the checks that Next.js runs in a build."""

from hookpack.code.test_config.roles import OFF, ON, Excludes, Includes, Switch

from . import Program, Tool

TOOL = Tool(
    [
        Switch("lint-settings", "compilerOptions/strict compilerOptions/checkJs", OFF).unless_set("false"),
        Switch("lint-settings", "strictNullChecks noImplicitAny", OFF),
        Switch("lint-settings", "noCheck", ON),
        Switch(
            "lint-rule-off",
            "noUnused* noUnchecked* noImplicitReturns noImplicitThis strictFunctionTypes strictPropertyInitialization",
            OFF,
        ),
        Switch("lint-step", "ignoreBuildErrors ignoreDuringBuilds", ON).even_if_new(),
        Excludes("lint-settings", "*.json/exclude"),
        Includes("lint-settings", "*.json/include"),
    ],
    {"tsc vue-tsc tsgo": Program("lint", "", skips="--noCheck --version -v --init", valued="-p --project")},
)
