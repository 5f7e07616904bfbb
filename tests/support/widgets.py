"""The course's widgets in CPython, as the browser's should answer."""

import html
import importlib
import json
import re
import sys

from site_plugins.build.lessons import notebook_loading
from site_plugins.runtime import loading
from tests.support.sites import ROOT

DOCS = ROOT / "docs"


def load(path, docs=DOCS):
    """A lesson's module, such as `learn/separation/demos.py`."""
    mounted = getattr(sys.modules.get(loading.PACKAGE), "__path__", None)
    if mounted != [str(docs)]:
        loading.mount(str(docs))
    notebook_loading.install()
    return loading.load(path)


def loader(lesson):
    """Loads the modules of one lesson's folder by name."""
    return lambda name="demos": load(f"learn/{lesson}/{name}.py")


def specs(site, source):
    """The figures on a built page."""
    page = (site / source).with_suffix(".html").read_text(encoding="utf-8")
    return [json.loads(html.unescape(spec)) for spec in re.findall(r" data-spec='([^']*)'", page)]


def widget_of(spec, docs=DOCS):
    path = spec["module"].removeprefix("_bundled/")
    module = load(path, docs) if path.endswith(".py") else importlib.import_module(path)
    return getattr(module, spec["name"])


def reply(spec, state, docs=DOCS):
    return widget_of(spec, docs).reply(f"fig-{spec['id']}", state, spec["start"])


def words(view):
    """The text of a view or of some HTML."""
    markup = getattr(view, "html", view)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def numbers(view):
    """The numbers in a view's text, without their signs."""
    return [float(n) for n in re.findall(r"\d+(?:\.\d+)?", words(view))]


def signed_numbers(view):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", words(view).replace("−", "-"))]
