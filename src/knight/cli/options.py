"""The options that commands share. Each bundle of them reaches a command as one object."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from itertools import islice
from typing import Any

import click

from knight.cli import values
from knight.cli.boards import BoardReader
from knight.cli.notation import Notation, split_squares
from knight.cli.output import Output
from knight.cli.questions import (
    ConstraintOptions,
    EndWords,
    PathEndWords,
    Searching,
    piece_of,
)
from knight.cli.spelling import spelt
from knight.cli.watch import Watching
from knight.leaper import PIECES, Leaper
from knight.pure.tie_breaks import TIE_BREAKS
from knight.render.output import LABELS, PAPERS
from knight.render.style import STYLE_OPTIONS, STYLES
from knight.runtime.algorithms import BACKENDS, algorithms_for
from knight.runtime.messages import message_of
from knight.symmetry import SYMMETRIES

Callback = Callable[..., int]
Decorator = Callable[[Callback], Callback]

QUESTION, SEARCH, OUTPUT, PICTURES, SQUARES, TOUR_FILES, FILES = SECTIONS = (
    "Question",
    "Search",
    "Output",
    "Pictures",
    "Squares as numbers",
    "Tour files",
    "Board files",
)


class GroupedOption(click.Option):
    """An option that the help lists under the heading of its `section`."""

    def __init__(self, section: str, names: str, help: str, **settings: Any) -> None:
        super().__init__(names.split(), help=help, **settings)
        self.section = section


class Command(click.Command):
    """Reads -3,4 as a square and `--blocked d4 e5` as a list, and groups options in the help."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, list(self._for_click(iter(args))))

    def _for_click(self, words: Iterator[str]) -> Iterator[str]:
        with_value = {
            name: option
            for option in self.params
            if isinstance(option, GroupedOption) and not option.is_flag
            for name in option.opts
        }
        listing = None  # the option whose list of squares is still open
        for word in words:
            if listing and split_squares(word) and not os.path.lexists(word):
                yield from (listing, word)
                continue
            name, equals, _ = word.partition("=")
            option = with_value.get(name)
            listing = name if option and option.metavar in ("SQUARES", "MOVES") else None
            yield f" {word}" if re.match(r"-[0-9]", word) else word
            if option and not equals:
                yield from islice(words, 1)
            elif word == "--":
                yield from words

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in SECTIONS:
            records = [
                record
                for option in self.get_params(ctx)
                if getattr(option, "section", OUTPUT) == section
                and isinstance(option, click.Option)
                and (record := option.get_help_record(ctx))
            ]
            if records:
                with formatter.section(section):
                    formatter.write_dl(records, col_max=24)


def _attach(callback: Callback, parameters: Iterable[click.Parameter]) -> Callback:
    """Add ready-made parameters to a command, as Click's own decorators do."""
    vars(callback).setdefault("__click_params__", []).extend(reversed(list(parameters)))
    return callback


def option(section: str, names: str, help: str, **settings: Any) -> Decorator:
    return lambda callback: _attach(callback, [GroupedOption(section, names, help, **settings)])


