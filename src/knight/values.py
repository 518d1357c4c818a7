"""What the public values share: they cannot be changed, and pickles find them in `knight`.

A pickle names a class or a function by its module. `public` and `pickled` set that module to
`knight`, so that code can move inside the package and old pickles still open.
"""

from typing import NoReturn, TypeVar

Named = TypeVar("Named")


def public(item: Named) -> Named:
    """Mark a name in `knight.__all__`."""
    item.__module__ = "knight"
    return item


def pickled(kind: type[Named]) -> type[Named]:
    """Mark a private class that a public value holds. List it in `knight._MODULES` too."""
    kind.__qualname__ = f"_{kind.__name__}"
    return public(kind)


class Frozen:
    """A subclass fills its slots with `object.__setattr__`."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")
