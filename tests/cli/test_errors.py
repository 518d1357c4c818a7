"""Bad input, and the other ways in which a command can end. None shows a traceback."""

import os
import random
import shlex
import signal
import subprocess
import sys

import pytest
from command import knight, launch

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("8", "'knight tour 8'"),
        ("tuor", "'tour'"),
        ("tour 0", "at least 1 row"),
        ("tour -5", "at least 1 row"),
        ("tour 5x0", "at least 1 row"),
        ("tour 8.5", "such as 8 or 5x8"),
        ("tour True", "such as 8 or 5x8"),
        ("tour 5,8", "written 5x8"),
        ("tour 5 8", "write 5x8"),
        ("tour 8 0 0", "write 0,0"),
        ("path 8 0 0 7 7", "write 0,0 7,7"),
        ("path a1 h8", "the board comes before"),
        ("path 8 a1", "the end is missing"),
        ("path 8 a1 b2 c3", "at most a start and an end"),
        ("path inf a1 h8", "have no names"),
        ("path inf 0,0 1,1 --blocked 2,2", "needs a board with edges"),
        ("path inf 0,0 1,1 --algorithm bfs", "not inf"),
        ("path 8 a1 h8 --all --count", "--all cannot go with --count"),
        ("distance inf 0,0", "the end is missing"),
        ("distance 8 a1 h8 -o d.svg", ".txt, .json"),
        ("distance - --pairs -", "cannot go with"),
        ("tour inf", "must have edges"),
        ("tour .", "'.'"),
        ("tour -", "standard input"),
        ("tour 8 a1 --start b1", "given twice"),
        ("tour 8 --start 3", "such as e4 or 3,4"),
        ("tour 8 --start z9", "from a1 to h8"),
        ("tour 8 --start -1,0", "-1,0 is off it"),
        ("tour 8 --start 8,8", "pass --one-based"),
        ("tour 5x8 --start 7,2", "pass --xy"),
        ("tour 5x8 --start 0,0 --xy --one-based", "from 1,1 to 8,5, but 0,0"),
        ("tour 8 --start a1 --blocked a1", "a1 is blocked"),
        ("tour 1 --blocked a1", "no free square"),
        ("tour 8 1,2 1,2 --xy --one-based", "both (1, 2)"),
        ("tour 8 a1 a1", "pass --closed"),
        ("tour 8 --prefix 1,1 2,2 --one-based", "step 1 to step 2, (1, 1) to (2, 2)"),
        ("tour 8 --algorithm magic", "'warnsdorff'"),
        ("tour 8 --algorithm warnsdorff --backend cython", "has no --backend cython"),
        ("tour 8 --algorithm plain-dfs --seed 1", "cannot honour --seed 1"),
        ("tour 8 --move-order 1,2", "--move-order must list"),
        ("tour 8 --leaper 0,0", "not both 0"),
        ("tour 8 --timeout nan", "number of seconds"),
        ("tour 8 --limit 3", "--limit needs --all"),
        ("tour 8 --all --limit 0", "from 1 up"),
        ("tour 8 --all --layout grid", "does not apply"),
        ("tour 8 --watch --algorithm cover", "Python searches"),
        ("path 8 a1 h8 --watch --algorithm astar", "Python searches: auto, bfs"),
        ("path inf 0,0 1,1 --watch", "board with edges"),
        ("path 8 a1 h8 --watch --count", "cannot go with --watch"),
        ("tour 8 -o t.html", "needs --watch"),
        ("tour 8 --delay 1", "--delay needs --watch"),
        ("tour 8 --watch --max-steps 5", "needs -o FILE.html"),
        ("tour 8 --watch --format html", "pass -o FILE"),
        ("tour 8 --watch --delay 1 -o t.html", "for the terminal"),
        ("tour 8 --watch --color red -o t.html", "--color does not apply"),
        ("tour 8 --no-proofs --algorithm cover", "cannot honour --no-proofs"),
        ("tour 8 --color rainbow -o t.svg", "--color must be"),
        ("tour 8 --dpi 300", "--dpi is for png"),
        ("bench --metric nodes", "needs --plot"),
        ("tour 8 --title Hello", "is for pictures"),
        ("tour 8 --animate -o t.png", "only in svg"),
        ("tour 10000000", "800 TB"),
        ("count 6 --max-memory 5", "with its unit"),
        ("count 20", "too wide"),
        ("check missing.txt", "'missing.txt'"),
        ("check t.txt 8", "--board 8"),
        ("check --blocked a1", "needs --board"),
        ("bench --algorithm magic", "plain-dfs"),
        ("bench --plot chart.txt", ".svg, .png or .pdf"),
        # These searches would never end, so the file must be refused first.
        ("tour 8 e4 --algorithm plain-dfs -o t.doc", "pass --format"),
        ("tour 8 e4 --algorithm plain-dfs -o missing/t.txt", "'missing/t.txt'"),
    ],
)
def test_bad_input_is_explained(line, advice):
    result = knight(line)
    assert (result.status, result.out) == (2, "")
    assert advice in result.err
    assert result.err.isascii()