def bundle(name: str, kind: Callable[..., object], *parameters: click.Parameter) -> Decorator:
    """Add the parameters, and pass their values on as the one argument `name=kind(...)`."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def gathered(**given: Any) -> int:
            fields = {str(each.name): given.pop(str(each.name)) for each in parameters}
            return callback(**given, **{name: kind(**fields)})

        return _attach(gathered, parameters)

    return decorate


def choice(
    section: str, names: str, help: str, words: Iterable[str], **settings: Any
) -> GroupedOption:
    """Make an option that takes one of `words`. They are listed at the {} in `help`."""
    words = list(words)
    kind = click.Choice(words, case_sensitive=False)
    help = help.format(", ".join(words))
    return GroupedOption(section, names, help, type=kind, metavar="NAME", **settings)


PIECE = (
    GroupedOption(
        QUESTION,
        "--leaper",
        f"The piece: {', '.join(PIECES)}, or two legs (the knight's are 1,2). "
        "Repeat it to combine leapers.",
        type=values.LEAPER,
        multiple=True,
        metavar="A,B",
    ),
    GroupedOption(
        QUESTION,
        "--moves",
        "A piece with just these moves, as in 1,2 -1,2.",
        multiple=True,
        metavar="MOVES",
    ),
    GroupedOption(QUESTION, "--lame", "A hole on its first step blocks a move.", is_flag=True),
)
# `tour`, `count` and `check` pass each of these to the library, as the keyword of the same name.
_CONSTRAINTS = (
    GroupedOption(
        QUESTION, "--clues", "A grid with some steps given. It is the board too.", metavar="FILE"
    ),
    GroupedOption(
        QUESTION,
        "--require",
        "Moves to make, as in a1-b3 c2-d4, or a file of them.",
        multiple=True,
        metavar="MOVES",
    ),
    GroupedOption(QUESTION, "--forbid", "Moves not to make.", multiple=True, metavar="MOVES"),
    choice(QUESTION, "--symmetry", "A symmetry that the tour has: {}.", SYMMETRIES),
)
constraints = bundle("constraints", ConstraintOptions, *_CONSTRAINTS)
DISTINCT = "Take a tour, its reverse and their turns and reflections as one."
CLOSED = GroupedOption(QUESTION, "--closed", "End one move from the start.", is_flag=True)

_ENDS = (
    click.Argument(["squares"], nargs=-1, metavar="[START [END]]"),
    GroupedOption(QUESTION, "--start", "The first square: e4, or row,col.", metavar="SQUARE"),
    GroupedOption(QUESTION, "--end", "The last square.", metavar="SQUARE"),
)
ends = bundle("ends", EndWords, *_ENDS)
path_ends = bundle(
    "ends",
    PathEndWords,
    *_ENDS,
    GroupedOption(
        QUESTION, "--starts", "From the nearest of these.", multiple=True, metavar="SQUARES"
    ),
    GroupedOption(QUESTION, "--ends", "To the nearest of these.", multiple=True, metavar="SQUARES"),
)

_notation = bundle(
    "notation",
    Notation,
    GroupedOption(SQUARES, "--one-based", "Count rows and columns from 1, not 0.", is_flag=True),
    GroupedOption(SQUARES, "--xy", "Put the column first. 5x8 is still 5 rows.", is_flag=True),
)


def notation(callback: Callback) -> Callback:
    """Add the options for squares, and have the library's errors follow them."""

    @wraps(callback)
    def respelling(*, notation: Notation, **given: Any) -> int:
        try:
            return callback(notation=notation, **given)
        except ValueError as error:
            raise ValueError(spelt(message_of(error), notation.spell_on)) from None

    return _notation(respelling)


board_reader = bundle(
    "reader",
    BoardReader,
    GroupedOption(QUESTION, "--blocked", "Holes, as in d4 e5.", multiple=True, metavar="SQUARES"),
    GroupedOption(FILES, "--free", "Characters of free squares (default .).", metavar="CHARS"),
    GroupedOption(FILES, "--blocked-chars", "Characters of holes (default #).", metavar="CHARS"),
    GroupedOption(FILES, "--start-chars", "Characters of the start (default SK).", metavar="CHARS"),
    GroupedOption(
        FILES, "--target-chars", "Characters of a path's end (default T).", metavar="CHARS"
    ),
    GroupedOption(
        FILES,
        "--cell-width",
        "How many characters apart the columns are.",
        type=values.COUNT,
        metavar="N",
    ),
)

# `tour` and `count` pass each of these to the library, as the keyword of the same name.
tour_rules = bundle(
    "rules",
    dict,
    CLOSED,
    GroupedOption(
        QUESTION,
        "--prefix",
        "The opening squares, as in a1 b3, or a file of them.",
        multiple=True,
        metavar="SQUARES",
    ),
    GroupedOption(SEARCH, "--seed", "Search at random, repeatably.", type=int, metavar="N"),
    GroupedOption(
        SEARCH,
        "--move-order",
        "The order in which to try moves, as in -2,1 -1,2 ...",
        multiple=True,
        metavar="MOVES",
    ),
    choice(SEARCH, "--tie-break", "For dfs and warnsdorff: {}.", TIE_BREAKS),
    GroupedOption(
        SEARCH,
        "--proofs/--no-proofs",
        "Try the quick proofs first (the default), or only backtrack.",
        default=True,
    ),
)

LIMITS = (
    GroupedOption(
        SEARCH, "--timeout", "Give up after so long.", type=values.SECONDS, metavar="SECONDS"
    ),
    GroupedOption(
        SEARCH, "--max-nodes", "Give up after so many nodes.", type=values.COUNT, metavar="N"
    ),
)


def with_piece(kind: Callable[..., object]) -> Callable[..., object]:
    """Wrap a bundle's `kind`, so that it gets the options of PIECE as one `leaper`."""

    def make(leaper: tuple[Leaper, ...], moves: tuple[str, ...], lame: bool, **rest: Any) -> object:
        notation = Notation(xy=click.get_current_context().params["xy"])
        return kind(leaper=piece_of(leaper, moves, lame, notation), **rest)

    return make


