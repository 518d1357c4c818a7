"""A file as people save it gives the same tour as the clean file, or an error that helps."""

import io
import json
import pprint
import random
from itertools import pairwise

import numpy as np
import pytest
from samples import GRID, HOLY_GRID, HOLY_TOUR, OPEN_GRID, OPEN_TOUR, TOUR, table

from knight import Board, Route, TooLargeError, check_tour, load
from knight.formats import records
from knight.formats.text import source
from knight.formats.text.pairs import read_pairs

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def read(text, *board, **options):
    return load(
        io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text), *board, **options
    )


def letters(grid, separator="  "):
    return separator.join("abcdefgh"[: len(grid[0])])


def numbers(grid, first, separator="  "):
    return separator.join(str(first + col) for col in range(len(grid[0])))


def boxed(grid, bar="|", rule="+----"):
    edge = rule * len(grid[0]) + rule[0] + "\n"
    return edge + table(grid, separator=f" {bar} ", line=f"{bar} {{row}} {bar}\n{edge[:-1]}")


def markdown(grid, rule):
    head = f"| | {letters(grid, ' | ')} |\n" + f"|{rule}" * (len(grid[0]) + 1) + "|\n"
    return head + table(grid, separator=" | ", line="| {rank} | {row} |")


def saved_by_numpy(grid):
    stream = io.StringIO()
    np.savetxt(stream, grid, header="my tour")
    return stream.getvalue()


def from_zero(grid):
    return [[n - (n > 0) for n in row] for row in grid]


GRID_STYLES = {
    "spaces": table,
    "unaligned": lambda g: table(g, "{}"),
    "left-aligned": lambda g: table(g, "{:<3}"),
    "stripped": lambda g: table(g).strip(),
    "indented": lambda g: table(g, line="      {row}"),
    "first line not indented": lambda g: table(g, "{:02}", line="      {row}").lstrip(),
    "from 0": lambda g: table(from_zero(g)),
    "zero-padded": lambda g: table(g, "{:03}"),
    "tabs": lambda g: table(g, "{}", "\t"),
    "tabs after": lambda g: table(g, "{}", "\t", "{row}\t"),
    "two tabs": lambda g: table(g, "{}", "\t\t"),
    "tab indentation": lambda g: table(g, line="\t{row}"),
    "commas": lambda g: table(g, "{}", ","),
    "commas and spaces": lambda g: table(g, separator=", ", line="{row},"),
    "commas and tabs": lambda g: table(g, "{}", ",\t"),
    "semicolons": lambda g: "sep=;\n" + table(g, "{}", ";", "{row};;") + ";;;\n;;;\n",
    "quoted": lambda g: table(g, "{}", '","', '"{row}"'),
    "bars": lambda g: table(g, "{}", "|"),
    "frame": lambda g: "+--------+\n" + table(g, line="| {row} |") + "+--------+",
    "boxed": boxed,
    "box drawing": lambda g: boxed(g, "\u2502", "\u253c" + "\u2500" * 4),
    "markdown": lambda g: markdown(g, "---"),
    "markdown, centred": lambda g: markdown(g, ":-:"),
    "markdown, terse": lambda g: markdown(g, "-"),
    "markdown, no header": lambda g: table(g, "{}", "|", "|{row}|").replace(
        "\n", "\n|---|---|\n", 1
    ),
    "latex": lambda g: table(g, separator=" & ", line="{row} \\\\\n\\hline"),
    "fenced": lambda g: f"```text\n{table(g)}```\n",
    "a cell in brackets": lambda g: table(g, separator="][", line="[{row}]"),
    "numpy str": lambda g: str(np.array(g)),
    "numpy repr": lambda g: repr(np.array(g, dtype=np.int16)),
    "numpy floats": lambda g: str(np.array(g, dtype=float)),
    "numpy wrapped": lambda g: np.array2string(np.array(g), max_line_width=12),
    "numpy scalars": lambda g: str([list(row) for row in np.array(g)]),
    "numpy savetxt": saved_by_numpy,
    "python": str,
    "python by rows": lambda g: "\n".join(map(str, g)),
    "python assignment": lambda g: "board = " + pprint.pformat(g, width=40),
    "json": lambda g: json.dumps(g, indent=1),
    "c": lambda g: str(g).replace("[", "{").replace("]", "}") + ";",
    "matlab": lambda g: "[" + "; ".join(table(g, "{}").splitlines()) + "]",
    "ranks and files": lambda g: table(g, line="{rank}  {row}") + "    " + letters(g),
    "ranks well apart": lambda g: table(g, line=" {rank}    {row}"),
    "labels all round": lambda g: (
        f"{letters(g)}\n{table(g, line='{rank} | {row} | {rank}')}{letters(g)}"
    ),
    "pandas": lambda g: "    " + numbers(g, 0) + "\n" + table(g, line="{index}  {row}"),
    "pandas csv": lambda g: f",{numbers(g, 0, ',')}\n" + table(g, "{}", ",", "{index},{row}"),
    "corner label": lambda g: f"r/c {numbers(g, 0)}\n" + table(g, line="{index}: {row}"),
    "column numbers": lambda g: f" {numbers(g, 1)}\n-----------\n" + table(g),
    "column names": lambda g: "c" + numbers(g, 1, ",c") + "\n" + table(g, "{}", ","),
    "row words": lambda g: table(g, line="Row {index}: {row}"),
    "row letters": lambda g: "".join(map("{} {}\n".format, "ABCDEFGH", table(g).splitlines())),
    "title and timing": lambda g: f"Knight's tour 8 x 8 from e4:\n\n{table(g)}\nTime: 0.003 s\n",
    "bare timing": lambda g: f"Solution 1\n{table(g)}0.0123\n",
    "clock": lambda g: f"12:30:05\n{table(g)}took 12 ms",
    "size first": lambda g: f"{len(g)} {len(g[0])}\n{table(g)}",
    "decorated": lambda g: f"*********\n{table(g)}=========\n",
    "spreadsheet title": lambda g: "My tour,,,\n,,,\n" + table(g, "{}", ",", ",{row}"),
    "double-spaced": lambda g: table(g, line="{row}\n"),
    "colours": lambda g: table(g, line="\x1b[1;32m{row}\x1b[0m"),
    "no-break spaces": lambda g: table(g).replace(" ", "\xa0"),
    "full width": lambda g: table(g, "{}", ",").translate(FULL_WIDTH),
}


