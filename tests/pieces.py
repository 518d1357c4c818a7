"""Seeded pieces."""

from knight import HORSE, Piece

KING = Piece.leaper((0, 1), (1, 1))
NEAR = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if down or right]


def random_piece(rng, most=12):
    if rng.random() < 0.2:
        return rng.choice([HORSE, KING, Piece.leaper((0, 1), (0, 2), (2, 2), lame=True)])
    moves = rng.sample(rng.choice([NEAR, [m for m in NEAR if sum(m) % 2]]), rng.randint(2, most))
    if rng.random() < 0.35:
        moves = moves[: most // 2] + [(-down, -right) for down, right in moves[: most // 2]]
    return Piece(moves, lame=rng.random() < 0.4)


def can_undo(piece, board):
    """The guide's rule for whether a cycle and its reverse count as one."""
    if not isinstance(piece, Piece):
        return True
    is_blockable = piece.lame and board.size < board.rows * board.cols
    goes_straight = all(
        {*map(abs, move)} <= {0, 1} or {*map(abs, move)} <= {0, 2} for move in piece.moves
    )
    is_paired = all((-down, -right) in piece.moves for down, right in piece.moves)
    return is_paired and (goes_straight or not is_blockable)
