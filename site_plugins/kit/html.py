"""Views, and the one place where text becomes HTML."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, Protocol, TypeAlias, get_args

Tone: TypeAlias = Literal["blue", "orange", "green", "red", "purple", "grey"]
Content: TypeAlias = "View | str | int | float | Drawable | Plotted | Iterable[Content] | None"

TONES: tuple[Tone, ...] = get_args(Tone)

_VOID = frozenset({"input", "img", "br", "hr"})


class View:
    """A finished piece of a page. Any other value put inside a view is escaped as text."""

    __slots__ = ("html",)

    def __init__(self, html: str) -> None:
        self.html = html

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.html == other.html

    def __hash__(self) -> int:
        return hash(self.html)

    def __repr__(self) -> str:
        from site_plugins.kit.prompt import as_text

        return as_text(self)

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)

    def __format__(self, spec: str) -> str:
        raise TypeError(
            'A view cannot go in an f-string. Pass it in a slot: sentence("It is #1.", view).'
        )


class Drawable(Protocol):
    """What draws itself in Jupyter, such as a DataFrame."""

    def _repr_html_(self) -> str | None: ...


class Plotted(Protocol):
    """A Matplotlib figure, or a part of one."""

    def get_figure(self) -> Any: ...


def drawn(content: Content) -> Content:
    """The view of another library's value, or else the content as it is."""
    if content is None or isinstance(content, (View, str, int, float, list, tuple)):
        return content
    from site_plugins.kit.display import as_view  # It makes views, and so imports this module.

    return as_view(content) or content


def escape(text: str) -> str:
    """Text that is safe between tags and in a double-quoted attribute."""
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def to_html(content: Content) -> str:
    """The HTML of views, text, numbers and lists of them. `None` is nothing."""
    if isinstance(content, View):
        return content.html
    if isinstance(content, str):
        return escape(content)
    if content is None:
        return ""
    if isinstance(content, (list, tuple)):
        return "".join([part.html if type(part) is View else to_html(part) for part in content])
    if isinstance(content := drawn(content), View):
        return content.html
    return to_html(list(content)) if isinstance(content, Iterable) else escape(str(content))


def tag(element: str, /, *children: Content, **attributes: object) -> View:
    """An HTML or SVG element. `aria_label` is written `aria-label`, and `class_` `class`.

    An attribute that is `None` or `False` is left out.
    """
    # Every view spends much of its time here, so the usual cases call no other function.
    html = "<" + element
    for key, value in attributes.items():
        if type(value) is str:
            if "&" in value or '"' in value or "<" in value or ">" in value:
                value = escape(value)
            html += f'{_attribute(key)}="{value}"'
        elif value is None or value is False:
            continue
        elif value is True:
            html += _attribute(key)
        elif isinstance(value, float):
            html += f'{_attribute(key)}="{value:z.6g}"'
        else:
            html += f'{_attribute(key)}="{value if type(value) is int else escape(str(value))}"'
    html += ">"
    if element in _VOID:
        return View(html)
    for child in children:
        if type(child) is View:
            html += child.html
        elif child is not None:
            html += to_html(child)
    return View(f"{html}</{element}>")


@lru_cache(maxsize=512)
def _attribute(keyword: str) -> str:
    return " " + keyword.rstrip("_").replace("_", "-")


def join(parts: Iterable[Content], separator: Content = "") -> View:
    """Several pieces as one view."""
    return View(to_html(separator).join([to_html(part) for part in parts]))


def known_tone(tone: Tone | None) -> Tone | None:
    """`tone`, having checked that the palette has it."""
    if tone is not None and tone not in TONES:
        raise ValueError(f"There is no tone {tone!r}. Use one of: {', '.join(TONES)}.")
    return tone


def classes(*names: str | bool | None) -> str | None:
    """A class attribute from the names that apply, each with the kit's prefix."""
    return _prefixed(*filter(None, names))


@lru_cache(maxsize=1024)
def _prefixed(*names: str | bool) -> str | None:
    return " ".join([f"pgm-{name}" for name in names]) or None
