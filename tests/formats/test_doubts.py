"""The readers' three rules: no row is passed over, a doubt is refused, and no option is ignored."""

import io

import pytest
from samples import OPEN_GRID, OPEN_TOUR, table

from knight import Board, Puzzle, check_tour, check_tours, load

TOUR_TEXT = table(OPEN_GRID)
PAIRS = list(map(tuple, OPEN_TOUR))
NUMBERS = [4 * row + col + 1 for row, col in PAIRS]
HOLED = Puzzle(Board(3, 4, blocked=["d1"]), {1: "b2", 6: "b1", 11: "d2"})


def codes(text, *board, **options):
    return [fault.code for fault in check_tour(text, *board, **options).problems]


@pytest.mark.parametrize("mark", ["_", "__", "___", "-", "--", "---", ".", "..", "##"])
@pytest.mark.parametrize("line", ["{} {} {} {}", "{},{},{},{}", "| {} | {} | {} | {} |"])
def test_a_row_of_marks_is_never_dropped(mark, line):
    rows = [["1", mark, mark, mark], [mark] * 4, [mark, mark, "2", mark], [mark] * 4]
    report = check_tour("\n".join(line.format(*row) for row in rows), partial=True)
    assert (report.board.shape, report.problems[0].code) == ((4, 4), "bad-move")


@pytest.mark.parametrize("mark", ["__", "--"])
def test_a_row_of_marks_that_no_other_row_uses(mark):
    marks = " ".join([mark] * 4)
    lines = TOUR_TEXT.splitlines()
    for at in range(4):
        assert check_tour("\n".join([*lines[:at], marks, *lines[at:]])).board.shape == (4, 4)


@pytest.mark.parametrize(
    "text",
    [
        f"-- -- -- --\n{TOUR_TEXT}-- -- -- --",
        f" a  b  c  d\n-- -- -- --\n{TOUR_TEXT}",
        table(OPEN_GRID, line="{row}\n__ __ __ __"),
        " __ __ __ __\n" + table(OPEN_GRID, separator="|", line="|{row}|\n|__|__|__|__|"),
        f"{TOUR_TEXT}Totals by column: 16 19 20 23",
        f"Totals by column: 16 19 20 23\n{TOUR_TEXT}",
        f" 1 __ __ __\n__ __ __ __\n__  6 __ __\n\n{TOUR_TEXT}",
        f"__ __ __ __\n__  9 __ __\n__ __ __ __\n\n{TOUR_TEXT}",
        "Size? " + "\n".join(f"Step {n}: {pair}" for n, pair in enumerate(PAIRS, 1)),
    ],
)
def test_rules_remarks_and_puzzles_are_told_from_rows(text):
    assert load(io.StringIO(text)) == OPEN_TOUR


def test_a_ragged_puzzle_above_its_answer():
    puzzle = " 1 __ __ __\n__  9 __ __\n__ __ 11 __\n      __  3"
    (report,) = check_tours(f"{puzzle}\n\n 1  6 13 10\n12  9  2  5\n 7  4 11 14\n       8  3")
    assert (report.complete, report.board.size) == (True, 14)


def test_a_first_step_after_a_prompt_belongs_to_an_unfinished_route():
    assert check_tour("Answer: 1) a1\n2) c2\n3) a3\n4) b1", 8, partial=True).length == 4
    steps = "\n".join(f"\u7b2c{n}\u6b65: {pair}" for n, pair in enumerate(PAIRS[:4], 1))
    assert check_tour("Enter the start: " + steps, 8, partial=True).length == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" 1  _  _  _\n ?  ?  ?  ?\n _  _  2  _", r"line 2: '\?'"),
        (" 1  _  _  _\n _  _  2  _\n o  o  o  o", "line 3: 'o'"),
        ("1 __ __ __\n__ __ __\n__ __ __ 2\n3 __ __ __", "line 2"),
        (" 1  4  7 10\n12  9  2  5\nLast row: 3 6 11 8", "line 3: 'Last'"),
        ("10  7  2  5\n 1  4 11  8\nend  9  6  3", "line 3: 'end'"),
        ("2 0\n1 2\n0 0\n2 2.5\n0 2\n1 0\n2 2", "line 4: '2.5'"),
        ("__ __ __\n" + " 1 __ __\n__ __ __\n" * 3, "line 1 could be a rule or a row.*board: 7x3"),
    ],
)
def test_a_line_with_the_shape_of_a_row_is_refused_if_it_cannot_be_read(text, message):
    with pytest.raises(ValueError, match=message):
        check_tours(text, partial=True)


