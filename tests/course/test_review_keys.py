"""Each review question that takes several steps, solved afresh from what the reader is shown."""

import math
import re
from collections import Counter
from itertools import combinations, pairwise, permutations, product

import networkx as nx
import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from tests.support import widgets
from tests.support.review import as_networkx, factors, questions, rows, stated

BIT = (0, 1)


def plain(question):
    """The prompt's numbers, outside its formulas."""
    return widgets.signed_numbers(re.sub(r"<math.*?</math>", "", question.prompt.html))


def chain(question):
    f, g = factors(question)
    return {(a, b, c): f[a, b] * g[b, c] for a, b, c in product(BIT, repeat=3)}


def chance(joint, event, given=lambda *state: True):
    kept = {state: weight for state, weight in joint.items() if given(*state)}
    return sum(weight for state, weight in kept.items() if event(*state)) / sum(kept.values())


def coin(one, value):
    return one if value else 1 - one


def drawn_edges(question, link="--"):
    """A diagram's edges, as it names them."""
    names = re.findall(r'data-part="([^"]*)"', question.figure.html)
    return [pair for name in names if len(pair := name.split(link)) == 2]


def chain_backwards(question):
    (pa, pb, pc), seen = factors(question), stated(question)["c"]
    joint = {
        (a, b, c): coin(pa[()], a) * coin(pb[a,], b) * coin(pc[b,], c)
        for a, b, c in product(BIT, repeat=3)
    }
    return chance(joint, lambda a, b, c: a, lambda a, b, c: c == seen)


def noisy_cause(question):
    ((frost, by_frost), (fault, by_fault)), (leak,) = rows(question)[0], plain(question)
    coins = (frost, by_frost, fault, by_fault, leak)
    joint = {state: math.prod(map(coin, coins, state)) for state in product(BIT, repeat=5)}
    return chance(joint, lambda a, *_: a, lambda a, i, b, j, k: (a and i) or (b and j) or k)


def all_agree(question):
    (ab,), (ac,), (bc,) = rows(question)[0]
    joint = {
        (a, b, c): ab ** (a == b) * ac ** (a == c) * bc ** (b == c)
        for a, b, c in product(BIT, repeat=3)
    }
    return chance(joint, lambda a, b, c: a == b == c)


def mpe_chance(question):
    weights = [w for (*_, c), w in chain(question).items() if c == stated(question)["c"]]
    return max(weights) / sum(weights)


def ends_agree(question):
    _, *bonds = plain(question)
    return (1 + math.prod((bond - 1) / (bond + 1) for bond in bonds)) / 2


def rbm_visible(question):
    ((c, w), (d, x)), b = rows(question)[0], plain(question)[0]
    joint = {
        (v, g, h): math.exp(b * v + (c + w * v) * g + (d + x * v) * h)
        for v, g, h in product(BIT, repeat=3)
    }
    return chance(joint, lambda v, g, h: v)


def full_conditional(question):
    (pa, pb, pc, pd), it = factors(question), stated(question)
    joint = {
        (a, b, c, d): coin(pa[()], a) * coin(pb[a,], b) * coin(pc[()], c) * coin(pd[b, c], d)
        for a, b, c, d in product(BIT, repeat=4)
    }
    rest = it["a"], it["c"], it["d"]
    return chance(joint, lambda a, b, c, d: b, lambda a, b, c, d: (a, c, d) == rest)


def free_parameters(question):
    """The rank of the map from the factors' logarithms to the states', less one for Z."""
    scopes = {}
    for pair in drawn_edges(question):
        square, variable = sorted(pair, key=len, reverse=True)
        scopes.setdefault(square, []).append("abcde".index(variable))
    states = np.array(list(product(BIT, repeat=5)))
    cells = [
        (states[:, scope] == cell).all(axis=1)
        for scope in scopes.values()
        for cell in product(BIT, repeat=len(scope))
    ]
    return np.linalg.matrix_rank(np.array(cells, float)) - 1


def tree_cells(question):
    order = re.search(r"order ([a-f, ]*),", widgets.words(question.prompt))[1].split(", ")
    left, chordal = nx.Graph(drawn_edges(question)), nx.Graph(drawn_edges(question))
    for node in order:
        for graph in (chordal, left):
            graph.add_edges_from(combinations(list(left[node]), 2))
        left.remove_node(node)
    return sum(plain(question)[0] ** len(clique) for clique in nx.find_cliques(chordal))


def second_table(question):
    first, second = re.findall(r"(?:eliminate|mention) (\w)", widgets.words(question.prompt))
    graph = nx.Graph(drawn_edges(question))
    graph.add_edges_from(combinations(list(graph[first]), 2))
    graph.remove_node(first)
    return plain(question)[0] ** (1 + graph.degree[second])


