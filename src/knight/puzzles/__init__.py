"""Grids with some steps given: `puzzle` is the value, and `making` makes those with one solution.

They are solved by tours/clues/, read and written by formats/puzzles.py, and drawn by render/.
"""
