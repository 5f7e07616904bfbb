"""Works every demo and answers every question, and holds the browser to CPython and the build."""

import json

from site_plugins.build.figures import stored_answers, touching
from tests.support import quizzes, widgets

# Whether an element's children are what some HTML parses to.
SAME_AS = """([name, html]) => {
    const view = document.querySelector(`#fig-${name} .pgm-view`)
    const expected = document.createElement("template")
    expected.innerHTML = html
    const shown = view.cloneNode(true)
    for (const box of shown.querySelectorAll(".pgm-scroll, .pgm-formula")) {
        box.removeAttribute("tabindex")
    }
    // What the pointer and the focus rest on is marked for as long as they do.
    for (const name of ["data-lit", "data-dimmed", "data-active"]) {
        for (const part of shown.querySelectorAll(`[${name}]`)) part.removeAttribute(name)
    }
    // Material marks a field that a script has focused.
    for (const field of shown.querySelectorAll("[data-focus-visible-added]")) {
        field.removeAttribute("data-focus-visible-added")
        field.classList.remove("focus-visible")
        if (!field.className) field.removeAttribute("class")
    }
    // A field that is being typed in is left alone, so its attribute lags behind its value.
    const typed = shown.querySelector(`[type=text][id="${document.activeElement.id}"]`)
    typed?.setAttribute("value", typed.value)
    const pairs = [...expected.content.children].map((child, i) => [child, shown.children[i]])
    return pairs.every(([a, b]) => a.isEqualNode(b)) ? null : [shown.innerHTML, expected.innerHTML]
}"""

# The first and last of each parameter's inputs, each set of points, and every button but Play.
CONTROLS = """view => {
    const kinds = "input[id], button[id]:not([data-play]), [data-points]"
    const usable = [...view.querySelectorAll(kinds)]
        .filter(it => it.checkVisibility())
        .filter(it => !it.matches(":disabled, [aria-disabled], [type=file]"))
    const groups = Object.values(Object.groupBy(usable, it => it.name || it.id))
    const free = group => group.filter(it => !(it.type === "radio" && it.checked))
    return [...new Set(groups.map(free).flatMap(group => [group[0], group.at(-1)]))]
        .filter(Boolean).map(it => it.id)
}"""

# A question's feedback in some state, and the feedback in some HTML.
ANSWER = """async ([name, state, html]) => {
    const figure = document.getElementById(`fig-${name}`)
    const shown = new Promise(done => figure.addEventListener("pgm:shown", done, { once: true }))
    const button = figure.appendChild(document.createElement("button"))
    button.dataset.set = JSON.stringify(state)
    button.click()
    button.remove()
    await Promise.race([shown, new Promise(done => setTimeout(done, 30000))])
    const expected = Object.assign(document.createElement("template"), { innerHTML: html })
    return [figure.querySelector(".pgm-view"), expected.content].map(view =>
        [...view.querySelectorAll(".pgm-sentence, .pgm-said")].map(it => it.textContent).join(""))
}"""

# Keeps each state that the page asks Python to draw.
ASKED = """() => {
    const post = Worker.prototype.postMessage
    window.asked = []
    Worker.prototype.postMessage = function (message) {
        if (message.request) asked.push(JSON.parse(message.request).state)
        post.apply(this, arguments)
    }
}"""


