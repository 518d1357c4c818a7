"""Puzzles: grids in which some steps of a tour are given.

`puzzle` defines `Puzzle`, and `making` makes a puzzle that has exactly one solution. Puzzles are
solved by tours/clues/, read and written by formats/puzzles.py, and drawn by render/.
"""
