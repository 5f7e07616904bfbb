"""The commands that observe, intervene and give soft evidence."""

from pgm_core import ModelError, QueryError
from site_plugins.kit.questions.numerals import read_numeral
from site_plugins.workbench.model.bench import Bench


def observe(bench: Bench, index: int, place: int) -> Bench:
    """Observe a state or, if it is observed, stop."""
    node = bench.name(index)
    pair = node, bench.network.states[node][place]
    document = bench.document.without_evidence_on(node)
    if pair in bench.evidence:
        return bench.edited(document, f"Stopped observing {node}.")
    document = document._replace(evidence=(*document.evidence, pair))
    return bench.edited(document, f"Observed {node} = {pair[1]}.")


def intervene(bench: Bench, index: int, place: int) -> Bench:
    """Intervene to set a node to a state or, if it is already set to that, stop."""
    node = bench.name(index)
    pair = node, bench.network.states[node][place]
    if not bench.network.graph.directed or bench.network.tables is None:
        raise QueryError("An intervention needs a Bayesian network, with arrows and tables.")
    document = bench.document.without_evidence_on(node)
    if pair in bench.document.interventions:
        return bench.edited(document, f"Stopped setting {node}.")
    document = document._replace(interventions=(*document.interventions, pair))
    return bench.edited(document, f"Set {node} to {pair[1]}.")


def pick(bench: Bench, command: str, option: str) -> Bench:
    """`observe` or `intervene`, from a menu of states."""
    index, place = map(int, option.split())
    return (observe if command == "observe" else intervene)(bench, index, place)


def weigh(bench: Bench, index: int, place: int, text: str) -> Bench:
    """Change the likelihood of one state."""
    node = bench.name(index)
    states, weight = bench.network.states[node], read_numeral(text).value
    if not 0 <= weight < 1e300:
        raise ModelError("A likelihood is a finite number, and is not negative.")
    own = {**dict.fromkeys(states, 1.0), **bench.document.likelihoods.get(node, {})}
    own[states[place]] = float(weight)
    if not any(own.values()):
        raise ModelError("At least one state needs a likelihood above 0.")
    document = bench.document.without_evidence_on(node)
    weights = (*document.weights, *((node, state, it) for state, it in own.items()))
    label = f"Changed the soft evidence on {node}."
    return bench.edited(document._replace(weights=weights), label)


def release(bench: Bench, index: int) -> Bench:
    """Take away a node's evidence, of whichever kind."""
    node = bench.name(index)
    return bench.edited(
        bench.document.without_evidence_on(node), f"Removed the evidence on {node}."
    )


def retract(bench: Bench) -> Bench:
    """Remove all the evidence and the interventions."""
    document = bench.document._replace(evidence=(), interventions=(), weights=())
    return bench.edited(document, "Cleared the evidence.")


def estimate(bench: Bench) -> Bench:
    """Start or stop sampling where exact inference is refused."""
    return bench._replace(estimated=not bench.estimated)
