"""The state of a search in progress, and the words that the terminal, player and GIF show."""

from collections import deque
from collections.abc import Callable
from itertools import islice

from knight.runtime.messages import counted, show_count
from knight.square import Square
from knight.step import Step

_QUEUE_SHOWN = 8


class Story:
    """Follows a search: call `apply` with each step in turn.

    `size` is the number of free squares, and `name` returns the name of a square.
    """

    def __init__(self, size: int, name: Callable[[Square], str]) -> None:
        self.size = size
        self.name = name
        self.nodes = self.undone = 0
        self.path: dict[Square, int] = {}
        """The squares of the path, with their depths. Breadth-first search lists the end first."""
        self.depths: dict[Square, int] = {}
        """The depth of every square that has been in the queue."""
        self.queue: deque[Square] = deque()

    def apply(self, step: Step) -> None:
        self.nodes += step.kind in ("place", "visit")
        if step.kind == "undo":
            self.undone += 1
            del self.path[step.square]
        elif step.kind == "visit":
            if step.depth:  # The start square was never put in the queue.
                self.queue.popleft()
            self.queue += step.candidates
            self.depths[step.square] = step.depth
            self.depths |= dict.fromkeys(step.candidates, step.depth + 1)
            self.path = {step.square: step.depth}
        else:
            self.path[step.square] = step.depth

    @property
    def head(self) -> Square | None:
        """Where the knight stands."""
        return next(reversed(self.path), None)

    def caption(self, step: Step) -> str:
        square, others = self.name(step.square), " ".join(map(self.name, step.candidates))
        if step.kind == "place":
            return f"place {step.depth} on {square}" + (f", then try {others}" if others else "")
        if step.kind == "undo":
            return f"undo {step.depth + 1} on {square}"
        if step.kind == "visit":
            return f"visit {square} in layer {step.depth}" + (f", add {others}" if others else "")
        return f"walk back to the predecessor {square} in layer {step.depth}"

    def status(self) -> str:
        nodes = counted(self.nodes, "node")
        if not self.depths:
            squares = f"{len(self.path):,} of {show_count(self.size)} squares"
            return f"{nodes}, {self.undone:,} undone; {squares}"
        front = " ".join(map(self.name, islice(self.queue, _QUEUE_SHOWN))) or "empty"
        more = len(self.queue) - _QUEUE_SHOWN
        return f"{nodes}; queue: {front}" + (f" and {more:,} more" if more > 0 else "")