def searching(*tasks: str) -> Decorator:
    return bundle(
        "searching",
        with_piece(Searching),
        *PIECE,
        GroupedOption(
            SEARCH,
            "--algorithm",
            f"One of {', '.join(algorithms_for(*tasks))}.",
            type=values.AlgorithmName(algorithms_for(*tasks), case_sensitive=False),
            metavar="NAME",
            default="auto",
        ),
        choice(SEARCH, "--backend", "One of {}.", ("auto", *BACKENDS), default="auto"),
        *LIMITS,
    )


LAYOUT = choice(
    OUTPUT,
    "--layout",
    "grid (a numbered board), list (a square a line) or line (all on one).",
    ("grid", "list", "line"),
)
# The options of pictures. Each but --dpi has the name of a field of `Style`, and the default None.
ANY_PICTURE = (
    choice(PICTURES, "--style", "One of {}: a board, a route alone, or a ruled grid.", STYLES),
    GroupedOption(PICTURES, "--title", "A heading.", metavar="TEXT"),
    GroupedOption(PICTURES, "--caption", "A line below the board.", metavar="TEXT"),
    choice(PICTURES, "--labels", "Along the edges: {}.", LABELS),
    GroupedOption(PICTURES, "--legend/--no-legend", "Show the key, or leave it out.", default=None),
    GroupedOption(PICTURES, "--background", "A colour, or none.", metavar="COLOR"),
    GroupedOption(PICTURES, "--size", "The picture's width, as in 150mm.", metavar="LENGTH"),
    GroupedOption(
        PICTURES, "--dpi", "Dots per inch, for png, pdf and gif.", type=values.COUNT, metavar="N"
    ),
)
MAP_PICTURE = (
    *ANY_PICTURE,
    GroupedOption(
        PICTURES,
        "--numbers/--no-numbers",
        "Number the squares; by default, if the board is small.",
        default=None,
    ),
    GroupedOption(PICTURES, "--color", "One colour, as a name or #rrggbb.", metavar="COLOR"),
)
ROUTE_PICTURE = (
    *MAP_PICTURE,
    GroupedOption(PICTURES, "--line/--no-line", "Join the squares, or do not.", default=None),
    GroupedOption(PICTURES, "--smooth", "Round the line's corners.", is_flag=True, default=None),
    GroupedOption(PICTURES, "--width", "The line's width, as in 0.5mm or 30%.", metavar="LENGTH"),
    GroupedOption(PICTURES, "--text", "A letter or a syllable for each step.", metavar="TEXT"),
    GroupedOption(
        PICTURES, "--animate", "Make the knight move in svg, as in gif.", is_flag=True, default=None
    ),
)
SHEET = (
    GroupedOption(PICTURES, "--columns", "Pictures in a row.", type=values.COUNT, metavar="N"),
    GroupedOption(PICTURES, "--per-page", "Pictures on a page.", type=values.COUNT, metavar="N"),
    choice(PICTURES, "--paper", "The size of a page: {}.", PAPERS),
)

watching = bundle(
    "watching",
    Watching,
    GroupedOption(
        OUTPUT,
        "--watch",
        "Animate the search in the terminal, or record it with -o FILE.html or FILE.gif.",
        is_flag=True,
    ),
    GroupedOption(
        OUTPUT,
        "--delay",
        "With --watch: the time of a step.",
        type=values.SECONDS,
        metavar="SECONDS",
    ),
    GroupedOption(
        OUTPUT, "--max-steps", "The most to record (default 2,000).", type=values.COUNT, metavar="N"
    ),
)


def output(formats: Iterable[str], *extras: click.Parameter) -> Decorator:
    def make(**given: Any) -> Output:
        def take(names: Iterable[str]) -> dict[str, Any]:
            return {name: value for name in names if (value := given.pop(name, None)) is not None}

        picture, sheet = take(STYLE_OPTIONS), take(str(option.name) for option in SHEET)
        return Output(**given, picture_options=picture, sheet_options=sheet)

    return bundle(
        "output",
        make,
        GroupedOption(OUTPUT, "-o --output file", "Write the answer to a file.", metavar="FILE"),
        choice(OUTPUT, "--format", "One of {}. By default, the file's suffix.", formats),
        *extras,
        GroupedOption(OUTPUT, "-q --quiet", "No remarks and no progress bar.", is_flag=True),
    )


def parameters(*made: click.Parameter) -> Decorator:
    """Add parameters that reach the command under their own names."""
    return lambda callback: _attach(callback, made)


def needs(name: str, value: object, other: str, other_value: object) -> None:
    """Refuse the option `name` if it was given without the option `other`."""
    if value is not None and not other_value:
        raise ValueError(f"{name} needs {other}")


def at_most_one(given: dict[str, object]) -> None:
    """Refuse options that exclude each other, if more than one of them has a true value."""
    names = [name for name, value in given.items() if value]
    if len(names) > 1:
        raise ValueError(f"{names[0]} cannot go with {names[1]}")
