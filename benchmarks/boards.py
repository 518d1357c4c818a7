"""Seeded generators of boards (true means free) and of questions about them."""

import json
from pathlib import Path

import numpy as np

from knight import HORSE, Piece

SHAPES = ("holes", "ring", "cross", "strip", "rooms", "disc", "small")
KING = Piece.leaper((0, 1), (1, 1))
PIECES = {"knight": (1, 2), "horse": HORSE, "king": KING}


def recorded(kind):
    """Yield (mask, keywords, case) for the "tours" or the "longest" routes that CP-SAT proved."""
    file = Path(__file__).parents[1] / "tests" / "data" / "other_pieces.json"
    for case in json.loads(file.read_text())[kind]:
        mask = np.array([[cell == "." for cell in row] for row in case["board"]])
        yield mask, {"leaper": PIECES[case["piece"]], "closed": case["closed"]}, case


def shaped_mask(shape, rng, scale=1):
    """A board of that shape, with a few holes. `scale` stretches its long dimensions."""

    def between(low, high):
        return int(rng.integers(low, high + 1))

    density = rng.choice([0, 0.01, 0.03, 0.06])
    if shape == "holes":
        mask = np.ones((between(6, 30 * scale), between(6, 30 * scale)), dtype=bool)
        density = rng.choice([0.02, 0.05, 0.1, 0.15])
    elif shape == "small":
        mask = np.ones((between(3, 8), between(4, 8)), dtype=bool)
        density = rng.choice([0.05, 0.1, 0.2])
    elif shape == "strip":
        mask = np.ones((between(3, 6), between(8, 60 * scale)), dtype=bool)
    elif shape == "ring":
        width = between(2, 5)
        sides = [between(2 * width + 1, 24 * scale) for _ in range(2)]
        mask = np.ones(sides, dtype=bool)
        mask[width:-width, width:-width] = False
    elif shape == "cross":
        width, arm = between(3, 5), between(2, 10 * scale)
        mask = np.zeros((2 * arm + width,) * 2, dtype=bool)
        mask[arm:-arm] = mask[:, arm:-arm] = True
    elif shape == "disc":
        radius = between(3, 15 * scale)
        down, right = np.ogrid[-radius : radius + 1, -radius : radius + 1]
        mask = down**2 + right**2 <= radius**2 + radius
    else:
        mask = rooms(between(1, 3 * scale), between(2, 4 * scale), between(4, 8), rng)
    return mask & (rng.random(mask.shape) >= density)


def rooms(down, across, side, rng):
    """Square rooms behind walls too thick to jump, joined by doors 1 to 3 squares wide."""
    pitch = side + 2
    mask = np.zeros((down * pitch - 2, across * pitch - 2), dtype=bool)
    for top in range(0, down * pitch, pitch):
        for left in range(0, across * pitch, pitch):
            mask[top : top + side, left : left + side] = True
            for view, along, wall in ((mask, top, left + side), (mask.T, left, top + side)):
                width = rng.integers(1, 4)
                door = along + rng.integers(0, side - width + 1)
                view[door : door + width, wall : wall + 2] = True
    return mask


def neighbour_counts(mask, leaper):
    moves = (leaper if isinstance(leaper, Piece) else Piece.leaper(leaper)).moves
    long = np.abs(moves).max()
    padded = np.pad(mask, long).astype(np.int8)
    return sum(np.roll(padded, move, (0, 1)) for move in moves)[long:-long, long:-long]


def question(shape, rng, scale=1, leaper=(1, 2)):
    """(mask, keywords for solve_tour). Colours decide nothing, and dead ends seldom do."""
    found = question_about(shaped_mask(shape, rng, scale), rng, leaper)
    return found or question("holes" if leaper != (1, 2) else shape, rng, scale, leaper)