def moral_edges(question):
    graph = nx.DiGraph(drawn_edges(question, "-&gt;"))
    return len(nx.moral_graph(graph).edges) - len(graph.edges)


def factor_cells(question):
    squares = Counter(max(pair, key=len) for pair in drawn_edges(question))
    return sum(widgets.signed_numbers(question.prompt)[0] ** degree for degree in squares.values())


def across_cliques(question):
    (f, g), it = factors(question), stated(question)
    return sum(f[it["a"], b] * g[b, it["c"]] / (g[b, 0] + g[b, 1]) for b in BIT) / sum(f.values())


def self_normalized(question):
    weight = {x: p / q for x, p, q in rows(question)[0]}
    return np.average(plain(question), weights=[weight[x] for x in plain(question)])


def chain_stays(question):
    states = dict(zip("ABC", rows(question)[0], strict=True))
    p, q = states.pop(re.search(r"now at (\w)", widgets.words(question.prompt))[1])
    return 1 - sum(r * min(1, (target * q) / (p * r)) for target, r in states.values())


def next_two(question):
    a, b, heads, tails = plain(question)
    return stats.beta(a + heads, b + tails).moment(2)


def coin_round(question):
    first, second, *heads = plain(question)
    by_first, by_second = (stats.binom.pmf(heads, 3, it) for it in (first, second))
    return np.average(heads, weights=by_first / (by_first + by_second)) / 3


def bic_gain(question):
    counts = np.reshape([row[-1] for row in rows(question)[0]], (2, 2))
    g = stats.chi2_contingency(counts, correction=False, lambda_="log-likelihood").statistic
    return g / 2 - math.log(counts.sum()) / 2


def moment_slope(question):
    (total, count), it, joint = plain(question), stated(question), chain(question)

    def mean_log_likelihood(nudge):
        z = sum(w * math.exp(nudge * (s[:2] == (it["a"], it["b"]))) for s, w in joint.items())
        return nudge * count / total - math.log(z)

    return (mean_log_likelihood(1e-5) - mean_log_likelihood(-1e-5)) / 2e-5


def pseudolikelihood(question):
    joint, (a, b, c) = chain(question), stated(question).values()
    flips = [(1 - a, b, c), (a, 1 - b, c), (a, b, 1 - c)]
    return math.prod(joint[a, b, c] / (joint[a, b, c] + joint[flip]) for flip in flips)


def paths(question):
    stays, rattles = zip(*rows(question)[0], strict=True)
    heard = re.findall("hums|rattles", widgets.words(question.prompt))[2:]
    return {
        path: math.prod(coin(rattles[z], x == "rattles") for z, x in zip(path, heard, strict=True))
        * math.prod(coin(stays[z], z == after) for z, after in pairwise(path))
        for path in product(BIT, repeat=len(heard))
    }


def hindsight(question):
    return chance(paths(question), lambda first, second: first)


def best_path(question):
    return max(paths(question).values()) / sum(paths(question).values())


def fitted_weight(question):
    sides, red, _, _, rolls, count = plain(question)

    def loss(weight):
        return rolls * math.log(red * math.exp(weight) + sides - red) - count * weight

    return optimize.minimize_scalar(loss).x


def crf_label(question):
    (f, g, h), (bond,) = rows(question)[0], plain(question)
    joint = {
        (a, b, c): f[a] * g[b] * h[c] * bond ** ((a != b) + (b != c))
        for a, b, c in product(BIT, repeat=3)
    }
    return chance(joint, lambda a, b, c: b)


def gaussian_cause(question):
    """The posterior's mean is its mode, which least squares finds."""
    weight, *variances, seen = widgets.signed_numbers(question.prompt)
    scale = 1 / np.sqrt(variances)
    terms = np.array([[1, 0], [0, 1], [weight, 1]]) * scale[:, None]
    return np.linalg.lstsq(terms, scale * [0, 0, seen], rcond=None)[0][0]


def kalman_gap(question):
    mean, variance, drift, noise, reading = plain(question)
    scale = 1 / np.sqrt([variance, drift, drift, noise])
    terms = np.array([[1, 0, 0], [-1, 1, 0], [0, -1, 1], [0, 0, 1]]) * scale[:, None]
    return np.linalg.lstsq(terms, scale * [mean, 0, 0, reading], rcond=None)[0][-1]


def do_chance(question):
    pa, _, pc = factors(question)
    return sum(coin(pa[()], a) * pc[a, stated(question)["b"]] for a in BIT)


def bound(joint, ones):
    q = {state: math.prod(map(coin, ones, state)) for state in joint}
    return sum(q[state] * math.log(joint[state] / q[state]) for state in joint)


