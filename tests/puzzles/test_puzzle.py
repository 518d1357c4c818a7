"""A Puzzle as a value, as a file and as a picture."""

import io
import json
import pickle
from xml.etree import ElementTree

import pytest

from knight import HORSE, Board, NoTourError, Piece, Puzzle, TooLargeError

# No clue lies in the top row, the bottom row or the first column, which a reader could lose.
PUZZLE = Puzzle(Board(5, 6, blocked=["c3"]), {1: "b4", 28: "f4", 7: "e2"})
CELLS = [
    [".", ".", ".", ".", ".", "."],
    [".", "1", ".", ".", ".", "28"],
    [".", ".", "#", ".", ".", "."],
    [".", ".", ".", ".", "7", "."],
    [".", ".", ".", ".", ".", "."],
]
OTHERS = [
    Puzzle(6, {36: "a1"}, closed=True),
    Puzzle((4, 2), {1: "a4", 2: "a3", 3: "a2", 4: "a1"}, leaper=(0, 1)),
    Puzzle(Board(4, blocked=[(0, col) for col in range(4)]), {}),
    Puzzle((1, 5), {2: "b1"}),
    Puzzle((5, 1), {2: "a2"}),
    Puzzle(4, {3: "a1"}, leaper=HORSE),
    Puzzle(4, {3: "a1"}, leaper=Piece([(0, 1), (-1, 2)])),
    Puzzle(1, {1: "a1"}),
    Puzzle(12, {144: "a1", 100: "l12"}),
]


def written(unknown=".", between=" ", row="{cells}", width=0, rule=""):
    lines = [
        row.format(
            cells=between.join(cell.replace(".", unknown).rjust(width) for cell in cells),
            rank=5 - at,
            index=at,
        )
        for at, cells in enumerate(CELLS)
    ]
    return rule + "".join(f"{line}\n{rule}" for line in lines)


def test_it_is_an_immutable_value():
    assert PUZZLE.clues == {1: (1, 1), 7: (3, 4), 28: (1, 5)}
    assert len({PUZZLE, Puzzle(PUZZLE.board, PUZZLE.clues), *OTHERS}) == 1 + len(OTHERS)
    assert Puzzle(PUZZLE.board, PUZZLE.clues, closed=True) != PUZZLE
    assert repr(OTHERS[0]) == "<Puzzle: 1 clue on 6x6, closed>"
    assert str(PUZZLE) + "\n" == written(width=2)
    with pytest.raises(AttributeError):
        PUZZLE.closed = True
    with pytest.raises(TypeError):
        PUZZLE.clues[2] = (0, 0)


def test_it_solves_itself():
    tour = OTHERS[0].solve(seed=1)
    assert (tour.closed, tour[-1]) == (True, (5, 0))
    assert OTHERS[1].solve()[4] == (3, 1)
    with pytest.raises(NoTourError):
        Puzzle(5, {2: "a1"}).solve()


@pytest.mark.parametrize(
    ("clues", "error", "words"),
    [
        ({0: "a1"}, ValueError, "count from 1"),
        ({30: "a1"}, ValueError, "to 29"),
        ({1: "c3"}, ValueError, "blocked"),
        ({1: "a1", 3: "a1"}, ValueError, "steps 1 and 3 are both on a1"),
        (["a1"], TypeError, "must be a dict"),
    ],
)
def test_bad_clues_are_refused(clues, error, words):
    with pytest.raises(error, match=words):
        Puzzle(PUZZLE.board, clues)