def question_about(mask, rng, leaper):
    """The same for a given board, which loses some squares. None if too few are left."""
    keep_dead_ends = rng.random() < 0.1
    colours = np.indices(mask.shape).sum(axis=0) % 2
    kind = rng.choice(["closed", "free", "start", "end", "both"], p=[0.3, 0.15, 0.2, 0.05, 0.3])
    while True:
        while not keep_dead_ends and (mask & (dead := neighbour_counts(mask, leaper) < 2)).any():
            mask &= ~dead
        squares = [np.argwhere(mask & (colours == colour)) for colour in (0, 1)]
        fewer, more = sorted(squares, key=len)
        if len(fewer) < 2:
            return None
        if leaper == KING or len(more) - len(fewer) <= (kind != "closed"):
            break
        mask[tuple(rng.choice(more))] = False
    start, end = rng.choice(more, 2, replace=False).tolist()
    if len(more) == len(fewer):
        end = rng.choice(fewer).tolist()
    return mask, {
        "closed": bool(kind == "closed"),
        "leaper": leaper,
        "start": tuple(start) if kind in ("start", "both") else None,
        "end": tuple(end) if kind in ("end", "both") else None,
    }


def piece_question(piece, seed):
    """(mask, keywords) for the horse or the king, up to 20x20, with up to many holes."""
    rng = np.random.default_rng(seed)
    mask = np.ones((rng.integers(4, 21), rng.integers(8, 21)), dtype=bool)
    if seed % 4 == 3:
        mask = shaped_mask(rng.choice(SHAPES[1:-1]), rng)[:20, :20].copy()
    mask &= rng.random(mask.shape) >= rng.uniform(0, 0.33 if piece == KING else 0.08)
    return question_about(mask, rng, piece) or piece_question(piece, seed + 2**32)


def balanced_holes(side, share, seed):
    """An even square board with equally many holes of each colour, none near the edge."""
    rng = np.random.default_rng(seed)
    mask = np.ones((side, side), dtype=bool)
    inner = mask[4:-4, 4:-4]
    colours = np.add.outer(*(np.arange(len(inner), dtype=np.uint8),) * 2) % 2
    for colour in (0, 1):
        holes = rng.choice(np.flatnonzero(colours == colour), int(share * side**2 / 2), False)
        inner[np.divmod(holes, len(inner))] = False
    return mask


def random_holes(side, share, seed):
    return np.random.default_rng(seed).random((side, side)) >= share


def pruned_holes(side, share, seed):
    """Random holes, and then as few more as let the board pass the quick proofs, closed."""
    rng, mask = np.random.default_rng(seed), random_holes(side, share, seed)
    dark = np.indices(mask.shape).sum(axis=0) % 2 == 1
    while True:
        while (dead := mask & (neighbour_counts(mask, (1, 2)) < 2)).any():
            mask &= ~dead
        if not (surplus := 2 * np.sum(mask & dark) - np.sum(mask)):
            return mask
        commoner = np.flatnonzero(mask & (dark == (surplus > 0)))
        mask.flat[rng.choice(commoner, abs(surplus), replace=False)] = False


def corridor(width, length, holes, seed):
    """Half the holes are of each colour."""
    rng, mask = np.random.default_rng(seed), np.ones((width, length), dtype=bool)
    colours = np.indices(mask.shape).sum(axis=0) % 2
    for colour in (0, 1):
        mask.flat[rng.choice(np.flatnonzero(colours == colour), holes // 2, replace=False)] = False
    return mask


def frame(rows, cols, width=2):
    mask = np.ones((rows, cols), dtype=bool)
    mask[width:-width, width:-width] = False
    return mask


def silhouette(side, roughness, seed):
    """A disc whose radius waves with the angle, by up to about `roughness` of itself."""
    rng = np.random.default_rng(seed)
    down, right = np.indices((side, side)) - side / 2 + rng.random((2, 1, 1))
    angle = np.arctan2(down, right)
    waves = sum(np.cos(k * angle + 7 * rng.random()) for k in rng.integers(2, 12, 4)) / 4
    return np.hypot(down, right) < side / 2 * (1 - roughness * (1 + waves) / 2)
