"""PowerShell itself says which commands a text holds, and runs harmless ones in scratch folders."""

import json
import os
import shutil
import subprocess

import pytest

from hookpack import shell
from hookpack.shell import changes
from hookpack.shell.powershell.parser import Parser
from tests.cases.powershell import CASES

PWSH = os.environ.get("HOOKPACK_PWSH") or shutil.which("pwsh")
pytestmark = pytest.mark.skipif(not PWSH, reason="PowerShell is not installed; .ci/run installs it")

# For each command: its words, with "?" for those that are not constant, and the files that it redirects to.
DESCRIBE = """
$L = 'System.Management.Automation.Language'
$tokens = $errors = $null
$tree = ("$L.Parser" -as [type])::ParseInput($text, [ref]$tokens, [ref]$errors)
$commands = @($tree.FindAll({ $args[0] -is "$L.CommandAst" }, $true) | Sort-Object { $_.Extent.StartOffset } | % {
    , @(@($_.CommandElements) + $_.Redirections.Location | Where-Object { $_ } | ForEach-Object {
        if ($_ -is "$L.StringConstantExpressionAst") { $_.Value }
        elseif ($_ -is "$L.CommandParameterAst") { "-" + $_.ParameterName }
        elseif ($_ -is "$L.ConstantExpressionAst") { $_.Extent.Text }
        else { '?' }
    })
})
@{ commands = $commands; comments = @($tokens | Where-Object Kind -eq Comment).Count; errors = $errors.Count }
"""
GRAMMAR = [
    *("a 'b''c' \"d\"\"e\" f` g h'i j'k \u2018l m\u2019", "a b#c #d", "a <# b\n#> c", "a b>c > d 2>>e 3>&1", "7z a b"),
    *("a -b:c -d: 'e' --f=g -1", 'a "$(b c) `$(d)"', 'a @"\n$(b)\n\'@\n"@ c', "a @'\n$(b)\n'@", "a\n| b |\nc"),
    *("$x = a b; $y += c", "a (b) @(c; d) {e} @{f = g h; i = 'j'}", "a && b || c &", ". a; & b c; .\\d.ps1 e"),
    *("if (a) { b }\nelseif (c) { d }\nelse { e }", "for ($i = 0; $i -lt (a); $i++) { b }", "do { a } until (b)"),
    *("switch -Regex (a) { b { c } 'd' { e } default { f } }", "try { a } catch [B], [C] { d } finally { e }"),
    *("function a { param([Parameter(Mandatory)][string]$b = (c)) d }", "return a b", "$a.b((c), { d }).e[(f)]"),
    *("[int](a) -gt 1 -and !(b)", "$a ? (b) : (c)", "1..3 | % { a }", "a $b.c $d\\e ${f g}", "a | foreach { b }"),
]


def ask(body, texts, folder):
    """What `body` gives for each `$text`, from one process."""
    script = f"$all = [Console]::In.ReadToEnd() | ConvertFrom-Json\n@(foreach ($text in $all) {{ {body} }})"
    (folder / "ask.ps1").write_text(f"{script} | ConvertTo-Json -Depth 5 -AsArray", encoding="utf-8")
    env = {"HOME": str(folder), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "POWERSHELL_TELEMETRY_OPTOUT": "1"}
    env |= {name: os.environ[name] for name in ("PATH", "DOTNET_ROOT") if name in os.environ}
    argv = [PWSH, "-NoProfile", "-NonInteractive", "-File", "ask.ps1"]
    return json.loads(subprocess.check_output(argv, input=json.dumps(texts), cwd=folder, env=env, text=True))


def constant(node):
    pieces = [constant(kid) for kid in node.kids]
    known = node.kind in ("string", "word") and None not in pieces
    return node.text if node.kind in ("text", "parameter") else "".join(pieces) if known else None


def commands(node):
    parts = node.kids + [target for _, target in node.redirects]
    if node.kind == "command" and parts:
        yield ["?" if word is None else word for word in map(constant, parts)]
    for part in parts:
        yield from commands(part)


def describe(text):
    parser = Parser(text)
    return {"commands": list(commands(parser.script())), "comments": len(parser.comments), "errors": 0}


