"""The workbench's own controls, which turn its model and its memory into text and back."""

import json
import zlib
from math import inf
from typing import Any

from pgm_core import PGMError
from site_plugins.kit import Edges, Hidden
from site_plugins.kit.actions import Private

from .model import packing
from .model.bench import Bench, Learning, Notice, Working
from .model.document import Document, Plan, Query
from .model.history import History, Step
from .model.mistakes import Field, Mistake

_MEMORY_VERSION = 3
_EVIDENCE_VERSION = "v2"

#: Each is (node, state), (node, state, "do") or (node, state, a likelihood as text).
Statements = tuple[tuple[str, ...], ...]


class Packed(Hidden):
    """A packed network. The empty text is the sprinkler network."""

    assets = ("workbench.css", "editing.css", "learning.css", "working.css")

    def parse(self, text: str, default: Any) -> Any:
        if text and text.partition(".")[0] not in packing.VERSIONS:
            raise ValueError("from this version of the site or an earlier one")
        try:
            packing.unpack(text)
        except PGMError as error:
            raise ValueError(f"one that the workbench can open ({error})") from None
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, zlib.error):
            raise ValueError("whole, and this one is cut short or damaged") from None
        except RecursionError:
            raise ValueError("a model") from None
        return text


class Evidence(Edges):
    """Observations, interventions and soft evidence: `v2,Wet:yes,Rain:no:do,Cloudy:yes:0.8`.

    Observations alone have no version, as in release 0.1.0. The version makes that release refuse
    a link with interventions or soft evidence, which it would otherwise answer wrongly.
    """

    def format(self, value: Any) -> str:
        text = super().format(value)
        return f"{_EVIDENCE_VERSION},{text}" if any(len(it) > 2 for it in value) else text

    def parse(self, text: str, default: Any) -> Any:
        return super().parse(text.removeprefix(f"{_EVIDENCE_VERSION},"), default)

    def _token(self, option: Any) -> str:
        return ":".join([super()._token(option[:2]), *option[2:]])

    def _option(self, token: str) -> Any:
        if token.count(":") < 2:
            return super()._option(token)
        pair, _, kind = token.rpartition(":")
        try:
            if kind == "do" or 0 <= float(kind) < inf:
                return *super()._option(pair), kind
        except ValueError:
            pass
        raise ValueError("observations, interventions and likelihoods that are not negative")


def statements(document: Document) -> Statements:
    """What `Evidence` holds for a document."""
    return (
        *document.evidence,
        *((*pair, "do") for pair in document.interventions),
        *((node, state, repr(weight)) for node, state, weight in document.weights),
    )


def document_from(packed: str, said: Statements) -> Document:
    """The document for a packed network and the value of an `Evidence` control."""
    said = tuple(sorted(said))
    return Document(
        packed,
        evidence=tuple((node, state) for node, state, *kind in said if not kind),
        interventions=tuple((node, state) for node, state, *kind in said if kind == ["do"]),
        weights=tuple((it[0], it[1], float(it[2])) for it in said if it[2:] not in [(), ("do",)]),
    )


class Memory(Private):
    """The `Bench` that was last drawn, as JSON. Steps that share a network share its text."""

    lasting = True

    def format(self, value: Any) -> str:
        if value == Bench():
            return ""
        networks: dict[str, int] = {}

        def short(step: Step) -> object:
            packed, *rest = step.document
            return networks.setdefault(packed, len(networks)), *rest, *step[1:]

        present, past, future, run = value.history
        history = short(present), [*map(short, past)], [*map(short, future)], run
        bench = value._replace(history=history)._asdict()
        content = {"version": _MEMORY_VERSION, "networks": [*networks], "bench": bench}
        return json.dumps(content, separators=(",", ":"))

    def parse(self, text: str, default: Any) -> Any:
        try:
            return _bench(**json.loads(text)) if text else Bench()
        except (ValueError, TypeError, LookupError):
            raise ValueError("from this version of the site") from None


def _bench(version: int, networks: list[str], bench: dict[str, Any]) -> Bench:
    if version != _MEMORY_VERSION:
        raise ValueError(version)

    def step(short: list[Any]) -> Step:
        network, *parts, label, lineage, selected = short
        evidence, query, done, weights, plan = (tuple(map(tuple, part)) for part in parts)
        document = Document(networks[network], evidence, Query(*query), done, weights, Plan(*plan))
        return Step(document, label, lineage, tuple(selected))

    present, past, future, run = bench["history"]
    return Bench(**bench)._replace(
        history=History(step(present), tuple(map(step, past)), tuple(map(step, future)), run),
        selected=tuple(bench["selected"]),
        working=Working(*bench["working"]),
        learning=Learning(*bench["learning"]),
        notice=bench["notice"] and Notice(*bench["notice"]),
        mistakes=tuple(
            Mistake(Field(command, tuple(indices)), *rest)
            for (command, indices), *rest in bench["mistakes"]
        ),
    )
