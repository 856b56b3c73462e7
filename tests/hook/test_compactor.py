import json

import pytest

from tests.support.pack import EVERYTHING

ROWS = [
    {"type": "queue-operation"},
    {"uuid": "1", "text": "x" * 2**20},
    {"uuid": "kept"},
    {"uuid": "2", "subtype": "compact_boundary", "compactMetadata": {"preservedSegment": {"headUuid": "kept"}}},
    {"uuid": "3", "parentUuid": "2", "isCompactSummary": True},
    {"uuid": "4"},
]
WHOLE = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.fixture
def fire(make_pack, tmp_path):
    pack, transcript = make_pack(**EVERYTHING), tmp_path / "transcript.jsonl"
    transcript.write_text(WHOLE)

    def send(event, role="1", **fields):
        env = {"HOME": str(tmp_path), "GUARDRAILS_INTEGRATOR_ROLE": role}
        assert not pack.fire(event, env=env, transcript_path=str(transcript), **fields).blocked
        return transcript.read_text(), sorted(tmp_path.glob(".claude/integrator-transcript-archive/*"))

    return send


def test_it_keeps_the_newest_twelve_private_copies(fire):
    first = fire("PreCompact")[1][0]
    text, copies = [fire("PreCompact") for _ in range(12)][-1]
    assert (len(copies), first in copies) == (12, False)
    assert text == copies[0].read_text() == WHOLE
    assert copies[0].stat().st_mode & 0o777 == 0o600


def test_a_resume_archives_and_then_prunes(fire):
    text, [copy] = fire("SessionStart", source="resume")
    assert list(map(json.loads, text.splitlines())) == ROWS[:1] + ROWS[2:]
    assert copy.read_text() == WHOLE


def test_it_acts_only_for_an_integrator(fire):
    assert fire("SessionStart", role="0", source="resume") == (WHOLE, [])