@pytest.mark.parametrize("style", GRID_STYLES)
def test_grid_styles(style):
    for grid, tour in ((GRID, TOUR), (OPEN_GRID, OPEN_TOUR), (HOLY_GRID, HOLY_TOUR)):
        text = GRID_STYLES[style](grid)
        assert read(text) == tour, text
        assert read(text, tour.board) == tour, text


@pytest.mark.parametrize(
    "remark",
    [
        "8 x 8",
        "64",
        "12345",
        "3 ms",
        "(12 ms)",
        "n = 8",
        "Case 1:",
        "From (4, 4) to (2, 3)",
        "2024-05-01",
    ],
)
def test_remarks_with_numbers_in_them(remark):
    for text in (table(GRID), " ".join(TOUR.names()), "\n".join(map(str, map(tuple, TOUR)))):
        assert read(f"{remark}\n{text}") == TOUR == read(f"{text}\n{remark}")


def test_a_row_with_one_number_is_no_remark():
    assert len(read("9,,,\n,1,4,7\n5,8,,2\n,3,6,")) == 9


@pytest.mark.parametrize("hole", ["#", "##", ".", "..", "-", "--", "x", "X", "*", "-1", "", "nan"])
@pytest.mark.parametrize("separator", [" ", ",", ";", "\t", " | "])
def test_holes(hole, separator):
    text = table(HOLY_GRID, "{:3}" if " " in separator else "{}", separator, hole=hole)
    assert read(text) == HOLY_TOUR
    assert read("\n".join(map(str.rstrip, text.splitlines()))) == HOLY_TOUR


def test_blank_holes_with_as_many_numbers_in_each_row():
    text = "1 4\n  3 6\n".replace("4", "#").replace("3 6", "# 2")
    assert read(text).board == Board(2, 3, blocked=[(0, 1), (0, 2), (1, 0), (1, 1)])


