"""The Python side of the browser's worker: a JSON request goes in, and a JSON reply comes out."""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

# Python starts with these parts of the kit and all that they import, and so does the snapshot.
# Every other module of the kit is fetched only by the pages that use it.
from site_plugins.kit import (  # noqa: F401
    Choose,
    Code,
    Multipart,
    Numeric,
    SelectNodes,
    bars,
    diagram,
    provides,
    question,
    table,
    text,
)
from site_plugins.kit.progress import board  # noqa: F401
from site_plugins.runtime import loading
from site_plugins.runtime.languages import Languages

COURSE = "/course"

# Python starts with the models only in a course that uses them. Most lessons then ask a model
# something, and the code for that, imported here, is in the snapshot.
with suppress(ModuleNotFoundError):
    from pgm_core import BayesianNetwork, JunctionTree  # noqa: F401

# The bundles that each module needs, of those that have not been downloaded yet.
_unfetched: dict[str, list[str]] = {}
languages = Languages()


class NotFetched(BaseException):
    """An import needs some bundles. Not an `ImportError`, which the importer might swallow."""


class _UnfetchedFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> None:
        if bundles := _unfetched.get(name):
            raise NotFetched(*bundles)


def start() -> None:
    """Get ready for requests."""
    loading.mount(COURSE)
    sys.meta_path.append(_UnfetchedFinder)


def installed(bundle: str, notes: str) -> None:
    """Take note of a bundle whose files have just been written."""
    global languages
    found = json.loads(notes)
    if "languages" in found:
        languages = Languages.read(found)
    for bundles in _unfetched.values():
        if bundle in bundles:
            bundles.remove(bundle)
    for home, modules in found.get("elsewhere", {}).items():
        for module in modules:
            _unfetched.setdefault(module, []).append(home)
    text.TYPESET.update(found.get("formulas", {}))
    if "macros" in found:
        text.use_macros(found["macros"])
    loading.look_again()


def answer(message: str) -> str:
    """Draw a widget's state, or with no state only import it.

    A reply that names `missing` bundles is asked again once they are installed, which is safe
    because widgets are pure.
    """
    request = json.loads(message)
    try:
        with languages.speaking_for(request["module"]):
            widget = getattr(loading.load_any(request["module"]), request["name"])
            if "state" not in request:
                return "{}"
            reply = widget.reply(request["id"], request["state"], request["start"])
        return json.dumps(reply._asdict())
    except NotFetched as missing:
        return json.dumps({"missing": missing.args})
    except (Exception, SystemExit) as error:
        return json.dumps({"error": _describe(error)})


def _describe(error: BaseException) -> str:
    place, trace = "", error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if file.startswith(COURSE):
            place = f" ({file.removeprefix(COURSE + '/')}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"
