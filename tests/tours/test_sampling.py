"""Samples are fair: by chi-squared over all tours, and by the share of each move."""

import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from brute import all_tours, small_question
from judge import assert_tour, is_move
from scipy.stats import chisquare

from knight import (
    HORSE,
    Board,
    GaveUpError,
    NoTourError,
    Piece,
    TooLargeError,
    count_tours,
    iter_tours,
    measure,
    sample_tours,
)
from knight.cli import main
from knight.tours import flips, sampling
from knight.tours.sweep import drawing

KING = Piece.leaper((0, 1), (1, 1))
ALGORITHMS = {"paired": "sweep", "unpaired": "sweep", "flips": "flips", "listing": "edges"}


@pytest.fixture
def sample(monkeypatch):
    """Returns a `sample_tours` that takes the method to use as its first argument."""

    def by_method(method, *arguments, **keywords):
        monkeypatch.setattr(sampling, "_lists_quickly", lambda *_: False)
        monkeypatch.setattr(sampling, "_CHEAP_COST", 0 if method == "unpaired" else 1e99)
        monkeypatch.setattr(sampling, "_MOST_COST", 1e99 if "paired" in method else 0)
        monkeypatch.setattr(flips, "SIDES", range(6, 101) if method == "flips" else ())
        tours, stats = measure(sample_tours, *arguments, seed=1, **keywords)
        assert stats.algorithm == ALGORITHMS[method]
        return tours

    return by_method


def cycle(squares):
    """Write a closed tour from its lowest square, towards the lower of that square's neighbours."""
    at = squares.index(min(squares))
    rest = (*squares[at + 1 :], *squares[:at])
    return squares[at], *min(rest, rest[::-1])


def assert_uniform(tours, board, **question):
    is_cycle = question.get("closed") and not {"start", "end"} & question.keys()
    form, rows = cycle if is_cycle else tuple, Counter(map(tuple, tours.tolist()))
    seen = {form(row): times for row, times in rows.items()}
    assert len(seen) == len(rows), "a cycle was written in two ways"
    every = [form(tour.indices.tolist()) for tour in iter_tours(board, **question)]
    assert seen.keys() <= set(every)
    assert 0.001 < chisquare([seen.get(tour, 0) for tour in every]).pvalue < 0.999


@pytest.mark.parametrize("method", ["paired", "unpaired", "listing"])
@pytest.mark.parametrize(
    ("board", "question"),
    [
        ((4, 5), {}),
        (5, {}),
        (5, {"start": "c3"}),
        ((4, 6), {"end": "a1"}),
        ((5, 6), {"closed": True, "start": "c3"}),
        ((5, 6), {"closed": True, "end": "b1"}),
        ((3, 12), {"closed": True, "start": "e1", "end": "f3"}),
        (3, {"leaper": KING}),
        (Board(4, blocked=["a1", "d4"]), {"leaper": KING, "closed": True}),
    ],
)
def test_every_tour_is_equally_likely(board, question, method, sample):
    assert_uniform(sample(method, board, count=4000, **question), board, **question)


@pytest.mark.parametrize(("method", "count"), [("paired", 30_000), ("flips", 5000)])
def test_the_closed_tours_of_6x6_are_equally_likely(method, count, sample):
    assert_uniform(sample(method, 6, closed=True, count=count), 6, closed=True)


@pytest.mark.parametrize(("keyword", "step"), [("start", 1), ("end", -2)])
def test_flips_change_the_move_at_a_given_end(keyword, step, sample):
    """On an odd board, no flip at one end changes the move at the other end."""
    tours = sample("flips", 7, count=400, **{keyword: "d4"})
    _, times = np.unique(tours[:, step], return_counts=True)
    assert len(times) == 8
    assert chisquare(times).pvalue > 0.001


@pytest.mark.parametrize(("shape", "closed"), [((3, 14), True), ((4, 9), False), ((3, 13), False)])
def test_each_move_on_a_strip_is_as_frequent_as_it_should_be(shape, closed):
    tours, total = (
        sample_tours(shape, closed=closed, count=4000, seed=2),
        count_tours(shape, closed=closed),
    )
    steps = np.argsort(tours, axis=1)
    for one, other in combinations(range(tours.shape[1]), 2):
        if is_move(*(move := (divmod(one, shape[1]), divmod(other, shape[1])))):
            share = count_tours(shape, closed=closed, require=[move], algorithm="sweep") / total
            gaps = abs(steps[:, one] - steps[:, other])
            seen = np.mean((gaps == 1) | (closed & (gaps == tours.shape[1] - 1)))
            assert abs(seen - share) <= 4 * (share * (1 - share) / len(tours)) ** 0.5, move


def test_a_long_strip_whose_counts_have_several_limbs():
    shape, move = (3, 200), ((0, 120), (1, 122))
    total = count_tours(shape, closed=True)
    share = count_tours(shape, closed=True, require=[move]) / total
    assert total > 2**150
    assert 0.1 < share < 0.9
    steps = np.argsort(sample_tours(shape, closed=True, count=2000, seed=3), axis=1)
    assert np.mean(abs(steps[:, 120] - steps[:, 322]) == 1) == pytest.approx(share, abs=0.04)


