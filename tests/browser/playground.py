"""The playground in a real browser: python -m pytest tests/browser/playground.py

By default the page comes from `knight play`. KNIGHT_SITE=FOLDER tests a static site instead, and
KNIGHT_BROWSER=firefox tests in Firefox. The tests share one page, since Pyodide is slow to start.
"""

import os
import re
from xml.etree import ElementTree

import pytest
from browsers import IS_FIREFOX, launched, served
from judge import assert_route, assert_tour
from playwright.sync_api import expect

import knight

SITE = os.environ.get("KNIGHT_SITE")
ENDLESS = "view=puzzle&rows=32&cols=32&difficulty=expert"
PUZZLE = "view=puzzle&rows=3&cols=4&clues=1a3.5d2.12a2"
chromium_only = pytest.mark.skipif(IS_FIREFOX, reason="Playwright cannot do this in Firefox")

expect.set_options(timeout=30_000)


class Person:
    """Uses the page as a person does, and reads what is really drawn."""

    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, link, wait=True):
        self.page.evaluate(
            """(link) => new Promise((done) => {
                history.replaceState(null, "", "#before");
                addEventListener("hashchange", () => done(), { once: true });
                location.hash = link;
            })""",
            link,
        )
        if wait:
            self.wait()

    def wait(self):
        self.page.wait_for_function("document.querySelector('main').ariaBusy === 'false'")

    def outline(self):
        """The board's left, top, width and height on the screen; and its rows and columns."""
        return self.page.evaluate("""() => {
            const { x, y, width, height } = document.querySelector("#ground rect").getBoundingClientRect();
            const sides = ["rows", "cols"].map((name) => +document.getElementsByName(name)[0].value);
            return [x, y, width, height, ...sides];
        }""")  # noqa: E501

    def point(self, name):
        left, top, width, height, rows, cols = self.outline()
        row, col = knight.Board(rows, cols).square(name)
        return left + (col + 0.5) * width / cols, top + (row + 0.5) * height / rows

    def click(self, *names):
        for point in [self.point(name) for name in names]:
            self.page.mouse.click(*point)
        self.wait()

    def press(self, button):
        self.page.get_by_role("button", name=button).click()
        self.wait()

    def tick(self, label):
        self.page.get_by_label(label, exact=True).click()
        self.wait()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.wait()

    def tab_to(self, selector):
        for _ in range(40):
            self.page.keyboard.press("Tab")
            if self.page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def route(self):
        """The squares that the coloured line passes through, as (row, col)."""
        *_, width, _, _, cols = self.outline()
        paths = self.page.eval_on_selector_all(
            "#route path[d*=h0]", "(paths) => paths.map((path) => path.getAttribute('d')).join()"
        )
        points = re.findall(r"M([\d.]+) ([\d.]+)", paths)
        squares = [(int(float(y) * cols / width), int(float(x) * cols / width)) for x, y in points]
        return list(dict.fromkeys(squares))

    def marked(self, symbol):
        script = "(marks) => marks.map((mark) => mark.dataset.square).sort()"
        return self.page.eval_on_selector_all(f"#drawing use[href='#{symbol}']", script)

    def numbers(self):
        script = "(texts) => texts.map((text) => [text.dataset.square, +text.textContent])"
        return dict(self.page.eval_on_selector_all("#numbers text", script))

    def reads(self):
        return self.page.inner_text("#verdict")

    def link(self):
        return self.page.evaluate("location.hash.slice(1)")


@pytest.fixture(scope="module")
def url():
    with served(SITE) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


def visit(browser, url, **options):
    """Yield a person at the page. An error in it, or a request to another site, fails the test."""
    page, trouble = browser.new_page(**options), []
    page.on("pageerror", lambda error: trouble.append(error))
    own = url, "blob:", "data:", "about:"
    page.on("request", lambda request: request.url.startswith(own) or trouble.append(request))
    page.goto(url)
    yield Person(page, url)
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def person(browser, url):
    yield from visit(browser, url)


@pytest.fixture(scope="module")
def on_a_phone(browser, url):
    screen = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
    yield from visit(browser, url, **screen, has_touch=True, is_mobile=True)