@pytest.mark.parametrize("hole", ["#", "-", "."])
def test_a_row_of_holes_is_not_a_rule(hole):
    grid = [[1, -1, 3], [-1, -1, -1], [-1, 2, -1], [-1, -1, -1]]
    assert check_tour(table(grid, hole=hole)).complete
    assert read(table(grid, hole=hole)).board.shape == (4, 3)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
def test_encodings(encoding, newline):
    text = "\u9a6c\u8e0f\u68cb\u76d8\n" + table(GRID).replace("64", "\uff16\uff14")
    assert read(text.replace("\n", newline).encode(encoding)) == TOUR


def test_windows_1252():
    assert read(("L\xf6sung\n" + "\u2013".join(TOUR.names())).encode("cp1252")) == TOUR


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "gbk"])
def test_symbols_are_not_taken_for_another_encoding(encoding):
    for style in ("box drawing", "full width"):
        assert read(GRID_STYLES[style](GRID).encode(encoding)) == TOUR
    assert read("\u2192".join(TOUR.names()).encode(encoding)) == TOUR
    assert read(table(HOLY_GRID, hole="\xd7").encode(encoding)) == HOLY_TOUR


def moves(items, pattern):
    return [pattern.format(*pair) for pair in pairwise(items)]


def numbered(items, pattern, first=1):
    return "\n".join(pattern.format(step, *item) for step, item in enumerate(items, first))


LIST_STYLES = {
    "names": lambda n, p: " ".join(n),
    "one a line": lambda n, p: "\n".join(n),
    "arrows": lambda n, p: " -> ".join(n).upper(),
    "real arrows": lambda n, p: "\u2192".join(n),
    "glued": lambda n, p: "".join(n).upper(),
    "dashes": lambda n, p: "-".join(n),
    "python names": lambda n, p: str(n),
    "knight's moves": lambda n, p: " ".join(moves(n, "N{}-{}")),
    "captures": lambda n, p: " ".join(moves(n, "N{}x{}")),
    "capitals": lambda n, p: " ".join(moves(n, "N{}-{}")).upper(),
    "figurines": lambda n, p: " ".join("\u2658" + name for name in n),
    "uci": lambda n, p: "\n".join(moves(n, "{}{}")),
    "numbered": lambda n, p: " ".join(f"{step}. N{name}" for step, name in enumerate(n, 1)),
    "labelled": lambda n, p: f"Start: {n[0]}\nPath: {', '.join(n)}\nFound in 12 ms",
    "titled": lambda n, p: f"run1\nFrom {n[0]} to {n[-1]}\n{' '.join(n)}",
    "steps of names": lambda n, p: numbered(zip(n), "Step {}: {}"),
    "square column": lambda n, p: "step,square,remark\n" + numbered(zip(n), "{},{},good move"),
    "pairs": lambda n, p: ", ".join(map(str, p)),
    "pair arrows": lambda n, p: " ->\n".join(map(str, p)),
    "pair dashes": lambda n, p: "-".join(map(str, p)),
    "pair moves": lambda n, p: "\n".join(moves(p, "{} -> {}")),
    "python pairs": lambda n, p: pprint.pformat(p, compact=True),
    "squares": lambda n, p: str([f"Square(row={r}, col={c})" for r, c in p]).replace("'", ""),
    "numpy": lambda n, p: str(np.array(p)),
    "json array": lambda n, p: json.dumps(p),
    "json object": lambda n, p: json.dumps({"status": "found", "squares": p, "stats": {}}),
    "bare pairs": lambda n, p: " ".join(f"{r},{c}" for r, c in p),
    "bare arrows": lambda n, p: " -> ".join(f"{r},{c}" for r, c in p),
    "two columns": lambda n, p: numbered(p, "{1} {2}"),
    "count first": lambda n, p: f"{len(p)}\n" + numbered(p, "{1} {2}"),
    "three columns": lambda n, p: numbered(p, "{},{},{}", 0),
    "steps of pairs": lambda n, p: numbered(p, "Move {}: ({}, {})"),
    "counted pairs": lambda n, p: numbered(p, "{}. ({}, {})"),
    "header": lambda n, p: "Row;Col\n" + numbered(p, "{1};{2}"),
    "header x y": lambda n, p: "x y\n" + numbered(p, "{2} {1}"),
    "header reordered": lambda n, p: "col,note,step,row\n" + numbered(p, '{2},"a, b",{0},{1}'),
    "header with an index": lambda n, p: "   row  col\n" + numbered(p, "{}  {}  {}", 0),
    "sorted by square": lambda n, p: (
        "row,col,step\n" + "\n".join(sorted(numbered(p, "{1},{2},{0}").split()))
    ),
    "pairs under a legend": lambda n, p: "(row, col)\n" + " ".join(map(str, p)),
}


