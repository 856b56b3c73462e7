import pytest

from tests.support.events import ago, event, store
from tests.support.pack import EVERYTHING


@pytest.fixture
def pack(make_pack):
    return make_pack(**EVERYTHING)


def review(ref, minutes, **attrs):
    ran = event("skill-ran", "review", ago(minutes=minutes), ref=ref)
    return [ran, *[event("skill-outcome", "review", ago(minutes=minutes - 1), ref=ref, attrs=attrs)] * bool(attrs)]


@pytest.fixture
def reviewed(pack):
    return store(
        pack,
        *review("tax", 90, found_bugs=True, findings=3),
        *review("tax", 80, findings=1),
        *review("tax", 70, found_bugs=False),
        *review("ship", 60),
        *review("open", 50),
        event("merged", "main", ago(minutes=45), ref="open", attrs={"source": "main"}),
        event("merged", "tax", ago(minutes=40), ref="main", attrs={"source": "tax"}),
        event("merged", "ship", ago(minutes=30), ref="main", attrs={"source": "origin/ship"}),
    )