def test_the_tour_follows_the_size_the_ends_and_the_piece(person):
    person.open("")
    assert_tour(person.route(), (8, 8))
    person.page.get_by_label("Rows").fill("6")
    person.keys("Enter")
    person.click("c3")
    person.tick("End")
    person.click("h1")
    assert_tour(person.route(), (6, 8), start=(3, 2), end=(5, 7))
    person.press("Clear")
    person.tick("Closed")
    person.page.get_by_label("Piece", exact=False).last.select_option("wazir")
    person.wait()
    assert_tour(person.route(), (6, 8), closed=True, leaper=(0, 1))


def test_no_tour_shows_its_squares_and_offers_the_longest_route(person):
    person.open("")
    person.tick("Holes")
    person.click("b3", "c7", "g6")
    assert (person.marked("witness"), person.route()) == (["a1", "a8", "h8"], [])
    assert re.search("(?s)dead end.*each have only one neighbour", person.reads())
    person.press("Show the longest route")
    assert_route(person.route())
    assert len(person.route()) + len(person.marked("witness")) == 61
    assert len(person.route()) == len(
        knight.longest_route(knight.Board(8, blocked=["b3", "c7", "g6"]))
    )


def test_a_quick_drag_paints_every_square_and_another_rubs_out(person):
    person.open("")
    person.tick("Holes")
    for first, last, holes in ("b4", "f4", "b4 c4 d4 e4 f4"), ("c4", "e4", "b4 f4"):
        person.page.mouse.move(*person.point(first))
        person.page.mouse.down()
        person.page.mouse.move(*person.point(last))
        person.page.mouse.up()
        person.wait()
        assert sorted(person.link().removeprefix("holes=").split(".")) == holes.split()


def test_another_tour_a_symmetric_one_and_one_with_few_turns(person):
    person.open("rows=6&cols=6&closed=true")
    first = person.route()
    person.press("Another tour")
    assert person.route() != first
    person.page.get_by_label("Symmetry").select_option("any")
    person.wait()
    tour = person.route()
    moves = {frozenset(move) for move in zip(tour, tour[1:] + tour[:1], strict=True)}
    assert moves == {frozenset((5 - row, 5 - col) for row, col in move) for move in moves}
    person.open("rows=6&cols=6&closed=true")
    person.tick("Few turns")
    turns = [knight.Tour(6, squares).geometry().turns for squares in (person.route(), first)]
    assert turns[0] < turns[1]
    assert f"{turns[0]} turns" in person.reads()


def test_a_game_takes_only_legal_moves_and_can_be_undone_and_redone(person):
    person.open("view=play&rows=5&cols=5")
    person.click("a1", "a2")
    assert "cannot go there" in person.reads()
    person.click("b3", "a1", "c5")
    assert (person.numbers(), person.marked("knight")) == ({"a1": 1, "b3": 2}, ["c5"])
    assert person.marked("legal") == ["a4", "d3", "e4"]
    person.press("Undo")
    person.keys("Control+z")
    assert person.marked("knight") == ["a1"]
    person.press("Redo")
    person.keys("Control+y")
    assert person.link().endswith("game=a1.b3.c5")


def test_a_lost_game_goes_back_and_is_finished(person):
    person.open("view=play&rows=5&cols=5&game=a1.b3.c5.a4.b2")
    person.tick("Show which moves keep the tour possible")
    good = {tour.names()[5] for tour in knight.iter_tours(5, prefix=["a1", "b3", "c5", "a4", "b2"])}
    assert set(person.marked("safe")) == good
    person.click(person.marked("unsafe")[0])
    person.click(person.marked("unsafe")[0])
    assert "No way to finish" in person.reads()
    person.press("Go back")
    assert person.marked("knight") == ["b2"]
    person.press("Hint")
    assert person.marked("hint")[0] in good
    person.press("Finish it for me")
    assert_tour(person.route(), (5, 5), prefix=[(4, 0), (2, 1)])
    assert "A whole tour" in person.reads()


def test_a_reload_and_the_back_button_lose_nothing(person):
    person.open("view=play&holes=d4.d5&closed=true")
    person.click("a1", "b3", "c5")
    person.press("Undo")
    person.page.reload()
    person.wait()
    person.press("Redo")
    person.page.get_by_label("Columns").fill("9")
    person.keys("Enter")
    assert person.route() == []
    expect(person.page.get_by_role("alert")).to_contain_text("Back button")
    person.page.evaluate("history.back()")
    expect(person.page.locator("#title")).to_have_text("3 of 62 squares")


