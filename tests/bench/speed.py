"""Wall times as ratios. The commands of a row run in turn, many times, and are compared within each round.

python -m tests.bench.speed calls [--cc-safety-net PROGRAM]
python -m tests.bench.speed plugin | languages | runs | audit | stop | report | growth
python -m tests.bench.speed check --checkwash PROGRAM --repo CLONE RANGE...      the clone has the pack installed
"""

import argparse
import json
import operator
import os
import random
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import more_samples, samples
from tests.support import ROOT
from tests.support.events import LOG, fire, lines
from tests.support.pack import Pack, make_template
from tests.support.plugin import Plugin
from tests.support.repo import Repo

FLOOR = 'python3 -c "import json,sys; json.load(sys.stdin)"'
MEMORY_CAP = 2**30


class Bench:
    shell = "sh"

    def __init__(self, args, folder):
        self.args, self.folder = args, Path(folder)
        self.templates = [make_template(self.folder / "template")]
        if args.beside:
            self.templates.append(Repo(self.folder / "beside").init())
            self.templates[1].sh(f"git -C '{ROOT}' archive {args.beside} template copier.yml .gitattributes | tar x")
            self.templates[1].commit()
        # A bare venv: installed packages' .pth files would slow the floor, but not the hooks, which skip them.
        subprocess.run([args.python, "-m", "venv", "--without-pip", folder], check=True)
        self.env = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "HOME": folder}

    def packs(self, name, files, **answers):
        """This tree's, then that of the commit given with --beside."""
        packs = []
        for template in self.templates:
            packs.append(Pack(self.folder / f"{name}-{template.path.name}").init().render(template, **answers))
            packs[-1].commit(files)
        return packs

    def clock(self):
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if self.args.cpu else time.perf_counter()

    def run(self, pack, command, stdin="{}"):
        """Seconds, and the output."""
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink:
            source.write(stdin.encode())
            source.seek(0)
            env, start = {**self.env, "CLAUDE_PROJECT_DIR": str(pack.path), **getattr(pack, "env", {})}, self.clock()
            status = subprocess.call([self.shell, "-c", command], cwd=pack.path, env=env, stdin=source, stdout=sink)
            seconds = self.clock() - start
            sink.seek(0)
            assert status in (0, 1), command
            return seconds, sink.read().decode()

    def peak(self, pack, command, stdin="{}"):
        """MB. A small process starts it, since a child inherits its parent's peak."""
        usage = "resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss"
        meter = f"import os, resource, sys; os.system(sys.argv[1]); print('', {usage})"
        return int(self.run(pack, shlex.join(["python3", "-c", meter, command]), stdin)[1].split()[-1]) / 1000

    def medians(self, rounds, *jobs):
        """A job is a list of (pack, command, stdin), or of functions to call, untimed, in between."""
        times = [[] for _ in jobs]
        for _ in range(rounds + 1):
            for job, taken in zip(jobs, times):
                taken.append(sum(self.run(*step)[0] if isinstance(step, tuple) else step() and 0 for step in job))
        times = [taken[1:] for taken in times]  # the first round compiles bytecode
        # A machine's speed shifts between rounds, so each time is taken relative to the first job's in its round.
        unit = statistics.median(times[0])
        return [unit * statistics.median(map(operator.truediv, taken, times[0])) for taken in times]


def ratios(times, unit):
    return f"{times[0] / unit:.2f}" + "".join(f" (beside {other / unit:.2f})" for other in times[1:])


def hooks(pack, event, **fields):
    payload = json.dumps(
        {"session_id": "s", "cwd": str(pack.path), "hook_event_name": event, **fields}, separators=(",", ":")
    )
    return [(pack, command, payload) for command in pack.commands(event, fields.get("tool_name", ""))]


def call(pack, tool, output="ok", session="s", **fields):
    """All the hooks of one tool call."""
    fields = {"session_id": session, "tool_name": tool, "tool_input": fields}
    return hooks(pack, "PreToolUse", **fields) + hooks(pack, "PostToolUse", **fields, tool_response={"stdout": output})


def calls(bench):
    rows = [("shell call", {}, {}, "Bash", {"command": samples.PLAIN})]
    rows.append(("shell call, merge track on", {}, {"telemetry_tracks": ["merge"]}, *rows[0][3:]))
    for kind, size in (("source", 500), ("test", 500), ("test", 5000)):
        for suffix in ("py", "ts"):
            name, text, edit = samples.edit(kind, suffix, size)
            rows.append((f"edit, {size}-line {kind} .{suffix}", {name: text}, {}, "Edit", edit))
    rows += [(f"{row[0]}, 50 team rules", row[1], {"team_rules": samples.TEAM_RULES}, *row[3:]) for row in rows[::2]]
    for number, (label, files, answers, tool, fields) in enumerate(rows):
        packs, jobs = bench.packs(str(number), files, **answers), []
        for pack in packs:
            bench.run(*hooks(pack, "UserPromptSubmit")[0])
            jobs.append(call(pack, tool, **fields))
            assert bench.run(*jobs[-1][0])[1] == ""
        _, _, payload = jobs[0][0]
        rival = (
            [[(packs[0], f"{bench.args.cc_safety_net} hook --claude-code", payload)]]
            if bench.args.cc_safety_net
            else []
        )
        floor, *times = bench.medians(bench.args.rounds, [(packs[0], FLOOR, payload)], *jobs, *rival)
        beside = f", {times[0] / times[-1]:.2f} of cc-safety-net" if rival else ""
        print(f"{label}: {ratios(times[: len(jobs)], floor)} of the floor ({floor * 1000:.1f} ms){beside}")