def test_the_parser_finds_the_commands_that_powershells_does(tmp_path):
    texts = GRAMMAR + [text for _, *pair in CASES for text in pair]
    assert {text: describe(text) for text in texts} == dict(zip(texts, ask(DESCRIBE, texts, tmp_path)))


FILES = ["a.py", "b.py", "c d.txt", "sub/a.py", "sub/e.txt", "sub/deep/f.py"]
OLD = "one\nTwo\n"
# Every path lies inside the scratch folder.
SUBJECTS = [
    *("a.py", "'c d.txt'", "c` d.txt", r".\sub\a.py", "*.py", "'sub/*.txt'", "a.py, b.py", "[ab].py", "$one", "$two"),
    *('"$dir/a.py"', r"$dir\e.txt", "(Join-Path $dir e.txt)", "('a' + '.py')", "$two[1]", "(Get-Item b.py).FullName"),
]
LISTINGS = [
    *("gci -File", "gci sub -File -Recurse", "gci -r -Filter *.py", "gci *.py", "gci sub/*.py -Recurse", "gi a.py"),
    *("gci -r -Include *.txt, f.*", "gci -r -File -Exclude a.*", "gci -File -Depth 1", "gci sub *.txt", "$two"),
    *("gci -r | ? Extension -eq .PY", "gci -r -File | ? { $_.Name -notlike 'a*' -and $_.BaseName -ne 'e' }"),
    *("gci -r | ? { !$_.PSIsContainer -and $_.Name -match '^[ef]' }", "gci -File | select -ExpandProperty Name"),
]
SCRIPTS = [
    *(
        f"{verb} {subject}"
        for verb in ("Remove-Item", "Clear-Content -Path", "Add-Content -Value x")
        for subject in SUBJECTS
    ),
    *(f"({listing}) | {verb}" for listing in LISTINGS for verb in ("ri", "% { ri $_ -WhatIf:$false }")),
    *("ri sub -Recurse", "ri sub/* -Recurse -Include *.py", "ri * -Filter *.py", "sl sub; ri a.py", "'x' > a.py"),
    *("Move-Item a.py b.py -Force", "mi *.py sub/deep", "ren sub/a.py z.py", "cpi a.py sub -Force; 1 >> sub/a.py"),
    *("'x', 'y' >> a.py", "Set-Content a.py x, y -NoNewline", "'x' | Out-File b.py -Append", "ni a.py -Fo -Value x"),
    *("(gc a.py) -replace '(T)w', '$1${1}$$' | Set-Content a.py", "(gc a.py) -cnotmatch 'two' -ne 'x' > b.py"),
    *("Set-Content a.py (gc a.py -Raw).Replace('o', '0')", '(gc a.py) -join "`t" > b.py', "ni b.py -ea 0"),
    *('Set-Content a.py @"\n$one `$x\n"@', '[IO.File]::AppendAllText("$PWD/a.py", "x")', "(gi a.py).Delete()"),
    *("if (Test-Path z) { ri a.py } else { ri b.py }", "function f($p) { ri $p }; f b.py"),
    "gc a.py | % { $_ + 1 } > b.py",
]
PRELUDE = "$one = 'a.py'; $two = 'a.py', 'b.py'; $dir = 'sub'\n"


def test_the_reader_foretells_which_files_change_and_to_what(project, tmp_path):
    tops = [project / f"top{number}" for number in range(len(SCRIPTS))]
    project.write({f"{top.name}/{name}": OLD for top in tops for name in FILES})
    workspace = project.workspace
    runs = [shell.analyse(PRELUDE + script, str(top), workspace, powershell=True) for top, script in zip(tops, SCRIPTS)]
    ask("$null = iex $text; 1", [f"sl '{top}' -ea Stop\n{PRELUDE}{each}" for top, each in zip(tops, SCRIPTS)], tmp_path)
    foretold, found = {}, {}
    for top, script, run in zip(tops, SCRIPTS, runs):
        named = tuple(os.path.relpath(effect.place.path, top) + "/" for effect in run.effects)
        texts = {path: write.text for path, write in changes.last_writes(run.effects).items()}
        then = {name: texts.get(str(top / name)) if f"{name}/".startswith(named) else OLD for name in FILES}
        now = {name: (top / name).read_text() if (top / name).exists() else None for name in FILES}
        foretold[script], found[script] = ({n: text for n, text in side.items() if text != OLD} for side in (then, now))
    assert foretold == found
