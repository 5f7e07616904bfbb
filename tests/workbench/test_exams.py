"""Five exam problems with well-known answers, solved on a phone."""

import pytest

from tests.support.workbench import Workbench


def enter(bench, text, chances):
    """A new network. `chances` has the first column of each node's table."""
    bench.choose("New", "Directed graph")
    bench.type_graph(text)
    bench.tab("Edit")
    bench.press("Add tables")
    for node, column in chances.items():
        bench.choose("Find a node", node)
        cells = bench.figure.get_by_role("textbox", name=f"P({node} = yes")
        for cell, chance in zip(cells.all(), column.split(), strict=True):
            bench.fill(cell.get_attribute("aria-label"), chance)


def pose(bench, method, asked, *given):
    bench.tab("Working")
    bench.choose("Method", method)
    if asked:
        bench.choose("Add to “Ask about”", asked)
    for observation in given:
        bench.choose("Observe", observation)


def burglary(bench):
    bench.choose("Examples", "Burglar alarm")
    pose(bench, "Variable elimination", "Burglary", "JohnCalls = yes", "MaryCalls = yes")
    bench.choose("Add to “Eliminate”", "Alarm")
    yield "Write down the factors"
    bench.go_to("Sum out Alarm")
    bench.press("0.5985: show the derivation of row 1")
    yield "Where 0.5985 came from"
    bench.go_to("The answer")
    yield "0.2842"


def umbrellas(bench):
    chances = {"R1": ".5", "R2": ".7 .3", "U1": ".9 .2", "U2": ".9 .2"}
    enter(bench, "dag { U1 <- R1 -> R2 -> U2 }", chances)
    pose(bench, "Messages on a tree", "R1", "U1 = yes", "U2 = yes")
    bench.go_to("Belief at R1")
    yield "0.69"
    bench.go_to("The answer")
    yield "0.8834"


def chest_clinic(bench):
    bench.choose("Examples", "Chest clinic")
    pose(bench, "Junction tree", "Dyspnoea")
    bench.go_to("Triangulate")
    yield "1 fill edge"
    bench.go_to("calibrated")
    yield "has the total 1"
    bench.go_to("The answer")
    yield "0.436"


def kidney_stones(bench):
    chances = {"Small": "357/700", "Open": "87/357 263/343", "Cured": "81/87 234/270 192/263 55/80"}
    enter(bench, "dag { Small -> Open  Small -> Cured  Open -> Cured }", chances)
    bench.tab("Causes")
    bench.choose("Question about causes", "Biasing paths and adjustment sets")
    bench.select("Open", "Cured")
    bench.press("{Small}")
    yield "0.8325"


def misconception(bench):
    bench.choose("Examples", "Misconception (undirected)")
    pose(bench, "Variable elimination", None)
    bench.go_to("The answer")
    yield "7,201,840"
    bench.figure.get_by_text("Most probable state", exact=True).click()
    bench.settle()
    yield "5,000,000"


PROBLEMS = [burglary, umbrellas, chest_clinic, kidney_stones, misconception]


@pytest.fixture
def phone(new_reader, site_url):
    return new_reader(site_url, viewport={"width": 360, "height": 740}, has_touch=True)


@pytest.mark.slow
def test_each_has_its_answer_and_fits_the_screen(phone):
    bench = Workbench(phone)
    for problem in PROBLEMS:
        for expected in problem(bench):
            assert expected in bench.says
            assert bench.page.evaluate("document.documentElement.scrollWidth") <= 360
            assert bench.figure.locator(".pgm-sheet").last.bounding_box()["x"] >= 0
