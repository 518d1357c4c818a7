"""knight count"""

from functools import partial

import click

import knight
from knight.cli import options, values
from knight.cli.boards import BoardReader
from knight.cli.cluster import count_on_cluster
from knight.cli.notation import Notation
from knight.cli.options import QUESTION, SEARCH
from knight.cli.output import PLAIN, Output
from knight.cli.questions import ConstraintOptions, EndWords, Keywords, Searching, tour_question
from knight.cli.reply import Reply
from knight.runtime.algorithms import COUNT
from knight.runtime.messages import counted

_EXAMPLES = """\b
Examples:
  knight count 5                      1728
  knight count 5 --start a1           304
  knight count 6 --closed             9862
  knight count 6 --closed --distinct  1245
  knight count 8 --closed --symmetry half-turn
  knight count 5x100 --closed
  knight count board.txt --require a1-b3
  knight count --clues puzzle.txt --limit 2   is the solution unique?
"""


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("board_word", metavar="[BOARD]", required=False)
@options.ends
@options.tour_rules
@options.constraints
@options.board_reader
@options.searching(COUNT)
@options.option(QUESTION, "--distinct", options.DISTINCT, is_flag=True)
@options.option(QUESTION, "--limit", "Stop counting at N.", type=values.COUNT, metavar="N")
@options.option(
    SEARCH,
    "--max-memory",
    "Split the count rather than use more, as in 2GB (default: half the machine's).",
    type=values.SIZE,
    metavar="SIZE",
)
@options.option(SEARCH, "--no-split", "Give up at --max-memory, and do not split.", is_flag=True)
@options.option(
    SEARCH, "--workers", "Threads to use (default: one a core).", type=values.COUNT, metavar="N"
)
@options.option(SEARCH, "--dask", "Count on the cluster of this Dask scheduler.", metavar="ADDRESS")
@options.output(PLAIN)
@options.notation
def count(
    *,
    board_word: str | None,
    ends: EndWords,
    rules: Keywords,
    constraints: ConstraintOptions,
    reader: BoardReader,
    searching: Searching,
    distinct: bool,
    limit: int | None,
    max_memory: int | None,
    no_split: bool,
    workers: int | None,
    dask: str | None,
    output: Output,
    notation: Notation,
) -> int:
    """Count tours exactly.

    BOARD is a size such as 6 or 5x8 (rows x columns), a file, or - for standard input. A tour and
    its reverse are two, but with --closed and no start, end or prefix, each cycle counts once.
    """
    output.prepare(PLAIN, "a count")
    if board_word is constraints.clues is None:
        raise click.UsageError("Missing argument 'BOARD'.")
    given = constraints.keywords(board_word, reader, notation)
    question = tour_question(rules, given, ends, searching, notation)
    question["distinct"] = distinct
    reply = Reply(question["board"], output, notation)
    counter = knight.count_tours if dask is None else partial(count_on_cluster, dask, output.remark)
    resources = {"max_memory": max_memory, "split": not no_split, "workers": workers}
    outcome = reply.ask(counter, question | resources | {"limit": limit})
    if outcome.failed:
        return reply.failure(outcome)
    if outcome.result == 0:
        return reply.none(outcome.stats, knight.solve_tour, question)
    exact = outcome.result != limit
    what = counted(outcome.result, "distinct " * distinct + "closed " * question["closed"] + "tour")
    what = f"{'' if exact else 'at least '}{what} on {reply.board_name}"
    return reply.number("count", outcome.result, what, outcome.stats, exact=exact)
