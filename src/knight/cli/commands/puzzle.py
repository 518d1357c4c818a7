"""knight puzzle"""

import os
from typing import Any

import click

import knight
from knight.cli import booklet, documents, options, values
from knight.cli.boards import BoardReader
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.options import OUTPUT, QUESTION, GroupedOption
from knight.cli.output import EVERY_FORMAT, LISTS, PLAIN, Output
from knight.cli.questions import ConstraintOptions, Keywords, agreed_piece
from knight.cli.reply import Outcome, Reply, why_none
from knight.formats.json_lines import json_line
from knight.formats.puzzles import puzzle_json
from knight.leaper import KNIGHT
from knight.puzzles.making import Made, Maker, fresh_seed
from knight.puzzles.puzzle import Puzzle, problem_of, puzzle_data
from knight.puzzles.rules import DIFFICULTIES, grade
from knight.render.text import require_whole
from knight.runtime.arguments import one_of
from knight.runtime.messages import counted
from knight.symmetry import SYMMETRIES

_EXAMPLES = """\b
Examples:
  knight puzzle 8 --difficulty easy
  knight puzzle 8 --difficulty hard --pattern half-turn --seed 1
  knight puzzle 8 -o puzzle.pdf --solution solution.pdf
  knight puzzle 8 --difficulty easy,medium,hard --count 12 -o book.pdf
  knight puzzle 6 --clues 12 --closed -o puzzle.txt
  knight puzzle --grade puzzle.txt
  knight tour --clues puzzle.txt        solve it
"""

