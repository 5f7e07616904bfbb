"""Interventions, soft evidence and adjustment, held to enumeration and to the definitions."""

import random
import re
from itertools import combinations

import pytest

from tests.support.workbench_session import Enumeration, Session, drawn


def numbers(session, row):
    return [float(it) for it in re.search(rf"{row}((?: [\d.]+)+)", session.says)[1].split()]


def test_seeing_and_doing_stand_side_by_side_given_the_other_evidence():
    session = Session(tab="causes").do("intervene", 1, 0).do("weigh", 2, 0, "3")
    soft, act = {"Rain": {"yes": 3, "no": 1}}, {"Sprinkler": "yes"}
    worlds = [(soft, {}), (soft | act, {}), (soft, act)]
    for node in ("Cloudy", "Wet"):
        exact = [Enumeration(session.model, *it).chance({node: "no"}) for it in worlds]
        assert numbers(session, f"{node} = no") == pytest.approx(exact, abs=6e-5)
    assert (session.evidence, session.variables["interventions"]) == (soft, act)


def test_what_could_never_be_seen_can_still_be_done():
    session = Session(tab="causes", evidence="v2,Rain:no,Sprinkler:no,Wet:yes:do")
    assert "could never be seen" in session.says


def test_a_node_has_one_kind_of_evidence_at_a_time():
    session = Session().do("observe", 2, 0).do("weigh", 2, 1, "0.5")
    assert session.reply.state["evidence"] == "v2,Rain:no:0.5"
    assert session.do("intervene", 2, 0).reply.state["evidence"] == "v2,Rain:yes:do"
    assert session.do("observe", 2, 0).reply.state["evidence"] == "Rain:yes"


def test_they_follow_renamings_and_their_loss_is_reported():
    session = Session().do("intervene", 1, 0).do("weigh", 2, 0, "3")
    session.do("rename", 1, "do:1,v2").do("state", 1, 0, "do").do("state", 2, 0, "0.5")
    linked = Session(**{name: session.reply.state[name] for name in ("model", "evidence")})
    assert linked.variables["interventions"] == {"do:1,v2": "do"}
    assert linked.evidence == {"Rain": {"0.5": 3, "no": 1}}
    assert "soft evidence on Rain is gone" in session.do("select", 2).do("delete").says
    assert "interventions no longer have" in session.do("select", 1).do("delete").says


@pytest.mark.parametrize(("text", "said"), [("-1", "is not negative"), ("0", "At least one")])
def test_a_likelihood_that_makes_no_sense_stays_in_its_field(text, said):
    session = Session(tab="causes", topic="soft", selected="Rain").do("weigh", 2, 0, "0")
    assert said in session.do("weigh", 2, 1, text).says
    assert session.evidence == {"Rain": {"yes": 0, "no": 1}}


def test_a_likelihood_is_shown_as_it_was_typed():
    session = Session(tab="causes", topic="soft", selected="Rain").do("weigh", 2, 0, "0.12345678")
    assert 'value="0.12345678"' in session.reply.html


@pytest.mark.parametrize("kind", ["-1", "nan", "inf", "undo"])
def test_a_link_with_a_bad_likelihood_is_refused(kind):
    assert Session(evidence=f"v2,Rain:yes:{kind}").reply.notice


def test_the_most_probable_state_weighs_soft_evidence():
    session = Session(evidence="v2,Wet:no:7,Rain:yes:do", explained="on")
    world = Enumeration(session.model, session.evidence, {"Rain": "yes"})
    top = max(weight for _, weight in world.rows) / world.total
    assert numbers(session, "states have probability") == pytest.approx([top], rel=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_a_set_is_approved_just_when_its_formula_gives_the_effect(seed):
    choose = random.Random(seed)
    edges = [f"{a} -> {b}" for a, b in combinations("abxcyd", 2) if choose.random() < 0.45]
    session = drawn(f"dag {{ a b c d x y  x -> y  {'  '.join(edges)} }}").do("tables")
    model = session.model
    for index, table in enumerate(model.factors):
        for cell in range(0, len(table), 2):
            session.do("cell", index, cell, f"{choose.uniform(0.05, 0.95):.3f}")
    model, place = session.model, model.variables.index
    session.do("topic", "adjusting", tab="causes").do("select", place("x")).do("select", place("y"))
    world, truth = Enumeration(model), Enumeration(model, {}, {"x": "yes"}).chance({"y": "yes"})
    for nodes in [(), *combinations("abcd", 1), *combinations("abcd", 2)]:
        strata = {tuple((node, row[node]) for node in nodes) for row, _ in world.rows}
        adjusted = sum(
            world.chance(z | {"x": "yes", "y": "yes"})
            / world.chance(z | {"x": "yes"})
            * world.chance(z)
            for z in map(dict, strata)
        )
        session.do("adjust", [*map(place, nodes)])
        assert numbers(session, "Doing yes yes")[1:] == pytest.approx([adjusted, truth], abs=6e-5)
        assert ("gives the total effect" in session.says) == (abs(adjusted - truth) < 1e-12)
        assert "beyond those listed" not in session.says


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("M [adjusted] X <- U -> M <- V -> Y", "The biasing path X ← U → M ← V → Y is open."),
        ("M [adjusted] X -> M -> Y", "M lies on a causal path"),
        ("U [latent] X <- U -> Y", "None: no set of measured nodes"),
        ("X -> Y", "With no adjustment, the association gives the total effect"),
    ],
)
def test_the_verdict_gives_its_reason(text, said):
    session = drawn(f"dag {{ X [exposure] Y [outcome] {text} }}").do(tab="causes")
    assert said in session.says
    assert session.variables["graph"].roles.exposure == ("X",)


def test_a_stratum_with_no_treated_case_has_no_adjusted_number():
    session = drawn("dag { Z [adjusted] X [exposure] Y [outcome] X <- Z -> Y <- X }").do("tables")
    session.do("cell", session.model.variables.index("X"), 0, "0", tab="causes", topic="adjusting")
    assert "yes yes 0.5000 – 0.5000" in session.says


def test_an_undirected_model_takes_soft_evidence_and_no_intervention():
    session = Session(tab="causes").do("example", "misconception").do("intervene", 0, 0)
    assert "needs a Bayesian network" in session.says
    session.do("select", 0).do("weigh", 0, 0, "2")
    state = session.model.states["A"][0]
    after = Enumeration(session.model, session.evidence).chance({"A": state})
    assert numbers(session, f"After {state}")[1] == pytest.approx(after, abs=6e-5)
