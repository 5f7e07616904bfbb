"""Cleaning an image by Gibbs sampling. It needs NumPy, so it has a module to itself."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from site_plugins.kit import (
    Choice,
    Slider,
    Stepper,
    Stroke,
    Strokes,
    View,
    button,
    column,
    control,
    note,
    painted,
    panel,
    percent,
    pixels,
    plural,
    row,
    sentence,
    toolbar,
    widget,
)

from ..common.random_arrays import Array, sigmoid, uniforms

SIDE = 64
LAST_SWEEP = 100
BLACK, WHITE = 1, 0


class Setting(NamedTuple):
    """What a run depends on."""

    strokes: tuple[Stroke, ...]
    noise: float
    coupling: float


@widget
def clean_an_image(
    sweep: Annotated[int, Stepper("Sweep", LAST_SWEEP, seconds=0.02)] = 5,
    noise: Annotated[float, Slider("Chance of a flip", 0.05, 0.45, step=0.05)] = 0.2,
    coupling: Annotated[float, Slider("Coupling $J$", 0, 2, step=0.1)] = 0.8,
    pen: Annotated[str, Choice("Pen", {"black": "Black", "white": "White"})] = "black",
    strokes: Annotated[tuple[Stroke, ...], Strokes("Draw on the original", SIDE, SIDE)] = (),
) -> View:
    """Neighbouring pixels tend to agree, and that is enough to clean a picture.

    Press Play. Then draw on the original, and see how much of your drawing survives.
    """
    setting = Setting(strokes, noise, coupling)
    original, noisy = pictures(strokes, noise)
    sample, votes = sample_after(sweep, setting)
    average = votes / sweep if sweep else noisy
    verdict = np.where(average == 0, noisy, np.sign(average))

    def wrong(picture: Array) -> str:
        return percent(np.count_nonzero(picture != original) / original.size)

    def shown(title: str, picture: Array, remark: str, draws: str | None = None) -> View:
        ink = BLACK if pen == "black" else WHITE
        return panel(title, pixels(picture, title, white=-1, draws=draws, ink=ink), note(remark))

    if sweep == 0:
        words = "Noise has flipped #1 of the pixels. That is all the sampler has to start from."
    else:
        words = "Noise flipped #1 of the pixels. After #2, a vote of the samples has **#3** wrong."
    return column(
        row(
            shown("Original", original, "Draw here", draws="strokes"),
            shown("Received", noisy, f"{wrong(noisy)} wrong"),
            shown("Latest sample", sample, f"{wrong(sample)} wrong"),
            shown("Average", average, "Grey is unsure"),
        ),
        toolbar(
            control("pen"),
            button("Undo", key="undo", strokes=strokes[:-1]),
            button("Clear my drawing", key="clear", strokes=()),
        ),
        sentence(words, wrong(noisy), plural(sweep, "sweep"), wrong(verdict)),
    )


def chance_of_black(spins: Array, field: Array, coupling: float) -> Array:
    """For every pixel at once, the chance of +1 given its neighbours and its evidence."""
    neighbours = np.zeros_like(spins)
    neighbours[1:] += spins[:-1]
    neighbours[:-1] += spins[1:]
    neighbours[:, 1:] += spins[:, :-1]
    neighbours[:, :-1] += spins[:, 1:]
    return sigmoid(2 * (coupling * neighbours + field))


def gibbs_sweep(spins: Array, field: Array, coupling: float, chance: Array) -> Array:
    """Redraw the squares of one colour of a chessboard together, and then those of the other."""
    for squares in chessboard(spins.shape):
        drawn = np.where(chance < chance_of_black(spins, field, coupling), 1.0, -1.0)
        spins = np.where(squares, drawn, spins)
    return spins


@lru_cache(maxsize=2)
def chessboard(shape: tuple[int, ...]) -> tuple[Array, Array]:
    odd = np.indices(shape).sum(axis=0) % 2
    return odd == 0, odd == 1


def evidence_field(noisy: Array, noise: float) -> Array:
    """How hard each received pixel pulls its hidden one towards its own colour."""
    pull: float = np.log((1 - noise) / noise) / 2
    return pull * noisy


@lru_cache(maxsize=LAST_SWEEP + 1)  # One whole run, so that each frame costs a single sweep.
def sample_after(sweeps: int, setting: Setting) -> tuple[Array, Array]:
    """The sample after this many sweeps, and the sum of the samples so far."""
    _, noisy = pictures(setting.strokes, setting.noise)
    if sweeps == 0:
        return noisy, np.zeros_like(noisy)
    spins, votes = sample_after(sweeps - 1, setting)
    field = evidence_field(noisy, setting.noise)
    spins = gibbs_sweep(spins, field, setting.coupling, uniforms(spins.shape, 1, sweeps))
    return spins, votes + spins


@lru_cache(maxsize=2)
def pictures(strokes: tuple[Stroke, ...], noise: float) -> tuple[Array, Array]:
    """The original as spins, and a copy in which noise has flipped some."""
    original = np.where(painted(landscape().tolist(), strokes), 1.0, -1.0)
    return original, np.where(uniforms(original.shape, 0) < noise, -original, original)


def landscape() -> Array:
    """A house under the moon, with an aerial that is one pixel thick."""
    y, x = np.indices((SIDE, SIDE))
    moon = ((x - 50) ** 2 + (y - 14) ** 2 < 90) & ((x - 56) ** 2 + (y - 10) ** 2 > 60)
    roof = (abs(x - 22) <= y - 18) & (y < 36)
    walls = (abs(x - 22) < 14) & (y >= 36)
    door = (abs(x - 16) < 4) & (y > 42) & (y < 57)
    window = (abs(x - 28) < 5) & (abs(y - 44) < 5)
    aerial = ((x == 22) & (y > 4) & (y < 18)) | ((y == 8) & (abs(x - 22) < 7))
    ground = y >= 57
    picture: Array = 1.0 * (moon | roof | (walls & ~door & ~window) | aerial | ground)
    return picture
