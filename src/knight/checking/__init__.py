"""Judging a tour from any source, and loading a route from a file.

    check, loading   the public calls
    judging          takes each route through the steps below
    claim            puts a `Reading` (see knight.formats) on a definite board, as a `Claim`
    faults           finds what is wrong with the claim as a route
    constraints      finds where the claim breaks the caller's clues and given moves
    advice, report   the notes and the verdict

No solver shares this code, so it can judge the solvers too. A solver is called only to find the
distance, when a shortest path is demanded.
"""
