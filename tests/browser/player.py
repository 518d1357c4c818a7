"""The player in a real browser: python -m pytest tests/browser/player.py

It needs the `browser` group, and Chromium or Chrome on the PATH. Its name keeps it out of a plain
`python -m pytest`.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from knight import replay, shortest_path, solve_tour
from knight.render.colours import WITNESS

BACKTRACKING = replay(solve_tour, 5, "a5", algorithm="plain-dfs")

# The text on each square, from where the browser has really put it. Later text covers earlier.
READ_THE_BOARD = """(layer) => {
    const board = document.querySelector("#stage svg").getScreenCTM().inverse();
    return [...document.querySelectorAll(`#${layer} text`)].map((text) => {
        const { x, y, width, height } = text.getBoundingClientRect();
        const at = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(board);
        return [Math.round(at.y / 20), Math.round(at.x / 20), text.textContent];
    });
}"""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("google-chrome") or shutil.which("chromium")
    assert program, "neither chromium nor google-chrome is on the PATH"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # then Chromium has no sandbox
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=not is_root)


@pytest.fixture
def page(browser):
    """Any error in it, and any request for more than the file, fails the test."""
    page, trouble = browser.new_page(offline=True, has_touch=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def show(page, tmp_path):
    def show(recording, **options):
        recording.save(tmp_path / "search.html", **options)
        page.goto((tmp_path / "search.html").as_uri())
        expect(page.locator("#position")).to_have_text(f"0 / {len(recording.steps)}")

    return show


def numbers(page, layer):
    return {(row, col): int(text) for row, col, text in page.evaluate(READ_THE_BOARD, layer)}


def position(page):
    return int(page.inner_text("#position").split()[0])


def test_any_step_shows_the_path_the_exits_and_the_nodes(page, show):
    show(BACKTRACKING)
    for number in 1, 30, 12, 57, 25, 26, 27, 26, 44, 2:
        page.locator("#slider").fill(str(number))
        steps, path = BACKTRACKING.steps[:number], []
        for step in steps:
            path = [*path, step.square] if step.kind == "place" else path[:-1]
        assert numbers(page, "lasting") == {square: at for at, square in enumerate(path[:-1], 1)}
        # After an undo, the candidates are those of the knight's square that are still untried.
        placed = max(at for at, step in enumerate(steps) if step[:2] == ("place", path[-1]))
        exits = dict(zip(steps[placed].candidates, BACKTRACKING.exits[placed], strict=True))
        for step in steps[placed + 1 :]:
            if step.kind == "undo" and step.depth == len(path):
                del exits[step.square]
        assert numbers(page, "passing") == (exits if number < 57 else {path[-1]: 25})
        assert f"{sum(step.kind == 'place' for step in steps)} node" in page.inner_text("#words")


def test_buttons_and_keys_step_both_ways_and_stop_at_the_ends(page, show):
    show(BACKTRACKING)
    for key, expected in ("ArrowLeft", 0), ("ArrowRight", 1), ("PageDown", 26), ("End", 57):
        page.keyboard.press(key)
        assert position(page) == expected
    assert page.inner_text("#verdict") == "found an open tour"
    for button, expected in ("Step", 57), ("Back", 56), ("Back", 55), ("Step", 56):
        page.get_by_role("button", name=button).click()
        assert position(page) == expected
    page.focus("#slider")
    for key, expected in ("ArrowLeft", 55), ("PageUp", 30), ("Home", 0):
        page.keyboard.press(key)
        assert position(page) == expected


def test_it_plays_pauses_and_stops_by_itself(page, show):
    page.clock.install(time=0)
    show(BACKTRACKING)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(2100)
    assert position(page) == 8
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(2000)
    assert position(page) == 8
    page.keyboard.press("Space")  # on the button, which must not toggle twice
    page.select_option("#speed", "200")
    page.clock.run_for(1000)
    assert (position(page), page.inner_text("#play")) == (57, "Play")


def test_breadth_first_search_shows_its_queue_layers_and_way_back(page, show):
    show(replay(shortest_path, 8, "a1", "d4"))
    page.locator("#slider").fill("2")
    assert "queue: c2 c5 d4 d2 c1 a5" in page.inner_text("#words")
    assert sorted(numbers(page, "lasting").values()) == [0, 1, 1, 2, 2, 2, 2, 2]
    page.keyboard.press("End")
    assert "walk back to the predecessor a1" in page.inner_text("#words")


@pytest.mark.parametrize("control", ["#back", "#step", "#play", "#slider", "#speed"])
def test_keys_keep_their_meaning_on_every_control(page, show, control):
    page.clock.install(time=0)
    show(BACKTRACKING)
    page.clock.pause_at(3600)
    page.focus(control)
    for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "Space":
        page.keyboard.press(key)
    assert (position(page), page.inner_text("#play")) == (2, "Pause")
    assert page.input_value("#speed") == "20"
    expect(page.locator("#keys")).to_contain_text("Space play or pause")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (375, 667), (740, 340)])
def test_the_rule_the_verdict_and_large_controls_are_on_the_screen(page, show, width, height):
    page.set_viewport_size({"width": width, "height": height})
    show(replay(solve_tour, (3, 4), "b1"))
    expect(page.locator("#verdict")).to_be_hidden()
    page.keyboard.press("End")
    expect(page.locator("#verdict")).to_contain_text("no tour of 3x4 from b1")
    for part in "#rule", "#verdict", "#stage svg", "#key":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    for control in page.locator("button:visible, select, input").all():
        expect(control).to_be_in_viewport(ratio=0.99)
        assert min(control.bounding_box()["width"], control.bounding_box()["height"]) >= 44


def test_a_large_board_is_followed_in_close_up(page, show):
    page.set_viewport_size({"width": 375, "height": 667})
    show(replay(solve_tour, 29, "a1"))
    page.locator("#slider").fill("500")
    latest = page.locator("#lasting text").last
    expect(latest).to_have_text("499")
    expect(latest).to_be_in_viewport(ratio=0.99)
    assert latest.bounding_box()["height"] >= 13
    page.get_by_role("button", name="Zoom").click()
    expect(latest).to_be_hidden()


def test_a_close_up_can_be_moved_by_finger_and_by_key(page, show):
    def first_column():
        return page.locator("#stage div").first.inner_text()

    page.set_viewport_size({"width": 375, "height": 667})
    show(replay(solve_tour, 29, "a1"))
    page.get_by_role("button", name="Step").tap()
    assert (position(page), first_column()) == (1, "a")
    touch = page.context.new_cdp_session(page)
    for kind, xs in (
        ("touchStart", [300]),
        ("touchMove", [200]),
        ("touchMove", [120]),
        ("touchEnd", []),
    ):
        points = [{"x": x, "y": 250} for x in xs]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#stage div").first).to_have_text("f")
    page.keyboard.press("Shift+ArrowRight")
    assert (position(page), first_column()) == (1, "i")
    page.keyboard.press("ArrowRight")  # The view returns to the knight.
    assert (position(page), first_column()) == (2, "a")


@pytest.mark.parametrize("proofs", [False, True])
def test_forbidden_moves_are_shown(page, show, proofs):
    show(replay(solve_tour, 5, forbid=[("a1", "b3"), ("a1", "c2")], proofs=proofs))
    expect(page.locator("#key")).to_contain_text("forbidden")
    expect(page.locator("#stage [stroke-dasharray]")).to_have_count(2)


def test_a_closed_tour_ends_with_its_closing_move_in_the_users_coordinates(page, show):
    show(replay(solve_tour, (5, 6), (0, 1), closed=True), one_based=True, xy=True)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#words")).to_contain_text("place 1 on (2, 1)")
    assert page.locator("#stage div").all_inner_texts() == [*"123456", *"12345"]
    expect(page.locator("#passing [stroke-dasharray]")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator("#passing [stroke-dasharray]")).to_have_count(1)


def test_a_quick_proof_shows_its_witness(page, show):
    show(replay(solve_tour, 4, proofs=True))
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator(f'#stage circle[fill="{WITNESS}"]')).to_have_count(4)


def test_a_title_stays_text(page, show):
    title = "</title><script>console.log(1)</script> $film \u9a6c"
    show(BACKTRACKING, title=title, caption="<img src=x onerror=console.log(2)>")
    assert page.title() == title
    assert page.locator("img").count() == 0


def test_players_share_a_notebook_without_disturbing_each_other(page):
    page.set_content(BACKTRACKING._repr_html_() + replay(solve_tour, 8)._repr_html_())
    first, second = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    expect(second.locator("#position")).to_have_text("0 / 64")
    second.get_by_role("button", name="Step").click()
    page.keyboard.press("End")
    expect(second.locator("#position")).to_have_text("64 / 64")
    expect(first.locator("#position")).to_have_text("0 / 57")
    assert second.locator("html").evaluate("(page) => page.scrollHeight <= innerHeight")
