"""Boards and routes as files. This layer sees only shapes, masks and arrays of squares.

`reading` decides what an input holds. `records` reads JSON and .npy, and `text/` reads the text
that people write. Nothing here judges a tour: that is the job of `knight.checking`.

`writing` writes a route in chunks, and `atomic` replaces a file only when the new one is whole.

Import the module that you need; most of them load NumPy, so this file imports none.
"""
