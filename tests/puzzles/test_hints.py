"""Hints give the step of the easiest rule, and their sentences are true of the grid."""

import re
import subprocess
import sys

import pytest
from pencil import DIFFICULTIES, Pencil

from knight import Board, GaveUpError, NoTourError, Piece, Puzzle, iter_tours, make_puzzle

SMALL = Puzzle((3, 4), {1: "a3", 3: "a1", 12: "a2"})


def play(puzzle):
    """Follow the hints to the end. Yield each, with what was written before it."""
    written = dict(puzzle.clues)
    while hint := puzzle.hint(written):
        yield hint, dict(written)
        written[hint.step] = hint.square


def reachable(pencil, written):
    """The squares of the walks over empty squares that join each written step to the next."""
    layers = {}
    for step in pencil.steps:
        squares = [written[step]] if step in written else set(pencil.exits) - {*written.values()}
        before = layers.get(step - 1, pencil.exits)
        layers[step] = {at for at in squares if any(a in before for a in pencil.entries[at])}
    for step in reversed(pencil.steps[:-1]):
        layers[step] = {at for at in layers[step] if layers[step + 1] & {*pencil.exits[at]}}
    return set().union(*layers.values())


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    "question", [{}, {"closed": True}, {"leaper": Piece([(0, 1), (1, 0), (-1, -1), (0, -1)])}]
)
def test_hints_solve_a_puzzle_by_the_easiest_rules(difficulty, question):
    board = 6 if "leaper" not in question else 5
    puzzle = make_puzzle(board, difficulty=difficulty, seed=2, **question)
    pencil, solution, rules = Pencil(puzzle), puzzle.solve(), []
    for hint, written in play(puzzle):
        rule, steps = pencil.next_steps(written)
        assert (hint.rule, hint.square) == (rule, solution[hint.step - 1])
        assert hint.step in steps or (rule == "expert" and "guess" in hint.reason)
        assert {str(hint.step), puzzle.board.name(hint.square)} <= {*re.findall(r"\w+", str(hint))}
        rules.append(rule)
    assert len(rules) == puzzle.board.size - len(puzzle.clues)
    assert max(rules, key=DIFFICULTIES.index) == difficulty


def test_a_hard_hint_accounts_for_every_other_square():
    kinds = set()
    for seed in range(3):
        puzzle = make_puzzle(8, difficulty="hard", seed=seed)
        pencil, square = Pencil(puzzle), puzzle.board.square
        for hint, written in play(puzzle):
            if hint.rule != "hard":
                continue
            clauses = re.findall(r"if it were on (\w+), ([^;]+)", hint.reason)
            named = [name for name, _ in clauses] or re.findall(r"[a-h]\d", hint.reason)[1:]
            fitting = {at for at in pencil.exits if pencil.fits(written, hint.step, at)}
            assert {*map(square, named)} == fitting - {hint.square}
            kinds.add("marks" if not clauses else "dead end")
            for name, words in clauses:
                tried = written | {hint.step: square(name)}
                if "enter and leave" in words:
                    step_on = {at: step for step, at in tried.items()}
                    usable = [
                        at
                        for at in pencil.exits[square(words[-2:])]
                        if at not in step_on or {step_on[at] - 1, step_on[at] + 1} - {0, 65, *tried}
                    ]
                    assert len(usable) < 2
                elif "could reach" in words:
                    assert square(words[-2:]) not in reachable(pencil, tried)
                else:
                    assert not reachable(pencil, tried)
    assert kinds == {"marks", "dead end"}


@pytest.mark.parametrize(
    ("filled", "step", "name", "words"),
    [
        ({1: "b2"}, 1, "b2", "1 cannot be on b2: it is given on a3"),
        ({2: "c2", 4: "c2"}, 4, "c2", "4 cannot be on c2: 2 is there"),
        ({4: "d2", 2: "c2"}, 4, "d2", "4 cannot be on d2: it needs a square a move from 3"),
        ({5: "d2", 7: "b1"}, 7, "b1", "7 cannot be on b1: then the gap that begins with 6"),
    ],
)
def test_a_mistake_is_named(filled, step, name, words):
    hint = SMALL.hint(filled)
    assert (hint.rule, hint.step, hint.square) == ("mistake", step, SMALL.board.square(name))
    assert words in hint.reason


def test_with_many_solutions_a_step_is_wrong_only_if_it_is_in_none():
    puzzle = Puzzle(5, {1: "a1", 25: "c3"})
    tours = list(iter_tours(5, clues=puzzle.clues))
    for step in 2, 7, 13:
        for square in puzzle.board:
            hint = puzzle.hint({step: square})
            fitting = [tour for tour in tours if tour[step - 1] == square]
            if fitting:
                assert hint.rule != "mistake"
                found = [tour[hint.step - 1] == hint.square for tour in fitting]
                assert any(found) if hint.rule == "expert" else all(found)
            else:
                assert (hint.rule, hint.step, hint.square) == ("mistake", step, square)


@pytest.mark.parametrize("closed", [False, True])
def test_an_empty_grid_begins_with_a_guess_and_is_finished(closed):
    hints = [hint for hint, _ in play(Puzzle(Board(3, blocked=["b2"]), {}, closed=closed))]
    assert (hints[0].rule, len(hints)) == ("expert", 8)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Puzzle(5, {1: "a1", 2: "a2"}).hint(), NoTourError, "no tour"),
        (lambda: SMALL.hint({13: "a1"}), ValueError, "steps in filled count from 1 to 12"),
        (lambda: SMALL.hint({2: "e5"}), ValueError, r"filled\[2\]"),
        (lambda: SMALL.hint(["b1"]), TypeError, "filled must be a dict"),
        (lambda: Puzzle(8, {1: "a1"}).hint(max_nodes=5), GaveUpError, "5 nodes"),
    ],
)
def test_no_hint_says_why(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_puzzles_need_no_numpy_and_no_threads():
    code = """if True:
        import sys, threading
        sys.modules["numpy"] = threading.Thread.start = None
        import knight
        puzzle = knight.make_puzzle(6, difficulty="hard", pattern="half-turn", seed=1)
        print(puzzle.difficulty, puzzle.hint({1: puzzle.clues[36]}).rule, bool(puzzle.hint()))"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("hard mistake True\n", "")
