"""A check that code frees its memory at once, without the garbage collector."""

import gc
from contextlib import contextmanager


@contextmanager
def leaving_no_garbage():
    while gc.collect():  # One pass can leave some of an earlier test's garbage for the next pass.
        pass
    gc.disable()
    try:
        yield
        assert gc.collect() == 0
    finally:
        gc.enable()
