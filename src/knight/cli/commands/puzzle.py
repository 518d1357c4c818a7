"""knight puzzle"""

import os

import click

from knight.cli import documents, options, values
from knight.cli.boards import BoardReader
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.options import OUTPUT, QUESTION
from knight.cli.output import EVERY_FORMAT, PLAIN, Output
from knight.cli.questions import Keywords
from knight.cli.reply import Outcome, Reply
from knight.formats.puzzles import puzzle_json
from knight.leaper import KNIGHT
from knight.puzzles.making import fresh_seed, puzzle_and_solution
from knight.puzzles.puzzle import puzzle_data
from knight.render.output import STILL_FORMATS
from knight.render.text import require_whole
from knight.runtime.messages import counted

_FORMATS = (*PLAIN, *STILL_FORMATS)

_EXAMPLES = """\b
Examples:
  knight puzzle 8 --seed 1
  knight puzzle 6 --clues 12            an easier one
  knight puzzle 8 -o puzzle.pdf --solution solution.pdf
  knight puzzle 8 --closed -o puzzle.txt
  knight tour --clues puzzle.txt        solve it
"""


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("board_word", metavar="[BOARD]", default="8")
@options.bundle("rules", options.with_piece(dict), options.CLOSED, *options.PIECE, *options.LIMITS)
@options.option(
    QUESTION, "--clues", "Leave N clues (default: none to spare).", type=values.COUNT, metavar="N"
)
@options.option(QUESTION, "--seed", "Make the same puzzle every time.", type=int, metavar="N")
@options.board_reader
@options.output(_FORMATS, *options.ANY_PICTURE)
@options.option(OUTPUT, "--solution", "Write the solution too, as its suffix says.", metavar="FILE")
@options.notation
def puzzle(
    *,
    board_word: str,
    rules: Keywords,
    clues: int | None,
    seed: int | None,
    reader: BoardReader,
    output: Output,
    solution: str | None,
    notation: Notation,
) -> int:
    """Make a grid of clues with exactly one solution.

    BOARD is 8 (the default), 5x8 (rows x columns), a file, or - for standard input.
    """
    output.prepare(_FORMATS, "a puzzle")
    answer = None if solution is None else _solution_output(solution, output)
    board, seed = reader.bounded(board_word, notation), fresh_seed() if seed is None else seed
    if output.format != "json":
        require_whole(board)
    reply = Reply(board, output, notation)
    question = {"board": board, "clues": clues, "seed": seed, "leaper": rules["leaper"] or KNIGHT}
    outcome = reply.ask(puzzle_and_solution, rules | question)
    if outcome.failed:
        return reply.failure(outcome)
    (made, tour), stats = outcome
    if output.is_picture:
        made.save(output.target, output.format, dpi=output.dpi, **output.picture_options)
    elif output.format == "json":
        extra = {"status": "found", "seed": seed, "stats": documents.stats_object(stats)}
        data = puzzle_data(made)
        pairs = {step: notation.coordinates.pair(square) for step, square in data.clues.items()}
        data = data._replace(blocked=notation.pairs(data.blocked), clues=pairs)
        output.print(puzzle_json(data, **extra, **notation.coordinates.keywords))
    else:
        output.print(str(made))
    if answer:
        Reply(board, answer, notation).route(Outcome(tour, stats))
    what = f"{'closed ' * made.closed}puzzle of {counted(len(made.clues), 'clue')}"
    reply.summarise(f"{what} on {reply.board_name}, one solution, --seed {seed}", stats)
    return Status.FOUND


def _solution_output(file: str, output: Output) -> Output:
    answer = Output(file, None, quiet=True)
    answer.prepare(EVERY_FORMAT, "a solution")
    if answer.file is None and output.file is None and output.format != "text":
        raise ValueError(f"--solution - cannot follow {output.format}; give it a file")
    if answer.file and output.file and os.path.realpath(file) == os.path.realpath(output.file):
        raise ValueError("--solution would overwrite the puzzle; give it a file of its own")
    return answer
