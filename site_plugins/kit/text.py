"""Words and formulas. A template is the author's markup; what fills its slots stays text."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from site_plugins.kit.html import (
    Content,
    Tone,
    View,
    classes,
    escape,
    join,
    known_tone,
    tag,
)
from site_plugins.kit.numbers import number
from site_plugins.kit.parts import Names, term, with_names
from site_plugins.kit.slot_values import Term, as_name, comma_for, in_maths, in_words
from site_plugins.kit.slots import MARKED, SLOT, marked, written
from site_plugins.kit.words import tr

# MathML by TeX source. The build sends each module's literals, so that the browser seldom needs a
# typesetter.
TYPESET: dict[str, str] = {}
_macros = ""

# As in Pandoc, dollars with a space inside them or a digit after them are money.
TEX = r"(?<!\\)\$(?P<tex>[^\s$](?:[^$]*?[^\s$\\])?)\$(?!\d)"
STOPS = r"[.,;:?!)]+"
_MARKUP = re.compile(
    rf"`(?P<code>[^`]+)`|{TEX}(?P<stop>{STOPS})?|\*\*(?P<strong>.+?)\*\*|(?<![\w*])\*(?P<em>\w[^*]*?)\*(?![\w*])",
    re.DOTALL,
)
_SLOTS = re.compile(rf'<mtext>{MARKED}</mtext>|(?<= data-part="){MARKED}(?=")|{MARKED}')


class _Slot(NamedTuple):
    name: str
    write: Callable[[Content], str]
    unfilled: str


def use_macros(definitions: str) -> None:
    """Typeset with a course's macros from now on."""
    global _macros
    if definitions != _macros:
        _macros = definitions
        _pieces.cache_clear()


def rich(template: str | View, *values: Content, **by_name: Content) -> View:
    r"""Text with `**bold**`, `*italic*`, `` `code` `` and `$TeX$`.

    The slots `#1` to `#9`, in words or in TeX, take `values`: names, numbers, lists or views. A
    slot such as `#mean` takes the keyword of that name, and `\#` is a plain `#`.
    """
    if isinstance(template, View):
        return template
    pieces = _pieces(template)
    if len(pieces) == 1 and isinstance(pieces[0], str):
        return View(pieces[0])
    for index, value in enumerate(values, 1):
        by_name[str(index)] = value
    html = ""
    for piece in pieces:
        if isinstance(piece, str):
            html += piece
        else:
            html += piece.write(by_name[piece.name]) if piece.name in by_name else piece.unfilled
    return View(html)


def sentence(
    template: str | View, *values: Content, tone: Tone | None = None, **by_name: Content
) -> View:
    """Say what the figure's state means. Screen readers announce it when it changes."""
    words = rich(template, *values, **by_name)
    return tag("p", words, class_=classes("sentence", known_tone(tone)))


def note(template: str | View, *values: Content, **by_name: Content) -> View:
    """A quiet remark, such as a key to the figure."""
    return tag("p", rich(template, *values, **by_name), class_="pgm-note")


def formula(*terms: str | View) -> View:
    """A displayed formula. Each term is `"$TeX$"` or a `rich` view; lines break between terms."""
    html = join(map(rich, terms), " ").html.replace("<math>", '<math displaystyle="true">')
    return tag("div", View(html), class_="pgm-formula")


def tint(content: Content, tone: Tone) -> View:
    """Colour a word or a term like the part of the figure that it names."""
    return tag("span", content, class_=classes("tint", known_tone(tone)))


def named(content: Content, *names: Names) -> View:
    """Name a word, a term or a view. Pointing at a part lights every part with the same name."""
    words = with_names(View(in_words(content)), names)
    return Term(words.html, term(in_maths(content), names, "mrow").html)


def listed(items: Iterable[Content], conjunction: str = "and", empty: str | None = None) -> View:
    """Items as a sentence lists them: a, b and c. No items make `empty`, or else "nothing"."""
    parts = [in_words(item) for item in items]
    if len(parts) < 2:
        return View(parts[0]) if parts else join([tr("nothing") if empty is None else empty])
    ends = [View(f"{comma_for(parts)} ".join(parts[:-1])), View(parts[-1])]
    if conjunction in ("and", "or"):
        return rich(tr("#1 and #2") if conjunction == "and" else tr("#1 or #2"), *ends)
    return join(ends, f" {conjunction} ")


def as_set(names: Iterable[str]) -> str:
    """Names in braces, unless there is just one.

    >>> as_set(["a"]), as_set(["a", "b"])
    ('a', '{a, b}')
    """
    members = list(names)
    return members[0] if len(members) == 1 else "{" + f"{comma_for(members)} ".join(members) + "}"


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count with its noun.

    >>> plural(1, "path"), plural(1200, "entry", "entries")
    ('1 path', '1,200 entries')
    """
    return f"{number(count)} {noun if count == 1 else nouns or noun + 's'}"


def as_label(template: str | View) -> View:
    """Markup that names a control. A formula alone would leave it with no accessible name."""
    view = rich(template)
    if "<math>" not in view.html or re.sub(r"<math>.*?</math>|<[^>]*>", "", view.html).strip():
        return view
    spoken = escape(template) if isinstance(template, str) else re.sub(r"<[^>]*>", " ", view.html)
    spoken = " ".join(re.sub(r"[$\\{}]", " ", spoken).split())
    return View(view.html.replace("<math>", f'<math aria-label="{spoken}">', 1))


def unbroken(mathml: str, stop: str | None) -> str:
    """A formula with the punctuation after it, which must not wrap to a line of its own."""
    return f'<span class="pgm-unbroken">{mathml}{stop}</span>' if stop else mathml


@lru_cache(maxsize=1024)
def _pieces(template: str) -> tuple[str | _Slot, ...]:
    html, end = _markup(template), 0
    pieces: list[str | _Slot] = []
    for slot in _SLOTS.finditer(html):
        name = slot[1] or slot[2] or slot[3]
        write = in_maths if slot[1] else as_name if slot[2] else in_words
        unfilled = slot[0].replace(marked(name), written(name))
        pieces += [html[end : slot.start()], _Slot(name, write, unfilled)]
        end = slot.end()
    return (*pieces, html[end:])


def _markup(template: str) -> str:
    html, end = [], 0
    for match in _MARKUP.finditer(template):
        html.append(_words(template[end : match.start()].replace("\\$", "$")))
        end = match.end()
        if match["tex"]:
            html.append(unbroken(_typeset(match["tex"]), match["stop"]))
        else:
            kind = match.lastgroup or ""
            inner = _words(match[kind]) if kind == "code" else _markup(match[kind])
            html.append(f"<{kind}>{inner}</{kind}>")
    return "".join(html) + _words(template[end:].replace("\\$", "$"))


def _words(text: str) -> str:
    def mark(slot: re.Match[str]) -> str:
        return marked(name) if (name := slot["name"] or slot["braced"]) else "#"

    return re.sub(SLOT, mark, escape(text))


def _typeset(tex: str) -> str:
    if tex in TYPESET:
        return TYPESET[tex]
    from site_plugins.kit.tex.typesetting import typeset

    return typeset(tex, macros=_macros)
