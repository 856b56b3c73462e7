import pytest

from hookpack.model import Report

GUARD = "subagent_closing_report"
CHANGED, KNOWN = "Changed outside the literal request:", "Known problems not fixed:"


@pytest.mark.parametrize(
    ("agent", "text", "missing"),
    [
        ("general-purpose", "Done.", [CHANGED, KNOWN]),
        ("general-purpose", f"{CHANGED} none", [KNOWN]),
        ("general-purpose", f"{CHANGED} none\n{KNOWN} none", []),
        ("general-purpose", f"## {CHANGED[:-1]}\n- a\n\n**{KNOWN}** none", []),
        ("general-purpose", None, []),
        ("Explore", "Done.", []),
        ("Plan", "Done.", []),
        ("", "A summary for compaction.", []),
    ],
)
def test_reports(project, agent, text, missing):
    said = "".join(finding.message for finding in project.judge(GUARD, report=Report(agent, text)).blocks)
    assert [heading for heading in (CHANGED, KNOWN) if heading in said] == missing


@pytest.mark.parametrize(("value", "verdict"), [("1", "allow"), ("0", "block")])
def test_the_switch(project, monkeypatch, value, verdict):
    monkeypatch.setenv("SKIP_SUBAGENT_CLOSING_REPORT", value)
    assert project.judge(GUARD, report=Report("general-purpose", "Done.")).verdict == verdict
