"""Views as plain text, for a Python prompt."""

import re

from site_plugins.kit.html import View
from site_plugins.kit.plain import plain

_WHOLE = re.compile(r"(<table\b.*?</table>|<pre\b.*?</pre>)", re.DOTALL)
_BREAK = re.compile(r"</?(?:div|p|li|figcaption|fieldset|h\d|br)\b[^>]*>")
_UNREAD = re.compile(r'<(?=svg\b|[^>]* (?:role="img"|class="pgm-(?:axis|ticks) ))(\w+)[^>]*>')
_UNCHOSEN = re.compile(
    r'<label[^>]*><input(?=[^>]*"(?:radio|checkbox)")(?![^>]* checked).*?</label>'
)


def as_text(view: View) -> str:
    """A line for each sentence, bar or row of a table. A picture is its description, in brackets.

    >>> from site_plugins.kit import column, sentence, table
    >>> column(sentence("Half is $1/2$."), table(["Coin", "Heads"], [["Fair", 0.5]]))
    Half is 1/2.
    Coin  Heads
    Fair  0.5
    """
    lines = []
    for part in _WHOLE.split(_described(view.html)):
        if part.startswith("<table"):
            lines += _rows(part)
        else:
            pieces = part.split("\n") if part.startswith("<pre") else _BREAK.split(part)
            lines += [_words(it) for it in pieces]
    # A picture that is drawn at several widths is still one picture.
    text = "\n".join(filter(None, lines))
    return re.sub(r"(\[[^\n]*\])(\n\1)+", r"\1", text)


def _words(html: str) -> str:
    return plain(View(html.replace("</span><span", "</span> <span")))


def _described(html: str) -> str:
    """With each picture as its name, and without the options that are not chosen."""
    html = _UNCHOSEN.sub("", html)
    while found := _UNREAD.search(html):
        depth, end = 0, len(html)
        for edge in re.compile(rf"<(/?){found[1]}\b[^>]*>").finditer(html, found.start()):
            if (depth := depth + (-1 if edge[1] else 1)) == 0:
                end = edge.end()
                break
        name = re.search(r' aria-label="([^"]*)"', found[0])
        html = html[: found.start()] + (f"<br>[{name[1]}]<br>" if name else "") + html[end:]
    return html


def _rows(table: str) -> list[str]:
    def inside(name: str, html: str) -> list[str]:
        return re.findall(rf"(?s)<{name}\b[^>]*>(.*?)</{name}>", html)

    rows = [[*map(_words, inside("t[hd]", row))] for row in inside("tr", table)]
    count = max(map(len, rows), default=0)
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(count)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [*map(_words, inside("caption", table)), *lines]
