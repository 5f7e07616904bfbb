"""The examples of editors.md."""

import json
from base64 import b64decode
from typing import Annotated

from site_plugins.kit import (
    Hidden,
    Number,
    View,
    column,
    hide,
    note,
    panel,
    plural,
    sentence,
    settle,
    tag,
    toolbar,
    widget,
)
from site_plugins.kit.actions import (
    Action,
    Command,
    Private,
    command_button,
    copy,
    download,
    entry,
    file_input,
    focus,
    menu,
    text_area,
)
from site_plugins.kit.canvas import canvas, handle, item, reveal
from site_plugins.kit.geometry import Shape, place, route
from site_plugins.kit.shelf import NOTHING_SHELVED, Shelf, Shelved, keep, shelf_list


@widget
def tally(
    count: Annotated[int, Number("Count", 0, 999, 1)] = 0,
    action: Annotated[Command, Action()] = (),
) -> View:
    """A tally that takes commands"""
    if action:
        _, amount = action
        count = min(count + amount, 999)
    settle(count=count, action=())
    hide("count")
    return column(
        toolbar(command_button("Add 1", "add", 1), command_button("Add 10", "add", 10)),
        sentence("The tally is #1.", count),
    )


@widget
def word_list(
    words: Annotated[str, Hidden("Words", limit=2000)] = "prior\nlikelihood\nposterior",
    action: Annotated[Command, Action()] = (),
) -> View:
    """A list of words to edit, open and save"""
    edited = words
    match action:
        case ("type", text):
            edited = text
        case ("sort", order):
            edited = "\n".join(sorted(words.splitlines(), reverse=order == "down"))
        case ("open", _, content):
            edited = b64decode(content).decode("utf-8-sig", errors="replace")
        case ("save",):
            download("words.txt", words)
        case ("copy",):
            copy("type")  # A field is named by the command that it sends.
    too_long = len(edited) > 2000
    words = words if too_long else edited
    settle(words=words, action=())
    return column(
        toolbar(
            menu("Sort", {"up": "A to Z", "down": "Z to A"}, "sort"),
            file_input("Open", "open", limit=1_000_000),
            command_button("Save", "save"),
            command_button("Copy", "copy"),
        ),
        text_area("Words, one on each line", words, "type", rows=4),
        sentence("That is over 2,000 characters, so it was not kept.", tone="red")
        if too_long
        else sentence("The list has #1.", plural(len(words.split()), "word")),
    )


# The document of the concept map. An arrow is the indices of two boxes.
START = json.dumps({"boxes": [["Rain", 0, 0], ["Wet grass", 60, 100]], "arrows": [[0, 1]]})
HALF_SIZE = (50, 18)


def apply(action: Command, document: str, selected: int) -> tuple[str, int]:
    """The document and the selected box after a command."""
    content = json.loads(document)
    boxes, arrows = content["boxes"], content["arrows"]
    match action:
        case ("select", index):
            selected = index
        case ("add", x, y):
            selected = len(boxes)
            boxes.append(["Idea", x, y])
            reveal(selected)
            focus("rename", selected)
        case ("rename", index, name) if name.strip():
            boxes[index][0] = name
        case ("move", index, dx, dy):
            name, x, y = boxes[index]
            boxes[index] = [name, x + dx, y + dy]
        case ("join", tail, head):
            arrow = [tail, int(head)]  # A menu sends text.
            if arrow in arrows:
                arrows.remove(arrow)
            else:
                arrows.append(arrow)
        case ("tidy",):
            sizes = {str(i): HALF_SIZE for i in range(len(boxes))}
            centres = place(sizes, [(str(a), str(b)) for a, b in arrows], directed=True)
            for box, centre in zip(boxes, centres.values(), strict=True):
                box[1:] = centre
            reveal(selected)
        case ("new",):
            reveal(0)
            return START, 0
    return json.dumps(content), min(selected, len(boxes) - 1)


def picture(document: str, selected: int) -> View:
    """The boxes and arrows, on a canvas."""
    boxes, arrows = json.loads(document).values()
    shapes = {str(i): Shape(x, y, *HALF_SIZE, square=True) for i, (_, x, y) in enumerate(boxes)}
    routes = route(shapes, [(str(a), str(b)) for a, b in arrows], directed=True)
    lines = [
        tag(
            "g",
            tag("path", d=curve.path, fill="none", stroke="currentColor"),
            tag("path", d=curve.head, fill="currentColor"),
            data_ends=f"{a} {b}",
        )
        for (a, b), curve in zip(arrows, routes, strict=True)
    ]
    items = [
        item(
            i,
            shapes[str(i)],
            command_button(name, "select", i, pressed=i == selected),
            handle("Drag to another box", on_join=("join", i)),
            on_move=("move", i),
        )
        for i, (name, _, _) in enumerate(boxes)
    ]
    _, xs, ys = zip(*boxes, strict=True)
    bounds = min(xs) - 60, min(ys) - 30, max(xs) + 60, max(ys) + 30
    title = boxes[0][0]
    return canvas("Concept map", lines, items, bounds=bounds, scene=title, on_double_tap=("add",))


@widget
def concept_map(
    document: Annotated[str, Private()] = START,
    selected: Annotated[int, Number("Selected box", 0, 999, 1)] = 0,
    shelf: Annotated[Shelved, Shelf()] = NOTHING_SHELVED,
    action: Annotated[Command, Action()] = (),
) -> View:
    """A concept map that is kept on your device

    Double-click to add a box. Drag a box to move it, or drag its dot to another box to add or
    remove an arrow.
    """
    document, selected = apply(action, document, selected)
    settle(document=document, selected=selected, action=())
    hide("selected")
    boxes = json.loads(document)["boxes"]
    name, x, y = boxes[selected]
    others = {i: box[0] for i, box in enumerate(boxes) if i != selected}
    keep(boxes[0][0], "document", edited=action not in [(), ("new",)])
    return column(
        toolbar(
            entry("Name of the selected box", name, "rename", selected),
            menu("Arrow to", others, "join", selected),
            command_button("Add", "add", x + 130, y, keys="N"),
            command_button("Tidy", "tidy"),
            command_button("New map", "new"),
        ),
        picture(document, selected),
        note(shelf.problem) if shelf.problem else None,
        panel("Your maps", shelf_list(shelf)),
    )
