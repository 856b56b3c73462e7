"""The user's hook files, which Copier reads as YAML, are kept whole or the render stops first."""

import json
import re
import sys

import jinja2.sandbox
import pytest
import yaml
from copier._types import LazyDict
from copier.errors import UserMessageError

from tests.support import ROOT
from tests.support.pack import Pack

GEMINI = ".gemini/settings.json"
SAMPLE = {"ui": {"theme": "a", "on": True, "n": 1, "none": None}, "list": ["b", 2, {}], "url": "https://a.invalid/*"}
COMMENTS = [
    "// why\n",
    "//why\n",
    '// "a": 1,\n',
    "// see: this, too\n",
    "/* why */",
    "/*why*/",
    "/*\n * why\n */",
    "//\n",
]


@pytest.fixture
def read(tmp_path):
    """What the template takes a file's text for, without the cost of a render."""
    options = yaml.safe_load((ROOT / "copier.yml").read_bytes())["_envops"]
    extensions = ["jinja2_ansible_filters.AnsibleCoreFiltersExtension"]
    env = jinja2.sandbox.SandboxedEnvironment(loader=jinja2.FileSystemLoader(ROOT), extensions=extensions, **options)
    macro = env.from_string(
        "[[% from 'template/_meta/destination.jinja' import user_json with context %]][[= user_json('a.json') ]]"
    )
    (tmp_path / "a.json").touch()

    def as_read(text):
        names = {"merged": ["a.json"], "user_files": {}, "_copier_conf": {"dst_path": str(tmp_path)}}
        return json.loads(macro.render(**names, _external_data=LazyDict({"merged0": lambda: yaml.safe_load(text)})))

    return as_read


@pytest.mark.parametrize("comment", COMMENTS)
def test_a_comment_anywhere_is_refused(read, comment):
    for text in (json.dumps(SAMPLE, indent=2), json.dumps(SAMPLE, separators=(",", ":"))):
        for token in re.finditer(r'"[^"]*"|\w+|\S|$', text):
            commented = text[: token.start()] + comment + text[token.start() :]
            with pytest.raises(jinja2.TemplateError, match="Look for a comment"):
                read(commented)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(SAMPLE),
        '{"//": "a note", "permissions": {"allow": ["Read(//home/**)", "/*.log", "//tmp/my build", "/**/notes"]}}',
        '{"a": [2.5E-3, "2.5E-3", "12e3456", "01e3"], "env": {"SIZE": "1e3"}, "args": ["1e3"], "b": "about 1e3"}',
        '{"hooks": {"Stop": [{"hooks": [{"command": "echo \\"a\\" // b /* c */"}]}]}}',
    ],
)
def test_plain_json_is_read_as_json(read, text):
    assert read(text) == json.loads(text)


@pytest.mark.parametrize("value", ['"1234e56"', "1234e56", '["-1.5e3"]', "1E+2"])
def test_what_may_be_text_or_a_number_is_refused(read, value):
    with pytest.raises(jinja2.TemplateError, match="cannot tell whether that is text or a number"):
        read(f'{{"commit": {value}}}')


def test_tabs_get_one_line_and_no_traceback(template, tmp_path):
    pack = Pack(tmp_path).init()
    pack.commit({".claude/settings.json": '{\n\t"model": "haiku"\n}\n'})
    done = pack.run(sys.executable, "-m", "copier", "copy", "-q", "--force", "--vcs-ref=HEAD", template.path, ".")
    (message,) = done.stderr.splitlines()
    assert ".claude/settings.json is indented with tabs" in message
    assert (done.returncode, pack.git("status", "--porcelain")) == (1, "")


@pytest.mark.parametrize("operation", ["copy", pytest.param("update", marks=pytest.mark.slow)])
def test_geminis_comments_stop_the_render_first(template, make_pack, tmp_path, operation):
    pack = Pack(tmp_path).init() if operation == "copy" else make_pack()
    pack.commit({GEMINI: '{\n  // Ours.\n  "ui": {}\n}\n'})
    run = pack.update if operation == "update" else lambda **answers: pack.render(template, **answers)
    with pytest.raises(UserMessageError, match=f"{GEMINI} is .* not plain JSON. Look for a comment"):
        run(extra_clients=["gemini"])
    assert pack.git("status", "--porcelain") == ""


def test_a_symbolic_link_stops_the_render_first(template, tmp_path):
    pack = Pack(tmp_path).init().write({"shared.json": "{}", ".claude/notes": ""})
    (pack / ".claude/settings.json").symlink_to("../shared.json")
    pack.commit()
    with pytest.raises(UserMessageError, match=r"settings\.json is a symbolic link"):
        pack.render(template)
    assert pack.git("status", "--porcelain") == ""


def test_a_roundabout_destination_is_not_blamed_on_the_file(template, tmp_path):
    Pack(tmp_path / "repo").init().write({".claude/settings.json": "{}"})
    roundabout = Pack(tmp_path)
    roundabout.path = tmp_path / "link"
    roundabout.path.symlink_to("repo")
    with pytest.raises(UserMessageError, match="give the real folder"):
        roundabout.render(template)