@pytest.mark.parametrize("refusal", ["throw new DOMException('', 'SecurityError')", ""])
def test_the_address_catches_up_after_the_browser_refused_to_change_it(person, refusal):
    person.open("view=play")
    person.page.evaluate(f"() => {{ history.replaceState = () => {{ {refusal} }}; }}")
    person.click("a1", "b3")
    assert "can still be finished" in person.reads()
    person.page.evaluate("delete history.replaceState")
    person.page.wait_for_function("location.hash.endsWith('game=a1.b3')")


def test_a_stuck_game_says_so_in_a_players_words(person):
    person.open("view=play&game=b3.c5.e4.g5.f3.e1.c2.a1")
    assert re.search("(?s)Stuck at 8 of 64.*has no move left.*After your moves", person.reads())


def test_a_puzzle_shows_mistakes_gives_hints_and_is_solved(person):
    person.open(PUZZLE)
    person.click("b2")
    assert "must be one move from" in person.reads()
    person.press("Hint")
    assert person.marked("wrong") == ["b2"]
    person.press("Rub out 2")
    person.press("Hint")
    assert "2 must be on c2" in person.reads()
    person.press("Write 2 on c2")
    solution = knight.Puzzle((3, 4), {1: "a3", 5: "d2", 12: "a2"}).solve().names()
    person.click("d2", solution[5], solution[5])  # A second tap rubs the number out.
    assert len(person.numbers()) == 4
    person.click(*solution[5:11], *solution[2:4])
    assert "Solved" in person.reads()


def test_a_new_puzzle_replaces_a_damaged_one_and_has_the_difficulty_that_was_picked(person):
    person.open("view=puzzle&rows=6&cols=6&clues=1a")
    expect(person.page.get_by_role("alert")).to_contain_text("damaged")
    person.page.get_by_label("Difficulty").select_option("hard")
    person.wait()
    clues = {step: square for square, step in person.numbers().items()}
    assert knight.Puzzle(6, clues).difficulty == "hard"


def test_paths(person):
    person.open("view=paths&rows=3&cols=3")
    assert person.numbers() == {"a2": 3, "a3": 2, "b1": 3, "b3": 1, "c1": 2, "c2": 1, "c3": 4}
    person.click("c3")
    assert len(person.route()) == 5
    assert_route(person.route())
    person.click("b2")
    assert "No path from a1 to b2" in person.reads()
    person.tick("Start")
    person.click("c3")
    assert person.numbers()["a1"] == 4


def test_compare_has_the_player_and_both_times(person):
    person.open("view=compare&rows=5&cols=5&start=a5")
    player = person.page.frame_locator("#player")
    player.get_by_role("button", name="Step").click()
    expect(player.locator("#position")).to_have_text("1 / 57")
    assert re.search(r"(?s)Cython\s+[\d.]+ ms\s+Python\s+[\d.]+ ms", person.reads())
    person.page.get_by_label("Search").first.select_option("bfs")
    expect(player.locator("header")).to_contain_text("bfs")
    person.open("view=compare&rows=1&closed=true")
    assert "Nothing to time" in person.reads()


@chromium_only
@pytest.mark.parametrize(
    "link", ["", "rows=3&cols=3", "view=play&game=a1.b3", PUZZLE, "view=paths", "view=compare"]
)
def test_each_view_has_a_download_and_its_python(person, link):
    person.open(link)
    with person.page.expect_download() as download:
        person.press("Download")
    text = download.value.path().read_text("utf-8")
    assert (
        "<html" in text if "compare" in link else ElementTree.fromstring(text).tag.endswith("svg")
    )
    assert person.page.text_content("#code").startswith("from knight import Board")


@pytest.mark.parametrize(
    "link",
    [
        "rows=500",
        "holes=a1.b",
        "start=z9",
        "vie",
        "view=%3Cb%3E",
        "game=a1.a1",
        "clues=99a1",
        "filled=2a1&clues=1a1",
    ],
)
def test_a_damaged_link_gets_a_message_and_keeps_the_rest(person, link):
    person.open(f"cols=5&{link}")
    expect(person.page.get_by_role("alert")).to_contain_text(link.partition("=")[0])
    assert_tour(person.route(), (8, 5))


