"""The options of pictures and sheets on the command line."""

import pytest

import knight
from knight.cli import main


@pytest.fixture
def drawn(tmp_path):
    def run(*words, status=0):
        assert main([*words, "-q", "-o", str(tmp_path / "out.svg")]) == status
        return (tmp_path / "out.svg").read_text()

    return run


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--style line --smooth --width 1mm", {"style": "line", "smooth": True, "width": "1mm"}),
        ("--size 90mm --background navy", {"size": "90mm", "background": "navy"}),
        ("--no-legend --no-line", {"legend": False, "line": False}),
        ("--style grid --text Rösselsprung", {"style": "grid", "text": "Rösselsprung"}),
    ],
)
def test_flags_are_the_keywords(drawn, flags, options):
    assert (
        drawn("tour", "3x4", *flags.split()) == knight.solve_tour((3, 4)).picture(**options).svg()
    )


def test_all_routes_make_a_sheet(drawn):
    flags = "--all --style line --columns 3 --per-page 6 --paper letter --title Paths"
    lines = [path.picture("line") for path in knight.all_shortest_paths(8, "a1", "d6")]
    expected = knight.sheet(lines, columns=3, per_page=6, paper="Letter", title="Paths")
    assert drawn("path", "8", "a1", "d6", *flags.split()) == expected.svg()


def test_a_solution_looks_like_its_puzzle(drawn, tmp_path):
    file = tmp_path / "solution.svg"
    drawn("puzzle", "5", "--seed", "1", "--style", "grid", "--size", "6cm", "--solution", str(file))
    assert (
        file.read_text() == knight.make_puzzle(5, seed=1).solve().picture("grid", size="6cm").svg()
    )


@pytest.mark.parametrize("flags", ["", "--all"])
def test_a_proof_stands_in_for_a_line(drawn, flags):
    svg = drawn(
        "tour", "3", "--style", "line", "--smooth", "--size", "5cm", *flags.split(), status=1
    )
    assert 'width="5cm"' in svg
    assert ">witness<" in svg


def test_only_the_picture_of_a_proof_adds_its_conditions(drawn, capsys):
    svg = drawn("tour", "3x4", "2,3", "--one-based", "--xy", status=1)
    assert ">no tour from (2, 3): " in svg
    assert capsys.readouterr().out.startswith("no tour: ")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tour 5 --columns 2 -o x.svg", "--columns is for many pictures"),
        ("tour 5 --all --per-page 2", "--per-page is for many pictures"),
        ("tour 6 --all -o x.svg", "at most 2,000 tours; pass --limit"),
        ("tour 5 --size 5 -o x.svg", "--size must be from"),
        ("tour 5 --text abc -o x.svg", "--text has 3 letters"),
        ("distance 5 a1 --style line -o x.svg", "--style line is for routes"),
    ],
)
def test_bad_flags(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