@pytest.mark.parametrize("label", ["(3) ", "[1] ", "3: ", "3. ", "(99) "])
def test_a_number_before_a_line_of_numbered_squares(label):
    assert check_tour(label + "->".join(map(str, NUMBERS)), (3, 4)).complete


def test_brackets_may_also_mark_the_start():
    assert check_tour("(1) " + " ".join(map(str, NUMBERS[1:])), (3, 4)).complete
    with pytest.raises(ValueError, match=r"\(3\) could number the line or be a square"):
        check_tour("(3) 1 7 9", (3, 4), first=1, partial=True)


def test_pairs_that_can_only_count_from_one():
    text = " ".join(f"{row + 1},{col + 1}" for row, col in PAIRS)
    for report in check_tour(text), check_tour(text, (3, 4)):
        assert (report.complete, report.board) == (True, Board(3, 4))
        assert "one_based=True was assumed" in report.notes[0]
    assert set(codes(text, (4, 5))) == {"unvisited"}
    assert check_tour(text, partial=True).board == Board(4, 5)


def test_first_is_honoured():
    listed = "\n".join(f"{step} {row} {col}" for step, (row, col) in enumerate(PAIRS, 1))
    assert (codes(listed, first=1), codes(listed, first=0)) == ([], ["missing-number"])
    assert check_tour([number - 1 for number in NUMBERS], (3, 4), first=0, one_based=True)


def clue_text(unknown, hole, first=1):
    rows = [[0, 0, 0, 0], [0, 1, 0, 11], [0, 6, 0, -1]]
    spelt = {0: unknown, -1: hole}
    return "\n".join(" ".join(str(spelt.get(n, n + first - 1)) for n in row) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        clue_text("?", "#"),
        clue_text("0", "-1"),
        clue_text("--", "#"),
        clue_text(".", "#", first=0),
        "3 4\n" + clue_text("0", "#"),
        "4x3\n" + clue_text(".", "#"),
        "a b c d\n" + clue_text("--", "#"),
    ],
)
def test_puzzles_with_one_reading(text):
    assert Puzzle.parse(text) == HOLED


@pytest.mark.parametrize(("unknown", "other"), [("__", "."), ("0", "."), (".", "_"), ("?", "x")])
def test_a_second_mark_in_a_puzzle_needs_an_option(unknown, other):
    text, both = clue_text(unknown, other), unknown[0] + other
    with pytest.raises(ValueError, match="line 3: the mark in column 4 is unclear") as error:
        Puzzle.parse(text)
    assert f"free={both!r}" in str(error.value)
    assert f"blocked={other!r}" in str(error.value)
    assert Puzzle.parse(text, blocked=other) == HOLED
    assert Puzzle.parse(text, free=both) == Puzzle((3, 4), HOLED.clues)


def test_a_puzzles_options_may_name_any_mark():
    assert Puzzle.parse(clue_text("o", "0"), free="o", blocked="0") == HOLED
    assert Puzzle.parse(clue_text("#", "."), free="#", blocked=".") == HOLED
    assert Puzzle.parse(clue_text(".", "").replace(" ", ","), blocked=" ") == HOLED


@pytest.mark.parametrize(
    ("read", "text", "options", "message"),
    [
        (Puzzle.parse, clue_text(".", "#"), {"free": "_"}, "column 1 is unclear"),
        (Puzzle.parse, clue_text(".", "#"), {"blocked": "1"}, "blocked='1' cannot be used"),
        (Puzzle.parse, clue_text(".", "#"), {"free": ".", "blocked": "."}, "must differ"),
        (Puzzle.parse, "3 5\n" + clue_text(".", "#"), {}, "said to be 3x5, but the grid is 3x4"),
        (Board.parse, "1 . . .\n. . . .\n. . . .", {}, "line 1: .* use Puzzle.parse"),
    ],
)
def test_what_cannot_be_honoured_is_refused(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("read", "text", "options", "message"),
    [
        (Puzzle.parse, '{"clues": {}, "board": 3}', {"free": "."}, "the puzzle is JSON"),
        (Board.parse, '{"board": 3}', {"free": "0"}, "the board is JSON"),
        (Board.parse, ".,.\n.,#", {"cell_width": 2}, "cell_width has no effect"),
    ],
)
def test_an_option_that_changes_nothing_gets_a_warning(read, text, options, message):
    with pytest.warns(UserWarning, match=message):
        assert read(text, **options) == read(text)
