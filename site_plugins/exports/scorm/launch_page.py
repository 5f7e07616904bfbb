"""The page that an LMS opens. Its script, `web/src/scorm/`, shows the lessons in a frame."""

import hashlib
import json
import string
from collections.abc import Iterable, Mapping, Sequence

from site_plugins import markup
from site_plugins.assets import FOLDER
from site_plugins.errors import CourseError
from site_plugins.exports.page_questions import PageQuestion
from site_plugins.exports.site import Page, Site
from site_plugins.kit.html import tag
from site_plugins.kit.progress import board
from site_plugins.kit.progress.rule import UNSCORED, Topic
from site_plugins.kit.words import later, tr

LAUNCH = "pgm-launch.html"

_CODE_LENGTH = 5
_BUTTONS = {
    "retry": later("Try again"),
    "resume": later("No, continue here"),
    "ask": later("Submit"),
    "submit": later("Submit now"),
    "wait": later("Not yet"),
}


def launch_page(
    site: Site,
    pages: Sequence[Page],
    questions: Mapping[str, PageQuestion],
    title: str,
    pass_mark: int | None,
) -> str:
    """Its HTML: a bar with the score, the frame, and the script with its settings."""
    bar = tag(
        "header",
        tag("span", id="score", role="status"),
        tag("span", id="left", role="status"),
        tag("span", id="problem", role="alert"),
        [tag("button", tr(label), id=name, hidden=True) for name, label in _BUTTONS.items()],
    )
    parts = [
        f'<!doctype html><html lang="{site.language}">{markup.HEAD}',
        tag("title", title).html,
        f'<link rel="stylesheet" href="{FOLDER}/{site.prepared["scorm.css"]}">',
        markup.NO_ICON,
        bar.html,
        tag("iframe", id="lesson", title=title, allowfullscreen=True).html,
        markup.json_script(_settings(pages, questions, pass_mark), id="settings"),
        site.words,
        tag("script", src=f"{FOLDER}/{site.prepared['scorm.js']}").html,
        "</html>\n",
    ]
    return "\n".join(parts)


def graded_topics(questions: Mapping[str, PageQuestion]) -> list[Topic]:
    """The topics whose mean mastery is the score."""
    members: dict[str, dict[str, dict[str, float]]] = {}
    for key, question in questions.items():
        if question.role != "prediction" and question.topic != UNSCORED:
            roles = members.setdefault(question.topic, {"question": {}, "practice": {}})
            roles[question.role][key] = question.chance
    return [Topic("", "", keys["question"], keys["practice"]) for keys in members.values()]


def short_codes(names: Iterable[str]) -> dict[str, str]:
    """A short code for each name, which no later edition of the course will change."""
    digits, named = string.digits + string.ascii_lowercase, dict[str, str]()
    for name in names:
        digest = hashlib.sha256(name.encode()).digest()
        code = "".join(digits[byte % len(digits)] for byte in digest[:_CODE_LENGTH])
        if named.setdefault(code, name) != name:
            raise CourseError(f"An LMS could not tell {name!r} from {named[code]!r}. Rename one.")
    return {name: code for code, name in named.items()}


def _settings(
    pages: Sequence[Page], questions: Mapping[str, PageQuestion], pass_mark: int | None
) -> dict[str, object]:
    """`Settings` in `web/src/scorm/attempt.js` describes each."""
    topics = graded_topics(questions)
    marker = {"module": board.__name__, "name": "mastery", "topics": json.dumps(topics)}
    asked_on = {page.path: list[str]() for page in pages}
    for key in sorted(key for topic in topics for key in [*topic.questions, *topic.practice]):
        asked_on[questions[key].page.path].append(key)
    return {
        "pages": list(short_codes(page.address for page in pages).items()),
        "questions": short_codes(questions),
        "reportedAs": {key: it.id_in_lms for key, it in questions.items() if it.id_in_lms != key},
        "predictions": [key for key, it in questions.items() if it.role == "prediction"],
        "lessons": [(page.title, asked_on[page.path]) for page in pages if asked_on[page.path]],
        "marker": marker if topics else None,
        "passMark": pass_mark,
    }
