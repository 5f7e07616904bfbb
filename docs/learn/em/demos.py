"""The demo of EM on two coins, and the names that the prose uses."""

from typing import Annotated

from pgm_core import BinomialMixture
from site_plugins.kit import (
    Label,
    Markers,
    Polygon,
    Rectangle,
    Stepper,
    Tone,
    View,
    column,
    fixed,
    named,
    scene,
    sentence,
    widget,
)

from .cafe import RECEIPTS as RECEIPTS
from .cafe import final_log_likelihood as final_log_likelihood
from .cafe import learnt_cafe as learnt_cafe
from .exam import GAPS as GAPS
from .exam import record_chances as record_chances

Mark = Rectangle | Label | Polygon | Markers

RUNS = [(heads, 10 - heads) for heads in (5, 9, 8, 4, 7)]
COINS = list(BinomialMixture([0.6, 0.5]).em_steps(RUNS, 10, learn_weights=False))
TONES: dict[str, Tone] = {"A": "blue", "B": "orange"}


@widget
def two_coins(step: Annotated[int, Stepper("Half-rounds", 20, seconds=1.2)] = 1) -> View:
    """Share out the runs, count, and go round again.

    Filled dots are heads. Each triangle is the present guess at a coin's chance of heads.
    """
    coins, sharer = COINS[step // 2], COINS[max(step - 1, 0) // 2]
    shares = sharer.responsibilities(RUNS)
    counts = sharer.expected_counts(RUNS, shares)
    marks: list[Mark] = [
        Label((2.3, 0.3), "Tosses", "grey"),
        Label((7.6, 0.3), "Shares of A and B", "grey"),
    ]
    for i, (heads, _) in enumerate(RUNS):
        y = 1.05 + 0.72 * i
        marks += [
            Markers([(0.3 + 0.44 * n, y) for n in range(heads)], tone="grey", size=11),
            Markers(
                [(0.3 + 0.44 * n, y) for n in range(heads, 10)], tone="grey", size=10, shape="ring"
            ),
            *share_bar(i, y, shares[i] if step else None),
        ]
    for k, coin in enumerate(TONES):
        marks += coin_bar(coin, 5.2 + 2.05 * k, counts[k] if step else None, coins.chances[k])
    a, b = (named(fixed(p), f"theta{coin}") for p, coin in zip(coins.chances, TONES, strict=True))
    about = f"Five runs of ten tosses, after {step} half-rounds of EM."
    if step:
        about += f" Coin A's shares are {', '.join(fixed(q[0], 2) for q in shares)}."
    picture = scene(marks, x=(-0.1, 10.1), y=(9.05, -0.1), height=380, description=about)
    if not step:
        words = "The first guess is #2 for A and #3 for B. No run is shared out yet."
    elif step % 2:
        words = (
            "**E step #1.** With the guesses #2 and #3, each run leans to the coin that explains "
        )
        words += "it better. Each coin collects its shares of the heads and the tails."
    else:
        words = "**M step #1.** Each guess moves to its coin's proportion of heads: #2 and #3. "
        words += "The log-likelihood is now #4."
    likelihood = fixed(coins.log_likelihood(RUNS))
    return column(picture, sentence(words, (step + 1) // 2, a, b, likelihood))


def share_bar(run: int, y: float, shares: tuple[float, ...] | None) -> list[Mark]:
    if shares is None:
        return [Rectangle((5.2, y - 0.28), (4.8, 0.56), tone="grey", fill=0, outline="dotted")]
    split = 4.8 * shares[0]
    return [
        Rectangle((5.2, y - 0.28), (split, 0.56), fill=0.35, name=[f"A{run}", "shares"]),
        Rectangle(
            (5.2 + split, y - 0.28),
            (4.8 - split, 0.56),
            tone="orange",
            fill=0.35,
            name=[f"B{run}", "shares"],
        ),
        # A share too narrow for its number goes without one.
        *([Label((5.2, y), fixed(shares[0], 2), side="right")] if split > 1.1 else []),
        *([Label((10, y), fixed(shares[1], 2), side="left")] if split < 3.7 else []),
    ]


def coin_bar(coin: str, y: float, counts: tuple[float, float] | None, guess: float) -> list[Mark]:
    """A coin's expected heads and tails, stretched to the full width, over its present guess."""
    tone, x, name = TONES[coin], 10 * guess, f"theta{coin}"
    marks: list[Mark] = [
        Label((0, y - 0.35), f"Coin {coin}", tone, side="right"),
        Polygon(
            [(x, y + 0.72), (x - 0.22, y + 1.1), (x + 0.22, y + 1.1)], tone=tone, fill=1, name=name
        ),
        Label((x + 0.1, y + 1.0), fixed(guess), tone, side="right", name=name),
    ]
    if counts is None:
        return [*marks, Rectangle((0, y), (10, 0.66), tone=tone, fill=0, outline="dotted")]
    heads, tails = counts
    split = 10 * heads / (heads + tails)
    return [
        *marks,
        Rectangle((0, y), (split, 0.66), tone=tone, fill=0.35, name=[f"heads{coin}", "heads"]),
        Rectangle((split, y), (10 - split, 0.66), tone=tone, fill=0.05, name=f"tails{coin}"),
        Label((0, y + 0.33), f"{fixed(heads, 1)} heads", side="right"),
        Label((10, y + 0.33), f"{fixed(tails, 1)} tails", side="left"),
    ]
