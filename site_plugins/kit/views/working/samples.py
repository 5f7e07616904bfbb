"""What a sampler drew, for any model: the first draws as a table, and many as a cloud."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, exp, fsum, inf, pi, sqrt
from typing import TYPE_CHECKING

from site_plugins.kit.html import Content, Tone, View, join, tag
from site_plugins.kit.numbers import number
from site_plugins.kit.text import note, rich, tint
from site_plugins.kit.views.arrange import badge, column
from site_plugins.kit.views.tables import shares_of_largest, table
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Chains, Samples

#: The samples that have the state asked about, and those that have another.
HAS: Tone = "blue"
LACKS: Tone = "orange"

_MOST_IN_A_CLOUD = 1000
_WIDTH, _HEIGHT, _WIDEST_CELL = 400, 250, 40
_INK = 0.36  # The share of a cloud that its samples cover.
_LARGEST_LOG = 700  # Of a weight that is still a float.


def first_draws(samples: Samples, count: int = 10, variables: Sequence[str] | None = None) -> View:
    """A row for each sample, with its weight as a number and a disc. Rejected ones are struck out.

    Args:
        samples: A run of rejection sampling, likelihood weighting or importance sampling.
        count: The most rows to show.
        variables: The columns; by default, all.
    """
    names, logs = variables or samples.data.variables, samples.log_weights[:count]
    # The weight comes first, so that it stays in sight when a wide table scrolls.
    rows: list[list[Content]] = [
        [_weighed(log, share), *(draw[name] for name in names)]
        for draw, log, share in zip(
            samples.data[:count], logs, shares_of_largest(logs), strict=True
        )
    ]
    header = [tr("Weight", context="of a sample"), *_headings(names, samples)]
    rejected = [index for index, log in enumerate(logs) if log == -inf]
    return table(header, rows, struck=rejected)


def first_sweeps(
    chains: Chains, count: int = 10, variables: Sequence[str] | None = None, chain: int = 0
) -> View:
    """A row for each sweep of one Gibbs chain, in which the states that changed stand out.

    Args:
        chains: A run of Gibbs sampling.
        count: The most rows to show.
        variables: The columns; by default, all.
        chain: Which chain to show, from 0.
    """
    run = chains.runs[chain][:count]
    names, draws = variables or run.variables, list(run)

    def cell(index: int, name: str) -> Content:
        state = draws[index][name]
        is_new = index and state != draws[index - 1][name]
        return tint(tag("strong", state), HAS) if is_new else state

    rows = [[i + 1, *(cell(i, name) for name in names)] for i in range(len(draws))]
    # Translators: one pass of a Gibbs sampler over all the variables.
    return table([tr("Sweep"), *_headings(names, chains)], rows)


def sample_cloud(samples: Samples, variable: str, state: str) -> View:
    """The first 1,000 samples, each with an area in proportion to its weight.

    Those with `variable` in `state` are discs and the others squares, so the discs' share of the
    ink is the estimate. A sample with no weight is a small cross.
    """
    logs = samples.log_weights[:_MOST_IN_A_CLOUD]
    shares, drawn = shares_of_largest(logs), samples.data[: len(logs)].column(variable)
    across = max(ceil(sqrt(len(logs) * _WIDTH / _HEIGHT)), 1)
    down = max(ceil(len(logs) / across), 1)
    cell = min(_WIDTH // across, _HEIGHT // down, _WIDEST_CELL)
    left, top = (_WIDTH - (across - 1) * cell) // 2, (_HEIGHT - (down - 1) * cell) // 2
    # The heaviest may overlap its neighbours, but must not bury them.
    largest = min(_INK * len(logs) / (fsum(shares) or 1), 4 if cell < 20 else 1.5) * cell**2

    # A stroke of no length draws its cap, so all the samples of one size make one short path.
    strokes: dict[tuple[float, bool], list[str]] = {}
    gaps: list[tuple[int, int]] = []
    for index, (log, share, own) in enumerate(zip(logs, shares, drawn, strict=True)):
        has = own == state
        width = max(round(sqrt(share * largest * (4 / pi if has else 1)), 1), 0.8)
        x, y = left + index % across * cell, top + index // across * cell
        if log > -inf:
            strokes.setdefault((width, has), []).append(f"M{x} {y}h0")
        else:
            gaps.append((x, y))
    marks = [
        tag(
            "path",
            d="".join(places),
            stroke=f"var(--pgm-{HAS if has else LACKS})",
            stroke_width=width,
            stroke_linecap="round" if has else "square",
        )
        for (width, has), places in sorted(strokes.items())
    ]
    rejected = len(gaps)
    picture = tag(
        "svg",
        _crosses(gaps, cell) if gaps else None,
        marks,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        style="display:block;width:100%;max-width:440px;margin:auto;overflow:visible",
        role="img",
        aria_label=tr("Samples sized by weight. Shown: #1. Rejected: #2.", len(logs), rejected),
    )
    others = [own for own in samples.data.states[variable] if own != state]
    rest = f"= {others[0]}" if len(others) == 1 else f"≠ {state}"
    key = [
        _entry("●", HAS, f"{variable} = {state}"),
        _entry("■", LACKS, f"{variable} {rest}"),
        *([_entry("×", "grey", tr("rejected"))] if rejected else []),
    ]
    if len(logs) < len(samples.data):
        key.append(rich(tr("The first #1 are shown.", len(logs))))
    return column(picture, note("#1", join(key, "\u2003")))


def _crosses(places: Sequence[tuple[int, int]], cell: int) -> list[View]:
    """A cross at each place. A run of them is one dashed stroke, drawn skewed each way."""
    runs: list[list[int]] = []
    for x, y in places:
        if runs and (runs[-1][1], runs[-1][0] + runs[-1][2] + cell) == (y, x):
            runs[-1][2] += cell
        else:
            runs.append([x, y, 0])
    thin = max(cell // 10, 1)
    return [
        tag(
            "path",
            d="".join([f"M{x - lean * y - thin / 2:g} {y}h{span + thin}" for x, y, span in runs]),
            transform=f"skewX({45 * lean})",
            stroke="var(--pgm-grey)",
            stroke_width=round(0.4 * cell),
            stroke_dasharray=f"{thin} {cell - thin}",
            opacity=0.6,
        )
        for lean in (1, -1)
    ]


def _entry(glyph: str, tone: Tone, words: str) -> View:
    return tag("span", tint(glyph, tone), " ", words, style="display:inline-block")


def _headings(names: Sequence[str], run: Samples | Chains) -> list[Content]:
    return [badge(name) if name in run.evidence else name for name in names]


def _weighed(log: float, share: float) -> View:
    # A space that is struck out would look like a minus sign.
    return join([_disc(share), "" if log == -inf else "\u00a0", _written(log)])


def _written(log: float) -> Content:
    if log == -inf or abs(log) < _LARGEST_LOG:
        return number(exp(log))
    return join(["e", tag("sup", number(log, 6))])


def _disc(share: float) -> View:
    disc = tag("circle", r=round(9 * sqrt(share), 1), fill="var(--pgm-grey)")
    size = {"width": 18, "height": 18, "viewBox": "-9 -9 18 18"}
    return tag(
        "svg", disc, style="display:inline;vertical-align:middle", aria_hidden="true", **size
    )
