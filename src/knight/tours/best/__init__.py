"""Tours with few or many turns, crossings or angles.

call.py        `best_tour`
goals.py       what is counted, and the kernel's tables for it
starts.py      the tours from which annealing starts
annealing.py   the effort, the threads and the cooling
"""
