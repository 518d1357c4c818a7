"""knight tour"""

import click

import knight
from knight.cli import options, values
from knight.cli.boards import BoardReader
from knight.cli.exits import Status
from knight.cli.goal import GoalOptions, goal_options
from knight.cli.notation import Notation
from knight.cli.options import QUESTION
from knight.cli.output import LISTS, Output
from knight.cli.questions import (
    ConstraintOptions,
    EndWords,
    Keywords,
    Searching,
    keywords_for,
    tour_question,
)
from knight.cli.reply import Reply
from knight.cli.watch import FORMATS, Watching
from knight.runtime.algorithms import LIST, SOLVE

_EXAMPLES = """\b
Examples:
  knight tour 8 --start e4 --closed
  knight tour 10 --closed --symmetry quarter-turn
  knight tour 5x8 a1 h5                 from a1 to h5
  knight tour 8 --blocked d4 e5         the reason why there is none
  knight tour 8 --blocked d4 e5 --longest
  knight tour board.txt                 . is free, # blocked, S the start
  knight tour 8 --prefix a1 b3 c5       finish a tour
  knight tour 8 --require a1-b3-c5 --forbid e4-f6
  knight tour --clues puzzle.txt        solve a numbered grid
  knight tour 10 --leaper 2,3 --seed 1
  knight tour 10 --leaper 0,3 --leaper 2,2
  knight tour 12 --closed --minimize turns
  knight tour 30 --maximize 90 --seconds 10 -o art.svg
  knight tour 5 --all --limit 3
  knight tour 8 --sample 1000 -o tours.npy
  knight tour 6 --watch
  knight tour 5 --watch -o search.html  a player for the browser
  knight tour 4 --watch --no-proofs     see backtracking fail
  knight tour 12 -o tour.svg
  knight tour 20 --closed --style line --smooth --size 150mm -o plot.svg
  knight tour 3x10 --all --closed --style line -o sheet.pdf
  knight tour 10000 -o tour.npy
"""


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("board_word", metavar="[BOARD]", required=False)
@options.ends
@options.tour_rules
@options.constraints
@options.board_reader
@options.searching(SOLVE, LIST)
@options.option(QUESTION, "--all every", "List every tour, one a line.", is_flag=True)
@options.option(QUESTION, "--limit", "With --all: stop at N.", type=values.COUNT, metavar="N")
@options.option(QUESTION, "--distinct", f"With --all: {options.DISTINCT.lower()}", is_flag=True)
@options.option(QUESTION, "--sample", "Draw N fair random tours.", type=values.COUNT, metavar="N")
@options.option(QUESTION, "--longest", "The longest route, tour or not.", is_flag=True)
@options.option(QUESTION, "--exact", "With --longest: go on to a proof.", is_flag=True)
@goal_options
@options.output(FORMATS, options.LAYOUT, *options.ROUTE_PICTURE, *options.SHEET)
@options.watching
@options.notation
def tour(
    *,
    board_word: str | None,
    ends: EndWords,
    rules: Keywords,
    constraints: ConstraintOptions,
    reader: BoardReader,
    searching: Searching,
    every: bool,
    limit: int | None,
    distinct: bool,
    sample: int | None,
    longest: bool,
    exact: bool,
    goal: GoalOptions,
    output: Output,
    watching: Watching,
    notation: Notation,
) -> int:
    """Find a tour, or prove that there is none.

    BOARD is 8 (the default), 5x8 (rows x columns), a file, or - for standard input. Without a
    start or an end, any square will do.
    """
    options.needs("--limit", limit, "--all", every)
    options.needs("--distinct", distinct or None, "--all", every)
    options.needs("--exact", exact or None, "--longest", longest)
    tasks = {"--all": every, "--watch": watching.watch, "--longest": longest}
    options.at_most_one(tasks | {"--sample": sample is not None, str(goal.flag): goal.flag})
    if every:
        output.prepare(LISTS, "--all", one_line=True, many=True)
    elif sample is not None:
        output.prepare((*LISTS, "npy"), "--sample", one_line=True, many=True)
    else:
        watching.prepare(output, "a tour")
    word = "8" if board_word is constraints.clues is None else board_word
    given = constraints.keywords(word, reader, notation)
    question = tour_question(rules, given, ends, searching, notation)
    board = question["board"]
    reply = Reply(board, output, notation)
    if "T" in board.marks and question["end"] is None:
        target = notation.spell(board.marks["T"], board)
        output.remark(
            f"note: T marks the end of a path; to end the tour there, pass --end '{target}'"
        )
    if every:
        question["distinct"] = distinct
        return reply.stream(knight.iter_tours, question, limit, "tour", knight.solve_tour)
    if sample is not None:
        return reply.sample(keywords_for(knight.sample_tours, question, "--sample"), sample)
    if longest:
        question = keywords_for(knight.longest_route, question, "--longest") | {"exact": exact}
        return reply.route(reply.ask(knight.longest_route, question))
    if goal.flag:
        return goal.answer(question, reply)
    status = watching.answer(knight.solve_tour, question, reply)
    if status == Status.IMPOSSIBLE and not (watching.watch or constraints):
        output.remark("for the longest route that there is, pass --longest")
    return status