def test_small_questions_against_brute_force(monkeypatch):
    monkeypatch.setattr(sampling, "_lists_quickly", lambda *_: False)
    several = 0
    for seed in range(200):
        mask, question = small_question(seed, 14, piece=[None, None, HORSE][seed % 3])
        question["start"] = next(iter(question.pop("prefix", ())), question.get("start"))
        board, tours = Board.from_mask(mask), set(all_tours(mask, **question))
        if not tours:
            with pytest.raises(NoTourError):
                sample_tours(board, count=1, **question)
            continue
        total = count_tours(board, **question)
        rows = np.unique(sample_tours(board, count=20 * total, seed=seed, **question), axis=0)
        drawn = {tuple(divmod(at, board.cols) for at in row) for row in rows.tolist()}
        assert len(drawn & tours) == len(drawn) == total, seed
        several += total > 2
    assert several > 10


@pytest.mark.parametrize(
    ("board", "question", "algorithm"),
    [
        ((4, 30), {}, "sweep"),
        (7, {"start": "a1"}, "sweep"),
        (8, {}, "flips"),
        ((9, 11), {"start": (2, 2)}, "flips"),
        (10, {"closed": True, "end": (4, 4)}, "flips"),
        (10, {"closed": True, "start": (4, 4), "end": (5, 6)}, "flips"),
    ],
)
def test_which_method_runs(board, question, algorithm):
    tours, stats = measure(sample_tours, board, count=3, **question)
    assert stats.algorithm == algorithm
    free = Board(*np.broadcast_to(board, 2).tolist()).mask
    question = question | ({"start": (6, 0)} if board == 7 else {})
    for tour in tours.tolist():
        assert_tour([divmod(at, free.shape[1]) for at in tour], free, **question)


def test_few_tours_are_listed_for_a_large_sample():
    methods = [measure(sample_tours, (3, 12), count=n)[1].algorithm for n in (10, 100_000)]
    assert methods == ["sweep", "edges"]


def test_a_sweep_that_does_not_fit_leaves_it_to_another_method(monkeypatch):
    monkeypatch.setattr(drawing, "MAX_MEMORY", 1000)
    assert measure(sample_tours, 6, count=2)[1].algorithm == "flips"
    assert measure(sample_tours, 5, count=2)[1].algorithm == "edges"


@pytest.mark.parametrize("board", [5, 9])
def test_a_seed_repeats_a_sample_on_any_number_of_cores(board, monkeypatch):
    first = sample_tours(board, count=100, seed=-(2**70))
    monkeypatch.setattr(flips, "usable_cores", lambda: 7)
    assert (sample_tours(board, count=100, seed=-(2**70)) == first).all()
    assert (sample_tours(board, count=100, seed=1) != first).any()
    assert (sample_tours(board, count=100) != sample_tours(board, count=100)).any()


@pytest.mark.parametrize(
    ("board", "keywords", "error", "words"),
    [
        (Board(20, blocked=["a1", "b1"]), {}, TooLargeError, "20x20 with 2 blocked fairly"),
        (30, {"leaper": (0, 1)}, TooLargeError, "no method is known"),
        (101, {}, TooLargeError, "to 100 and nothing blocked"),
        (8, {"count": 10**30}, TooLargeError, "would need"),
        (8, {"count": -1}, ValueError, "count"),
        (8, {"count": 2.0}, TypeError, "count"),
        (8, {"seed": "x"}, TypeError, "seed"),
        (4, {}, NoTourError, "no tour"),
        (9, {"max_nodes": 5000}, GaveUpError, "5,000 nodes"),
        (6, {"count": 10**4, "max_nodes": 10**5}, GaveUpError, "100,000 nodes"),
    ],
)
def test_refusals(board, keywords, error, words, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_LISTED", 50_000)
    with pytest.raises(error, match=words):
        sample_tours(board, **{"count": 1} | keywords)


def test_an_empty_sample():
    assert sample_tours(8, count=0).shape == (0, 64)


def test_the_command(capsys, tmp_path):
    words = ["tour", "5x6", "--sample", "4", "--seed", "1"]
    expected = sample_tours((5, 6), count=4, seed=1)
    assert main([*words, "-o", str(tmp_path / "tours.npy")]) == 0
    assert (np.load(tmp_path / "tours.npy") == expected).all()
    assert "4 random tours on 5x6; sweep" in capsys.readouterr().err
    assert main([*words, "--format", "json"]) == 0
    squares = np.array([json.loads(row)["squares"] for row in capsys.readouterr().out.splitlines()])
    assert (squares @ (6, 1) == expected).all()
    assert main([*words, "-o", str(tmp_path / "tours.txt")]) == 0
    assert Counter(map(len, map(str.split, (tmp_path / "tours.txt").read_text().splitlines()))) == {
        30: 4
    }
    assert main([*words, "-o", str(tmp_path / "tours.svg")]) == 0


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        ("4 --sample 2", 1, "no tour"),
        ("5 --sample 2 --all", 2, "--all"),
        ("5 --sample 2 --prefix a1 b3", 2, "--sample cannot go with --prefix"),
        ("9 --sample 2 --max-nodes 1000", 3, "1,000 nodes"),
    ],
)
def test_the_command_without_a_sample(words, status, text, capsys, tmp_path):
    (file := tmp_path / "tours.npy").write_text("old")
    assert main(["tour", *words.split(), "-o", str(file)]) == status
    assert text in "".join(capsys.readouterr())
    assert file.read_text() == "old"
