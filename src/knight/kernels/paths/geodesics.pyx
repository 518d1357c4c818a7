# Counting shortest paths over a distance map. Twin of `count_paths` in pure/geodesics.py.
#
# A layer holds the squares of shortest paths that are equally far from the end, each with the
# number of ways to it from the start. Those numbers outgrow any machine word, so each is a row
# of limbs, lowest first. A limb uses 56 of its 64 bits, which leaves room to add up the ways
# from all neighbours before any carry.
#
# From common/: Arena, Watch, Grid and checked_map.

cdef enum:
    PATH_LIMB_BYTES = 7
    PATH_LIMB_BITS = 8 * PATH_LIMB_BYTES
    IN_LAYER = -2  # in the map, IN_LAYER - n marks the n-th square of the layer being built


@cython.final
@cython.internal
cdef class PathLayer:
    cdef int32_t* squares
    cdef uint64_t* ways
    cdef Py_ssize_t count, limbs
    cdef Py_ssize_t square_room, limb_room
    cdef Arena square_arena, limb_arena

    cdef int hold_squares(self, Py_ssize_t count) except -1 nogil:
        """Empty the layer, and make room."""
        self.count = 0
        if count > self.square_room:
            with gil:
                self.square_arena = new_arena()
            self.squares = <int32_t*> self.square_arena.take(2 * count, sizeof(int32_t))
            self.square_room = 2 * count
        return 0

    cdef int hold_ways(self, Py_ssize_t limbs) except -1 nogil:
        """Give each of the layer's squares a count of 0."""
        self.limbs = limbs
        if self.count * limbs > self.limb_room:
            with gil:
                self.limb_arena = new_arena()
            self.ways = <uint64_t*> self.limb_arena.take(2 * self.count, limbs * sizeof(uint64_t))
            self.limb_room = 2 * self.count * limbs
        else:
            memset(self.ways, 0, self.count * limbs * sizeof(uint64_t))
        return 0

    cdef object first_count(self):
        cdef Py_ssize_t at, limbs = self.limbs if self.count else 0
        cdef list pieces = []
        for at in range(limbs):
            pieces.append(int(self.ways[at]).to_bytes(PATH_LIMB_BYTES, "little"))
        return int.from_bytes(b"".join(pieces), "little")


cdef int find_layer(
    Grid grid, int32_t* distance, int32_t left, PathLayer layer, PathLayer ahead, Watch watch
) except -1 nogil:
    """List and mark the layer's neighbours that are `left` moves from the end."""
    cdef Py_ssize_t at
    cdef int32_t neighbour
    cdef uint64_t moves
    ahead.hold_squares(grid.move_count * layer.count)
    for at in range(layer.count):
        watch.count_node()
        moves = grid.read(grid.moves, layer.squares[at])
        while moves:
            neighbour = layer.squares[at] + grid.step[lowest_bit(moves)]
            moves &= moves - 1
            if distance[neighbour] == left:
                distance[neighbour] = <int32_t> (IN_LAYER - ahead.count)
                ahead.squares[ahead.count] = neighbour
                ahead.count += 1
    return 0


cdef int add_ways(
    Grid grid, const int32_t* distance, PathLayer layer, PathLayer ahead, Watch watch
) except -1 nogil:
    cdef Py_ssize_t at, limb, limbs = layer.limbs
    cdef int32_t mark
    cdef uint64_t moves
    cdef const uint64_t* ways
    cdef uint64_t* total
    for at in range(layer.count):
        ways = layer.ways + at * limbs
        moves = grid.read(grid.moves, layer.squares[at])
        while moves:
            mark = distance[layer.squares[at] + grid.step[lowest_bit(moves)]]
            moves &= moves - 1
            if mark <= IN_LAYER:
                total = ahead.ways + (IN_LAYER - mark) * ahead.limbs
                for limb in range(limbs):
                    total[limb] += ways[limb]
        watch.work(MAX_MOVES + limbs)
    return 0


cdef int settle_layer(int32_t* distance, PathLayer layer, Watch watch) except -1 nogil:
    """Carry, and take the marks off. Returns whether the next layer needs one more limb."""
    cdef Py_ssize_t at, limb
    cdef uint64_t carry, top = 0
    cdef uint64_t* ways
    for at in range(layer.count):
        distance[layer.squares[at]] = UNREACHABLE
        ways, carry = layer.ways + at * layer.limbs, 0
        for limb in range(layer.limbs):
            carry += ways[limb]
            ways[limb] = carry & ((<uint64_t> 1 << PATH_LIMB_BITS) - 1)
            carry >>= PATH_LIMB_BITS
        top |= ways[layer.limbs - 1]
        watch.work(layer.limbs)
    return top >> (PATH_LIMB_BITS - 6) != 0  # a count grows at most 32-fold from layer to layer


cdef Py_ssize_t next_layer(
    Grid grid, int32_t* distance, int32_t left, Py_ssize_t limbs, PathLayer layer, PathLayer ahead,
    Watch watch,
) except -1 nogil:
    """Build `ahead` from `layer`. Returns the limbs that the layer after it needs."""
    find_layer(grid, distance, left, layer, ahead, watch)
    ahead.hold_ways(limbs)
    add_ways(grid, distance, layer, ahead, watch)
    return limbs + settle_layer(distance, ahead, watch)


def count_geodesics(Grid grid not None, int64_t start, int32_t[::1] to_end not None, meter):
    """The number of shortest paths from `start` to the square that a map is of. Spoils the map."""
    cdef Watch watch = watch_for(meter)
    cdef int32_t* distance = checked_map(to_end, grid.area)
    cdef int32_t left = distance[grid.checked(start)]
    cdef PathLayer layer = PathLayer(), ahead = PathLayer()
    if left < 0:
        return 0
    layer.hold_squares(1)
    layer.squares[0], layer.count = start, 1
    layer.hold_ways(1)
    layer.ways[0] = 1
    cdef Py_ssize_t limbs = 1
    with nogil:
        while left > 0:  # two steps at a time, since swapping the layers would need the GIL
            limbs = next_layer(grid, distance, left - 1, limbs, layer, ahead, watch)
            if left > 1:
                limbs = next_layer(grid, distance, left - 2, limbs, ahead, layer, watch)
            left -= 2
    watch.report()
    return (ahead if left else layer).first_count()
