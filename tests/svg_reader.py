"""Reading a picture back from its SVG."""

import re
from xml.etree import ElementTree

import numpy as np

from knight.render.svg import UNITS


def root(picture):
    return ElementTree.fromstring(picture.svg())


def found(picture, tag):
    return list(root(picture).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def written(picture):
    """Map each square to the text element on it."""
    return {
        (round(float(each.get("y")) / UNITS), round(float(each.get("x")) / UNITS)): each
        for each in found(picture, "text")
    }


def stops(path):
    """Return the (row, col) at which each part of a path of lines or of curves ends."""
    pairs = np.array(re.findall(r"-?[\d.]+", path.get("d")), float).reshape(-1, 2) / UNITS
    ends = pairs[::3] if "c" in path.get("d") else pairs
    return [(row, col) for col, row in ends.cumsum(axis=0).round(2).tolist()]