_making = options.bundle(
    "making",
    dict,
    GroupedOption(
        QUESTION,
        "--difficulty",
        f"One of {', '.join(DIFFICULTIES)}; or several, with commas, for a booklet.",
        metavar="NAMES",
    ),
    GroupedOption(QUESTION, "--count", "A booklet of N puzzles.", type=values.COUNT, metavar="N"),
    options.choice(QUESTION, "--pattern", "Place the clues symmetrically: {}.", SYMMETRIES),
    GroupedOption(
        QUESTION,
        "--clues",
        "Leave N clues (default: none to spare).",
        type=values.COUNT,
        metavar="N",
    ),
    GroupedOption(QUESTION, "--seed", "Make the same puzzle every time.", type=int, metavar="N"),
    GroupedOption(
        OUTPUT, "--solution", "Write the solution too, as its suffix says.", metavar="FILE"
    ),
)


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("board_word", metavar="[BOARD]", required=False)
@_making
@options.option(QUESTION, "--grade graded", "Give the difficulty of this puzzle.", metavar="FILE")
@options.bundle("rules", options.with_piece(dict), options.CLOSED, *options.PIECE, *options.LIMITS)
@options.board_reader
@options.output(LISTS, *options.ANY_PICTURE, *options.SHEET)
@options.notation
def puzzle(
    *,
    board_word: str | None,
    making: Keywords,
    graded: str | None,
    rules: Keywords,
    reader: BoardReader,
    output: Output,
    notation: Notation,
) -> int:
    """Make a grid of clues with exactly one solution, or a booklet of them.

    BOARD is 8 (the default), 5x8 (rows x columns), a file, or - for standard input.
    """
    if graded is not None:
        given = {f"--{name}": value is not None for name, value in making.items()}
        options.at_most_one({"--grade": True, "a BOARD": board_word, **given})
        output.prepare(PLAIN, "a grade")
        found = ConstraintOptions(graded, (), ()).keywords(None, reader, notation)
        return _grade(found, rules, Reply(found["board"], output, notation))

    levels = _levels(making["difficulty"], making["count"])
    is_booklet, count = bool(making["count"] or levels[1:]), making["count"] or len(levels)
    output.prepare(LISTS, "a booklet" if is_booklet else "a puzzle", many=is_booklet)
    answers = _solution_output(making["solution"], output, is_booklet)
    board = reader.bounded("8" if board_word is None else board_word, notation)
    if output.format != "json":
        require_whole(board)
    seed = fresh_seed() if making["seed"] is None else making["seed"]

    def make(**arguments: Any) -> list[Made]:
        maker = Maker(arguments)
        return [maker.make(levels[number * len(levels) // count]) for number in range(count)]

    reply = Reply(board, output, notation)
    question = {"board": board, "seed": seed, "leaper": rules["leaper"] or KNIGHT}
    book, stats = outcome = reply.ask(make, making | rules | question)
    if outcome.failed:
        return reply.failure(outcome)

    first = book[0].puzzle
    if output.format == "json":
        extra = {"status": "found", "seed": seed, "stats": documents.stats_object(stats)}
        is_graded = is_booklet or any(levels)
        output.print_each(_as_json(made, is_graded, extra, notation) for made in book)
    elif is_booklet:
        booklet.write_puzzles(book, output)
    elif output.is_picture:
        first.save(output.target, output.format, dpi=output.dpi, **output.picture_options)
    else:
        output.print(str(first))
    if answers and is_booklet:
        booklet.write_solutions(book, answers, notation)
    elif answers:
        Reply(board, answers, notation).route(Outcome(book[0].solution, stats))

    kind = f"{'closed ' * first.closed}puzzle"
    what = f"{f'{levels[0]} ' * any(levels)}{kind} of {counted(len(first.clues), 'clue')}"
    what, each = (counted(count, kind), " each") if is_booklet else (what, "")
    reply.summarise(f"{what} on {reply.board_name}, one solution{each}, --seed {seed}", stats)
    return Status.FOUND


def _levels(text: str | None, count: int | None) -> list[str | None]:
    """Read --difficulty. A booklet is shared equally among its difficulties, in their order."""
    if text is None:
        return [None]
    words = [word.strip().lower() for word in values.tidy(text).split(",")]
    if count and count < len(words):
        raise ValueError(f"--count {count} is too few for {len(words)} difficulties")
    return [one_of(word, "--difficulty", DIFFICULTIES) for word in words]


def _solution_output(file: str | None, output: Output, is_booklet: bool) -> Output | None:
    if file is None:
        return None
    answer = Output(file, None, quiet=True)
    answer.prepare(*((LISTS, "solutions") if is_booklet else (EVERY_FORMAT, "a solution")))
    if answer.file is None and output.file is None and output.format != "text":
        raise ValueError(f"--solution - cannot follow {output.format}; give it a file")
    if answer.file and output.file and os.path.realpath(file) == os.path.realpath(output.file):
        raise ValueError("--solution would overwrite the puzzle; give it a file of its own")
    if paper := output.sheet_options.get("paper"):
        answer.sheet_options["paper"] = paper
    if answer.is_picture and not is_booklet:  # The solution looks like its puzzle.
        given, shared = output.picture_options, ("style", "legend", "background", "size")
        answer.picture_options = {name: given[name] for name in shared if name in given}
    return answer


def _as_json(made: Made, is_graded: bool, extra: Keywords, notation: Notation) -> str:
    graded = {"difficulty": made.difficulty} if is_graded else {}
    data = puzzle_data(made.puzzle)
    pairs = {step: notation.coordinates.pair(square) for step, square in data.clues.items()}
    data = data._replace(blocked=notation.pairs(data.blocked), clues=pairs)
    return puzzle_json(data, **graded, **extra, **notation.coordinates.keywords)


def _grade(found: Keywords, rules: Keywords, reply: Reply) -> Status:
    """Print the difficulty of the puzzle that was `found` in a file, or say why it has none."""
    closed = rules.pop("closed") or found["closed"]
    leaper = agreed_piece(rules.pop("leaper"), found["leaper"]) or KNIGHT
    question = {
        "board": found["board"],
        "clues": found["clues"],
        "closed": closed,
        "leaper": leaper,
    }
    outcome = reply.ask(lambda **limits: grade(problem_of(Puzzle(**question), **limits)), rules)
    if outcome.failed:
        return reply.failure(outcome)
    (solutions, difficulty), stats = outcome
    if solutions == 0:
        return reply.failure(Outcome(why_none(knight.solve_tour, question), stats))
    if reply.output.format == "json":
        status = "found" if difficulty else "ambiguous"
        reply.output.write([json_line(reply.document(status, stats, difficulty=difficulty))])
    else:
        reply.output.print(difficulty or "no difficulty: the puzzle has more than one solution")
    reply.summarise(
        f"puzzle of {counted(len(found['clues']), 'clue')} on {reply.board_name}", stats
    )
    return Status.FOUND if difficulty else Status.IMPOSSIBLE
