"""The report's page, in Chromium. With HOOKPACK_SLOW=1, HOOKPACK_PICTURE=docs/report.png takes the manual's picture."""

import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.pack import EVERYTHING
from tests.support.team import add_hostile, add_team

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
PHONE = {"width": 360, "height": 740}
# Each piece of text's colour, and that of the nearest thing painted behind it.
COLOURS = """() => [...document.querySelectorAll('h1, h3, p, th, td, small, summary')].slice(0, 300).map(node => {
  let under = node;
  while (getComputedStyle(under).backgroundColor.startsWith('rgba')) under = under.parentElement;
  return [getComputedStyle(node).color, getComputedStyle(under).backgroundColor];
})"""
SIDEWAYS = "[...document.querySelectorAll('html, section')].filter(n => n.scrollWidth > n.clientWidth).length"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def opened(browser, pack, *others):
    assert pack.cli("report", *(repository.path for repository in others), "--html", "page.html").returncode == 0
    page, requests = browser.new_page(offline=True, viewport={"width": 1140, "height": 1500}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((pack / "page.html").as_uri())
    assert (len(requests), page.locator("script, img").count()) == (1, 0)
    return page


def luminance(colour):
    parts = [((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour)]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts))


def test_with_nothing_recorded(browser, pack):
    text = opened(browser, pack).inner_text("body")
    assert "Needs a decision\nNothing does." in text
    assert "No events are recorded" in text


def test_text_stays_text_and_can_be_read_in_light_dark_and_on_a_phone(browser, reviewed):
    page = opened(browser, add_hostile(reviewed))
    assert page.title() == "What agents did in repo"
    assert page.locator(".tiles b").all_inner_texts() == ["2", "0", "1", "0", "6", "2", "3", "1"]
    waivers = page.locator("section", has_text="Reason").first
    assert waivers.get_by_role("cell", name='"><script>document.title').count() == 6
    bugs, none = (page.get_by_title(name).first.bounding_box()["width"] for name in ("found bugs", "found none"))
    assert bugs == pytest.approx(2 * none, abs=2)
    for scheme, lighter_ink in (("light", False), ("dark", True)):
        page.emulate_media(color_scheme=scheme)
        for ink, paper in {tuple(luminance(colour) + 0.05 for colour in pair) for pair in page.evaluate(COLOURS)}:
            assert (ink / paper if lighter_ink else paper / ink) >= 4.5
    page.set_viewport_size(PHONE)
    assert page.evaluate(SIDEWAYS) == 0


@pytest.mark.slow
def test_a_year_of_twenty_people(browser, make_pack):
    sizes = {"shop": 10, "billing": 6, "mobile": 4}
    pack, *others = (add_team(make_pack(name, **EVERYTHING), people, days=365) for name, people in sizes.items())
    page = opened(browser, pack, pack, *others)
    assert (pack / "page.html").stat().st_size < 400_000
    assert page.locator("h3").all_inner_texts()[:8] == [
        "Turns by week",
        "Repositories",
        "Waivers",
        "Findings left standing",
        "Subagents' known problems",
        "False claims of success",
        "Noisiest rules",
        "Findings by week",
    ]
    assert page.locator(".columns div").count() == 2 * 53
    assert page.evaluate(SIDEWAYS) == 0
    if picture := os.environ.get("HOOKPACK_PICTURE"):
        end = page.get_by_role("heading", name="Findings left standing").bounding_box()["y"] - 22
        page.screenshot(path=picture, full_page=True, clip={"x": 0, "y": 0, "width": 1140, "height": end})
    rows = page.locator("tbody").nth(1).locator("tr:visible")
    assert rows.count() == 4
    page.get_by_text("The first 200 of").first.click()
    assert rows.count() == 200
    page.set_viewport_size(PHONE)
    assert page.evaluate(SIDEWAYS) == 0
