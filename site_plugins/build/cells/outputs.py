"""What a notebook's cells show: computed in a worker, or else as the notebook saved it."""

import itertools
import re
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from site_plugins.build.cells.running import Failure, run_cell
from site_plugins.build.lessons.auditing import build_only, noting_unsupported
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.lessons.notebook_loading import beside_a_copy
from site_plugins.kit.display import ipython
from site_plugins.kit.display.foreign import foreign_view
from site_plugins.kit.html import View, join, tag
from site_plugins.runtime.cells.request import Step
from site_plugins.runtime.cells.running import Script

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"[^\n]*\r(?!\n|$)")
_TAG_ADVICE = "If it is meant to fail, tag the cell `raises-exception`."


class CellRun(NamedTuple):
    """One cell's run. The course's files that have been `read` include the modules imported.

    It `needs_the_build` if it used the network, another program or a file outside the course.
    """

    html: str
    read: frozenset[Path]
    needs_the_build: bool
    plots: bool
    failure: Failure | None


def run(lessons: Lessons, module: str, steps: Sequence[Step]) -> list[CellRun]:
    """A worker's job: the cells in order, as far as the first that fails."""
    docs, script, results = lessons.docs, Script({"display": ipython.display}), list[CellRun]()
    unsupported: list[str] = []
    # A warning's own form names a file on the author's machine.
    warnings.formatwarning = lambda text, kind, *place: f"{kind.__name__}: {text}\n"
    with (
        beside_a_copy(docs / module, docs) as folder,
        build_only(),
        noting_unsupported(unsupported),
    ):
        sys.path.append(str(folder))
        for index, step in enumerate(steps):
            shown: list[tuple[str, str]] = []
            code = ipython.redirected(step["code"])
            with lessons.watching(module) as opened:
                failure = run_cell(script, code, index, shown)
            if failure and step.get("raises") and not failure.is_overdue:
                failure = None
            elif failure:
                failure = failure._replace(problem=f"{failure.problem} {_advice(failure)}".strip())
            names = [getattr(it, "__file__", None) or "" for it in list(sys.modules.values())]
            own = [Path(it).relative_to(folder) for it in names if it.startswith(str(folder))]
            read = frozenset({*opened, *((docs / module).parent / it for it in own)})
            plots = "matplotlib.pyplot" in sys.modules
            results.append(CellRun(_html(shown), read, bool(unsupported), plots, failure))
            if failure:
                break
    return results


def _advice(failure: Failure) -> str:
    if failure.is_overdue:
        return "Save its result in a file beside the notebook, and load that instead."
    if "No module named 'google" in failure.problem:
        return "That module is Colab's own. Keep the data beside the notebook, and remove this."
    return {
        "ModuleNotFoundError": "The build installs nothing, so install that package here with pip.",
        "NameError": "The build runs the cells in order from the top, as Restart and Run All does.",
        "FileNotFoundError": "Keep the file in the docs folder, and name it from the notebook's.",
    }.get(failure.kind, _TAG_ADVICE)


def saved(outputs: Iterable[Mapping[str, Any]]) -> str:
    """The HTML of the outputs that a cell was saved with."""
    shown = []
    for output in outputs:
        if output.get("output_type") == "error":
            shown.append(("error", f"{output.get('ename')}: {output.get('evalue')}"))
        elif view := _picture(data := output.get("data", {})):
            shown.append(("html", view.html))
        else:
            shown.append(("text", output.get("text") or f"{data.get('text/plain', '')}\n"))
    return _html(shown)


def _picture(data: Mapping[str, str]) -> View | None:
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            return ipython.Image(url=f"data:{kind};base64,{''.join(data[kind].split())}")
    hooks = SimpleNamespace(
        _repr_html_=lambda: data.get("text/html"), _repr_svg_=lambda: data.get("image/svg+xml")
    )
    try:
        return foreign_view(hooks)
    except ValueError:  # It is all script, so its plain text is shown.
        return None


def _html(shown: Iterable[tuple[str, str]]) -> str:
    """As `panel.js` would show it, and as a terminal would show colours and progress bars."""
    parts = []
    for kind, group in itertools.groupby(shown, lambda it: it[0]):
        content = "".join(it for _, it in group)
        if kind == "html":
            parts.append(View(content))
        elif (text := _OVERWRITTEN.sub("", _COLOUR.sub("", content)).replace("\r", "")).strip():
            parts.append(tag("pre", text.lstrip("\n"), class_=f"pgm-scroll pgm-output-{kind}"))
    return join(parts).html
