"""The pack's own readers of TOML, YAML and JSON, held to tomllib, PyYAML and json."""

import json

import pytest
import tomli_w
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hookpack import guards
from hookpack.code import test_config
from hookpack.code.test_config import formats
from tests.support import ROOT

tomllib = pytest.importorskip("tomllib")

TEXT = st.text("ab -:#'\"\\[]{},=.&*!|>%é\n", max_size=12) | st.sampled_from(
    ["pytest -k 'not a'\nls " * 9, "a: b " * 30]
)
KEYS = st.text("ab-_. :'\"/é", min_size=1, max_size=5).filter(str.strip)
SCALARS = TEXT | st.integers(0, 99) | st.booleans()
VALUES = st.recursive(
    SCALARS | st.lists(SCALARS, max_size=3),
    lambda inner: (
        st.dictionaries(KEYS, inner, max_size=3) | st.lists(st.dictionaries(KEYS, inner, max_size=2), max_size=2)
    ),
    max_leaves=8,
)
TABLES = st.dictionaries(KEYS, VALUES, min_size=1, max_size=4)


def leaves(value, path=()):
    if isinstance(value, dict):
        return [leaf for key, inner in value.items() for leaf in leaves(inner, (*path, key))]
    if isinstance(value, list):
        return [leaf for inner in value for leaf in leaves(inner, path)]
    return [(path, str(value).lower() if isinstance(value, bool) else str(value))]


def lines(pairs):
    """Under each key, the lines in order. Blank ones, and the width of blanks, mean nothing to a guard."""
    found = {}
    for path, text in pairs:
        found.setdefault(path, []).extend(line.split() for line in text.split("\n") if line.strip())
    return {path: kept for path, kept in found.items() if kept}


def assert_alike(form, text, expected):
    assert lines((entry.names, entry.value) for entry in formats.read(form, text).entries) == lines(leaves(expected))


@given(TABLES, st.booleans())
def test_toml(table, multiline):
    text = tomli_w.dumps(table, multiline_strings=multiline)
    assert_alike("toml", text, tomllib.loads(text))


@given(
    TABLES,
    st.sampled_from([False, None, True]),
    st.sampled_from([None, "'", '"', "|", ">"]),
    st.sampled_from([30, 200]),
)
def test_yaml(table, flow, style, width):
    class Dumper(yaml.SafeDumper):
        def choose_scalar_style(self):
            self.event.style = None if self.simple_key_context else style
            return super().choose_scalar_style()

    text = yaml.dump(table, Dumper=Dumper, default_flow_style=flow, width=width, allow_unicode=True)
    assert_alike("yaml", text, yaml.load(text, yaml.BaseLoader))


@given(TABLES, st.sampled_from([None, 2]))
def test_json(table, indent):
    assert_alike("json", json.dumps(table, indent=indent), table)


TOML = """\
a.b = 'C:\\dir' # a comment
"x.y" = [ # one
  1, 2, # two
]
[ t . "u v" ]
s = '''
it's # not a comment'''
inline = { p.q = true, r = [{ k = "]" }] }
[[t.list]]
n = ""
m = \"\"\"a \\
   b\"\"\"
"""
YAML = """\
%YAML 1.1
---
base: &base
  run: |-  # a comment
    pytest # kept

    ls
  when: never
more: &more {image: 'py:3'}
one:
  <<: *base
  when: manual
two:
  <<: [*base, *more]
url: http://a/b#c  # not kept
list:
- plain
  text
-   key: !!str v
    other: "a"
...
"""


def test_what_only_people_write():
    assert_alike("toml", TOML, tomllib.loads(TOML))
    assert_alike("yaml", YAML, yaml.safe_load(YAML))


def test_the_projects_own_files():
    for form, name, load in [
        ("toml", "pyproject.toml", tomllib.loads),
        ("yaml", "template/_meta/catalogue.yml", yaml.safe_load),
    ]:
        text = (ROOT / name).read_text(encoding="utf-8")
        assert_alike(form, text, load(text))


NAMES = [pattern.split()[0].replace("*", "a") for pattern in test_config.FILES]
WORDS = "jobs steps run uses if on test pytest scripts task new def do hooks id plugin option set files module tasks"
PIECES = [*"\n\n\n\t :=-#'\"[]{}()<>/,.*&|$@\\", *WORDS.split()]
NOISE = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(st.lists(st.sampled_from(NAMES), min_size=5, max_size=5), NOISE, NOISE)
def test_any_text_gets_a_verdict(rules_broken, names, before, after):
    for name in names:
        assert rules_broken(name, before, before) == set()
        assert rules_broken(name, before, after) <= {
            rule.partition("/")[2] for rule in guards.rule_ids("no_check_weakening")
        }