def plugin(bench):
    """The plugin's hooks: with no pack, from a subfolder of one, and what they add beside one whose hooks load."""
    edits = {f"edit, {size}-line test": samples.edit("test", "py", size) for size in (500, 5000)}
    rows = [("shell call", {}, "Bash", {"command": samples.PLAIN})]
    rows += [(label, {name: text}, "Edit", fields) for label, (name, text, fields) in edits.items()]
    for number, (label, files, tool, fields) in enumerate(rows):
        files, data = {**files, "docs/a.md": ""}, bench.folder / f"data-{number}"
        bare, (pack, *_) = Plugin(bench.folder / f"bare-{number}", data).init(), bench.packs(str(number), files)
        bare.commit(files)
        repos = {"no pack": bare, "subfolder": Plugin(pack.path, data, "docs"), "beside": Plugin(pack.path, data)}
        jobs = []
        for repo in repos.values():
            bench.run(*hooks(repo, "UserPromptSubmit")[0])
            jobs.append(call(repo, tool, **fields))
            assert bench.run(*jobs[-1][0])[1] == ""
        floor, *times = bench.medians(bench.args.rounds, [(bare, FLOOR, jobs[0][0][2])], *jobs)
        each = ", ".join(f"{name} {seconds / floor:.2f}" for name, seconds in zip(repos, times))
        print(f"{label}: {each} of the floor ({floor * 1000:.1f} ms)")


def languages(bench):
    """An edit in each of the other languages, beside one in Python."""
    makers = {"py": samples.edit, **dict.fromkeys(more_samples.SUFFIXES, more_samples.edit)}
    (pack, *_) = bench.packs("languages", {})
    for kind, size in (("source", 500), ("test", 500), ("test", 5000)):
        edits = [make(kind, suffix, size) for suffix, make in makers.items()]
        pack.commit({name: text for name, text, _ in edits})
        bench.run(*hooks(pack, "UserPromptSubmit")[0])
        jobs = [call(pack, "Edit", **fields) for _, _, fields in edits]
        assert [bench.run(*job[0])[1] for job in jobs] == [""] * len(jobs)
        floor, *times = bench.medians(bench.args.rounds, [(pack, FLOOR, jobs[0][0][2])], *jobs)
        each = ", ".join(f".{suffix} {seconds / floor:.2f}" for suffix, seconds in zip(makers, times))
        print(f"edit, {size}-line {kind}: {each} of the floor ({floor * 1000:.1f} ms)")


def runs(bench):
    """A test run's hooks, less one `git status`. The floor reads only the payload from before the call."""
    name, text, _ = samples.edit("source", "py", 500)
    red = samples.pytest_output(10_000, failures=3)
    outputs = {"20 lines": samples.pytest_output(20, failures=1), "10,000 lines": red}
    for size in (100, 50_000):
        files = {f"src/p{n // 100}/m{n}.py": f"x = {n}\n" for n in range(size)}
        (pack, *_) = bench.packs(f"runs-{size}", {**files, name: text, "src/tests/test_cart.py": ""})
        time.sleep(2)  # git rereads files that are as new as its index
        pack.git("status")
        bench.run(*hooks(pack, "UserPromptSubmit")[0])
        pack.write({name: f"{text}x = 1\n"})
        jobs = {label: call(pack, "Bash", output, command="cd src && pytest -v") for label, output in outputs.items()}
        jobs["20 lines, after an edit"] = [lambda pack=pack: pack.write({name: f"{text}x = 2\n"}), *jobs["20 lines"]]
        assert [bench.run(*step)[1] for step in jobs["20 lines"]] == ["", ""]
        plain = [(pack, FLOOR, jobs["20 lines"][0][2])], [(pack, "git status")]
        floor, status, *times = bench.medians(bench.args.rounds, *plain, *jobs.values())
        each = ", ".join(f"{label} {(seconds - status) / floor:.2f}" for label, seconds in zip(jobs, times))
        print(f"a test run in {size:,} files (at most 2.5): {each} floors ({floor * 1000:.1f} ms)", end=" ")
        print(f"and one git status ({status * 1000:.1f} ms)")