def test_a_link_with_an_illegal_game_gets_a_message(person):
    person.open("view=play&game=a1.a2")
    assert "The link is damaged" in person.reads()


def test_a_long_search_shows_progress_and_stops(person):
    person.open(ENDLESS, wait=False)
    expect(person.page.locator("#effort")).to_contain_text(re.compile(r"\d s"))
    person.press("Stop")
    assert "You stopped the search" in person.reads()
    person.open("rows=7&cols=9", wait=False)
    expect(person.page.locator("#lead")).to_contain_text("63 squares", timeout=10_000)


def test_an_answer_that_is_no_longer_wanted_is_never_shown(person):
    person.open("rows=12&cols=12")
    person.page.get_by_label("Few turns").click()
    expect(person.page.get_by_role("button", name="Stop")).to_be_visible()
    assert person.route() == []
    person.tick("Paths")
    person.page.wait_for_timeout(500)
    assert (person.page.inner_text("#title"), person.route()) == ("From a1", [])


def test_the_keyboard_alone(person):
    person.open("rows=5&cols=5")
    person.page.get_by_label("Solve").focus()
    person.keys("ArrowRight")
    person.tab_to("#frame")
    person.keys("Home PageDown Enter ArrowUp ArrowUp ArrowRight Space")
    assert person.link().endswith("game=a1.b3")
    assert person.page.text_content("#spoken").startswith("b3")
    person.tab_to("[data-action=finish]")
    person.keys("Enter")
    assert len(person.route()) == 25

    person.open(PUZZLE)
    person.page.focus("#frame")
    person.keys("Home PageDown 1 0 Enter")
    assert person.numbers()["a1"] == 10


def test_the_largest_board(person):
    person.open("rows=100&cols=100&holes=c5.c6&closed=true")
    board = knight.Board(100, blocked=["c5", "c6"])
    assert_tour(person.route(), board.mask, closed=True)
    person.tick("Play")
    person.tick("Zoom")
    person.click("b99", "d98")
    assert person.numbers() == {"b99": 1}
    person.press("Finish it for me")
    assert "A whole tour" in person.reads()
    assert 100 < len(person.numbers()) < 1000


def test_a_zoomed_board_follows_the_piece(person):
    person.open("view=play&rows=100&cols=100&game=cv1")
    person.tick("Zoom")
    person.click("cu3")
    assert person.link().endswith("game=cv1.cu3")
    person.page.evaluate("document.getElementById('frame').scrollTo(0, 0)")
    person.press("Undo")
    person.click("ct2")
    assert person.link().endswith("game=cv1.ct2")


@chromium_only
def test_a_phone_in_dark_mode(on_a_phone):
    person, page = on_a_phone, on_a_phone.page
    person.open("view=play")
    for square in "a1", "b3":
        page.touchscreen.tap(*person.point(square))
    expect(page.locator("#title")).to_have_text("2 of 64 squares")
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 60
    for view in "Puzzle", "Paths", "Compare", "Solve":
        page.get_by_label(view, exact=True).tap()
        person.wait()
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_label("Holes").tap()
    page.evaluate("scrollTo(0, 0)")
    finger = page.context.new_cdp_session(page)
    for kind, square in ("touchStart", "d6"), ("touchMove", "d4"), ("touchEnd", None):
        points = [dict(zip("xy", person.point(square), strict=True))] if square else []
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    person.wait()
    assert sorted(person.link().removeprefix("holes=").split(".")) == ["d4", "d5", "d6"]


@chromium_only
def test_the_board_can_be_edited_before_the_solver_answers(browser, url):
    page, held = browser.new_page(), []
    page.context.route(re.compile(r"/(answer|wheels\.json)$"), lambda route: held.append(route))
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    person = Person(page, url)
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.mouse.click(*person.point("e4"))
    expect(page.locator("#drawing use[href='#start']")).to_have_attribute("data-square", "e4")
    page.context.unroute_all()
    person.wait()
    assert_tour(person.route(), (8, 8), start=(4, 4))
    assert held
    assert not any("numpy" in address for address in requests)
    page.close()
