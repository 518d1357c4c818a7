"""knight distance"""

from __future__ import annotations

from itertools import chain

import click

import knight
from knight.board import Board, hole_pairs
from knight.cli import documents, options, terminal
from knight.cli.boards import BoardReader, source
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.options import QUESTION
from knight.cli.output import ARRAYS, EVERY_FORMAT, PLAIN, Output
from knight.cli.questions import Keywords, PathEndWords, Searching, marked, required
from knight.cli.reply import Outcome, Reply, preload_numpy
from knight.render.text import distance_text, fits
from knight.runtime.algorithms import PATH
from knight.runtime.backend import Array, np
from knight.runtime.messages import counted

_RINGS = ("cyan", "green", "yellow", "red", "magenta", "blue")

_EXAMPLES = """\b
Examples:
  knight distance 8 a1 h8               6
  knight distance inf 0,0 -1,-1         2, on the unbounded board
  knight distance 8 a1                  a map of the whole board
  knight distance 8 --starts a1 h8 --max-distance 2
  knight distance 40 a1 -o heat.svg
  knight distance maze.txt              from its S to its T
  knight distance 8 --pairs pairs.csv   rows of r1,c1,r2,c2 or a1 h8
"""

PAIRS = options.GroupedOption(
    QUESTION,
    "--pairs",
    "The number of moves for each pair of squares in a file, or in -.",
    metavar="FILE",
)


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("board_word", metavar="BOARD")
@options.path_ends
@options.board_reader
@options.searching(PATH)
@options.option(QUESTION, "--map as_map", "Map the board even if it marks an end.", is_flag=True)
@options.option(
    QUESTION, "--max-distance", "Stop a map at N moves.", type=click.IntRange(0), metavar="N"
)
@options.parameters(PAIRS)
@options.output(EVERY_FORMAT, *options.MAP_PICTURE)
@options.notation
def distance(
    *,
    board_word: str,
    ends: PathEndWords,
    reader: BoardReader,
    searching: Searching,
    as_map: bool,
    max_distance: int | None,
    pairs: str | None,
    output: Output,
    notation: Notation,
) -> int:
    """Count the fewest moves to one square, or to all.

    BOARD is 8, 5x8 (rows x columns), inf (unbounded), a file, or - for standard input. With a
    start and no end, the answer is a map: '#' is blocked, and '_' out of reach.
    """
    mapping: Keywords = {"--map": as_map} if max_distance is None else {"--max-distance": True}
    options.at_most_one(mapping | {"--pairs": pairs})
    if pairs is not None:
        return answer_pairs(board_word, pairs, ends, reader, searching, output, notation)
    board = reader.read(board_word, notation)
    start, end = ends.choices(board, notation)
    options.at_most_one(mapping | {"an end": end})
    options.at_most_one(mapping | {"the unbounded board": board is None})
    if not start:  # A start of the user's own asks for a map, whatever the file marks.
        start, end = marked(board, start, end)
    question = searching.keywords | {"board": board, "start": required(start, "start", board)}
    reply = Reply(board, output, notation)
    if board is not None and (any(mapping.values()) or not end):
        origin = notation.spell(start[0], board) if len(start) == 1 else "the nearest start"
        return _answer_map(board, question | {"max_distance": max_distance}, origin, reply)
    output.prepare(PLAIN, "one distance")
    outcome = reply.ask(knight.distance, question | {"end": required(end, "end", board)})
    if outcome.failed:
        return reply.failure(outcome)
    what = f"{counted(outcome.result, 'move')} on {reply.board_name}"
    return reply.number("distance", outcome.result, what, outcome.stats)


def _answer_map(board: Board, question: Keywords, origin: str, reply: Reply) -> int:
    output = reply.output
    output.prepare(EVERY_FORMAT, "a map")
    preload_numpy()
    outcome = reply.ask(knight.distance_map, question)
    if outcome.failed:
        return reply.failure(outcome)
    moves = outcome.result
    if output.is_picture:
        picture = board.picture(distances=moves, **output.picture_options)
        picture.save(output.target, output.format, dpi=output.dpi)
    elif output.format != "text":
        _write_array(outcome, moves, reply)
    elif output.is_terminal or fits(board):
        output.print(terminal.painted(distance_text(board, moves), _ring_style))
        if not fits(board):
            output.remark("for all of it, pass -o FILE or use a pipe")
    else:
        _write_whole_map(board, moves, output)
    what = (
        f"the farthest is {counted(int(moves.max()), 'move')} from {origin} on {reply.board_name}"
    )
    reply.summarise(what, outcome.stats)
    return Status.FOUND


def _ring_style(cell: str) -> terminal.TextStyle:
    return terminal.START if cell == "0" else {"fg": _RINGS[int(cell) % len(_RINGS)]}


def _write_whole_map(board: Board, moves: Array, output: Output) -> None:
    """Write a map that is too large for `distance_text`, a few rows at a time."""
    from knight.formats.arrays import blocks
    from knight.formats.writing import NO_SQUARE, grid_rows

    with output.writing_bar() as bar:
        parts = zip(blocks(board.mask, bar.writing), blocks(moves, bar.writing), strict=True)
        runs = (np.where(free, block, NO_SQUARE).ravel() for free, block in parts)
        output.write(grid_rows(runs, board.cols, int(moves.max())))


def answer_pairs(
    board_word: str,
    file: str,
    ends: PathEndWords,
    reader: BoardReader,
    searching: Searching,
    output: Output,
    notation: Notation,
) -> int:
    """Report the distance between each pair of squares in a file."""
    from knight.formats.text.pairs import read_pairs

    options.at_most_one({"--pairs": True, "a start or an end": ends})
    options.at_most_one({"a board from -": board_word == "-", "--pairs -": file == "-"})
    output.prepare(ARRAYS, "--pairs", one_line=True)
    if output.layout:
        output.remark("note: --pairs prints a line for each pair, so --layout does not apply")
    board = reader.read(board_word, notation)
    shape, holes = (board.shape, hole_pairs(board)) if board else (None, ())
    starts, goals = read_pairs(source(file), shape, holes, **notation.coordinates.keywords)
    reply = Reply(board, output, notation)
    question = {"board": board, "starts": starts, "ends": goals}
    outcome = reply.ask(knight.distances, question | searching.keywords)
    if outcome.failed:
        return reply.failure(outcome)
    moves = outcome.result
    if output.format == "csv":
        written = notation.coordinates.write
        header = "x1,y1,x2,y2" if notation.coordinates.xy else "r1,c1,r2,c2"
        table = np.column_stack([written(starts), written(goals), moves])
        _write_array(outcome, table, reply, f"{header},distance\n")
    else:
        _write_array(outcome, moves.reshape(-1, 1), reply)
    what = f"{counted(len(moves), 'pair')} on {reply.board_name}"
    if stranded := np.count_nonzero(moves < 0):
        what += f", {stranded:,} with no path"
    reply.summarise(what, outcome.stats)
    return Status.FOUND


def _write_array(outcome: Outcome, table: Array, reply: Reply, header: str = "") -> None:
    """Write the outcome's array as JSON or .npy, or else write `table` as text or CSV."""
    from knight.formats.arrays import blocks, csv_rows, npy_file

    output = reply.output
    with output.writing_bar() as bar:
        if output.format == "json":
            head = reply.document("found", outcome.stats)
            output.write(documents.json_with_array(head, "distances", outcome.result, bar.writing))
        elif output.format == "npy":
            output.write(npy_file(outcome.result, bar.writing))
        else:
            output.write(chain([header.encode()], map(csv_rows, blocks(table, bar.writing))))
