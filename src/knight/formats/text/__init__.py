"""Reading the text that people, or their programs, have written.

`source` turns a file into lines, and `blocks` tells their data from their prose. The four readers
are `routes`, `boards`, `clue_grids` and `pairs`. They keep the three rules of docs/formats.md.
"""
