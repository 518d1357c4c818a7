# Reasons that a person can check, looked for once the search has shown that there is no tour.
#
# They start again from the bare board, so that none leans on what the search learnt. A search
# that found no cover has learnt nothing, and may be used again.
#
# From search.pyx: CoverSearch and its parts.

def find_witness(CoverSearch fresh not None):
    """(reason, squares, numbers) for the first simple argument that applies, or None."""
    cdef CoverGraph graph = fresh.graph
    cdef bint covered
    graph.watch.catch_up()
    if not graph.balanced:
        return "colour", [], ()
    with nogil:
        covered = not fresh.has_no_cover and fresh.find_cover()
    if not covered:
        return find_shortage(fresh.matcher)
    with nogil:
        covered = fresh.make_consistent()
    if not covered:
        return None  # in a split graph, every cover may go there and back again somewhere
    if (loop := find_forced_loop(fresh.joiner)) is not None:
        return loop
    with nogil:
        fresh.pruner.settle_rigid_edges()
    if (region := find_sealed_region(fresh.joiner)) is not None:
        return "sealed", region, ()
    return find_too_many_regions(fresh) if graph.has_free_end() else None


cdef tuple find_shortage(Matcher matcher):
    """Squares of one colour that need more edges than their neighbours can take (Hall, 1935).

    They are the source's side of the failed search. The numbers are that need, that supply, and
    the colour, which in a split graph tells exits from entries.
    """
    cdef CoverGraph graph = matcher.graph
    cdef Arena scratch = new_arena()
    cdef uint8_t* taken = <uint8_t*> scratch.take(graph.order, 1)
    cdef int colour = graph.vertices[matcher.reached.items[0]].colour
    cdef int32_t at, square, slot, neighbour
    cdef int64_t need = 0, supply = 0
    cdef list squares = []
    for at in range(matcher.reached.size):
        square = matcher.reached.items[at]
        if square < graph.area and graph.vertices[square].colour == colour:
            squares.append(square >> graph.split)
            need += graph.vertices[square].demand
            slot = graph.next_edge(square, ALIVE, 0)
            while slot != NO_SLOT:
                neighbour = graph.across(square, slot)
                if taken[neighbour] < graph.demand(neighbour):
                    taken[neighbour] += 1
                    need -= slot == HUB_SLOT
                    supply += slot != HUB_SLOT
                slot = graph.next_edge(square, ALIVE, slot + 1)
        graph.spend(8)
    if need <= supply:
        return None
    return "too-few-neighbours", sorted(squares), (need, supply, colour)


cdef tuple find_forced_loop(Joiner joiner):
    """The shortest loop that is made of fixed edges alone, and leaves other squares out.

    Its number tells whether it is the path, which is always the first loop.
    """
    cdef CoverGraph graph = joiner.graph
    cdef int32_t loop, at, square, shortest = -1
    cdef const int32_t* offset
    with nogil:
        joiner.find_loops()
        offset = joiner.offset.items
        for loop in range(joiner.groups if joiner.groups > 1 else 0):
            for at in range(offset[loop], offset[loop + 1]):
                square = joiner.members[at]
                graph.spend(1)
                if square < graph.area and graph.degree(square, UNDECIDED):
                    break
            else:
                if shortest < 0 or joiner.weight.items[loop] < joiner.weight.items[shortest]:
                    shortest = loop
    if shortest < 0:
        return None
    return "short-cycle", squares_of_group(joiner, shortest), (shortest == 0 and not graph.closed,)


cdef list find_sealed_region(Joiner joiner):
    """The smallest set of squares that no edge still alive leaves, unless that is all of them."""
    cdef CoverGraph graph = joiner.graph
    cdef int32_t square, neighbour, group, smallest
    cdef uint32_t spare
    with nogil:
        for square in graph.listed[:graph.size]:
            spare = graph.moves(square, SPARE)
            while spare:
                neighbour = graph.along(square, lowest_bit(spare))
                spare &= spare - 1
                if joiner.group_of(square) != joiner.group_of(neighbour):
                    joiner.unite(joiner.group_of(square), joiner.group_of(neighbour))
            graph.spend(4)
        smallest = joiner.largest
        for group in range(joiner.parent.size):
            if joiner.root(group) == group:
                if joiner.weight.items[group] < joiner.weight.items[smallest]:
                    smallest = group
    return None if joiner.groups == 1 else sorted(squares_of_group(joiner, smallest))


cdef list squares_of_group(Joiner joiner, int32_t group):
    cdef IntList found = new_list()
    joiner.list_group(group, found)
    return squares_of(joiner.graph, as_list(found.items, found.size))


cdef list squares_of(CoverGraph graph, list vertices):
    """Leave out the hubs, and the entries of a split graph."""
    cdef list squares = []
    for vertex in vertices:
        if vertex < graph.area and not vertex & graph.split:
            squares.append(vertex >> graph.split)
    return squares


cdef tuple find_too_many_regions(CoverSearch search):
    """The regions of ends.pyx but for the largest, and the moves that can be made between them."""
    cdef EndPlacer placer = EndPlacer(search.pruner, search.hints, 0)
    cdef CoverGraph graph = search.graph
    cdef int32_t square
    cdef bint is_possible
    with nogil:
        is_possible = not (search.make_consistent() and graph.has_free_end()) or placer.place()
    if is_possible:
        return None
    regions = {}
    for square in graph.listed[:graph.size]:
        regions.setdefault(placer.region[square], []).append(square)
        graph.spend(8)
    del regions[max(regions.values(), key=len)[0]]
    # Last first, so that each begins where the squares stop being in reading order.
    squares = []
    for first in reversed(regions):
        squares += regions[first]
    numbers = placer.regions, placer.regions - 1, placer.most_crossings
    return "regions", squares_of(graph, squares), numbers