@pytest.mark.parametrize("puzzle", [PUZZLE, *OTHERS], ids=repr)
def test_it_comes_back_as_it_was(puzzle, tmp_path):
    assert Puzzle.parse(str(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    for name in "p.txt", "p.json":
        puzzle.save(tmp_path / name)
        assert Puzzle.parse(tmp_path / name) == puzzle


@pytest.mark.parametrize(
    "text",
    [
        *map(written, (".", "_", "0", "-", "..", "__", "\xb7")),
        *(written(unknown, between) for unknown in ("", ".", "0") for between in ",;\t|"),
        written("", "|", "|{cells}|", 3, "+---" * 6 + "+\n"),
        written("", "\u2502", "{rank} \u2502{cells}\u2502", 3) + "   a b c d e f",
        written("", " | ", "| {cells} |").replace("\n", "\n" + "|---" * 6 + "|\n", 1),
        written("0", ", ", "[{cells}],"),
        written(".", ",", "{cells},,") + ",,,,,,,\n",
        "a b c d e f\n" + written(row="{rank}  {cells}  {rank}"),
        ",0,1,2,3,4,5\n" + written("", ",", "{index},{cells}"),
        "Puzzle 12, from the Sunday paper\n\n" + written(rule="\n") + "Answer on page 40\n",
        "Sunday puzzle,,,,,\nA,B,C,D,E,F\n" + written("", ","),
        "board: 5x6\n# easy\n" + written().replace("\n", "\r\n"),
    ],
)
def test_a_grid_is_read_however_it_is_written(text):
    assert Puzzle.parse(text) == Puzzle.parse(io.BytesIO(text.encode("utf-16"))) == PUZZLE


def test_a_stated_size_settles_what_empty_edges_mean():
    assert Puzzle.parse("board: 3x4\n1,,,\n,,,\n,,,") == Puzzle((3, 4), {1: "a3"})


def document(**changes):
    PUZZLE.save(stream := io.StringIO(), "json")
    return json.dumps(json.loads(stream.getvalue()) | changes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (written().replace("# .", "#"), "line 3 has 5 cells where others have 6"),
        (written("", ",").replace("#,", "#"), "line 3 has 5 cells"),
        (written("", " ", width=2), "write each unknown square as ."),
        (written().replace("7", "28"), "line 4: step 28 is given a second time"),
        (written().replace("7", "30"), "line 4: .* from 1 to 29"),
        (written().replace("7", "-1"), "line 4: .* from 1 to 29"),
        (written().replace("7", "7?"), "line 4: '7\\?' is not a step"),
        (written().replace("#", "x"), "line 3: the mark in column 3 is unclear"),
        (written().replace("#", "-"), "line 3: the mark in column 3 is unclear"),
        (written() + "and another\n" + written(), "line 6"),
        ("board: 6x6\n" + written(), "said to be 6x6, but the grid is 5x6"),
        (written("", ",").replace("28", "25"), "5x6, or else 5x5 with empty cells at its edge"),
        (",,N/A,,,\n" + written("", ","), "line 1: 'N/A' is not a step"),
        ("#REF!,,,,,\n" + written("", ","), "line 1: '#REF!' is not a step"),
        ("puzzle.txt", "expected a grid of clues"),
        (document(format="knight-tour"), '"format" must be "knight-puzzle"'),
        (document(version=9), "a later release"),
        (document(clues={"one": [0, 0]}), '"clues" must be like'),
        (document(clues={"1": "a1"}), "clue 1 must be"),
        (document(board=None), 'no "board"'),
        ('{"squares": [[0, 0]]}', "holds no puzzle"),
    ],
)
def test_what_could_be_misread_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        Puzzle.parse(text)


def texts_of(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_the_picture_shows_the_clues_and_the_rules():
    title = "<script>&"
    picture = PUZZLE.picture(title=title, labels="none")
    assert sorted(texts_of(picture.svg())) == ["1", "28", "7", title, "blocked"]
    assert str(picture) == str(PUZZLE)
    assert "Find the closed tour of the knight." in texts_of(OTHERS[0]._repr_svg_())


@pytest.mark.parametrize(("format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_it_is_drawn_for_print(format, start):
    pytest.importorskip("matplotlib")
    PUZZLE.save(stream := io.BytesIO(), format, title="Sunday", dpi=50)
    assert stream.getvalue().startswith(start)


def test_saving_refuses_what_it_cannot_do(tmp_path):
    large = Puzzle(60, {1: "a1"})
    with pytest.raises(TooLargeError):
        large.save(tmp_path / "p.txt")
    with pytest.raises(TooLargeError):
        large.save(tmp_path / "p.svg")
    with pytest.raises(ValueError, match="names no format"):
        PUZZLE.save(tmp_path / "p.npy")
    with pytest.raises(TypeError):
        PUZZLE.save(tmp_path / "p.txt", title="Sunday")
    assert not list(tmp_path.iterdir())


def test_cells_that_touch_are_refused():
    with pytest.raises(ValueError, match=r"line 1: .* put spaces between cells"):
        Puzzle.parse("1...\n....\n..12")
