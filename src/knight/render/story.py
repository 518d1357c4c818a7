"""A search as far as it has got, and the words for it: in the terminal, the player and a GIF."""

from collections import deque
from collections.abc import Callable
from itertools import islice

from knight.runtime.messages import counted, show_count
from knight.square import Square
from knight.step import Step

_QUEUE_SHOWN = 8


class Story:
    """`apply` each step in turn. `name` spells a square, and `size` counts the free ones."""

    def __init__(self, size: int, name: Callable[[Square], str]) -> None:
        self.size = size
        self.name = name
        self.nodes = self.undone = 0
        self.path: dict[Square, int] = {}
        """With the depth of each square. Breadth-first search finds it from the end."""
        self.depths: dict[Square, int] = {}
        """Of the squares that have been in the queue."""
        self.queue: deque[Square] = deque()

    def apply(self, step: Step) -> None:
        self.nodes += step.kind in ("place", "visit")
        if step.kind == "undo":
            self.undone += 1
            del self.path[step.square]
        elif step.kind == "visit":
            if step.depth:  # a start was never shown in it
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
