"""knight path"""

import click

import knight
from knight.cli import options, values
from knight.cli.boards import BoardReader
from knight.cli.commands.distance import PAIRS, answer_pairs
from knight.cli.notation import Notation
from knight.cli.options import QUESTION
from knight.cli.output import LISTS, PLAIN, Output
from knight.cli.questions import Keywords, PathEndWords, Searching, marked, required
from knight.cli.reply import Reply
from knight.cli.watch import FORMATS, Watching
from knight.runtime.algorithms import PATH
from knight.runtime.messages import counted

_EXAMPLES = """\b
Examples:
  knight path 8 a1 h8
  knight path 8 a1 h8 --count           108
  knight path 8 d5 d4 --all
  knight path 8 a1 h8 --watch           breadth-first search at work
  knight path 8 1,1 8,8 --one-based --layout line
  knight path 8 a1 --ends h8 e4 b2      to the nearest
  knight path maze.txt --leaper horse
  knight path inf 0,0 -30,7             on the unbounded board
  knight path maze.txt -o maze.svg      from its S to its T
"""


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("board_word", metavar="BOARD")
@options.path_ends
@options.board_reader
@options.searching(PATH)
@options.option(QUESTION, "--all every", "List every shortest path, one a line.", is_flag=True)
@options.option(QUESTION, "--limit", "With --all: stop at N.", type=values.COUNT, metavar="N")
@options.option(QUESTION, "--count", "Count the shortest paths.", is_flag=True)
@options.parameters(PAIRS)
@options.output(FORMATS, options.LAYOUT, *options.ROUTE_PICTURE, *options.SHEET)
@options.watching
@options.notation
def path(
    *,
    board_word: str,
    ends: PathEndWords,
    reader: BoardReader,
    searching: Searching,
    every: bool,
    limit: int | None,
    count: bool,
    pairs: str | None,
    output: Output,
    watching: Watching,
    notation: Notation,
) -> int:
    """Find a shortest path, or prove that there is none.

    BOARD is 8, 5x8 (rows x columns), inf (unbounded), a file, or - for standard input. A file may
    mark the start with S and the end with T.
    """
    options.needs("--limit", limit, "--all", every)
    options.at_most_one(
        {"--all": every, "--count": count, "--pairs": pairs, "--watch": watching.watch}
    )
    if pairs is not None:
        return answer_pairs(board_word, pairs, ends, reader, searching, output, notation)
    if every:
        output.prepare(LISTS, "--all", one_line=True, many=True)
    elif count:
        output.prepare(PLAIN, "a count", one_line=True)
    else:
        watching.prepare(output, "a path")
    board = reader.read(board_word, notation)
    start, end = marked(board, *ends.choices(board, notation))
    options.at_most_one(
        {
            "--all" if every else "--count": every or count,
            "several starts or ends": start[1:] or end[1:],
        }
    )
    question = searching.keywords | {
        "board": board,
        "start": required(start, "start", board),
        "end": required(end, "end", board),
    }
    reply = Reply(board, output, notation)
    if every:
        return reply.stream(
            knight.all_shortest_paths, question, limit, "shortest path", knight.distance
        )
    if count:
        return _count(question, reply)
    return watching.answer(knight.shortest_path, question, reply)


def _count(question: Keywords, reply: Reply) -> int:
    outcome = reply.ask(knight.count_shortest_paths, question)
    if outcome.failed:
        return reply.failure(outcome)
    if outcome.result == 0:
        return reply.none(outcome.stats, knight.distance, question)
    what = f"{counted(outcome.result, 'shortest path')} on {reply.board_name}"
    return reply.number("count", outcome.result, what, outcome.stats)
