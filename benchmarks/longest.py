"""The longest route: against CP-SAT, and how near its bound it comes on large boards."""

import sys
from functools import partial
from statistics import median

from boards import KING, random_holes, recorded, silhouette
from cp_sat import circuit_model, fewest_left_out
from harness import best_times, duration, peak_bytes, report, report_speedup

from knight import HORSE, Board, GaveUpError, longest_route, measure

CP_SAT_SECONDS = 8
EXACT_SECONDS = 30


def longest(mask, **question):
    return longest_route(Board.from_mask(mask), **question)


def against_cp_sat(closed):
    """CP-SAT's time is cut off, which can only flatter it."""
    ours, theirs = [], []
    for seed in range(5):
        mask = random_holes(20, 0.2, seed)
        ask = partial(longest, mask, closed=closed, exact=True)
        model, verdicts = circuit_model(mask, closed=closed, longest=True), []

        def solve(workers, model=model, verdicts=verdicts):
            verdicts.append(fewest_left_out(model, CP_SAT_SECONDS, workers))

        ours += best_times(ask)
        theirs.append(min(best_times(partial(solve, 2), partial(solve, 8), rounds=1)))
        assert set(verdicts) <= {None, len(ask().left_out)}, seed
    work = f"20x20, 20% holes, {'closed' if closed else 'open'}, proved, against CP-SAT"
    report_speedup(work, median(ours), median(theirs), 200)


def near_the_bound(work, masks, seconds, shortfall, kinds=(False, True)):
    runs = [measure(longest, mask, closed=closed) for mask in masks for closed in kinds]
    slowest = max(stats.seconds for _, stats in runs)
    gap = max(1 - len(route) / route.bound for route, _ in runs)
    figure = (
        f"at most {duration(slowest)} and {gap:.4%} from the bound; "
        f"{sum(route.proved for route, _ in runs)} of {len(runs)} proved "
        f"(target {seconds} s, {shortfall:.1%})"
    )
    report(work, figure, slowest <= seconds and gap <= shortfall)


def recorded_routes():
    """Routes whose best length CP-SAT has proved."""
    runs, proofs = [], []
    for mask, question, case in recorded("longest"):
        route, stats = measure(longest, mask, **question)
        assert len(route) <= case["squares"] <= route.bound
        runs.append((1 - len(route) / case["squares"], stats.seconds))
        try:
            route = longest(mask, **question, exact=True, timeout=EXACT_SECONDS)
        except GaveUpError as error:
            route = error.partial
        proofs.append((route.proved and len(route) == case["squares"], route.stats.seconds))
    gap, slowest = map(max, zip(*runs, strict=True))
    figure = f"at most {duration(slowest)} and {gap:.1%} from the optimum (target 1 s, 3%)"
    report("the recorded routes", figure, slowest <= 1 and gap <= 0.03)
    proved, slowest = sum(proved for proved, _ in proofs), max(seconds for _, seconds in proofs)
    figure = f"{proved} of {len(proofs)} proved, in at most {duration(slowest)} (target all)"
    report("  with exact=True", figure, proved == len(proofs))


def crowded_boards():
    """The target is that no open route is shorter than the closed one."""
    for name, piece, side, share in (
        ("knight", (1, 2), 30, 0.55), ("knight", (1, 2), 100, 0.5), ("knight", (1, 2), 100, 0.7),
        ("horse", HORSE, 100, 0.1), ("king", KING, 100, 0.3),
    ):  # fmt: skip
        masks = [random_holes(side, share, seed) for seed in range(3)]
        pairs = [[longest(mask, leaper=piece, closed=c) for c in (False, True)] for mask in masks]
        gap = max(1 - len(route) / route.bound for pair in pairs for route in pair)
        slowest = max(route.stats.seconds for pair in pairs for route in pair)
        shorter = sum(len(open_route) < len(closed) for open_route, closed in pairs)
        figure = f"at most {duration(slowest)} and {gap:.1%} from the bound"
        figure += f"; {shorter} open routes are shorter than the closed"
        report(f"the {name}, {side}x{side}, {share:.0%} holes", f"{figure} (target 0)", not shorter)


if __name__ == "__main__":
    recorded_routes()
    crowded_boards()
    for share in (0.1, 0.15, 0.2, 0.25):
        boards = [random_holes(100, share, seed) for seed in range(25)]
        near_the_bound(f"100x100, {share:.0%} holes", boards, 0.2, 0.005)
    for name, roughness in ("discs", 0), ("silhouettes", 0.8):
        boards = [silhouette(100, roughness, seed) for seed in range(25)]
        near_the_bound(f"100x100 {name}", boards, 0.2, 0.005)
    boards = [random_holes(1000, 0.1, seed) for seed in range(3)]
    near_the_bound("1000x1000, 10% holes", boards, 5, 0.001)
    near_the_bound("1001x1001, closed", [random_holes(1001, 0, 0)], 1, 0, [True])
    if sys.platform == "linux":
        used = peak_bytes("knight.longest_route(board)", boards[0])
        report("peak memory at 1000x1000", f"{used:.0f} bytes a square (target 100)", used <= 100)
    against_cp_sat(closed=False)
    against_cp_sat(closed=True)
