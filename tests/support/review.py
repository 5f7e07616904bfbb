"""The review's questions, and what a reader can see of them."""

import re

import networkx as nx

from tests.support import widgets

SEEDS = range(25)


def questions(name):
    files = sorted((widgets.DOCS / "learn/review").glob("*.py"))
    modules = [widgets.load(f"learn/review/{file.name}") for file in files]
    widget = next(vars(module)[name] for module in modules if name in vars(module))
    return [widget.make(seed) for seed in SEEDS]


def stated(question):
    """The values that the prompt gives to its variables."""
    return {n: int(v) for n, v in re.findall(r"([a-d]) = (\d)", widgets.words(question.prompt))}


def rows(question):
    """The rows of each table in a question's figure."""
    bodies = re.findall(r"<tbody>(.*?)</tbody>", question.figure.html)
    return [[widgets.signed_numbers(row) for row in body.split("</tr>")[:-1]] for body in bodies]


def factors(question):
    return [{tuple(row[:-1]): row[-1] for row in table} for table in rows(question)]


def as_networkx(graph):
    made = nx.DiGraph(graph.edges) if graph.directed else nx.Graph(graph.edges)
    assert len(made) == len(graph.nodes)
    return made
