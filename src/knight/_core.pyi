"""What Python sees of the compiled core. Each kernel is described in its own file."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, Self, final

from numpy.typing import NDArray
from typing_extensions import disjoint_base

from knight.piece import Legs, Offsets
from knight.pure.graph import Lameness
from knight.runtime.meter import Meter

_Cell = tuple[int, int]
_Edges = Iterable[tuple[int, int]]
_Integers = array[int] | memoryview | NDArray[Any]

def random_bits(seed: int, n: int) -> int: ...
def running_totals(moves: bytes, steps: tuple[int, ...], total: int, wide: bool) -> bytes: ...

@final
class Grid:
    def __new__(
        cls,
        rows: int,
        cols: int,
        cells: bytes | None,
        offsets: Offsets,
        lameness: Lameness,
        reversible: bool,
        forbidden: _Edges,
        meter: Meter,
    ) -> Self: ...

# One tour

def survey(
    grid: Grid, scale: int, chequered: bool, meter: Meter
) -> tuple[int, int, list[int], list[int], list[int], list[int]]: ...

@disjoint_base
class Walk:
    def __new__(
        cls,
        grid: Grid,
        openings: Iterable[tuple[tuple[int, ...], tuple[int, ...], int]],
        tie_break: int,
        seed: int,
        meter: Meter,
    ) -> Self: ...
    def next_tour(self, last_node: int = ...) -> bytes | None: ...
    def count(self, limit: int) -> int: ...
    @property
    def exhausted(self) -> bool: ...
    def longest(self) -> bytes: ...

@final
class PlainDfs(Walk): ...

@final
class SmallPlainDfs(Walk): ...

@final
class PrunedDfs(Walk): ...

@final
class CoverSearch:
    def __new__(
        cls,
        grid: Grid,
        start: int,
        end: int,
        closed: bool,
        scale: int,
        chequered: bool,
        seed: int | None,
        meter: Meter,
        required: _Edges,
        skipped: tuple[int, int] = ...,
    ) -> Self: ...
    @property
    def has_no_cover(self) -> bool: ...
    @property
    def effort(self) -> int: ...
    def run(self, last_effort: int = ...) -> bool: ...
    def find_tour(self) -> bytes | None: ...

def find_witness(fresh: CoverSearch) -> tuple[str, list[int], tuple[int, ...]] | None: ...

@final
class Pattern: ...

def block_pattern(squares: _Integers, cols: int, row_step: int, col_step: int) -> Pattern: ...
def spliced_pattern(
    host: Pattern, host_base: int, guest: Pattern, guest_base: int, at: int
) -> Pattern: ...

@final
class PatternWriter:
    def __new__(cls, pattern: Pattern, wide: bool) -> Self: ...
    @property
    def squares(self) -> memoryview: ...
    def write(self, first: int, stop: int) -> None: ...

# The longest route

@final
class Strong:
    def __new__(cls, grid: Grid, start: int, end: int, closed: bool, meter: Meter) -> Self: ...
    @property
    def most_squares(self) -> int: ...

@final
class Lengthener:
    def __new__(
        cls,
        grid: Grid,
        strong: Strong | None,
        start: int,
        end: int,
        closed: bool,
        least: int,
        seed: int,
        meter: Meter,
    ) -> Self: ...
    @property
    def effort(self) -> int: ...
    def begin(self, cells: bytes) -> bytes: ...
    def improve(self, cells: bytes, route: bytes, enough: int, effort: int) -> bytes: ...

@final
class Biconnected:
    def __new__(
        cls,
        grid: Grid,
        strong: Strong | None,
        root: int,
        end: int,
        direct: bool,
        scale: int,
        chequered: bool,
        meter: Meter,
    ) -> Self: ...
    @property
    def components(self) -> list[tuple[int, int, int, int]]: ...
    @property
    def last_component(self) -> int: ...
    def cells(self, components: Iterable[int]) -> bytes: ...

@final
class Trimmer:
    def __new__(
        cls,
        grid: Grid,
        start: int,
        end: int,
        closed: bool,
        scale: int,
        chequered: bool,
        seed: int | None,
        meter: Meter,
    ) -> Self: ...
    @property
    def effort(self) -> int: ...
    def totals(self) -> tuple[int, int]: ...
    def matched(self) -> int: ...
    def shortfall(self, colour: int) -> tuple[int, int]: ...
    def find_route(self, cells: bytes) -> bytes: ...

# Every tour

@final
class Images:
    def __new__(cls, grid: Grid, formulas: list[tuple[int, int, int]], meter: Meter) -> Self: ...
    def unmatched_moves(self, reverses: bool) -> list[tuple[int, int]]: ...
    def of_route(self, squares: _Integers, which: int) -> bytes: ...
    def region(
        self, down: int, right: int, scale: int, chequered: bool
    ) -> tuple[bytearray, int, list[tuple[int, int]]]: ...

@final
class SeamHider:
    def __new__(
        cls, images: Images, tour: _Integers, closed: bool, kept: list[int], seed: int
    ) -> Self: ...
    def hide(self, seam: list[int]) -> bytes | None: ...

@final
class EdgeSearch:
    def __new__(
        cls,
        grid: Grid,
        required: _Edges,
        meter: Meter,
        made: _Edges = (),
        images: Images | None = None,
        reverses: bool = False,
        seed: int | None = None,
    ) -> Self: ...
    def begin(self, head: int, tail: int, guide: _Integers | None = None) -> None: ...
    @property
    def exhausted(self) -> bool: ...
    def next_tour(self, last_node: int = ...) -> bytes | None: ...
    def count(self, limit: int, last_node: int) -> int: ...
    def probe(self, seed: int, deepest: int) -> int: ...

@final
class ClueSearch:
    def __new__(
        cls, names: list[int], moves: list[tuple[int, int]], seed: int, meter: Meter
    ) -> Self: ...
    def begin(
        self,
        clues: list[tuple[int, int]],
        bans: list[tuple[int, int]],
        guide: list[tuple[int, int]],
        required: list[tuple[int, int]],
    ) -> None: ...
    def placed(self) -> list[tuple[int, int]]: ...
    @property
    def exhausted(self) -> bool: ...
    def next_tour(self) -> bytes | None: ...
    def count(self, limit: int, last_node: int) -> int: ...

class OverAllowance(Exception): ...

@final
class Allowance:
    def __new__(cls, limit: int) -> Self: ...
    @property
    def limit(self) -> int: ...
    @property
    def held(self) -> int: ...
    @property
    def peak(self) -> int: ...

@final
class SweepPlan:
    def __new__(cls, allowance: Allowance, meter: Meter) -> Self: ...
    @property
    def pattern_count(self) -> int: ...
    def __len__(self) -> int: ...
    def extend(self, own_bits: int, choices: Sequence[Any], finished: Any) -> None: ...
    def prune(self) -> None: ...

@final
class SweepCounts:
    def __new__(cls, plan: SweepPlan, slots: int, ceiling: int, keeps_steps: bool) -> Self: ...
    @property
    def state_count(self) -> int: ...
    def begin(self) -> list[tuple[int, int]]: ...
    def fill(self, part: tuple[int, int]) -> None: ...
    def finish(self) -> None: ...
    def total(self) -> int: ...

@final
class SweepDraw:
    def __new__(cls, counts: SweepCounts, joins: Any, vertex_count: int, seed: int) -> Self: ...
    def fill(self, tours: Any, draws_per_tour: int) -> bool: ...

@final
class FlipWalk:
    def __new__(
        cls,
        grid: Grid,
        tour: Any,
        turns: Sequence[tuple[int, int]],
        warm_up: int,
        tours: Any,
        seed: int,
    ) -> Self: ...
    @property
    def tries(self) -> int: ...
    @property
    def rows_filled(self) -> int: ...
    def advance(self, tries: int) -> None: ...

# Shortest paths

def bfs_path(
    grid: Grid, starts: tuple[int, ...], ends: tuple[int, ...], meter: Meter
) -> tuple[int, bytes] | None: ...
def bfs_map(
    grid: Grid, starts: tuple[int, ...], farthest: int, distances: _Integers, meter: Meter
) -> None: ...
def formula_distance(shape: _Cell | None, start: _Cell, end: _Cell) -> int: ...
def short_trip(shape: _Cell | None, start: _Cell, end: _Cell, orders: bytes) -> bytes | None: ...
def formula_map(
    rows: int, cols: int, starts: Sequence[_Cell], distances: _Integers, meter: Meter
) -> None: ...
def formula_distances(
    shape: _Cell | None,
    start_array: _Integers,
    end_array: _Integers,
    distances: _Integers,
    meter: Meter,
) -> bool: ...

@final
class CostedMoves:
    def __new__(
        cls,
        grid: Grid,
        weights: _Integers,
        counted: _Edges,
        crossings: Sequence[Sequence[tuple[int, int, int]]],
        crossing_cost: int,
        images: tuple[int, int, int],
        image_moves: Sequence[int],
    ) -> Self: ...

@final
class Annealer:
    def __new__(
        cls, moves: CostedMoves, tour: _Integers, closed: bool, fixed: _Edges, seed: int
    ) -> Self: ...
    @property
    def best_cost(self) -> int: ...
    def run(self, nodes: int, temperature: int) -> None: ...
    def best_tour(self) -> bytes: ...

@final
class Terrain:
    def __new__(
        cls,
        shape: _Cell | None,
        cells: bytes | None,
        holes: Iterable[int] | None,
        leaper: Legs,
        offsets: Offsets,
        orders: bytes,
    ) -> Self: ...

def astar_search(
    terrain: Terrain, start: _Cell, end: _Cell, budget: int, meter: Meter
) -> tuple[int, int, bytes | None]: ...

@final
class Flood:
    def __new__(
        cls, rows: int, cols: int, cells: bytes | None, leaper: Legs, meter: Meter
    ) -> Self: ...
    def fill_map(self, starts: Iterable[_Cell], farthest: int, distances: _Integers) -> None: ...
    def find_path(
        self, starts: Iterable[_Cell], ends: Iterable[_Cell], offsets: Offsets
    ) -> tuple[_Cell, bytes] | None: ...

def count_geodesics(grid: Grid, start: int, to_end: _Integers, meter: Meter) -> int: ...
