"""Proofs that there is no answer, and the errors that hold them.

A search that only reached a limit has proved nothing. It raises GaveUpError instead.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from knight.board import Board, place_at
from knight.leaper import KNIGHT, leaper_name
from knight.render import Pictured
from knight.runtime.errors import KnightError
from knight.runtime.messages import Message, counted, message_of, some_of
from knight.square import Square
from knight.values import public

if TYPE_CHECKING:
    from knight.render.picture import Picture
    from knight.render.style import Style

_LONGEST_CAPTION = 1000
_NAMED = 8  # A verdict names at most this many squares of a prefix.


@public
class ImpossibleError(KnightError, Pictured):
    """A proof that there is no answer. `str(error)` is the argument.

    `reason` is a short code, such as "colour", that stays the same in later releases. `squares`
    holds the squares of `board` that the argument is about. It may be empty.
    """

    _indices: Sequence[int] = ()  # a witness can be half a huge board: make Squares only if asked
    _premises: dict[str, Any] | None = None  # the user's constraints, for the picture

    def __init__(
        self,
        message: str,
        reason: str,
        squares: tuple[Square, ...] = (),
        board: Board | None = None,
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.board = board
        if squares:
            self.squares = squares

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        board = self.board
        return tuple(Square(*divmod(at, board.cols)) for at in self._indices) if board else ()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason), self.__dict__

    def _caption(self, spell: Callable[[str], str] = str) -> str:
        """Return the argument, with the conditions under which it holds added to its verdict."""
        verdict, colon, why = spell(message_of(self)).partition(": ")
        if self.board is not None and self._premises:
            verdict += spell(conditions(self.board, self._premises))
        return f"{verdict}{colon}{why}"[:_LONGEST_CAPTION]

    def _picture(self, style: Style) -> Picture:
        from knight.render.board_layout import Premises
        from knight.render.picture import board_picture

        if self.board is None:
            raise ValueError("a proof about the unbounded board has no picture")
        style.allow_only("a proof")
        style = style.with_default_text(caption=self._caption())
        premises = Premises.of_indices(self.board.cols, **self._premises or {})
        return board_picture(self.board, style, self.squares, premises=premises)

    def _repr_svg_(self) -> str | None:
        return None if self.board is None else self.picture().svg()


@public
class NoTourError(ImpossibleError):
    """An `ImpossibleError` that says why the tour does not exist."""


@public
class NoPathError(ImpossibleError):
    """An `ImpossibleError` that says why no path joins the two squares."""


def conditions(board: Board, premises: Mapping[str, Any]) -> Message:
    """Return the words that follow "no tour" to say what was asked, as in " from a1 to h8"."""
    leaper, prefix = premises.get("leaper", KNIGHT), premises.get("prefix", ())
    words = [f"by the {leaper_name(leaper)}"] if leaper != KNIGHT else []
    for word, indices in ("from", prefix[:1]), ("through", prefix[1:]), ("to", premises.get("end")):
        if indices:
            places = [place_at(board, index) for index in indices[:_NAMED]]
            words.append(Message("{} {}", word, some_of(places, len(indices))))
    nouns = {
        "clues": ("clue", ""),
        "require": ("move", " required"),
        "forbid": ("move", " forbidden"),
    }
    counts = [
        counted(len(premises[name]), noun) + state
        for name, (noun, state) in nouns.items()
        if premises.get(name)
    ]
    words += [f"with {some_of(counts, len(counts))}"] if counts else []
    return Message(" {}" * len(words), *words)


class Proof(NamedTuple):
    """The reason why there is no answer. Every search returns a Proof to say "impossible".

    Only a public call turns a Proof into an error. So no code has to catch that error, and an error
    from a user's `progress` function can never be mistaken for a proof.
    """

    reason: str
    why: str
    indices: Sequence[int] = ()
    """The witness: the squares that show the reason. It may be given as `squares` instead."""
    squares: tuple[Square, ...] = ()

    def error(
        self,
        kind: type[ImpossibleError],
        verdict: str,
        board: Board | None,
        premises: dict[str, Any] | None = None,
    ) -> ImpossibleError:
        error = kind(Message("{}: {}", verdict, self.why), self.reason, self.squares, board)
        error._indices, error._premises = self.indices, premises
        return error
