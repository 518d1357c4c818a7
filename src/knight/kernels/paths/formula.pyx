# The knight's distance in constant time. Twin of pure/formula.py, which explains it.
#
# From common/: Point and Shape.

cdef enum:
    NEAR = 3
    LONGEST_SHORT_TRIP = 32


cdef inline int64_t general_rule(uint64_t x, uint64_t y) noexcept nogil:
    cdef uint64_t moves = max((max(x, y) + 1) >> 1, (x + y + 2) // 3)
    return moves + ((moves + x + y) & 1)


cdef inline int64_t open_distance(int64_t rows_apart, int64_t cols_apart) noexcept nogil:
    cdef int64_t x = magnitude(rows_apart), y = magnitude(cols_apart)
    if x + y == 1:
        return 3
    if x == 2 and y == 2:
        return 4
    return general_rule(x, y)


cdef inline int64_t plain_distance(Shape shape, Point start, Point end) noexcept nogil:
    cdef int64_t x = magnitude(start.row - end.row), y = magnitude(start.col - end.col)
    cdef int64_t width = min(shape.rows, shape.cols)
    if (x | y) > NEAR and width != 1 and width != 2:
        return general_rule(x, y)
    if width == 0 or x + y == 0:
        return open_distance(x, y)
    if width <= 2:
        return strip_distance(width, max(x, y), min(x, y))
    if x > y:
        return cramped_distance(shape.cols, shape.rows, start.col, start.row, end.col, end.row)
    return cramped_distance(shape.rows, shape.cols, start.row, start.col, end.row, end.col)


cdef inline int64_t strip_distance(int64_t width, int64_t along, int64_t across) noexcept nogil:
    return along // 2 if width == 2 and along % 4 == 2 * across else UNREACHABLE


cdef int64_t cramped_distance(
    int64_t rows, int64_t cols, int64_t row, int64_t col, int64_t end_row, int64_t end_col
) noexcept nogil:
    cdef int64_t x = magnitude(row - end_row), y = magnitude(col - end_col)
    cdef int corners = is_corner(rows, cols, row, col) + is_corner(rows, cols, end_row, end_col)
    cdef bint along_the_middle = rows == 3 and row == end_row == 1
    if rows == cols == 3 and (row == col == 1 or end_row == end_col == 1):
        return UNREACHABLE
    if x == 1 and y == 1 and corners:
        return 4
    if x == 0 and y == 3 and corners == 2:
        return 5
    if y == 2 and along_the_middle:
        return 4
    if y == 1 and along_the_middle and cols == 4 and col + end_col == 3:
        return 5
    return open_distance(x, y)


cdef inline bint is_corner(int64_t rows, int64_t cols, int64_t row, int64_t col) noexcept nogil:
    return (row == 0 or row == rows - 1) and (col == 0 or col == cols - 1)


def formula_distance(shape, start, end):
    """The distance on a plain rectangle (None for the unbounded board), or UNREACHABLE."""
    cdef Shape board = as_shape(shape)
    return plain_distance(board, as_point(board, start), as_point(board, end))


cdef Point[MAX_MOVES] KNIGHT_MOVES = [
    Point(-2, 1), Point(-1, 2), Point(1, 2), Point(2, 1),
    Point(2, -1), Point(1, -2), Point(-1, -2), Point(-2, -1),
]


def short_trip(shape, start, end, bytes orders not None):
    """The numbers of a short trip's moves, or None if there is no path."""
    cdef Shape board = as_shape(shape)
    cdef Point landing, here = as_point(board, start), goal = as_point(board, end)
    cdef int64_t made, length = plain_distance(board, here, goal)
    cdef const uint8_t* order
    cdef char[LONGEST_SHORT_TRIP] moves
    cdef int at, k
    if length == UNREACHABLE:
        return None
    if length > LONGEST_SHORT_TRIP or len(orders) != 8 * MAX_MOVES:
        raise ValueError("the trip must be short, and each octant needs an order of the moves")
    for made in range(length):
        order = <const uint8_t*> orders
        order += MAX_MOVES * octant_of(goal.row - here.row, goal.col - here.col)
        for at in range(MAX_MOVES - 1, -1, -1):
            k = order[at] % MAX_MOVES
            landing = Point(here.row + KNIGHT_MOVES[k].row, here.col + KNIGHT_MOVES[k].col)
            if is_on(board, landing) and plain_distance(board, landing, goal) == length - made - 1:
                break
        moves[made], here = k, landing
    return moves[:length]
