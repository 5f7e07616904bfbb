"""A problem set in a browser, from an empty canvas, by mouse and by keyboard."""

import re

import pytest

from pgm_core import BayesianNetwork, Factor
from tests.support.workbench import ByKeyboard, Workbench
from tests.support.workbench_session import Enumeration

# Each table's parents, and the chance of "yes" in each of its rows.
CHANCES = {"Z": ("", [0.3]), "X": ("Z", [0.8, 0.25]), "Y": ("ZX", [0.7, 0.4, 0.9, 0.6])}
MODEL = BayesianNetwork(
    Factor(dict.fromkeys(parents + node, ("yes", "no")), [q for p in rows for q in (p, 1 - p)])
    for node, (parents, rows) in CHANCES.items()
)


def exactly(node, evidence=None, done=None):
    return pytest.approx(Enumeration(MODEL, evidence, done).chance({node: "yes"}), abs=6e-5)


def draw(bench):
    bench.choose("New", "Directed graph")
    bench.type_graph("dag { Z -> X  Z -> Y  X -> Y }")
    bench.tab("Edit")
    bench.press("Add tables")
    for node, (_, rows) in CHANCES.items():
        bench.select(node)
        cells = bench.figure.get_by_role("textbox", name=f"P({node} = yes")
        for cell, chance in zip(cells.all(), rows, strict=True):
            bench.fill(cell.get_attribute("aria-label"), str(chance))


def first_row(bench, place=".pgm-workings"):
    return bench.figure.locator(f"{place} tbody tr").first.locator("td").all_text_contents()


def work_it_out(bench):
    bench.tab("Working")
    bench.select("Z")
    bench.choose("Add to “Eliminate”", "Y")
    bench.press("Next")
    assert bench.figure.get_by_role("group", name="Sum out Y").is_visible()
    bench.choose("Observe", "Y = yes")
    bench.press("Next")
    bench.press(bench.figure.locator(".pgm-derivable").first.get_attribute("aria-label"))
    assert "for Z = yes" in bench.figure.locator(".pgm-derivation").text_content()
    link = bench.link()
    bench.press("Close the derivation")
    assert not bench.figure.locator(".pgm-derivation").count()
    answer = exactly("Z", {"Y": "yes"})
    for method in ("Variable elimination", "Junction tree", "Messages on a tree"):
        if method != "Variable elimination":
            bench.choose("Method", method)
        if method == "Messages on a tree":
            assert "has a loop" in bench.says
            bench.tab("Causes")
            bench.choose("Intervene", "X = no")  # This cuts the loop.
            bench.tab("Working")
            answer = exactly("Z", {"Y": "yes"}, {"X": "no"})
        bench.go_to("The answer")
        assert float(first_row(bench)[-1]) == answer
    bench.press("Remove do(X = no)")

    bench.choose("Method", "Likelihood weighting")
    bench.press("Next")
    weight, z, x, _ = (
        bench.figure.locator(".pgm-workings table").nth(1).locator("td").all_text_contents()
    )
    assert float(weight) == exactly("Y", {"Z": z, "X": x})
    for label, start in [
        ("All steps as LaTeX", r"\documentclass"),
        ("This step as Markdown", "# "),
    ]:
        bench.choose("Copy the working", label)
        text = bench.page.evaluate("navigator.clipboard.readText()")
        assert text.startswith(start)
        assert "Sample 1" in text
    bench.press("Remove Y = yes")
    return link


def ask_about_causes(bench):
    bench.tab("Causes")
    bench.choose("Question about causes", "Biasing paths and adjustment sets")
    bench.select("X", "Y")
    assert re.search(r"biasing path X\s←\sZ\s→\sY is open", bench.says)
    bench.press("{Z}")
    assert "Adjusting for Z gives the total effect" in bench.says
    seeing, doing = exactly("Y", {"X": "yes"}), exactly("Y", done={"X": "yes"})
    assert [*map(float, first_row(bench, ".pgm-side")[2:])] == [seeing, doing, doing]
    bench.choose("Add to “Latent”", "Z")
    assert "no set of measured nodes" in bench.figure.text_content()

    bench.choose("Question about causes", "Seeing and doing")
    bench.choose("Intervene", "X = yes")
    assert [*map(float, first_row(bench, ".pgm-side")[1:])] == [exactly("Y"), seeing, doing]

    bench.choose("Question about causes", "Soft evidence")
    bench.select("Y")
    bench.fill("Likelihood of Y = yes", "4")
    assert bench.posterior("Z", "yes") == exactly("Z", {"Y": {"yes": 4, "no": 1}}, {"X": "yes"})


@pytest.mark.slow
@pytest.mark.parametrize("hands", [Workbench, ByKeyboard], ids=["mouse", "keyboard"])
def test_a_problem_set(reader, hands):
    reader.page.context.grant_permissions(["clipboard-read"])
    fetched = []
    reader.page.context.on("request", lambda request: fetched.append(request.url))
    bench = hands(reader)
    assert not [url for url in fetched if "working" in url.rpartition("/")[2]]
    draw(bench)
    link = work_it_out(bench)
    assert [url for url in fetched if "working" in url.rpartition("/")[2]]
    assert not [url for url in fetched if "temml" in url]  # Every formula came ready typeset.
    ask_about_causes(bench)

    # A new tab finds it all on the shelf, and a link leads to its step and its number.
    before = bench.posterior("Z", "yes")
    reader.page.evaluate("sessionStorage.clear()")
    reader.page.goto("about:blank")
    assert Workbench(reader).posterior("Z", "yes") == before
    reader.page.goto("about:blank")
    linked = Workbench(reader, "#" + link.partition("#")[2])
    assert "for Z = yes" in linked.figure.locator(".pgm-derivation").text_content()
