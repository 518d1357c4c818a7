"""A plain solver that knows only the rules stated in docs/puzzles.md and docs/algorithms/clues.md.

It shares no code with the package. Steps count from 1, and `written` maps steps to squares.
"""

from itertools import product

from brute import neighbours_of

DIFFICULTIES = ["easy", "medium", "hard", "expert"]


class Pencil:
    def __init__(self, puzzle):
        self.closed, self.last = puzzle.closed, puzzle.board.size
        self.exits = neighbours_of(puzzle.board.mask, puzzle.leaper)
        self.entries = {b: [a for a in self.exits if b in self.exits[a]] for b in self.exits}
        self.steps = range(1, self.last + 1)
        board = puzzle.board
        is_four_wide = 4 in board.shape and puzzle.leaper == (1, 2) and not board.blocked
        self.narrow_side = board.shape.index(4) if is_four_wide else None

    def grade(self, clues, hardest="hard"):
        """The hardest rule that is needed, or "expert" if those up to `hardest` do not suffice."""
        written, needed = dict(clues), 0
        while len(written) < self.last:
            difficulty, found = self.next_steps(written, hardest)
            if not found:
                return "expert"
            written |= found
            needed = max(needed, DIFFICULTIES.index(difficulty))
        return DIFFICULTIES[needed]

    def next_steps(self, written, hardest="hard"):
        """The easiest difficulty at which any step is settled, and those steps."""
        for difficulty in DIFFICULTIES[: DIFFICULTIES.index(hardest) + 1]:
            if found := getattr(self, difficulty)(written):
                return difficulty, found
        return "expert", {}

    def beside(self, step, by):
        return (step + by - 1) % self.last + 1 if self.closed else step + by

    def fits(self, written, step, square):
        before, after = (written.get(self.beside(step, by)) for by in (-1, 1))
        return (
            square not in written.values()
            and (before is None or square in self.exits[before])
            and (after is None or after in self.exits[square])
        )

    def easy(self, written):
        found = {}
        for step in set(self.steps) - set(written):
            if self.beside(step, -1) in written or self.beside(step, 1) in written:
                squares = [square for square in self.exits if self.fits(written, step, square)]
                found |= {step: squares[0]} if len(squares) == 1 else {}
        return found

    def medium(self, written):
        return self.gaps(written) | self.between(written)

    def gaps(self, written):
        def is_missing(step):
            return step in self.steps and step not in written

        found = {}
        for first, length in product(self.steps, (1, 2, 3)):
            before, *gap, after = (self.beside(first, by) for by in range(-1, length + 1))
            if all(map(is_missing, gap)) and not (is_missing(before) or is_missing(after)):
                ways = [written]
                for step in gap:
                    ways = [
                        way | {step: square}
                        for way, square in product(ways, self.exits)
                        if self.fits(way, step, square)
                    ]
                found |= {s: ways[0][s] for s in gap if len({way[s] for way in ways}) == 1}
        return found

    def between(self, written):
        if not self.closed and not (1 in written and self.last in written):
            return {}
        found, step_on = {}, {square: step for step, square in written.items()}
        for square in set(self.exits) - set(step_on):
            usable = {}  # for each neighbour, the steps that it allows here
            for by, neighbours in (1, self.entries[square]), (-1, self.exits[square]):
                for other in neighbours:
                    steps = {self.beside(step_on[other], by)} if other in step_on else self.steps
                    if steps := set(steps) & set(self.steps) - set(written):
                        usable[other] = usable.get(other, set()) | steps
            if len(usable) == 2 and usable.keys() & step_on:
                steps = set.intersection(*usable.values())
                found |= {min(steps): square} if len(steps) == 1 else {}
        return found

    def hard(self, written):
        """Pencil marks. A closed tour is turned until its lowest written step is step 1."""
        turn = min(written) - 1 if self.closed else 0
        clues = {square: (step - turn - 1) % self.last + 1 for step, square in written.items()}
        marks = {at: {clues[at]} if at in clues else set(self.steps) for at in self.exits}
        if self.closed:
            for square in set(marks) - set(self.entries[written[turn + 1]]):
                marks[square].discard(self.last)
        for square in marks if self.narrow_side is not None else ():
            is_outer = square[self.narrow_side] in (0, 3)
            marks[square] &= {s for s in self.steps if is_outer == (s % 2 == (2 * s <= self.last))}
        moves, taken = {(a, b) for a in self.exits for b in self.exits[a]}, set()
        while True:
            before = sum(map(len, marks.values())), len(moves), len(taken)
            for square in marks:
                self.revise(square, marks, moves, taken)
            for step in self.steps:
                holders = [square for square in marks if step in marks[square]]
                owner = [square for square in holders if marks[square] == {step}] or holders
                if len(owner) == 1:
                    for square in holders:
                        marks[square] = {step} if square in owner else marks[square] - {step}
            if before == (sum(map(len, marks.values())), len(moves), len(taken)):
                break
        placed = {min(steps): at for at, steps in marks.items() if len(steps) == 1}
        return {(s + turn - 1) % self.last + 1: at for s, at in placed.items() if at not in clues}

    def revise(self, square, marks, moves, taken):
        """The first five rules of the table, at one square."""
        sure = {other for move in taken if square in move for other in move} - {square}
        ins = {other for other in self.entries[square] if (other, square) in moves}
        outs = {other for other in self.exits[square] if (square, other) in moves}

        def pairs(step):
            befores = [None] if step == 1 else [a for a in ins if step - 1 in marks[a]]
            afters = [None] if step == self.last else [b for b in outs if step + 1 in marks[b]]
            return product(befores, afters)

        steps = marks[square] = {
            step for step in marks[square] if any(a != b and sure <= {a, b} for a, b in pairs(step))
        }
        ins = {other for other in ins if any(step - 1 in marks[other] for step in steps)}
        outs = {other for other in outs if any(step + 1 in marks[other] for step in steps)}
        if len(sure) == 2:
            ins, outs = ins & sure, outs & sure
        for ways, others, end in (outs, ins, self.last), (ins, outs, 1):
            ways &= sure - others or ways
            if len(ways) == 1 and end not in steps:
                sure |= ways
                others -= ways
        if len(ins | outs) == 2 and not steps & {1, self.last}:
            sure |= ins | outs
        moves -= {(other, square) for other in set(self.entries[square]) - ins}
        moves -= {(square, other) for other in set(self.exits[square]) - outs}
        taken |= {frozenset((square, other)) for other in sure}
