"""Directives in source, by how much they silence."""

# ruff: noqa: E501

import pytest

BLANKET, BROAD = "blanket-suppression", "broad-suppression"
CODE = "a = 1\nb = 2\nc = 3\nd = 4\n" * 20
# Each gives the file, with @@ for the old code.
# fmt: off
DIRECTIVES = {
    "a.py": [
        (BLANKET, "# ruff: noqa\n@@"), (BLANKET, "@@# flake8: noqa"), (BLANKET, "# mypy: ignore-errors\n@@"),
        (BLANKET, "#!/bin/python\n# type: ignore\n@@"), (BLANKET, "# pylint: disable=all\n@@"),
        (BROAD, "# ruff: noqa: F401\n@@"), (BROAD, "@@e = f  # noqa"), (BROAD, "@@e = f  # type: ignore"),
        (None, "@@e = f  # noqa: F821"), (None, "@@e = f  # type: ignore[name-defined]"),
        (None, "@@e = f  # pylint: disable=undefined-variable"), (None, "@@e = '# ruff: noqa'"),
        (None, "# Never write `# ruff: noqa` here.\n@@"),
    ],
    "a.ts": [
        (BLANKET, "// @ts-nocheck\n@@"), (BLANKET, "/* eslint-disable */\n@@"), (BLANKET, "/* eslint-disable -- old */\n@@"),
        (BLANKET, "/* eslint-disable */\n@@/* eslint-enable */"), (BLANKET, "// biome-ignore-all lint: old\n@@"),
        (BLANKET, "/*\n  eslint-disable\n*/\n@@"), ("coverage-omit", "/* istanbul ignore file */\n@@"),
        (BROAD, "/* eslint-disable no-console */\n@@"), (BROAD, "/* eslint-disable\n  no-console\n*/\n@@"), (BROAD, "@@// @ts-ignore\ne()"),
        (BROAD, "@@/* eslint-disable */\ne()\n/* eslint-enable */"), (BROAD, "@@e() // eslint-disable-line"),
        (None, "@@// eslint-disable-next-line no-undef -- all of them are global\ne()"), (None, "@@// @ts-expect-error\ne()"),
        (None, "@@/* c8 ignore start */\ne()\n/* c8 ignore stop */"), (None, "@@e = `/* eslint-disable */`"),
    ],
    "a.go": [(BLANKET, "//nolint:all\npackage a\n@@"), (BROAD, "@@e() //nolint"), (None, "@@e() //nolint:errcheck // all fine")],
    "a.rs": [
        (BLANKET, "#![allow(warnings)]\n@@"), (BLANKET, "#![allow(unused, clippy::all)]\n@@"),
        (BROAD, "#![allow(dead_code)]\n@@"), (None, "@@#[allow(dead_code)]\nfn e() {}"), (None, "// #![allow(warnings)]\n@@"),
    ],
    "A.java": [(BLANKET, '@SuppressWarnings("all")\nclass A {@@}'), (None, 'class A {\n  @SuppressWarnings("unchecked") @@}')],
    "A.cs": [
        (BLANKET, "#pragma warning disable\n@@"), (BLANKET, "// ReSharper disable All\n@@"), (BROAD, "#nullable disable\n@@"),
        (BROAD, "#pragma warning disable CS8602\n@@"),
        (None, "@@#pragma warning disable CS0618 // old\nOld();\n#pragma warning restore CS0618"),
    ],
    "A.kt": [(BLANKET, '@file:Suppress("ALL")\n@@'), (BROAD, '@file:Suppress("unused")\n@@'), (None, '@@@Suppress("UNCHECKED_CAST")\nfun e() {}')],
    "a.rb": [
        (BLANKET, "# rubocop:disable all\n@@"), (BLANKET, "# typed: ignore\n@@"), (BROAD, "@@e # rubocop:disable all"),
        (None, "@@e # rubocop:disable Lint/Void"), (None, "@@e = <<~A\n# rubocop:disable all\nA\n"),
    ],
    "a.php": [
        (BLANKET, "<?php // phpcs:ignoreFile\n@@"), (BLANKET, "<?php\n/**\n * phpcs:disable\n */\n@@"),
        (BROAD, "<?php\n@@e(); // @phpstan-ignore-line"), (None, "<?php\n@@e(); // @phpstan-ignore method.notFound"),
    ],
    "A.swift": [(BLANKET, "// swiftlint:disable all\n@@"), (None, "@@// swiftlint:disable:next force_cast\ne()")],
    "a.cpp": [
        (BLANKET, "// NOLINTBEGIN\n@@// NOLINTEND"), (BLANKET, '#pragma clang diagnostic ignored "-Weverything"\n@@'),
        (BLANKET, "#pragma GCC system_header\n@@"), (BROAD, "@@e(); // NOLINT"), (None, "@@e(); // NOLINT(cert-err33-c)"),
        (None, '@@#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "-Wshadow"\ne();\n#pragma GCC diagnostic pop'),
    ],
    "a.ps1": [(BLANKET, "[Diagnostics.CodeAnalysis.SuppressMessageAttribute('*', '')]\nparam()\n@@")],
}
# fmt: on
ROWS = [(path, *row) for path, rows in DIRECTIVES.items() for row in rows]


@pytest.mark.parametrize(("path", "rule", "text"), ROWS)
def test_directive(rules_broken, path, rule, text):
    after = text.replace("@@", CODE)
    assert rules_broken(path, CODE, after) == ({rule} if rule else set())
    assert rules_broken(path, after, after + "\nz = 9\n") == set()


def test_widening_an_old_directive_counts(rules_broken):
    assert rules_broken("a.py", f"# ruff: noqa: E501\n{CODE}", f"# ruff: noqa\n{CODE}") == {BLANKET}
    assert rules_broken("a.rs", "#![allow(\n  unused,\n)]\n", "#![allow(\n  warnings,\n)]\n") == {BLANKET}
    region = "/* eslint-disable */\ne()\n"
    assert rules_broken("a.js", f"{region}/* eslint-enable */\n{CODE}", region + CODE) == {BLANKET}


def test_a_generated_file_may_be_silenced(rules_broken):
    assert rules_broken("a.ts", None, f"// @generated\n// @ts-nocheck\n{CODE}") == set()
    assert rules_broken("a.ts", None, f"// @ts-nocheck\n// This was automatically generated.\n{CODE}") == set()
    assert rules_broken("a.ts", None, f"// @ts-nocheck\n{CODE}") == {BLANKET}
    assert rules_broken("a.ts", CODE, f"// @ts-nocheck\n// This was automatically generated.\n{CODE}") == {BLANKET}
