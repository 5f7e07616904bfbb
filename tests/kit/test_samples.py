"""The views of samples suit any model, and draw weight as area."""

import math
import re

import pytest

import pgm_core
from pgm_core import Factor, MarkovNetwork, examples
from site_plugins.kit.views.working.samples import first_draws, first_sweeps, sample_cloud
from tests.support.widgets import words

SEEN = {"Letter": "strong"}


@pytest.mark.parametrize("count", [1, 37, 1000])
def test_the_discs_share_of_the_ink_is_the_estimate(count):
    samples = pgm_core.likelihood_weighting(examples.student(), count, SEEN)
    ink = {"round": 0, "square": 0}
    path = r'd="([^"]*)"[^>]*stroke-width="([\d.]+)" stroke-linecap="(\w+)"'
    cloud = sample_cloud(samples, "Grade", "A").html
    for marks, width, cap in re.findall(path, cloud):
        ink[cap] += marks.count("M") * float(width) ** 2 * (math.pi / 4 if cap == "round" else 1)
    assert cloud.count("h0") == count
    assert ink["round"] / sum(ink.values()) == pytest.approx(
        samples.running("Grade", "A")[-1], abs=0.01
    )


def test_rejected_samples_are_struck_out():
    samples = pgm_core.rejection_sampling(examples.student(), 1500, SEEN)
    letters = samples.data.column("Letter")
    assert first_draws(samples, 20).html.count("pgm-struck") == letters[:20].count("weak")
    cloud = sample_cloud(samples, "SAT", "high")
    assert f"Rejected: {letters[:1000].count('weak')}." in cloud.html
    assert "SAT = low × rejected The first 1,000 are shown" in words(cloud)


def test_no_samples_and_no_survivors():
    rare = {"Asia": "yes", "Tuberculosis": "yes"}
    for count in (0, 5):
        samples = pgm_core.rejection_sampling(examples.asia(), count, rare)
        assert f"Shown: {count}. Rejected: {count}." in sample_cloud(samples, "XRay", "yes").html
        assert first_draws(samples).html.count("pgm-struck") == count


def test_odd_names_and_weights_beyond_a_float():
    model = MarkovNetwork([Factor.from_logs({"<b>$x": ("*a*", "#1")}, [2000, 2000])])
    samples = pgm_core.importance_sampling(model, 9)
    for view in first_draws(samples), sample_cloud(samples, "<b>$x", "*a*"):
        assert "<b>" not in view.html
        assert all(text in words(view) for text in ("<b>$x", "*a*", "#1"))
    assert "e 2,000.69" in words(first_draws(samples))


def test_a_sweep_marks_what_changed():
    chains = pgm_core.gibbs_sampling(examples.student(), 12, SEEN)
    grades = chains.runs[1].column("Grade")
    view = first_sweeps(chains, 12, ["Grade"], chain=1)
    assert words(view).split()[3::2] == list(grades)
    assert view.html.count("<strong>") == sum(grades[i] != grades[i - 1] for i in range(1, 12)) > 0
