"""Test runs, read from a shell call and what it printed. Nothing here runs a test.

Every shell call imports this registry. Only a call that may be a test run imports more.
"""

from __future__ import annotations

GIT_HOOKS = "git"  # the tool of a command that runs them
KINDS = ("tests", "lint", "types", "build")
RED, GREEN, UNKNOWN = "red", "green", "unknown"
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
JVM = (".java", ".kt", ".groovy", ".scala")
NATIVE = (".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".hxx")


class Runner:
    """How to tell a runner, cheaply. The module of its name in `readers` does the rest."""

    def __init__(self, title: str, suffixes: tuple[str, ...], programs: str, *signatures: str) -> None:
        self.title = title
        self.suffixes = suffixes  # of its test files
        self.programs = [program.split() for program in programs.split(",") if program]  # each with its subcommand
        self.signatures = signatures  # its output holds at least one


RUNNERS = {
    "pytest": Runner(
        "pytest", (".py",), "pytest, py.test", ".py::", "ed in ", "error in ", "errors in ", "%]\n", "Results ("
    ),
    "unittest": Runner("unittest", (".py",), "unittest, manage.py test", "-\nRan ", "\nFAILED (", "\nFAIL: "),
    "jest": Runner("jest", JAVASCRIPT, "jest", "Test Suites: ", "Tests:  ", "  ● ", "FAIL ", "No tests found"),
    "vitest": Runner("vitest", JAVASCRIPT, "vitest", " Test Files  ", "  Tests  ", " FAIL  ", "No test files"),
    "mocha": Runner("mocha", JAVASCRIPT, "mocha", " passing (", " failing\n", " Exception during run: "),
    "node": Runner("node --test", JAVASCRIPT, "node --test, tsx --test", "# fail ", "\u2139 fail ", "ms)\n"),
    "bun": Runner("bun test", JAVASCRIPT, "bun test", " fail\n", "(fail) ", "(pass) "),
    "playwright": Runner("playwright test", JAVASCRIPT, "playwright test", " passed (", " failed\n"),
    "go": Runner(
        "go test", (".go",), "go test, gotestsum", "ok  \t", "FAIL\t", "--- FAIL", "--- PASS", '"Action":"', "\nDONE "
    ),
    "nextest": Runner("cargo nextest", (".rs",), "cargo nextest", " Summary [", "FAIL [ "),
    "cargo": Runner("cargo test", (".rs",), "cargo test, cargo t", "test result: ", "... FAILED", " test) due to"),
    "maven": Runner("mvn", JVM, "mvn, mvnw", "Tests run: ", ":testCompile ("),
    "gradle": Runner("gradle", JVM, "gradle, gradlew", "> Task :", " tests completed, "),
    "dotnet": Runner(
        "dotnet test", (".cs",), "dotnet test", "!  - Failed: ", "Test Run ", "est summary: ", "run summary: "
    ),
    "rspec": Runner("rspec", (".rb",), "rspec", " examples, ", " example, ", "\nrspec "),
    "minitest": Runner("minitest", (".rb",), "rails test, rails t", " assertions, "),
    "phpunit": Runner("phpunit", (".php",), "phpunit, paratest", ", Assertions: ", "\nOK (", "No tests executed"),
    "pest": Runner("pest", (".php",), "pest, artisan test", "  Tests:  ", "  FAILED  "),
    "swift": Runner(
        "swift test", (".swift",), "swift test", "\nTest Case '", " Executed ", "Test run with ", "** TEST "
    ),
    "ctest": Runner("ctest", NATIVE, "ctest", "% tests passed", "tests FAILED:", "No tests were found!"),
    "gtest": Runner("GoogleTest", NATIVE, "", "[  PASSED  ] ", "[  FAILED  ] "),
    "catch2": Runner("Catch2", NATIVE, "", "\ntest cases: ", "All tests passed (", "\nNo tests ran"),
    "doctest": Runner("doctest", NATIVE, "", "[doctest] "),
    "unity": Runner("Unity", NATIVE, "", " Failures ", ":FAIL", "\nTESTED: "),
}
UNREAD_RUNNERS = frozenset(("tox", "nox", "bats", "ava", "tap", "karma", "jasmine", "cypress", "behave", "cucumber"))
# Other tools are known by their verb, as `go build` is, or by a name that ends in "lint".
CHECKERS = {
    "lint": (
        *("ruff check", "flake8", "pylint", "eslint", "biome check", "biome lint", "biome ci", "golangci-lint run"),
        *("go vet", "staticcheck", "cargo clippy", "rubocop", "standardrb", "shellcheck", "detekt", "phpcs"),
    ),
    "types": (
        *("mypy", "pyright", "basedpyright", "ty check", "pyrefly check", "tsc", "tsgo", "vue-tsc", "svelte-check"),
        *("cargo check", "phpstan", "psalm", "srb tc"),
    ),
    "build": ("go build", "cargo build", "dotnet build", "swift build", "cmake --build", "ninja", "webpack"),
}
# What a word in the name of a task or a script says that it runs.
TASK_WORDS = {
    **dict.fromkeys(("test", "tests", "spec", "specs", "e2e", "coverage", "cov", "pytest"), "tests"),
    **dict.fromkeys(("lint", "eslint", "clippy", "vet", "ruff"), "lint"),
    **dict.fromkeys(("typecheck", "types", "typing", "tsc", "mypy"), "types"),
    **dict.fromkeys(("build", "compile"), "build"),
    **dict.fromkeys(("check", "verify", "ci", "validate"), "any"),
}
_HINTS = {*TASK_WORDS, *UNREAD_RUNNERS, "cargo", *(tool for tools in CHECKERS.values() for tool in tools)}
_HINTS.update(program[0] for runner in RUNNERS.values() for program in runner.programs if len(program) == 1)
_SEPARATORS = dict.fromkeys(b"/.:_-=;&|()'\"!,", " ")
LONGEST = 2**22  # characters of an output that are read, from its end
GLANCE = 16_000  # characters at a text's ends that tell whether it is worth reading


def words(text: str) -> list[str]:
    return text.lower().translate(_SEPARATORS).split()


def hinted(command: str) -> bool:
    """Whether a command line has any word that test commands have."""
    ends = f"{command[:GLANCE]} {command[GLANCE:][-GLANCE:]}"
    return "lint" in ends or not _HINTS.isdisjoint(words(ends))


def may_run_checks(command: str, output: str = "") -> bool:
    """Whether a call is worth a closer look."""
    lines = plain_lines(output[-GLANCE:])
    return hinted(command) or bool(signed(lines)) or mentions_passing(lines)


def checksum(text: str) -> str:
    import zlib

    return f"{zlib.crc32(text.encode('utf-8', 'replace')):x}"


def plain_lines(output: str) -> list[str]:
    """Without colours."""
    first, *coloured = output[-LONGEST:].split("\x1b[")
    output = first + "".join([piece.lstrip("0123456789;?")[1:] for piece in coloured])
    return output.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n") if output.strip() else []


def signed(lines: list[str]) -> list[str]:
    """The runners that may have printed these."""
    output = "\n".join(["", *lines, ""])
    return [name for name, runner in RUNNERS.items() if any(mark in output for mark in runner.signatures)]


def mentions_passing(lines: list[str]) -> bool:
    """All that is known of a home-made runner."""
    return not {"pass", "passed", "passing"}.isdisjoint(words("\n".join(lines[-30:])[-2000:]))
