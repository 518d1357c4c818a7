"""What is saved or printed reads back, and a failed write harms nothing."""

import io
import json
import os
import random
import stat
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from samples import HOLY_TOUR, OPEN_TOUR, TOUR

from knight import HORSE, Board, Piece, Route, TooLargeError, Tour, load, solve_tour
from knight.formats import writing
from knight.formats.atomic import check_writable
from knight.formats.digits import format_rows
from knight.formats.writing import FORMATS
from knight.leaper import offsets
from knight.route import route_data

SAMPLES = Path(__file__).parents[1] / "data" / "formats"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX files")
full_posix_only = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="POSIX pipes and hard links")


def saved(route, format, **options):
    stream = io.BytesIO()
    route.save(stream, format, **options)
    return stream.getvalue()


ODD_PIECE = Piece([(0, 1), (1, -1), (-2, 0), (1, 2)])


def random_route(rng):
    """A walk on any kind of board; a third of them are tours, since all else is blocked."""
    leaper = rng.choice([(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (1, 3), ODD_PIECE])
    rows, cols = (rng.choice([1, 2, 2, 3, 3, 4, 5, 9, 30]) for _ in range(2))
    far = rng.choice([0] * 6 + [200, 10**6, 2**31, 10**12, 10**30])
    board = Board(rows + far, cols + far)
    squares = [(rng.randrange(rows) + far // 2, rng.randrange(cols) + far)]
    if rng.random() < 0.15:
        board, squares = None, [(rng.choice([-far, far]), rng.randrange(-2, 3))]
    for _ in range(rng.choice([0, 1, 2, 3, 10, 100])):
        around = [(squares[-1][0] + r, squares[-1][1] + c) for r, c in offsets(leaper)]
        around = [at for at in around if at not in squares and (board is None or at in board)]
        squares += rng.sample(around, min(len(around), 1))
    if board is not None:
        share = rng.choice([0, 0.3, 1])
        corner = [at for at in Board(rows, cols) if at not in squares and rng.random() < share]
        board = Board(*board.shape, blocked=corner)
    is_tour = board is not None and board.size == len(squares)
    return (Tour if is_tour else Route)(board, squares, leaper=leaper)


@pytest.mark.parametrize("format", [*FORMATS, "str"])
def test_round_trips(format):
    rng = random.Random(format)
    for _ in range(250):
        route = random_route(rng)
        coordinates = {"one_based": rng.random() < 0.3, "xy": rng.random() < 0.3}
        if format == "str":
            data, coordinates = str(route).encode(), {}
        elif format == "npy" and max(map(abs, route[0])) > 2**63:
            with pytest.raises(ValueError, match="64 bits"):
                saved(route, format)
            continue
        else:
            data = saved(route, format, layout=rng.choice([None, None, "list"]), **coordinates)
        again = load(io.BytesIO(data), **({} if format == "json" else coordinates))
        assert (again, type(again)) == (route, type(route)), data


KEPT = {
    "tour": OPEN_TOUR,
    "holes": HOLY_TOUR,
    "path": Route(Board(4, 5, blocked=[(0, 1)]), [(0, 0), (1, 3), (2, 0)], leaper=(1, 3)),
    "far": Route(Board(10**6, blocked=[(0, 1)]), [(0, 0), (1, 2)]),
    "unbounded": Route(None, [(0, 0), (-1, 2), (-3, 1)]),
    # Version 2
    "horse": Route(Board(4, 5, blocked=[(0, 1)]), [(0, 0), (2, 1), (3, 3), (1, 2)], leaper=HORSE),
    "piece": Tour((1, 3), [(0, 0), (0, 1), (0, 2)], leaper=ODD_PIECE),
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", KEPT)
def test_files_of_every_version(name, format):
    """Users have files like these. Whatever the writers come to do, never change a sample."""
    path = SAMPLES / f"{name}.{format}"
    assert load(path) == KEPT[name]
    kept = path.read_bytes()
    assert saved(KEPT[name], format) == (kept if format == "npy" else kept.replace(b"\r", b""))


MARKED = Route(Board.parse("K#..\n....\nT..."), [(0, 0), (1, 2), (2, 0)])


def test_the_sample_with_marks():
    path = SAMPLES / "marks.json"
    assert load(path).board.marks == {"K": (0, 0), "T": (2, 0)}
    assert saved(MARKED, "json") == path.read_bytes().replace(b"\r", b"")


@pytest.mark.parametrize("options", [{}, {"one_based": True}, {"xy": True}])
def test_json_keeps_the_marks(options):
    tour = solve_tour(Board(5, 6, marks={"S": "b2", "T": "f4"}))
    text = saved(tour, "json", **options).decode()
    for board in load(io.StringIO(text)).board, Board.parse(text):
        assert board.marks == {"S": (3, 1), "T": (1, 5)}


@pytest.mark.parametrize(
    "marks", [{"S": [0, 1]}, {"S": [9, 9]}, {"T": 3}, {"S": [0, 0], "K": [0, 0]}]
)
def test_impossible_marks_are_refused(marks):
    document = json.loads(saved(MARKED, "json"))
    document["board"]["marks"] = marks
    for read in load, Board.parse:
        with pytest.raises(ValueError, match="marks"):
            read(io.StringIO(json.dumps(document)))


@pytest.mark.parametrize("marks", [7, ["S"], {"style": "A+"}])
def test_another_programs_marks_are_ignored(marks):
    assert not Board.parse(json.dumps({"board": {"rows": 3, "cols": 4, "marks": marks}})).marks


def test_other_programs_can_read_them(tmp_path):
    for format in FORMATS:
        TOUR.save(tmp_path / f"tour.{format.upper()}")
    assert (np.loadtxt(tmp_path / "tour.TXT") == TOUR.grid()).all()
    assert (np.loadtxt(tmp_path / "tour.CSV", delimiter=",") == TOUR.grid()).all()
    assert (np.load(tmp_path / "tour.NPY") == np.asarray(TOUR)).all()
    assert (np.load(SAMPLES / "holes.npy") == np.asarray(HOLY_TOUR)).all()
    document = json.loads((tmp_path / "tour.JSON").read_text())
    assert (document["closed"], document["squares"]) == (True, np.asarray(TOUR).tolist())
    np.save(tmp_path / "grid.npy", np.asfortranarray(HOLY_TOUR.grid()))
    assert load(tmp_path / "grid.npy") == HOLY_TOUR


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "later release"),
        ({"version": True}, '"version" must be 1'),
        ({"format": "other"}, '"format" must be'),
        ({"kind": 3}, '"kind" must be'),
        ({"closed": True}, "not closed"),
        ({"closed": "no"}, "true or false"),
        ({"leaper": [1, 3]}, "leaper's move"),
        ({"leaper": [0, 0]}, "leaper must be"),
        ({"leaper": None}, '"leaper" needs a pair'),
        ({"board": {"rows": 3, "cols": 5}}, "never visited"),
        ({"board": {"rows": 10**30, "cols": 10**30}}, "never visited"),
        ({"board": {"rows": -3, "cols": 4}}, "impossible board"),
        ({"board": {"rows": 3, "cols": 4, "blocked": [[0, 0]]}}, "is blocked"),
        ({"board": {"rows": 3, "cols": 4, "blocked": [[9, 9]]}}, "impossible board"),
        ({"board": {"rows": float("nan"), "cols": 4}}, "whole numbers"),
        ({"board": None}, "unbounded"),
        ({"squares": []}, "no square is visited"),
        ({"squares": [[0, 0], [1, 2]]}, "never visited"),
        ({"squares": [[0, 0.5]]}, "whole numbers"),
        ({"squares": [[0, False]]}, "whole numbers"),
        ({"squares": [[0, 0, 0]]}, "pair"),
    ],
)
def test_a_tampered_json_file(change, message):
    document = json.loads(saved(OPEN_TOUR, "json")) | change
    with pytest.raises(ValueError, match=message):
        load(io.StringIO(json.dumps(document)))


def test_extra_json_keys():
    stream = io.StringIO()
    writing.write_route(
        route_data(TOUR), stream, "json", extra={"status": "found", "more": {"squares": 1}}
    )
    assert json.loads(stream.getvalue())["status"] == "found"
    assert load(io.StringIO(stream.getvalue())) == TOUR
    with pytest.raises(ValueError, match="own keys"):
        writing.write_route(route_data(TOUR), stream, "json", extra={"board": 8})


def test_digits():
    values = np.array([[0, 1, 9, 10, 9999, 10_000, 10_001, 10**8, 10**8 + 5, 2**61 - 1]]).T
    assert format_rows("<%d>", values) == "".join(f"<{value}>" for value in values.flat).encode()


@pytest.mark.parametrize("format", FORMATS)
def test_chunks_and_progress(format, monkeypatch):
    monkeypatch.setattr(writing, "_SMALLEST_BAND", 1000)
    tour = solve_tour((301, 299))
    calls = []
    data = saved(tour, format, progress=lambda done, total: calls.append((done, total)))
    assert load(io.BytesIO(data)) == tour
    assert calls == sorted(calls)
    assert len(set(calls)) > 2
    assert calls[-1] == (len(tour), len(tour))


def test_streams():
    text = io.StringIO()
    TOUR.save(text)
    assert text.getvalue() == f"{TOUR}\n"
    with pytest.raises(TypeError, match="'wb'"):
        TOUR.save(text, "npy")
    console = io.TextIOWrapper(io.BytesIO(), encoding="gbk")
    TOUR.save(console, "npy")
    assert console.buffer.getvalue() == saved(TOUR, "npy")


def test_a_raw_stream_that_takes_a_little_at_a_time():
    class Trickle(io.RawIOBase):
        data = b""

        def write(self, data):
            self.data += bytes(data[:7])
            return len(data[:7])

    stream = Trickle()
    TOUR.save(stream, "csv")
    assert stream.data == saved(TOUR, "csv")


@pytest.mark.parametrize("format", FORMATS)
def test_a_failed_write_leaves_the_old_file(tmp_path, format):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    path = tmp_path / f"tour.{format}"
    OPEN_TOUR.save(path)
    with pytest.raises(KeyboardInterrupt):
        TOUR.save(path, progress=interrupt)
    assert (load(path), list(tmp_path.iterdir())) == (OPEN_TOUR, [path])


def test_an_error_names_the_users_path(tmp_path):
    path = tmp_path / "absent" / "tour.txt"
    with pytest.raises(FileNotFoundError) as error:
        TOUR.save(path)
    assert error.value.filename == str(path)


@posix_only
def test_links_and_permissions_stay(tmp_path):
    path, link = tmp_path / "tour.txt", tmp_path / "link.txt"
    path.touch(0o600)
    link.symlink_to(path)
    TOUR.save(link)
    assert (link.is_symlink(), stat.S_IMODE(path.stat().st_mode), load(path)) == (True, 0o600, TOUR)


@full_posix_only
def test_a_named_pipe_is_written_not_replaced(tmp_path):
    path = tmp_path / "pipe.txt"
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        TOUR.save(path)
        assert (path.is_fifo(), load(pipe)) == (True, TOUR)


def test_bad_options():
    with pytest.raises(ValueError, match="layout must be 'list'"):
        saved(KEPT["unbounded"], "txt", layout="grid")
    with pytest.raises(TooLargeError, match="limit"):
        saved(KEPT["far"], "csv", layout="grid")
    with pytest.raises(TypeError, match="progress must be"):
        saved(TOUR, "txt", progress=True)


@posix_only
@pytest.mark.parametrize(
    ("name", "redirect"), [("/dev/stdout", ">>"), ("/dev/fd/3", ">"), ("log", ">>")]
)
def test_a_file_that_the_shell_has_open_keeps_its_other_lines(tmp_path, name, redirect):
    command = f'"$0" -m knight tour 1 -q -o {name}'
    script = f"{{ echo earlier; {command}; echo later; }} {redirect} log 3>&1"
    subprocess.run(["sh", "-c", script, sys.executable], cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text() == "earlier\n1\nlater\n"


@full_posix_only
@pytest.mark.parametrize("obstacle", ["unwritable folder", "second name"])
def test_a_file_that_cannot_be_replaced_is_overwritten_when_all_is_ready(
    tmp_path, monkeypatch, obstacle
):
    path = tmp_path / "tour.txt"
    OPEN_TOUR.save(path)
    inode = path.stat().st_ino
    if obstacle == "second name":
        os.link(path, tmp_path / "other.txt")
    else:  # Permissions do not bind the superuser, who may be running this.
        monkeypatch.setattr(os, "access", lambda name, mode: not os.path.isdir(name))
    check_writable(str(path))
    with pytest.raises(ZeroDivisionError):
        TOUR.save(path, progress=lambda done, total: done and 1 / 0)
    assert load(path) == OPEN_TOUR
    TOUR.save(path)
    assert (load(path), path.stat().st_ino) == (TOUR, inode)


@posix_only
def test_a_link_into_a_missing_folder_is_refused_beforehand(tmp_path):
    (tmp_path / "link.txt").symlink_to(tmp_path / "absent" / "tour.txt")
    with pytest.raises(FileNotFoundError):
        check_writable(str(tmp_path / "link.txt"))
