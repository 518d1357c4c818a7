"""Seeded fuzzing. A target takes a random generator, makes one case from it, and judges it.

test_fuzz.py runs the first few seeds of each target. For more, or to repeat one case:

    python -m fuzz --seconds 60            (from the tests folder)
    python -m fuzz tours --first 1234 --cases 1
"""

import random
import tempfile
import warnings
from contextlib import chdir

from small_machine import memory_of

from fuzz import answers, best, commands, hostile, puzzles, readers, symmetric

TARGETS = {
    "small_tours": answers.small_tours,
    "tours": answers.tours,
    "routes": answers.routes,
    "samples": answers.samples,
    "rectangles": answers.rectangles,
    "best_tours": best.best_tours,
    "paths": answers.paths,
    "far_paths": answers.far_paths,
    "puzzles": puzzles.puzzles,
    "grades": puzzles.grades,
    "symmetric": symmetric.symmetric,
    "seams": symmetric.seams,
    "shards": puzzles.shards,
    "nearest": puzzles.nearest,
    "puzzle_files": puzzles.puzzle_files,
    "arguments": hostile.arguments,
    "pickles": hostile.pickles,
    "route_files": readers.route_files,
    "pasted_outputs": readers.pasted_outputs,
    "board_texts": readers.board_texts,
    "checker": readers.checker,
    "commands": commands.commands,
}

_MEMORY = 2**28  # so that the same requests are refused on every machine, and none fills it


def run(target, seeds):
    """Run the cases in an empty folder. A failure says how to repeat it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        memory_of(_MEMORY),
        warnings.catch_warnings(action="error"),
    ):
        for seed in seeds:
            try:
                TARGETS[target](random.Random(f"{target} {seed}"))
            except BaseException as error:
                error.add_note(f"To repeat: python -m fuzz {target} --first {seed} --cases 1")
                raise
