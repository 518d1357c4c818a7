"""Puzzles: grids in which some steps of a tour are given.

`puzzle` defines `Puzzle`, and `making` makes a puzzle that has exactly one solution. `rules` solves
a puzzle as a person would, which gives its difficulty and the steps for `hints`.

Puzzles are searched by tours/clues/, read and written by formats/puzzles.py, and drawn by render/.
"""
