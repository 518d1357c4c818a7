"""A board with some steps of a tour given."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from knight.board import (
    Board,
    BoardLike,
    as_board,
    board_of,
    hole_indices,
    place_at,
    square_at,
    start_mark,
)
from knight.formats.atomic import File, chosen_format, open_output
from knight.leaper import KNIGHT, Leaper, as_leaper, leaper_name
from knight.puzzles.hints import Hint, next_hint
from knight.puzzles.rules import grade
from knight.render import Pictured
from knight.render.output import STILL_FORMATS
from knight.route import Tour
from knight.runtime.algorithms import COUNT
from knight.runtime.arguments import boolean
from knight.runtime.messages import board_name, counted, refusal
from knight.runtime.meter import Progress
from knight.square import Square, SquareLike
from knight.tours.keywords import checked_clues
from knight.tours.problem import Problem, validate
from knight.tours.solve import solve_tour
from knight.values import Frozen, public

if TYPE_CHECKING:
    from knight.formats.puzzles import PuzzleData
    from knight.render.picture import Picture
    from knight.render.style import Style

FORMATS = ("txt", "json", *STILL_FORMATS)


@public
class Puzzle(Frozen, Pictured):
    """A board on which some steps of a tour are given. A puzzle cannot be changed.

    A puzzle may have any number of solutions, or none.

    Args:
        board: A `Board`, a side, or (rows, cols). A start that is marked on the board becomes the
            clue for step 1, unless `clues` has that step.
        clues: The square of each given step, as in {1: "a1", 15: "c6"}. Steps count from 1.
        closed: Whether the tour must end one move from its start.
        leaper: The piece that makes the tour.

    Raises:
        ValueError: A step is out of range, or a square is not free or has two clues.

    Example:
        >>> Puzzle((3, 4), {1: "a3", 10: "d2"})
        <Puzzle: 2 clues on 3x4>
    """

    __slots__ = ("board", "closed", "clues", "leaper")
    board: Board
    clues: Mapping[int, Square]
    closed: bool
    leaper: Leaper

    def __init__(
        self,
        board: BoardLike,
        clues: Mapping[int, SquareLike],
        *,
        closed: bool = False,
        leaper: Leaper = KNIGHT,
    ) -> None:
        if hasattr(self, "board"):
            raise AttributeError("a Puzzle cannot be changed")
        board = as_board(board)
        if isinstance(clues, Mapping) and (start := start_mark(board)):
            clues = {1: start, **clues}
        if board.marks:
            board = board_of(board.shape, frozenset(hole_indices(board)))
        steps = sorted(checked_clues(board, clues).items())
        _require_distinct(board, steps)
        squares = MappingProxyType({step + 1: square_at(board, index) for step, index in steps})
        values = board, boolean(closed, "closed"), squares, as_leaper(leaper)
        for name, value in zip(Puzzle.__slots__, values, strict=True):
            object.__setattr__(self, name, value)

    @classmethod
    def parse(cls, text: File, *, free: str | None = None, blocked: str | None = None) -> Puzzle:
        """Read a puzzle from a grid or from JSON.

        Args:
            text: The text itself as a str, or else a Path or an open stream.
            free: The characters of a grid's unknown squares. By default a grid uses just one of
                `.`, `_`, `?`, `-`, 0 or an empty cell for them.
            blocked: The characters of its holes, besides `#`. A space stands for an empty cell.

        Returns:
            The puzzle.

        Raises:
            ValueError: The text holds no puzzle, or can be read in two ways.
        """
        from knight.formats.puzzles import read_puzzle

        shape, holes, clues, closed, leaper = read_puzzle(text, free, blocked)
        return cls(Board(*shape, blocked=holes), clues, closed=closed, leaper=leaper)

    def solve(self, **options: Any) -> Tour:
        """Find a solution.

        Args:
            **options: Keywords of `solve_tour`, such as `timeout`.

        Returns:
            A tour that fits the clues.

        Raises:
            NoTourError: The puzzle has no solution. The message says why.
            GaveUpError: A limit was reached first.
        """
        return solve_tour(
            self.board, clues=self.clues, closed=self.closed, leaper=self.leaper, **options
        )

    @property
    def difficulty(self) -> str | None:
        """The hardest kind of rule that solving needs: "easy", "medium", "hard" or "expert".

        It is None unless the puzzle has exactly one solution. It is worked out at each use.
        """
        return grade(problem_of(self))[1]

    def hint(
        self,
        filled: Mapping[int, SquareLike] | None = None,
        *,
        timeout: float | None = None,
        max_nodes: int | None = None,
        progress: Progress | None = None,
    ) -> Hint | None:
        """Give the next step that the easiest rule settles, and the reason for that step.

        If a filled step is wrong, the hint names that step instead. If only guessing helps, the
        hint says so, and gives a step that leads to a solution.

        Args:
            filled: The squares of the steps that the player has written, as in {2: "b3"}. The
                clues may be among them.
            timeout: The seconds after which to give up.
            max_nodes: The number of search nodes after which to give up.
            progress: A function that is called with a `Stats` while the work goes on.

        Returns:
            The hint, or None if the grid is full and right.

        Raises:
            NoTourError: The puzzle has no solution.
            GaveUpError: A limit was reached first.
            ValueError: A filled step is out of range, or its square is not free.

        Example:
            >>> print(Puzzle((3, 4), {1: "a3", 3: "a1", 12: "a2"}).hint())
            2 must be on c2: it is the only empty square a move from both 1 and 3
        """
        steps = checked_clues(self.board, {} if filled is None else filled, "filled")
        problem = problem_of(self, timeout=timeout, max_nodes=max_nodes, progress=progress)
        return next_hint(problem, steps)

    def _picture(self, style: Style) -> Picture:
        from knight.render.picture import puzzle_picture

        return puzzle_picture(self.board, self.clues, self.closed, self.leaper, style)

    def save(self, file: File, format: str | None = None, **options: Any) -> None:
        """Write the puzzle to a file. If writing fails, the old file stays as it was.

        Args:
            file: A path, or an open stream.
            format: "txt" or "json", which `parse` reads; or "svg", "png" or "pdf", which are
                pictures. The default is the file's suffix.
            **options: For a picture, `dpi` and the options of `picture`.

        Raises:
            TypeError: The format has no such option.
            ValueError: The format is unknown, or an option has a wrong value.
        """
        from knight.formats.puzzles import puzzle_json
        from knight.render.text import require_whole

        format = chosen_format(file, format, FORMATS)
        if format in STILL_FORMATS:
            return self._save_picture(file, format, options)
        if options:
            raise TypeError(f".{format} has no option {min(options)!a}; only pictures have any")
        if format == "txt":
            require_whole(self.board)
        with open_output(file) as write:
            write(f"{self if format == 'txt' else puzzle_json(puzzle_data(self))}\n".encode())

    def _key(self) -> tuple[object, ...]:
        return self.board, tuple(self.clues.items()), self.closed, self.leaper

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle._unpickle, (self.board, dict(self.clues), self.closed, self.leaper)

    @classmethod
    def _unpickle(cls, board: Any, clues: Any, closed: Any, leaper: Any) -> Puzzle:
        return cls(board, clues, closed=closed, leaper=leaper)

    def __repr__(self) -> str:
        piece = "" if self.leaper == KNIGHT else f", for the {leaper_name(self.leaper)}"
        clues = counted(len(self.clues), "clue")
        return f"<Puzzle: {clues} on {board_name(self.board)}{piece}{', closed' * self.closed}>"

    def __str__(self) -> str:
        from knight.render.text import puzzle_text

        return puzzle_text(self.board, self.clues, self.closed, self.leaper)

    def _repr_svg_(self) -> str | None:
        from knight.render.text import fits

        return self.picture().svg() if fits(self.board) else None


def _require_distinct(board: Board, clues: list[tuple[int, int]]) -> None:
    steps: dict[int, int] = {}
    for step, index in clues:
        if (other := steps.setdefault(index, step)) != step:
            template = "a cell holds one clue, but steps {} and {} are both on {}"
            raise refusal(template, other + 1, step + 1, place_at(board, index))


def problem_of(puzzle: Puzzle, **limits: Any) -> Problem:
    question = {name: getattr(puzzle, name) for name in Puzzle.__slots__}
    return validate(COUNT, question | limits | {"algorithm": "clues"})


def puzzle_data(puzzle: Puzzle) -> PuzzleData:
    from knight.formats.puzzles import PuzzleData

    board = puzzle.board
    return PuzzleData(
        board.shape, sorted(board.blocked), puzzle.clues, puzzle.closed, puzzle.leaper
    )
