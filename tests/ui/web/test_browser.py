"""The page in Chromium, opened from disk. `.ci/run` installs what these tests need, and others skip them."""

import csv
import json
import os
import shutil

import pytest
from builders import description, run

import lightyear

if not os.environ.get("LIGHTYEAR_BROWSER_TESTS"):
    pytest.skip("set LIGHTYEAR_BROWSER_TESTS, with the browser extra and Chromium", allow_module_level=True)

from playwright.sync_api import expect, sync_playwright

MARKUP = "<img src=x onerror=alert(1)></script>&amp;"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


@pytest.fixture
def opened(tmp_path):
    """Shares boards, and opens the page. Afterwards it must have made no request and logged no error."""
    troubles = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def open_page(screen, *arguments):
            assert run("share", *arguments, "-o", tmp_path / "game.html").returncode == 0
            address, page = (tmp_path / "game.html").as_uri(), browser.new_page(**screen)
            page.on("request", lambda request: request.url == address or troubles.append(request.url))
            page.on("console", lambda message: message.type != "error" or troubles.append(message.text))
            page.on("pageerror", lambda error: troubles.append(error))
            page.goto(address)
            return page

        yield open_page
        browser.close()
    assert not troubles


def play_a_game(page, shoot):
    """Returns the number of shots."""
    expect(page.locator("body")).to_have_attribute("data-screen", "board")
    for shots in range(1, 200):
        shoot()
        page.keyboard.down("Space")  # which hurries the marble
        expect(page.locator("#message")).not_to_be_empty(timeout=60_000)
        page.keyboard.up("Space")
        if "Play again" in page.inner_text("#message"):
            return shots
    raise AssertionError("the game did not end")


def saved_rolls(page, path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def replayed(board, path):
    return [str(slot or "") for slot in lightyear.roll(board, launches=path).slot]


def test_a_game_is_played_by_touch_on_a_phone_and_its_rolls_replay(opened, tmp_path):
    page = opened(PHONE, "lightyear-casino")
    fingers = page.context.new_cdp_session(page)

    def pull():
        for kind, points in (("Start", [(195, 400)]), ("Move", [(197, 480)]), ("End", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    shots = play_a_game(page, pull)
    assert page.locator("#table").bounding_box()["height"] > 0.7 * 844
    page.tap("[data-panel=lesson]")
    rows = saved_rolls(page, tmp_path / "rolls.csv")
    assert [row["source"] for row in rows] == ["player"] * shots
    assert replayed("lightyear-casino", tmp_path / "rolls.csv") == [row["slot"] for row in rows]
    prizes = {each.name: each.prize for each in lightyear.load_board("lightyear-casino").outcomes}
    assert page.inner_text("#cash") == f"${9 * 200 + sum(prizes[row['outcome']] for row in rows):,}"


def test_a_game_is_played_by_keys_and_a_shower_replays_among_pegs(opened, tmp_path):
    page = opened(LAPTOP | {"reduced_motion": "reduce"}, "pegs", "--hide-answers")

    def steer_and_shoot():
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Space")

    shots = play_a_game(page, steer_and_shoot)
    page.click("#paths")
    expect(page.locator("#table")).to_be_focused()
    page.keyboard.press("3")
    expect(page.locator("#seen")).to_have_text(f"{1000 + shots:,} seen", timeout=60_000)
    assert page.inner_text("#by-area") == page.inner_text("#by-marble") == "?"
    page.fill("#guess", "20")
    page.keyboard.press("Enter")
    expect(page.locator("#by-area")).to_have_text(f"{lightyear.area_odds('pegs').house_edge:.1%}")
    rows = saved_rolls(page, tmp_path / "rolls.csv")
    assert [row["source"] for row in rows] == ["player"] * shots + ["shower"] * 1000
    assert replayed("pegs", tmp_path / "rolls.csv") == [row["slot"] for row in rows]


def test_a_gallery_has_a_wallet_for_each_currency_and_keeps_names_as_text(opened, tmp_path):
    darts = {key: value for key, value in description(name=MARKUP).items() if key != "launcher"}
    darts |= {"slots": [{"shape": "rectangle", "width": 200, "height": 200, "outcome": MARKUP}]}
    darts |= {"outcomes": {MARKUP: {"prize": 3, "label": MARKUP}}, "rules": {"stake": 7}}
    (tmp_path / "darts.yaml").write_text(json.dumps(darts))
    (tmp_path / "euros.yaml").write_text(json.dumps(darts | {"currency": "€"}))
    page = opened(LAPTOP, tmp_path / "darts.yaml", "prize-wheel", tmp_path / "euros.yaml")
    page.click(".card")
    play_a_game(page, lambda: page.click("#table"))
    assert page.inner_text("#name") == MARKUP and page.inner_text("#toys") == f"You have won 1 × {MARKUP}."
    page.click("#back")
    assert page.inner_text("#cash") == "$63 · €70"
    page.click(".card:nth-child(2)")
    expect(page.locator("body")).to_have_attribute("data-kind", "spin")
    assert page.inner_text("#cash") == "$63" and page.locator("img").count() == 3