# Each call into the browser costs more than a demo's answer does, so these do much in one.
SETTLED = """async name => {
    const figure = document.getElementById(`fig-${name}`)
    while (figure.dataset.status === "busy") {
        await new Promise(next => figure.addEventListener("pgm:status", next, { once: true }))
    }
    for (const it of document.getAnimations()) if (it.id === "pgm-motion") it.finish()
    const text = selector => figure.querySelector(selector)?.textContent ?? ""
    return {
        status: figure.dataset.status,
        state: JSON.parse(figure.dataset.state ?? "null"),
        notice: text(".pgm-notice"),
        sentence: text(".pgm-sentence"),
        announced: text(".pgm-announcer[aria-live]"),
        focused: figure.contains(document.activeElement),
        asked: window.asked?.[0],
    }
}"""
RESET = f"""name => {{
    document.querySelector(`#fig-${{name}} [data-action=reset]`).click()
    return ({SETTLED})(name)
}}"""
KEYS_FOR = """id => {
    const control = document.getElementById(id)
    control.focus()
    window.asked = []
    // Whatever the limits, one of these adds a point or moves one.
    if (control.dataset.points)
        return ["points", "Enter", "Shift+ArrowUp", "Shift+ArrowLeft", "ArrowDown", "ArrowRight"]
    if (control.dataset.command) return ["text", "End", "1", "Enter"]
    if (control.type === "text") return ["text", "End", "1"]
    if (!["range", "number"].includes(control.type)) return [control.type, "Space"]
    const atTop = control.valueAsNumber + (+control.step || 1) > +control.max
    return [control.type, atTop ? "ArrowDown" : "ArrowUp"]
}"""


def assert_matches_cpython(reader, name, spec=None):
    """Gives what the figure shows, once it has settled."""
    shown, spec = reader.page.evaluate(SETTLED, name), spec or reader.spec(name)
    assert shown["status"] == "live", shown["notice"]
    reply = widgets.reply(spec, shown["state"] or spec["start"])
    if difference := reader.page.evaluate(SAME_AS, [name, reply.html]):
        assert difference[0].split("<") == difference[1].split("<")
    return shown


def work_each_control(reader, spec):
    name, start, page = spec["id"], spec["start"], reader.page
    page.wait_for_selector(f"#fig-{name}:not([data-status=static])", state="attached")
    state = assert_matches_cpython(reader, name, spec)["state"] or start
    controls = reader.figure(name).locator(".pgm-view").evaluate(CONTROLS)
    assert controls or not start, f"{name} shows no control"
    kept = [*spec["lasting"], *(key for key, it in spec["kinds"].items() if it == "Shelf")]
    for identity in controls:
        before = widgets.reply(spec, state)
        kind, *keys = page.evaluate(KEYS_FOR, identity)
        for key in keys:
            page.keyboard.press(key)
        shown = assert_matches_cpython(reader, name, spec)
        has_changed = shown["state"] not in (None, start)
        assert shown["focused"], identity
        assert has_changed or kind != "points", f"{identity} did not move"
        assert not has_changed or shown["sentence"] in shown["announced"], identity
        if shown["asked"] and kind not in ("text", "points"):
            # The build stores answers for the states that it expects touches to ask for.
            foreseen = map(stored_answers.key_of, touching.touches(before))
            assert stored_answers.key_of(shown["asked"]) in foreseen, shown["asked"]
        state = page.evaluate(RESET, name)["state"]
        assert state | {key: start[key] for key in kept} == start


def assert_marked_as_in_cpython(reader, spec):
    """Whole answers are set in one press, as `test_every_kind.py` works each kind's inputs."""
    widget = widgets.widget_of(spec)
    for how, seed in [("wrong", 0), ("right", 1234 * (widget.role == "practice"))]:
        state = quizzes.state(widget, how, seed, spec["start"])
        expected = widgets.reply(spec, state)
        said = reader.page.evaluate(ANSWER, [spec["id"], state, expected.html])
        assert said[0] == said[1] != "", (spec["id"], how)


def work_each_figure(reader, site, source):
    """The page is open and live."""
    demos = json.loads((site / "demos.json").read_text(encoding="utf-8"))
    names = {demo["id"] for demo in demos if demo["page"] == source.replace(".md", ".html")}
    reader.page.evaluate(ASKED)
    for spec in widgets.specs(site, source):
        if spec["id"] in names:
            work_each_control(reader, spec)
        elif "part_count" in spec["start"]:
            assert_marked_as_in_cpython(reader, spec)