@pytest.mark.parametrize("style", LIST_STYLES)
def test_list_styles(style):
    for tour in (TOUR, OPEN_TOUR, OPEN_TOUR.reversed()):
        text = LIST_STYLES[style](tour.names(), list(map(tuple, tour)))
        assert read(text) == tour, text


def test_a_closed_list_may_name_its_start_again():
    assert read(" ".join([*TOUR.names(), "e4"])) == TOUR
    report = check_tour([*OPEN_TOUR, OPEN_TOUR[0]])
    assert [fault.code for fault in report.problems] == ["not-closed"]


def test_coordinates():
    text = " ".join(f"({col + 1}, {row + 1})" for row, col in OPEN_TOUR)
    assert read(text, one_based=True, xy=True) == OPEN_TOUR
    with pytest.raises(ValueError, match="one_based=True"):
        read(text)
    assert "one_based=True" in str(check_tour(text))
    assert "xy=True" in str(check_tour(text, (3, 4), one_based=True))


def test_two_columns_can_be_ambiguous():
    text = "0 2\n1 4\n3 5\n"
    with pytest.raises(ValueError, match="layout='grid' or layout='list'"):
        read(text)
    assert list(read(text, layout="list")) == [(0, 2), (1, 4), (3, 5)]
    assert check_tour(text, layout="grid").board == Board(3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("hello", "expected a numbered grid"),
        ("1 4 7 1O\n12 9 2 5\n3 6 11 8", "line 1: '1O'"),
        ("1 4 7 10\n12 9 two 5\n3 6 11 8", "line 2: 'two'"),
        ("1,4,7,10\n12,9,2,5\n3,6,11,#REF!", "line 3: '#REF!'"),
        ("1 4 7 10\n12 9 2.5 5\n3 6 11 8", "line 2: '2.5'"),
        ("1 4 7 10\n12 9 2\n3 6 11 8", "line 2 has 3 cells where others have 4"),
        ("a1 b3\nc5 d?\ne6 f8", r"line 2: 'd\?'"),
        ("a1 b3 c5\nd7 f8 h7 g?", r"line 2: 'g\?'"),
        ("a1\nb3\nc", "line 3: 'c'"),
        ("(0, 0)\n(1, 2\n(2, 4)", "line 2: .* lacks a bracket"),
        ("(0, 0)\n(1, 2)\n(2,", "line 3: .* lacks a bracket"),
        ("(0, 0)\n(1, 2)\n(2, four)", "line 3: 'four'"),
        ("(0, 0)\n(1, 2)\n(2, )", "line 3: a square needs a row and a column"),
        ("0,0\n1,2\n2,O", "line 3: 'O'"),
        ("row,col\n0,0\n1,2\n2,", "line 4: a cell is empty"),
        ("row,col\n0,0\nx,y\n2,4", "line 3: 'x'"),
        ("a1 b3 ... g6 h8", "abbreviated"),
        ("(0, 0) -> ... -> (1, 2)", "abbreviated"),
        (str(np.arange(10_000).reshape(100, 100)), "abbreviated"),
        (b"PK\x03\x04 a workbook", "save the sheet as CSV"),
        (b"\x89PNG\r\n", "picture"),
        (b"1 4 7 10\x00\n12 9 2 5", "not text"),
        ('{"status": "impossible", "squares": [[0, 0]]}', "holds no route"),
        ('{"squares": [[0, 0],\n [1, 2],]}', "line 2: the JSON is damaged"),
        ('{"squares": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_errors_name_the_place(text, message):
    with pytest.raises(ValueError, match=message):
        check_tour(text)


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("1 4 7 10\n12 9 two 5\n3 6 11 8")
    with pytest.raises(ValueError, match=r"mine\.txt.*line 2"):
        load(str(path))
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "absent.txt")
    with pytest.raises(ValueError, match=r"pass Path\("):
        check_tour(str(path))
    with pytest.raises(TypeError, match="file must be a path"):
        load(3)


def test_the_partial_route_of_a_search_that_gave_up():
    assert read('{"status": "gave-up", "partial": [[0, 0], [1, 2]]}', 8) == Route(8, ["a8", "c7"])


def test_negative_coordinates_mean_the_unbounded_board():
    assert read("(0, 0) -> (-1, 2)") == Route(None, [(0, 0), (-1, 2)])


READERS = [
    check_tour,
    Board.parse,
    lambda stream: load(stream),
    lambda stream: read_pairs(stream, (8, 8)),
]


class Endless(io.RawIOBase):
    def read(self, size):
        return b"1" * size


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_TEXT_BYTES", 2**20)
    monkeypatch.setattr(source, "MAX_LINES", 1000)
    path = tmp_path / "large.txt"
    path.write_bytes(bytes(2**20 + 1))
    for reader in READERS:
        for file in (path, Endless(), io.StringIO("1\n" * 1001)):
            with pytest.raises(TooLargeError, match="limit"):
                reader(file)


@pytest.mark.parametrize("sign", [b"(", b"-"])
def test_a_npy_header_too_deep_for_pythons_parser_is_damaged(sign):
    header = sign * 9000 + b"1"
    with pytest.raises(ValueError, match="damaged"):
        read(b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header)


def test_a_npy_header_is_not_believed():
    for rows, error in ((records.MAX_NPY_BYTES, "limit of 4 GiB"), (10**8, "cut short")):
        stream = io.BytesIO()
        header = {"descr": "<i4", "fortran_order": False, "shape": (rows, 2)}
        np.lib.format.write_array_header_1_0(stream, header)
        with pytest.raises(ValueError, match=error):
            read(stream.getvalue())
    stream = io.BytesIO()
    np.save(stream, np.array([[print]], dtype=object))
    with pytest.raises(ValueError, match="must hold numbers"):
        read(stream.getvalue())


def test_uneven_lines_do_not_square_the_memory():
    for reader, cell in ((check_tour, "1,"), (Board.parse, ".")):
        with pytest.raises(TooLargeError, match="uneven"):
            reader(cell * 50_000 + f"\n{cell}" * 50_000)


def seeds_for_garbage():
    texts = [style(OPEN_GRID) for style in GRID_STYLES.values()]
    pairs = list(map(tuple, OPEN_TOUR))
    texts += [style(OPEN_TOUR.names(), pairs) for style in LIST_STYLES.values()]
    texts += [str(HOLY_TOUR.board), "3 |S.#|\n2 |...|\n1 |..T|", "r1,c1,r2,c2\n0,0,1,2", "a1 h8"]
    seeds = [text.encode() for text in texts]
    for route in (HOLY_TOUR, Route(None, [(0, 0), (-1, 2)])):
        for format in ("txt", "csv", "json", "npy"):
            stream = io.BytesIO()
            route.save(stream, format, layout="list")
            seeds += [stream.getvalue()] * 3
    return seeds


def garbage(rng, seeds):
    data = bytearray(rng.choice(seeds))
    pieces = [*(bytes([byte]) for byte in b"019 \n\t,;|:#._-x()[]{}\"'aeS"), b"9" * 19, b"9" * 30]
    for _ in range(rng.choice([1, 1, 2, 5, 30])):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice(
            [b"", rng.randbytes(1), *rng.choices(pieces, k=6), rng.choice(seeds)[:20]]
        )
        data[at : at + rng.choice([0, 0, 1, 1, 5, 1000])] = piece
    return bytes(data)


def test_garbage_gets_a_verdict_or_a_clear_error():
    rng, seeds = random.Random(7), seeds_for_garbage()
    outcomes = set()
    for _ in range(1000):
        data = garbage(rng, seeds)
        for reader in READERS:
            try:
                text, outcome = repr(reader(io.BytesIO(data))), "read"
            except ValueError as error:
                text, outcome = str(error), "refused"
            assert text.isascii(), data
            outcomes.add((reader, outcome))
    assert len(outcomes) == 2 * len(READERS)