def test_a_readers_advice_names_the_option_alone():
    result = knight("check", stdin="1 2\n3 4\n5 6\n")
    assert result.status == 2
    assert "pass --layout grid or --layout list" in result.err


@pytest.mark.parametrize("name", ["seed=7.txt", "closed=True", "max_nodes", "prefix[1]", "{0}"])
def test_a_file_name_is_never_taken_for_an_option(name, tmp_path):
    (tmp_path / name).write_text("hello")
    for command in "check", "tour", "tour 8 --prefix":
        result = knight(command, name)
        assert (result.status, result.err.split(": ")[:2]) == (2, ["Error", repr(name)])


def test_quoted_text_is_never_taken_for_a_square_or_an_option():
    result = knight("check --one-based", stdin="1 2 3\n4 seed=1,b2 6\n7 8 9\n")
    assert "'seed=1'" in result.err


def test_a_missing_plot_extra_is_reported_before_the_search(monkeypatch):
    monkeypatch.delitem(sys.modules, "knight.render.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for line in ("tour 8 e4 --algorithm plain-dfs -o t.png", "bench --plot"):
        result = knight(line)
        assert (result.status, result.out) == (2, "")
        assert "pip install matplotlib" in result.err


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (MemoryError(), 3, "out of memory"),
        (KeyboardInterrupt(), 130, "interrupted"),
        (ZeroDivisionError("oops"), 70, "a fault in knight itself"),
    ],
)
def test_no_accident_passes_for_a_proof(monkeypatch, error, status, words):
    def fail(**question):
        raise error

    monkeypatch.setattr("knight.solve_tour", fail)
    result = knight("tour 8")
    assert (result.status, result.out) == (status, "")
    assert words in result.err
    assert "Traceback" not in result.err


def test_a_count_of_zero_is_not_printed_if_there_is_a_tour(monkeypatch):
    monkeypatch.setattr("knight.count_tours", lambda **question: 0)
    assert knight("count 5")[:2] == (70, b"")


def test_seeded_nonsense_ends_with_a_stated_status():
    boards = ["1", "3", "3x4", "5", "2x9", "inf", "-", "0", str(10**40), "\xe9", ""]
    words = shlex.split("""
        a1 c3 b2 0,0 -1,2 2,1 9,9 7 - -- \u4e2d --closed --xy --one-based --all --count --partial
        --map --each-line -q --limit=2 --pairs=- --blocked --prefix --start --end --seed=1
        --leaper=1,3 --leaper=0,1 --backend=python --algorithm=dfs --format=json --format=csv
        --format=svg --format=npy --layout=list --layout=line --free=# --cell-width=2 --timeout=0
    """)
    inputs = [b"", b"S..\n...\n..T\n", b"a1 b3", b"\xff\0\x93", b"0,0,1,2"]
    chance = random.Random(1)
    statuses = set()
    for _ in range(300):
        command = chance.choice(["tour", "path", "distance", "count", "check"])
        args = chance.sample(words, chance.randrange(5))
        if command != "check":
            args = [chance.choice(boards), *args, "--max-nodes=300"]
        result = knight(command, *args, stdin=chance.choice(inputs))
        assert result.status in (0, 1, 2, 3), (command, args, result.err)
        statuses.add(result.status)
    assert statuses == {0, 1, 2, 3}


# These need a process of their own.


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_a_small_tour_loads_neither_numpy_nor_rich():
    result = run_python(
        "import sys, knight\n"
        "assert not {'click', 'rich', 'knight.cli'} & sys.modules.keys()\n"
        "from knight.cli import main\n"
        "lines = 'tour 8', 'tour 3', 'path 8 a1 h8'\n"
        "assert [main(line.split()) for line in lines] == [0, 1, 0]\n"
        "assert not {'numpy', 'rich'} & sys.modules.keys()\n"
    )
    assert result.returncode == 0, result.stderr


def test_without_the_compiled_core():
    result = run_python(
        "import sys\n"
        "sys.modules['knight._core'] = None\n"
        "from knight.cli import main\n"
        "lines = 'tour 5', 'tour 5 --algorithm cover', 'bench 5 --algorithm dfs'\n"
        "assert [main(line.split()) for line in lines] == [0, 2, 0]\n"
    )
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("compiled core is missing") == 1
    assert "dfs (python)" in result.stderr


@pytest.mark.parametrize("line", ["tour 8 --all", "tour 1000"])
def test_a_closed_pipe_ends_quietly(line):
    with launch(line) as process:
        assert process.stdout.read(100)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_the_old_file_whole(tmp_path, number, status):
    old = tmp_path / "tours.txt"
    old.write_text("old")
    with launch("tour 8 --all -o", old) as process:
        while len(os.listdir(tmp_path)) < 2:  # until it has begun to write
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.01)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == status
    assert (os.listdir(tmp_path), old.read_text()) == (["tours.txt"], "old")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full, launch("tour 8", stdout=full) as process:
        assert (process.stderr.read(), process.wait()) == (b"Error: No space left on device\n", 2)
