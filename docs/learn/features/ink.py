"""Words printed in a five-by-five font, blots of ink on them, and their features."""

from collections.abc import Iterable
from math import hypot

from ..common.points import Point

LETTERS = "ADEHINORST"
_FONT = """
.###. ####. ##### #...# .###. #...# .###. ####. .#### #####
#...# #...# #.... #...# ..#.. ##..# #...# #...# #.... ..#..
##### #...# ####. ##### ..#.. #.#.# #...# ####. .###. ..#..
#...# #...# #.... #...# ..#.. #..## #...# #..#. ....# ..#..
#...# ####. ##### #...# .###. #...# .###. #...# ####. ..#..
"""
_LINES = [line.split() for line in _FONT.strip().splitlines()]
GLYPHS = {letter: [line[i] for line in _LINES] for i, letter in enumerate(LETTERS)}
SIZE, PITCH = 5, 6
BLOT = 2.1  # A blot's radius, in pixels.


def features(word: str, blots: Iterable[Point]) -> list[dict[str, float]]:
    """For each letter: a bias, and how dark each of its pixels is. Ink only ever adds."""
    blots, found = list(blots), []
    for t, letter in enumerate(word):
        own = {"bias": 1.0}
        for y, line in enumerate(GLYPHS[letter]):
            for x, pixel in enumerate(line):
                cover = [BLOT + 0.5 - hypot(PITCH * t + x + 0.5 - a, y + 0.5 - b) for a, b in blots]
                if dark := round(min(max([float(pixel == "#"), *cover]), 1), 2):
                    own[f"{x},{y}"] = dark
        found.append(own)
    return found