def mean_field_update(question):
    (f, g), (b, _, c, _) = factors(question), plain(question)
    joint = {(i, j, k): f[i, j] * g[i, k] for i, j, k in product(BIT, repeat=3)}
    best = optimize.minimize_scalar(lambda logit: -bound(joint, [special.expit(logit), b, c]))
    return special.expit(best.x)


def elbo(question):
    return bound(factors(question)[0], plain(question)[1:])


def log_normal(x, mean, variance):
    return -((x - mean) ** 2 / variance + math.log(2 * math.pi * variance)) / 2


def divergence(mean, variance, log_target):
    def term(z):
        return math.exp(log_q := log_normal(z, mean, variance)) * (log_q - log_target(z))

    return integrate.quad(term, mean - 9 * variance**0.5, mean + 9 * variance**0.5)[0]


def sampled_elbo(question):
    slope, mean, deviation, noise = plain(question)
    charge = divergence(mean, deviation**2, lambda z: log_normal(z, 0, 1))
    return special.log_expit(slope * (mean + deviation * noise)) - charge


def encoder_gap(question):
    noise, x, mean, variance = plain(question)
    loss = divergence(mean, variance, lambda z: log_normal(z, 0, 1) + log_normal(x, z, noise))
    return log_normal(x, 0, 1 + noise) + loss


@pytest.mark.parametrize(
    "solve",
    [
        *(chain_backwards, noisy_cause, all_agree, mpe_chance, ends_agree, rbm_visible),
        *(full_conditional, free_parameters, tree_cells, across_cliques, self_normalized),
        *(chain_stays, next_two, coin_round, bic_gain, moment_slope, pseudolikelihood),
        *(hindsight, best_path, fitted_weight, crf_label, gaussian_cause, kalman_gap, do_chance),
        *(mean_field_update, elbo, sampled_elbo, encoder_gap),
        *(second_table, moral_edges, factor_cells),
    ],
)
def test_the_answer_follows_from_what_the_reader_is_shown(solve):
    for question in questions(f"review_{solve.__name__}"):
        assert question.value == pytest.approx(solve(question), rel=1e-5)


@pytest.mark.parametrize(
    ("name", "slip"),
    [
        ("across_cliques", "independent only given"),
        ("across_cliques", "counts $b$ twice"),
        ("mean_field_update", "not the factors"),
        ("hindsight", "the second day."),
        ("moment_slope", "not a marginal"),
        ("encoder_gap", "other direction"),
        ("do_chance", "That is seeing"),
    ],
)
def test_a_wrong_method_is_marked_wrong_in_every_draw(name, slip):
    for question in questions(f"review_{name}"):
        (value,) = (value for value, why in question.mistakes.items() if slip in why)
        assert question.value != pytest.approx(value, rel=0.05)


def test_the_nodes_that_open_a_path_agree_with_networkx():
    for question in questions("review_opening_nodes"):
        graph, (start, end) = as_networkx(question.graph), question.drawing["tones"]
        assert nx.is_d_separator(graph, start, end, set())
        opening = {n for n in question.offered if not nx.is_d_separator(graph, start, end, {n})}
        assert set(question.nodes) == opening


def test_an_imaps_parents_are_the_fewest_that_shield_the_node():
    for question in questions("review_imap_parents"):
        graph, (child,) = as_networkx(question.graph), question.drawing["tones"]
        order = re.search(r"order ([a-f, ]*)\.", widgets.words(question.prompt))[1].split(", ")
        earlier = set(order[: order.index(child)])
        sets = (set(it) for size in range(4) for it in combinations(earlier, size))
        fewest = next(it for it in sets if nx.is_d_separator(graph, child, earlier - it, it))
        assert set(question.nodes) == fewest


def test_arrowheads_are_those_that_every_equivalent_graph_has():
    def immoralities(edges):
        pairs = permutations(edges, 2)
        return {
            (a, b, c) for (a, c), (b, d) in pairs if c == d and {(a, b), (b, a)}.isdisjoint(edges)
        }

    for question in questions("review_arrowheads"):
        edges = question.graph.edges
        compelled = set(edges)
        for turned in product(*([edge, edge[::-1]] for edge in edges)):
            same = immoralities(turned) == immoralities(edges)
            if same and nx.is_directed_acyclic_graph(nx.DiGraph(turned)):
                compelled &= set(turned)
        assert set(question.nodes) == {head for _, head in compelled}


def test_back_doors_agree_with_networkx():
    for question in questions("review_back_doors"):
        graph, (cause, effect) = as_networkx(question.graph), question.drawing["tones"]
        allowed = set(question.offered) - nx.descendants(graph, cause)
        graph.remove_edges_from(list(graph.out_edges(cause)))
        enough = {n for n in allowed if nx.is_d_separator(graph, cause, effect, {n})}
        assert set(question.nodes) == enough
