"""The `<figure>` around a widget's view: its title, its tools and its source."""

from site_plugins import markup, prepare
from site_plugins.build.figures.course import Figure
from site_plugins.kit.html import Content, View, classes, tag
from site_plugins.kit.widget import Reply
from site_plugins.kit.words import tr

# The kinds of control whose parameters the page's script looks for.
_SCRIPTED = ("Action", "Progress", "Shelf")


def figure_html(figure: Figure, reply: Reply, source: View | None, is_open: bool) -> str:
    """The figure as it stands before any script runs, with its highlighted `source` if any."""
    widget = figure.widget
    role, lang = figure.role, figure.language or None
    spec: dict[str, object] = {
        "id": figure.id,
        "module": widget.module,
        "name": widget.name,
        "needs": figure.needs,
        "answers": figure.answers,
        "start": figure.start,
        "shared": [name for name, it in widget.parameters.items() if it.shared and role == "demo"],
        "ownWork": [name for name, it in widget.parameters.items() if it.own_work],
        "lasting": [name for name, it in widget.parameters.items() if it.lasting],
        "kinds": {name: it.kind for name, it in widget.parameters.items() if it.kind in _SCRIPTED},
    }
    spec |= {"states": figure.states} if figure.states else {}
    caption = tag(
        "figcaption",
        tag("span", _kicker(role), class_="pgm-kicker"),
        " ",
        tag("strong", View(widget.heading), lang=lang) if widget.title else None,
        tag("span", View(widget.hint), class_="pgm-hint", lang=lang) if widget.hint else None,
    )
    view = tag("div", View(reply.html), class_="pgm-view", tabindex=-1, lang=lang)
    whole = tag(
        "figure",
        caption,
        _assets(figure),
        tag("form", view, autocomplete="off", novalidate=True),
        _messages(),
        tag("div", _tools(figure, role), _status() if widget.live else None, class_="pgm-footer"),
        _share_box(),
        None if source is None else _source(source, is_open),
        id=figure.element_id,
        class_=classes("figure", role),
        data_widget=figure.id if role == "demo" else None,
        data_question=figure.id if figure.is_question else None,
        data_topic=figure.topic or None,
        data_status="static",
        data_prerendered=not widget.live,
        data_spec="{}",
        data_search_exclude=True,
    )
    return markup.with_json(whole.html, "data-spec", spec)


def _kicker(role: str) -> str:
    return {
        "demo": tr("Demo"),
        # Translators: the heading of a scored question.
        "question": tr("Check", context="kind of figure"),
        "prediction": tr("Predict"),
        "practice": tr("Practice"),
        "progress": tr("Progress"),
    }[role]


def _assets(figure: Figure) -> Content:
    """What few figures need is in the figure, or named there, so it goes wherever that does."""
    names = {name for it in figure.widget.parameters.values() for name in it.assets}
    return [
        tag("template", data_script=prepare.published(name))
        if name.endswith(".js")
        else tag("style", View(prepare.inlined(name)))
        for name in sorted(names)
    ]


def _tool(label: Content, action: str) -> View:
    """A button around a figure. `actions` in `status.js` says what each does."""
    return tag("button", label, type="button", class_="pgm-tool", data_action=action)


def _tools(figure: Figure, role: str) -> Content:
    has_state = role == "demo" and figure.widget.parameters
    return (
        (_tool(tr("Reset"), "reset"), _tool(tr("Link"), "share")) if has_state else None,
        None if role == "progress" else _tool(tr("Embed"), "embed"),
        _full_screen() if role == "demo" else None,
    )


def _full_screen() -> View:
    enter = tag("span", tr("Full screen"), class_="pgm-enter")
    leave = tag("span", tr("Exit full screen"), class_="pgm-leave")
    return _tool((enter, leave), "fullScreen")


def _messages() -> Content:
    return (
        tag("p", tag("span", role="alert"), _tool(tr("Try again"), "again"), class_="pgm-notice"),
        tag("p", tag("span"), _tool(tr("Retry"), "restart"), class_="pgm-failure"),
        tag("p", class_="pgm-announcer", aria_live="polite", aria_atomic="true"),
    )


def _status() -> View:
    return tag(
        "span",
        tag("span", tr("Waiting for Python"), class_="pgm-waiting"),
        tag("span", class_="pgm-loading"),
        tag("span", tr("Working"), class_="pgm-working"),
        _tool(tr("Stop"), "stop"),
        tag("span", tr("Live Python"), class_="pgm-live"),
        class_="pgm-status",
    )


def _share_box() -> View:
    box = tag("input", type="text", readonly=True)
    return tag("label", tag("span"), box, class_="pgm-share", hidden=True)


def _source(code: View, unfolded: bool) -> View:
    listing = tag("div", tag("pre", code, tabindex=0), class_="highlight")
    return tag(
        "details", tag("summary", tr("Python source")), listing, class_="pgm-source", open=unfolded
    )
