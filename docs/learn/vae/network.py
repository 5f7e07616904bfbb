"""The trained VAE. `tools/train_vae.py` wrote its weights, and running it takes no NumPy."""

import json
from collections.abc import Sequence
from itertools import compress
from math import exp, tanh
from operator import mul
from pathlib import Path

from pgm_core import Factor, Gaussian

TRAINED = json.loads((Path(__file__).parent / "trained.json").read_text(encoding="utf-8"))
SIDE: int = TRAINED["side"]
PIXELS = tuple(map(str, range(SIDE**2)))
PRIOR = Gaussian([0, 0], 1)
#: Pictures that training never saw, and the (mood, turn) that made each.
FACES = [list(map(int, f"{int(face, 16):0{SIDE**2}b}")) for face in TRAINED["faces"]]
CAUSES: list[list[float]] = TRAINED["causes"]


def encode(picture: Sequence[float]) -> Gaussian:
    """q(z | x)."""
    return latent_gaussian(run("encoder", picture))


def latent_gaussian(outputs: Sequence[float]) -> Gaussian:
    """The encoder's outputs are two means, and the logarithms of two standard deviations."""
    return Gaussian(outputs[:2], [[exp(2 * outputs[2]), 0], [0, exp(2 * outputs[3])]])


def pixel_weights(logits: Sequence[float]) -> Factor:
    """For each pixel, a weight of 1 for blank and then one of exp(logit) for ink."""
    scores = [0.0] * (2 * len(logits))
    scores[1::2] = logits
    return Factor.from_logs({"Pixel": PIXELS[: len(logits)], "Ink": ("0", "1")}, scores)


def ink_chances(logits: Sequence[float]) -> list[float]:
    return list(pixel_weights(logits).conditional("Ink").values[1::2])


def decode(z: Sequence[float]) -> list[float]:
    """p(ink | z) for each pixel."""
    return ink_chances(run("decoder", z))


def log_likelihood(picture: Sequence[float], z: Sequence[float]) -> float:
    """log p(x | z)."""
    logits = run("decoder", z)
    log_normalizers = pixel_weights(logits).sum_out("Ink").logs
    return sum(compress(logits, picture)) - sum(log_normalizers)


def run(network: str, inputs: Sequence[float]) -> list[float]:
    """A layer has a row of weights for each output, which ends with its bias."""
    values, unit = list(inputs), TRAINED["unit"]
    for depth, layer in enumerate(TRAINED[network]):
        values = [*(map(tanh, values) if depth else values), 1]
        values = [sum(map(mul, weights, values)) / unit for weights in layer]
    return values


def rows(picture: Sequence[float]) -> list[Sequence[float]]:
    return [picture[start : start + SIDE] for start in range(0, SIDE**2, SIDE)]
