"""What a lesson's Python file imports: `@widget`, controls, views and questions.

A name's module loads when the name is first used, so a page pays only for what it needs.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from site_plugins.kit.controls import Cells as Cells
    from site_plugins.kit.controls import Choice as Choice
    from site_plugins.kit.controls import Edges as Edges
    from site_plugins.kit.controls import Hidden as Hidden
    from site_plugins.kit.controls import Nodes as Nodes
    from site_plugins.kit.controls import Number as Number
    from site_plugins.kit.controls import Scale as Scale
    from site_plugins.kit.controls import Seed as Seed
    from site_plugins.kit.controls import Slider as Slider
    from site_plugins.kit.controls import Stepper as Stepper
    from site_plugins.kit.controls import Text as Text
    from site_plugins.kit.controls import Toggle as Toggle
    from site_plugins.kit.controls.points import Points as Points
    from site_plugins.kit.form import button as button
    from site_plugins.kit.form import control as control
    from site_plugins.kit.form import hide as hide
    from site_plugins.kit.form import settle as settle
    from site_plugins.kit.html import Content as Content
    from site_plugins.kit.html import Tone as Tone
    from site_plugins.kit.html import View as View
    from site_plugins.kit.html import join as join
    from site_plugins.kit.html import tag as tag
    from site_plugins.kit.numbers import equals as equals
    from site_plugins.kit.numbers import fixed as fixed
    from site_plugins.kit.numbers import number as number
    from site_plugins.kit.numbers import percent as percent
    from site_plugins.kit.provides import provides as provides
    from site_plugins.kit.questions.answers import Answer as Answer
    from site_plugins.kit.questions.answers import Guessing as Guessing
    from site_plugins.kit.questions.answers import Unreadable as Unreadable
    from site_plugins.kit.questions.answers import Verdict as Verdict
    from site_plugins.kit.questions.code.cases import Case as Case
    from site_plugins.kit.questions.code.code import Code as Code
    from site_plugins.kit.questions.inputs import Inputs as Inputs
    from site_plugins.kit.questions.kinds.build_graph import BuildGraph as BuildGraph
    from site_plugins.kit.questions.kinds.build_graph import Witness as Witness
    from site_plugins.kit.questions.kinds.choose import Choose as Choose
    from site_plugins.kit.questions.kinds.choose import ChooseAll as ChooseAll
    from site_plugins.kit.questions.kinds.choose import Option as Option
    from site_plugins.kit.questions.kinds.choose import right as right
    from site_plugins.kit.questions.kinds.choose import wrong as wrong
    from site_plugins.kit.questions.kinds.fill_table import FillTable as FillTable
    from site_plugins.kit.questions.kinds.graph_checks import equivalent_to as equivalent_to
    from site_plugins.kit.questions.kinds.graph_checks import junction_tree_of as junction_tree_of
    from site_plugins.kit.questions.kinds.graph_checks import minimal_imap_of as minimal_imap_of
    from site_plugins.kit.questions.kinds.graph_checks import triangulation_of as triangulation_of
    from site_plugins.kit.questions.kinds.match import Match as Match
    from site_plugins.kit.questions.kinds.multipart import Multipart as Multipart
    from site_plugins.kit.questions.kinds.numeric import Numeric as Numeric
    from site_plugins.kit.questions.kinds.put_in_order import PutInOrder as PutInOrder
    from site_plugins.kit.questions.kinds.select_nodes import SelectNodes as SelectNodes
    from site_plugins.kit.questions.kinds.short_text import ShortText as ShortText
    from site_plugins.kit.questions.kinds.symbolic import Symbolic as Symbolic
    from site_plugins.kit.questions.question import Question as Question
    from site_plugins.kit.questions.question import Subquestion as Subquestion
    from site_plugins.kit.questions.widget import practice as practice
    from site_plugins.kit.questions.widget import prediction as prediction
    from site_plugins.kit.questions.widget import question as question
    from site_plugins.kit.text import as_set as as_set
    from site_plugins.kit.text import formula as formula
    from site_plugins.kit.text import listed as listed
    from site_plugins.kit.text import named as named
    from site_plugins.kit.text import note as note
    from site_plugins.kit.text import plural as plural
    from site_plugins.kit.text import rich as rich
    from site_plugins.kit.text import sentence as sentence
    from site_plugins.kit.text import tint as tint
    from site_plugins.kit.views.arrange import badge as badge
    from site_plugins.kit.views.arrange import column as column
    from site_plugins.kit.views.arrange import items as items
    from site_plugins.kit.views.arrange import panel as panel
    from site_plugins.kit.views.arrange import row as row
    from site_plugins.kit.views.arrange import stat as stat
    from site_plugins.kit.views.arrange import toolbar as toolbar
    from site_plugins.kit.views.bars import bars as bars
    from site_plugins.kit.views.diagram import diagram as diagram
    from site_plugins.kit.views.mosaic import mosaic as mosaic
    from site_plugins.kit.views.pixels import Stroke as Stroke
    from site_plugins.kit.views.pixels import Strokes as Strokes
    from site_plugins.kit.views.pixels import painted as painted
    from site_plugins.kit.views.pixels import pixels as pixels
    from site_plugins.kit.views.plots.annotations import Arrow as Arrow
    from site_plugins.kit.views.plots.annotations import Label as Label
    from site_plugins.kit.views.plots.axes import Axis as Axis
    from site_plugins.kit.views.plots.axes import ColourScale as ColourScale
    from site_plugins.kit.views.plots.contours import Contours as Contours
    from site_plugins.kit.views.plots.heatmap import Heatmap as Heatmap
    from site_plugins.kit.views.plots.histogram import Histogram as Histogram
    from site_plugins.kit.views.plots.lines import Band as Band
    from site_plugins.kit.views.plots.lines import Line as Line
    from site_plugins.kit.views.plots.lines import Rule as Rule
    from site_plugins.kit.views.plots.markers import Markers as Markers
    from site_plugins.kit.views.plots.plot import plot as plot
    from site_plugins.kit.views.plots.scene import scene as scene
    from site_plugins.kit.views.plots.shapes import Circle as Circle
    from site_plugins.kit.views.plots.shapes import Ellipse as Ellipse
    from site_plugins.kit.views.plots.shapes import Polygon as Polygon
    from site_plugins.kit.views.plots.shapes import Rectangle as Rectangle
    from site_plugins.kit.views.plots.tokens import Token as Token
    from site_plugins.kit.views.tables import factor_table as factor_table
    from site_plugins.kit.views.tables import table as table
    from site_plugins.kit.views.trellis import trellis as trellis
    from site_plugins.kit.widget import widget as widget

# Each module with the names that it exports; the imports above say the same to type checkers.
_EXPORTS = {
    "controls": "Cells Choice Edges Hidden Nodes Number Scale Seed Slider Stepper Text Toggle",
    "controls.points": "Points",
    "form": "button control hide settle",
    "html": "Content Tone View join tag",
    "numbers": "equals fixed number percent",
    "provides": "provides",
    "questions.answers": "Answer Guessing Unreadable Verdict",
    "questions.widget": "practice prediction question",
    "questions.kinds.build_graph": "BuildGraph Witness",
    "questions.kinds.choose": "Choose ChooseAll Option right wrong",
    "questions.code.cases": "Case",
    "questions.code.code": "Code",
    "questions.kinds.fill_table": "FillTable",
    "questions.kinds.graph_checks": (
        "equivalent_to junction_tree_of minimal_imap_of triangulation_of"
    ),
    "questions.inputs": "Inputs",
    "questions.kinds.match": "Match",
    "questions.kinds.multipart": "Multipart",
    "questions.kinds.numeric": "Numeric",
    "questions.kinds.put_in_order": "PutInOrder",
    "questions.question": "Question Subquestion",
    "questions.kinds.select_nodes": "SelectNodes",
    "questions.kinds.short_text": "ShortText",
    "questions.kinds.symbolic": "Symbolic",
    "text": "as_set formula listed named note plural rich sentence tint",
    "views.arrange": "badge column items panel row stat toolbar",
    "views.bars": "bars",
    "views.diagram": "diagram",
    "views.mosaic": "mosaic",
    "views.pixels": "Stroke Strokes painted pixels",
    "views.plots.annotations": "Arrow Label",
    "views.plots.axes": "Axis ColourScale",
    "views.plots.contours": "Contours",
    "views.plots.heatmap": "Heatmap",
    "views.plots.histogram": "Histogram",
    "views.plots.lines": "Band Line Rule",
    "views.plots.markers": "Markers",
    "views.plots.plot": "plot",
    "views.plots.scene": "scene",
    "views.plots.shapes": "Circle Ellipse Polygon Rectangle",
    "views.plots.tokens": "Token",
    "views.tables": "factor_table table",
    "views.trellis": "trellis",
    "widget": "widget",
}
HOMES = {name: f"{__name__}.{home}" for home, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:  # Hidden, so that a misspelt name is still a type error.
    __all__ = sorted(HOMES)

    def __getattr__(name: str) -> object:
        if name not in HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(HOMES[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *HOMES})

    class _Kit(ModuleType):
        def __setattr__(self, name: str, value: object) -> None:
            # Importing the module `kit.widget` would otherwise hide the function `kit.widget`.
            if not (name in HOMES and isinstance(value, ModuleType)):
                super().__setattr__(name, value)

    sys.modules[__name__].__class__ = _Kit
