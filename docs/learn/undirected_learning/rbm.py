"""An RBM learns bars and stripes. It needs NumPy, so it has a module to itself."""

from functools import cache, lru_cache
from itertools import product
from math import log
from typing import Annotated, NamedTuple

import numpy as np

from site_plugins.kit import (
    Axis,
    Choice,
    ColourScale,
    Heatmap,
    Histogram,
    Line,
    Seed,
    Stepper,
    View,
    column,
    fixed,
    note,
    panel,
    percent,
    pixels,
    plot,
    row,
    scene,
    sentence,
    widget,
)

from ..common.random_arrays import Array, sigmoid, uniforms

SIDE, HIDDEN = 4, 12
ROUNDS, UPDATES_IN_A_ROUND = 30, 20
RATE = 1 / 32


class Machine(NamedTuple):
    """The energy is −bᵀv − cᵀh − vᵀWh. Each row of a `v` or an `h` below is one state."""

    W: Array
    b: Array
    c: Array

    def hidden_chances(self, v: Array) -> Array:
        return sigmoid(v @ self.W + self.c)

    def visible_chances(self, h: Array) -> Array:
        return sigmoid(h @ self.W.T + self.b)


def bars_and_stripes() -> Array:
    """Every picture made of whole rows or of whole columns, each flattened into a row."""
    lines = list(product((0.0, 1.0), repeat=SIDE))
    stripes = [np.repeat(line, SIDE) for line in lines]
    bars = [np.tile(line, SIDE) for line in lines[1:-1]]  # Blank and full are stripes already.
    return np.array(stripes + bars)


PATTERNS = bars_and_stripes()


@widget
def rbm_learns(
    step: Annotated[int, Stepper("Round", ROUNDS, seconds=0.12)] = 10,
    sweeps: Annotated[str, Choice("Sweeps for each update", "1", "3")] = "3",
    seed: Annotated[int, Seed("Other starting weights")] = 0,
) -> View:
    """A restricted Boltzmann machine learns bars and stripes.

    Press Play. Each round is twenty updates of the weights.
    """
    machine = trained(step, int(sweeps), seed)
    history = [pattern_scores(done, int(sweeps), seed) for done in range(step + 1)]
    noise = uniforms(PATTERNS.shape, seed, 0).round()
    samples = block_gibbs(machine, noise, uniforms((20, len(noise), HIDDEN + SIDE**2), seed, 1))
    valid = (samples[:, None] == PATTERNS).all(axis=2).any(axis=1)
    inked, count = samples * np.where(valid, 1, 0.45)[:, None], int(valid.sum())

    shares = [(done, share) for done, (share, _) in enumerate(history)]
    progress = plot(
        Line(shares),
        Line(shares[-1:], style="dots"),
        x=Axis("Round", 0, ROUNDS),
        y=Axis("Probability of all 30 patterns", 0, 1),
        height=150,
    )
    chances = np.exp(pattern_logs(step, int(sweeps), seed))
    each = plot(
        Histogram(range(1, 31), weights=chances.round(4), name="model"),
        Line([(0.5, 1 / 30), (30.5, 1 / 30)], tone="orange", name="data"),
        x=Axis("Pattern", 0.5, 30.5),
        y=Axis("Probability of each (orange: data)", 0, 0.2 if chances.max() < 0.2 else None),
        height=150,
    )
    tiles = gallery(machine.W.T, across=4, border=np.nan)
    weights = scene(
        Heatmap(tiles),
        colour=ColourScale("", -5, 5, centre=0),
        height=140,
        description="The weights of the twelve hidden units, each as a picture.",
    )
    share, log_likelihood = history[-1]
    return column(
        row(
            panel("The data", data_picture()),
            panel(
                "The machine's samples",
                pixels(gallery(inked), f"30 samples, of which {count} are patterns", scale=2),
                note("Patterns, in black: #1", count),
            ),
            panel("Each hidden unit's weights", weights),
        ),
        row(progress, each),
        sentence(
            "After #1 updates, the machine gives the patterns **#2** of its probability. Their "
            "mean log-likelihood is #3, and the best possible is #4.",
            step * UPDATES_IN_A_ROUND,
            percent(share, 2 if share < 0.01 else 0),
            fixed(log_likelihood, 1),
            fixed(-log(len(PATTERNS)), 1),
        ),
    )


