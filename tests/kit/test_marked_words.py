"""Every word that the kit adds to the manual's demos and questions comes from the catalogue."""

import inspect
import re
from itertools import islice

import pytest

from pgm_core import examples
from site_plugins.build.figures.touching import touches
from site_plugins.build.lessons.syntax import excerpt
from site_plugins.kit.language import speaking
from site_plugins.kit.widget import Widget
from site_plugins.translation import templates
from site_plugins.translation.languages import language
from tests.support import pseudo_language, quizzes, widgets

FILES = sorted(it.name for it in (widgets.DOCS / "manual").glob("[!_]*.py"))


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    templates.extend(pseudo_language.CODE, docs := tmp_path_factory.mktemp("pseudo"))
    pseudo_language.fill_in(docs)
    return language(pseudo_language.CODE, docs)


def replies(widget):
    start = widget.texts({})
    yield (first := widget.reply("fig", start))
    if getattr(widget, "role", "demo") == "demo":
        # Each control says what it would admit, unless its widget supplies the options.
        shown = [
            name
            for name, it in widget.controls.items()
            if it.shared and getattr(it, "options", True)
        ]
        states = [*islice(touches(first), 3), *({name: "\0" * 3000} for name in shown)]
    else:
        states = [quizzes.state(widget, how) for how in ("right", "wrong", "partly", "unreadable")]
        states.append(states[1] | {"stage": "shown"})
    yield from (widget.reply("fig", start | state) for state in states)


@pytest.mark.parametrize("name", FILES)
def test_the_kit_says_nothing_that_was_not_marked(name, pseudo):
    file, unmarked = widgets.DOCS / "manual" / name, {}
    found = [it for it in vars(widgets.load(f"manual/{name}")).values() if isinstance(it, Widget)]
    for widget in (it for it in found if it.live):
        source = excerpt(file, widget.source.__name__)
        source += inspect.getsource(examples) * ("examples" in source)
        source += source.replace("_", "")  # $N_d$ is read aloud as Nd.
        authors = {it + end for it in re.findall(r"[a-z]+", source.lower()) for end in ("", "s")}
        authors |= {"on", "off", "true", "false"}  # A toggle's values, in a link and in Python.
        with speaking(pseudo):
            for reply in replies(widget):
                if words := pseudo_language.latin_words(f"{reply.html} {reply.notice}") - authors:
                    unmarked.setdefault(widget.name, set()).update(words)
    assert not unmarked
