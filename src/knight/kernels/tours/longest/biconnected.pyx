# The biconnected components of a board: the largest parts that no single square can cut in two.
#
# A cycle lies in one component. Components meet at single squares, which a path cannot pass twice,
# so a path runs through a chain of components. One depth-first search finds them all (Hopcroft and
# Tarjan, 1973): a subtree with no move to above its parent closes a component, and that parent is
# the component's head.
#
# The direction of moves is ignored. Linear time, 24 bytes a square, and a tuple for each component.
#
# From cover/pruning.pyx: Visit. From strong.pyx: Strong.
# From common/: Arena, IntList, Watch and Grid.


@cython.final
cdef class Biconnected:
    """Biconnected(grid, strong, root, end, direct, scale, chequered, meter).

    With a `root`, only its piece is searched. `direct` says whether a route may go straight from
    there to `end`. `strong` may be None; if not, the moves that it rules out are left out.
    """

    cdef readonly list components    # (head, component above or -1, squares of each colour)
    cdef readonly int32_t last_component  # the highest that holds the end, or -1
    cdef Grid grid
    cdef Strong strong
    cdef Watch watch
    cdef Arena arena
    cdef int32_t* component_of      # for each square, 1 + its highest component; 0 for a root
    cdef IntList found              # each component's head and its two counts
    cdef int32_t* depth             # from 1; 0 before the visit
    cdef int32_t* unassigned
    cdef Visit* visits
    cdef int32_t root, end, scale
    cdef bint direct, chequered

    def __cinit__(
        self, Grid grid not None, Strong strong, int32_t root, int32_t end, bint direct,
        int32_t scale, bint chequered, meter,
    ):
        cdef Arena scratch = new_arena()
        cdef int32_t square, at
        cdef const int32_t* found
        self.grid, self.watch = grid, watch_for(meter)
        self.arena, self.found = new_arena(), new_list()
        self.root = root if root == NO_SQUARE else grid.checked(root)
        self.end = end if end == NO_SQUARE else grid.checked(end)
        self.strong, self.direct, self.scale, self.chequered = strong, direct, scale, chequered
        with nogil:
            self.component_of = <int32_t*> self.arena.take(grid.area, sizeof(int32_t))
            self.depth = <int32_t*> scratch.take(grid.area, sizeof(int32_t))
            self.unassigned = <int32_t*> scratch.take(grid.size, sizeof(int32_t))
            self.visits = <Visit*> scratch.take(grid.size, sizeof(Visit))
            for square in range(grid.area):
                if root in (square, NO_SQUARE) and grid.is_free(square) and not self.depth[square]:
                    self.search_piece(square)
                self.watch.work(1)
        self.last_component = -1 if end == NO_SQUARE else self.component_of[end] - 1
        self.components = []
        for at in range(0, self.found.size, 3):
            found = self.found.items + at
            self.components.append((found[0], self.component_of[found[0]] - 1, found[1], found[2]))
            self.watch.work(32)

    cdef int search_piece(self, int32_t square) except -1 nogil:
        cdef int32_t* depth = self.depth
        cdef int32_t height = 0, pending = 0
        cdef Visit* top
        cdef uint64_t moves
        cdef int k
        while height or not depth[square]:
            if not depth[square]:
                depth[square] = height + 1
                self.visits[height] = Visit(square, 0, height + 1)
                self.unassigned[pending] = square
                height, pending = height + 1, pending + 1
            top = &self.visits[height - 1]
            self.watch.work(2)
            if top.slot < MAX_WIDE_MOVES and (moves := self.moves_from(top.vertex) >> top.slot):
                k = top.slot + lowest_bit(moves)
                top.slot = k + 1
                square = top.vertex + self.grid.step[k]
                if self.strong is not None and not self.strong.may_join(top.vertex, square):
                    square = top.vertex
                elif depth[square]:
                    top.low = min(top.low, depth[square])
                continue
            height -= 1
            if height:
                self.visits[height - 1].low = min(self.visits[height - 1].low, top.low)
                if top.low >= height:
                    pending = self.close(self.visits[height - 1].vertex, top.vertex, pending)
        return 0

    cdef inline uint64_t moves_from(self, int32_t square) noexcept nogil:
        cdef uint64_t moves = self.grid.read(self.grid.links, square)
        if self.direct or (square != self.root and square != self.end):
            return moves
        return moves & ~self.link_to(square, self.root + self.end - square)

    cdef uint64_t link_to(self, int32_t square, int32_t other) noexcept nogil:
        cdef uint64_t moves = self.grid.read(self.grid.links, square)
        while moves and square + self.grid.step[lowest_bit(moves)] != other:
            moves &= moves - 1
        return moves & -moves

    cdef int32_t close(self, int32_t head, int32_t first, int32_t pending) except -1 nogil:
        cdef int32_t[2] counts = [0, 0]
        cdef int32_t square = head, cols = self.grid.cols
        while True:
            counts[colour_at(square // cols, square % cols, self.scale, self.chequered)] += 1
            if square == first:
                break
            pending -= 1
            square = self.unassigned[pending]
            self.component_of[square] = 1 + self.found.size // 3
            self.watch.work(2)
        self.found.append(head)
        self.found.append(counts[0])
        self.found.append(counts[1])
        return pending

    def cells(self, components):
        """A byte for each square, 1 in those components."""
        cdef bytearray chosen = bytearray(1 + len(self.components))
        cdef bytearray cells = bytearray(self.grid.area)
        cdef char* is_chosen = chosen
        cdef char* cell = cells
        cdef int32_t square
        for component in components:
            cell[<int32_t> self.components[component][0]] = True
            is_chosen[1 + <int32_t> component] = True
        for square in range(self.grid.area):
            cell[square] |= is_chosen[self.component_of[square]]
        return bytes(cells)
