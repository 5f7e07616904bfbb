"""A runnable cell as it stands in the page, and the bundles that it names."""

import ast
import json
from collections.abc import Mapping

from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.course import Cell
from site_plugins.build.lessons.imports import Import
from site_plugins.build.notebooks.interact import first_use
from site_plugins.errors import CourseError
from site_plugins.kit.html import View, tag
from site_plugins.kit.views import code_panel
from site_plugins.kit.words import tr
from site_plugins.runtime.cells.request import imports


def cell_html(cell: Cell, runtime: Runtime, highlighted: View) -> str:
    """The `<figure>` around a cell's `highlighted` code."""
    element = cell.element
    spec: dict[str, object] = {"needs": _bundles(cell, runtime), "source": element.source}
    spec |= {"shared": True} if cell.is_shared else {}
    return runnable(element.page, element.id, spec, highlighted, None)


def runnable(
    page: str, identity: str, spec: Mapping[str, object], highlighted: View, output: View | None
) -> str:
    """The same from its parts. `cell.js` describes the `spec`."""
    spec = {"key": f"{page}#{identity}", "source": "", **spec}
    invitation = tag(
        "span",
        tr("Change it, and run it in your browser."),
        class_="pgm-invitation",
        data_keys=tr("Tab indents. Esc, then Tab, leaves."),
    )
    return tag(
        "figure",
        tag("figcaption", tag("span", tr("Code"), class_="pgm-kicker"), " ", invitation),
        code_panel.listing(highlighted),
        code_panel.buttons(is_primary=True),
        code_panel.output(output),
        id=identity,
        class_="pgm-figure pgm-runnable",
        data_cell=json.dumps(spec, ensure_ascii=False, separators=(",", ":")),
        data_search_exclude=True,
    ).html


def is_runnable(html: str) -> bool:
    """Whether some HTML is such a figure."""
    return " data-cell=" in html.partition(">")[0]


def fixed(identity: str, highlighted: View | None, output: View | None, is_folded: bool) -> str:
    """A cell that only the build can run, with its code, its output or both."""
    code = highlighted and code_panel.listing(highlighted, tabindex=0)
    if code and is_folded:
        code = tag("details", tag("summary", tr("Code")), code, class_="pgm-source")
    shown = code_panel.output(output) if output and output.html else None
    if not (code or shown):
        return ""
    kinds = "pgm-figure pgm-runnable pgm-fixed"
    return tag("figure", code, shown, id=identity, class_=kinds, data_search_exclude=True).html


def _bundles(cell: Cell, runtime: Runtime) -> list[str]:
    """What its imports need, and `common`, which tracebacks do."""
    try:
        tree = ast.parse(cell.element.code)
    except SyntaxError as error:
        raise cell.mistake(f"This is not valid Python: {error.msg}.", error.lineno) from None
    if use := first_use(cell.element.code):
        raise cell.mistake(use.advice, use.line)
    homes = {runtime.files["common"]}
    for name, line in imports(tree):
        try:
            homes.add(runtime.home_of(Import(name, cell.file, line, True)) or "")
        except CourseError:
            raise cell.mistake(
                f"A cell cannot import `{name}`. The browser has pgm_core, NumPy, the standard "
                "library without threads or sockets, and the `packages` in mkdocs.yml.",
                line,
            ) from None
    return sorted(homes - {""})