@cache
def data_picture() -> View:
    return pixels(gallery(PATTERNS), "All 30 bars and stripes", scale=2)


def block_gibbs(machine: Machine, v: Array, chance: Array) -> Array:
    """Draw all the hidden units and then all the visible, once for each layer of `chance`."""
    hidden = len(machine.c)
    for numbers in chance:
        h = 1.0 * (numbers[:, :hidden] < machine.hidden_chances(v))
        v = 1.0 * (numbers[:, hidden:] < machine.visible_chances(h))
    return v


def contrastive_update(machine: Machine, data: Array, samples: Array) -> Machine:
    """One update: make the data more probable, and the machine's own samples less so."""
    seen, imagined = (
        quantized(machine.hidden_chances(data)),
        quantized(machine.hidden_chances(samples)),
    )
    return Machine(
        machine.W + RATE * (data.T @ seen - samples.T @ imagined),
        machine.b + RATE * (data - samples).sum(axis=0),
        machine.c + RATE * (seen - imagined).sum(axis=0),
    )


def quantized(numbers: Array) -> Array:
    """Round to 256ths. Sums of these are exact, so every computer learns the same weights."""
    return np.rint(numbers * 256) / 256


@lru_cache(maxsize=4 * ROUNDS)  # Each frame then costs a single round.
def trained(rounds: int, sweeps: int, seed: int) -> Machine:
    if rounds == 0:
        weights = quantized(uniforms((SIDE**2, HIDDEN), seed, 2) - 0.5)
        return Machine(weights, np.zeros(SIDE**2), np.zeros(HIDDEN))
    machine = trained(rounds - 1, sweeps, seed)
    shape = UPDATES_IN_A_ROUND, sweeps, len(PATTERNS), HIDDEN + SIDE**2
    for chance in uniforms(shape, seed, 3, rounds):
        machine = contrastive_update(machine, PATTERNS, block_gibbs(machine, PATTERNS, chance))
    return machine


@lru_cache(maxsize=4 * ROUNDS)
def pattern_logs(rounds: int, sweeps: int, seed: int) -> Array:
    return log_probabilities(trained(rounds, sweeps, seed), PATTERNS)


@lru_cache(maxsize=4 * ROUNDS)
def pattern_scores(rounds: int, sweeps: int, seed: int) -> tuple[float, float]:
    """The patterns' total probability, and the mean of their log-probabilities."""
    logs = pattern_logs(rounds, sweeps, seed)
    return float(np.exp(logs).sum()), float(logs.mean())


def log_probabilities(machine: Machine, v: Array) -> Array:
    """The exact log p(v), with each hidden unit summed out on its own."""
    hidden_terms = np.logaddexp(0, v @ machine.W + machine.c).sum(axis=1)
    logs: Array = v @ machine.b + hidden_terms - log_partition(machine)
    return logs


def log_partition(machine: Machine) -> float:
    """Finding Z visits every hidden state, so only a toy can afford it.

    Each state has a column of the visible units' odds, and a weight from its own biases. Training
    keeps the logarithms of their products under 300 or so, and a float holds up to exp(709).
    """
    states = 2 ** len(machine.c)
    odds, weights = np.empty((len(machine.b), states)), np.ones(states)
    odds[:, 0] = np.exp(machine.b)
    for unit, (pulls, bias) in enumerate(zip(np.exp(machine.W.T), np.exp(machine.c), strict=True)):
        off, on = slice(2**unit), slice(2**unit, 2 ** (unit + 1))
        np.multiply(odds[:, off], pulls[:, None], out=odds[:, on])
        weights[on] = weights[off] * bias
    odds += 1
    return log((weights * odds.prod(axis=0)).sum())


def gallery(pictures: Array, across: int = 6, border: float = 0.25) -> Array:
    """Flattened pictures, enlarged and laid out in a grid."""
    tiles = pictures.reshape(-1, across, SIDE, SIDE).repeat(3, axis=2).repeat(3, axis=3)
    framed = np.pad(tiles, [(0, 0), (0, 0), (2, 2), (2, 2)], constant_values=border)
    return framed.swapaxes(1, 2).reshape(-1, across * framed.shape[3])