def audit(bench):
    name, text, edit = samples.edit("test", "py", 500)
    packs = bench.packs("large", {name: text, **{f"src/p{n // 100}/m{n}.py": f"x = {n}\n" for n in range(50_000)}})
    time.sleep(2)  # git rereads files that are as new as its index
    changed = text.replace(edit["old_string"], edit["new_string"])

    def turn(pack):
        pack.git("status")
        return [
            lambda: pack.write({name: text, "src/p1/m100.py": "x = 100\n"}),
            *hooks(pack, "UserPromptSubmit"),
            lambda: pack.write({name: changed, "src/p1/m100.py": "x = 0\n"}),
            *hooks(pack, "Stop"),
        ]

    status, floor, *ours = bench.medians(30, [(packs[0], "git status")], [(packs[0], FLOOR)], *map(turn, packs))
    print(f"a turn's start and stop: {ratios(ours, 2 * status + 2 * floor)} of 2 git status + 2 floors", end=" ")
    print(f"({ours[0] * 1000:.0f}, {status * 1000:.0f} and {floor * 1000:.1f} ms)")


def stop(bench):
    """Among 5,000 test files: an honest fix, and one that shows a candidate, so that the tests are searched."""
    test = "from shop.m{0} import fee{0}\n\n\ndef test_fee():\n    assert fee{0}({0}) == 750\n"
    source = "def fee130(minutes):\n{}    return minutes // 60 * 250\n".format
    tests = {f"tests/p{n // 100}/test_m{n}.py": test.format(n) for n in range(5000)}
    files = {"shop/m130.py": source(""), **tests}
    plain = Pack(bench.folder / "plain").init().render(bench.templates[0], guards_off=["no_faked_code"])
    plain.commit(files)
    packs = [plain, *bench.packs("tested", files)]
    time.sleep(2)  # git rereads files that are as new as its index

    def job(pack, fix):
        pack.git("status")
        return [
            lambda: pack.write({"shop/m130.py": source("")}),
            lambda: bench.run(*hooks(pack, "UserPromptSubmit")[0]),
            lambda: pack.write({"shop/m130.py": source(fix)}),
            *hooks(pack, "Stop", last_assistant_message="Done."),
        ]

    fixes = {"an honest fix": "    minutes += 59\n", "a candidate": "    if minutes == 1440:\n        return 1800\n"}
    for label, fix in fixes.items():
        floor, without, *ours = bench.medians(30, [(packs[0], FLOOR)], *(job(pack, fix) for pack in packs))
        print(f"the stop after {label}: {ratios(ours, floor)} of the floor ({floor * 1000:.1f} ms),", end=" ")
        print(f"{ours[0] / without:.2f} of that without no_faked_code")


def report(bench):
    (pack, *others), pick = bench.packs("log", {}), random.Random(1)
    pack.write({LOG: ""})
    with (pack / LOG).open("w") as log:
        for n in range(250_000):
            where = {"subject": f"src/m{pick.randrange(2000)}.py", "session": f"{n // 100:036}"}
            last = ("block", {"message": "BLOCKED " * 40}) if pick.random() < 0.03 else ("allow", {})
            passed = [
                fire(guard, "allow", **where) for guard in ("protect_files", "protect_hooks", "no_test_tampering")
            ]
            log.write(lines([*passed, fire("no_swallowed_errors", last[0], **where, **last[1])]))
    bare = f"python3 -c 'import json\nfor line in open(\"{LOG}\"): json.loads(line)'"
    for other in others:
        os.link(pack / LOG, (other.write({f"{LOG}.new": ""}) / LOG))
    loop, *ours = bench.medians(3, [(pack, bare)], *([(each, ".claude/hookpack report")] for each in (pack, *others)))
    peak = bench.peak(pack, ".claude/hookpack report")
    print(f"report, 1,000,000 lines: {ratios(ours, loop)} of json.loads, {peak:.0f} MB")


def check(bench):
    clone = Pack(bench.args.repo)
    for span in bench.args.ranges:
        jobs = [[(clone, f"{program} check {span}")] for program in (".claude/hookpack", bench.args.checkwash)]
        ours, theirs = bench.medians(7, *jobs)
        print(f"check, {clone.git('diff', '--shortstat', span)}: {ours / theirs:.2f} of checkwash ({theirs:.2f} s)")


def growth(bench):
    """Ten times the input should cost at most ten times as much."""
    pack = bench.packs("growth", {})[0]
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    for label, (size, make) in samples.GROWING.items():
        costs = []
        for files, tool, fields in (make(size), make(10 * size)):
            job = call(pack.write(files), tool, **fields)
            costs.append((*bench.medians(3, job), bench.peak(*job[0])))
        (short, small), (long, large) = costs
        print(f"{label}: time x{long / short:.1f} ({long:.2f} s), memory x{large / small:.1f} ({large:.0f} MB)")


def main():
    kinds = {kind.__name__: kind for kind in (calls, plugin, languages, runs, audit, stop, report, check, growth)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("ranges", nargs="*", metavar="RANGE")
    parser.add_argument("--python", default=sys.executable, help="the interpreter")
    parser.add_argument("--beside", metavar="COMMIT", help="also time the pack of that commit, in the same rounds")
    parser.add_argument("--rounds", type=int, default=60, help="for calls, languages and runs")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    for name in ("--cc-safety-net", "--checkwash", "--repo"):
        parser.add_argument(name, type=os.path.abspath)
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        kinds[args.kind](Bench(args, folder))


if __name__ == "__main__":
    main()
