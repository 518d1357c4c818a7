"""Solving puzzles against CP-SAT; making them, graded or not; hints; and a booklet.

python benchmarks/puzzles.py [CASES.json]    by default, the cases that the tests use
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from harness import best_times, duration, report, report_speedup
from ortools.sat.python import cp_model

from knight import Board, Puzzle, count_tours, make_puzzle, measure

CASES = Path(__file__).parents[1] / "tests/data/clue_puzzles.json"


class UpToTwo(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self):
        self.count += 1
        if self.count == 2:
            self.stop_search()


def step_model(puzzle):
    """One Boolean for each step and square."""
    model, board = cp_model.CpModel(), puzzle.board
    steps = [{square: model.new_bool_var("") for square in board} for _ in range(board.size)]
    for step in steps:
        model.add_exactly_one(step.values())
    for square in board:
        model.add_exactly_one(step[square] for step in steps)
        around = board.neighbors(square, leaper=puzzle.leaper)
        for before, after in zip(steps, steps[1:] + steps[: puzzle.closed], strict=False):
            for one, other in (before, after), (after, before):
                model.add_bool_or([~one[square], *map(other.get, around)])
    for step, square in puzzle.clues.items():
        model.add_bool_or([steps[step - 1][square]])
    return model


def cp_sat_count(puzzle):
    """Up to 2, and the seconds that it took, without those for building the model."""
    solver, counter = cp_model.CpSolver(), UpToTwo()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(step_model(puzzle), counter)
    return counter.count, solver.wall_time


def our_count(puzzle):
    question = {"closed": puzzle.closed, "leaper": puzzle.leaper}
    return count_tours(puzzle.board, clues=puzzle.clues, limit=2, **question)


def solving(cases):
    ours, theirs = [], []
    for case in cases:
        clues = {int(step): tuple(square) for step, square in case["clues"].items()}
        puzzle = Puzzle(Board.parse("\n".join(case["board"])), clues)
        calls = [our_count, Puzzle.solve] if case["count_up_to_2"] else [our_count]
        ours.append(sum(best_times(*(partial(call, puzzle) for call in calls), rounds=3)))
        count, seconds = cp_sat_count(puzzle)
        theirs.append(seconds)
        assert our_count(puzzle) == count == case["count_up_to_2"], case
    work = f"{len(cases)} puzzles, solved and counted up to 2"
    report_speedup(f"{work}, against CP-SAT's count", sum(ours), sum(theirs), 10)
    report("the slowest of them", f"{duration(max(ours))} (target 1 s)", max(ours) <= 1)


def making(side, target, confirmed):
    runs = [measure(make_puzzle, side, seed=seed) for seed in range(31)]
    times, clues = [stats.seconds for _, stats in runs], [len(made.clues) for made, _ in runs]
    figure = (
        f"median {duration(median(times))}, at most {duration(max(times))}; "
        f"{min(clues)} to {max(clues)} clues (target {target} s)"
    )
    report(f"make_puzzle({side}), 31 seeds", figure, median(times) <= target)
    counts = [cp_sat_count(made)[0] for made, _ in runs[:confirmed]]
    report("  their solutions, by CP-SAT", counts, set(counts) == {1})


def graded(side, difficulty, seeds, most, typical=None):
    """Time the making, and have CP-SAT confirm that the first puzzle has one solution."""
    runs = [measure(make_puzzle, side, difficulty=difficulty, seed=seed) for seed in range(seeds)]
    times, clues = [stats.seconds for _, stats in runs], [len(made.clues) for made, _ in runs]
    assert {made.difficulty for made, _ in runs} == {difficulty}
    assert side > 8 or cp_sat_count(runs[0][0])[0] == 1
    target = f"median {typical} s, " * bool(typical) + f"at most {most} s"
    figure = (
        f"median {duration(median(times))}, at most {duration(max(times))}; "
        f"{min(clues)} to {max(clues)} clues (target {target})"
    )
    is_met = max(times) <= most and median(times) <= (typical or most)
    report(f"{difficulty} on {side}x{side}, {seeds} seeds", figure, is_met)
    return [made for made, _ in runs]


def hints(puzzles):
    """Follow the hints through each puzzle. At each turn, also ask about one wrong step."""
    right, wrong = [], []
    for puzzle in puzzles:
        filled = dict(puzzle.clues)
        while hint := puzzle.hint(filled):
            right += best_times(partial(puzzle.hint, filled), rounds=2)
            around = puzzle.board.neighbors(filled.get(hint.step - 1, hint.square))
            if others := set(around) - {hint.square, *filled.values()}:
                mistaken = filled | {hint.step: min(others)}
                wrong += best_times(partial(puzzle.hint, mistaken), rounds=2)
            filled[hint.step] = hint.square
    report_hints("hints", right)
    report_hints("hints that name a mistake", wrong)


def first_hints():
    """A hint solves its puzzle first, and that takes longest for a puzzle made for a computer."""
    calls = [make_puzzle(8, seed=seed).hint for seed in range(31)]
    report_hints("first hints for puzzles with no difficulty given", best_times(*calls, rounds=2))


def report_hints(what, times):
    figure = f"median {duration(median(times))}, at most {duration(max(times))} (target 20 ms)"
    report(f"{len(times)} {what}, on 8x8", figure, max(times) <= 0.02)


def booklet():
    line = "puzzle 8 --difficulty easy,medium,hard --count 12 -o book.pdf --solution answers.pdf"
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        subprocess.run(
            [sys.executable, "-m", "knight", *line.split(), "-q"], cwd=folder, check=True
        )
        seconds = perf_counter() - began
    report("a booklet of 12, as two PDFs", f"{duration(seconds)} (target 10 s)", seconds <= 10)


if __name__ == "__main__":
    solving(json.loads(Path(sys.argv[1] if sys.argv[1:] else CASES).read_text())["cases"])
    making(8, 1, confirmed=5)
    making(10, 10, confirmed=1)
    made = [graded(8, level, 101, 2, 0.3) for level in ("easy", "medium", "hard", "expert")]
    for level in "easy", "medium":
        graded(12, level, 21, 2)
    hints([puzzle for puzzles in made for puzzle in puzzles[:5]])
    first_hints()
    booklet()
