"""Tours: finding one, listing and counting them, and tracing a search.

solve.py  counting.py  tracing.py     the public calls
sampling.py  flips.py                 fair samples of tours
longest/                              the longest route, where there is no tour
best/                                 tours with few or many turns, crossings or angles
auto.py  auto_every.py                which algorithms answer a question, and in what order
backtracking.py  cover.py  blocks/    a driver for each algorithm that finds a tour,
edges.py  sweep/                      and for those that list and count
symmetric/                            for symmetric tours, and classes of tours
clues/                                for tours through numbered clues
seeded.py                             how a seed picks the start
proofs/                               the quick proofs, and the words of every proof
problem.py  keywords.py               the arguments, checked
"""
