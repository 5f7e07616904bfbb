"""The examples of packages.md."""

from typing import Annotated

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from site_plugins.kit import widget


@widget(live=False)
def t_and_normal(freedom: Annotated[int, (1, 5)] = 3, tails: bool = True) -> None:
    """Student's t has heavier tails than the normal"""
    x, t = np.linspace(-5, 5, 101), stats.t(freedom)
    plt.figure(figsize=(6.4, 3))
    plt.plot(x, t.pdf(x), label=f"$t_{freedom}$")
    plt.plot(x, stats.norm.pdf(x), "k--", label="Normal")
    if tails:
        plt.fill_between(x, t.pdf(x), where=abs(x) > 1.95, alpha=0.4)
    plt.xlabel("x")
    plt.ylabel("Density")
    plt.legend()
    print(f"P(|x| > 2) is {2 * t.sf(2):.3f}, against {2 * stats.norm.sf(2):.3f}")
