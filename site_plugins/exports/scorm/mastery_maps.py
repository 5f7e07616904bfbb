"""Redraws a page's mastery maps for a package that holds only some of the course."""

import json
import posixpath
from collections.abc import Collection, Mapping
from urllib.parse import quote

from site_plugins import markup
from site_plugins.exports.page_questions import PageQuestion
from site_plugins.kit.progress import board
from site_plugins.kit.progress.rule import Topic


def with_narrowed_maps(
    html: str, path: str, questions: Mapping[str, PageQuestion], paths: Collection[str]
) -> str:
    """The page at `path`, with maps of only the package's `questions` and its pages' `paths`."""

    def link(key: str) -> str:
        page = posixpath.relpath(questions[key].page.path, posixpath.dirname(path) or ".")
        return f"{quote(page)}#{questions[key].anchor}"

    def narrowed(topic: Topic) -> Topic | None:
        fixed = {key: chance for key, chance in topic.questions.items() if key in questions}
        practice = {key: chance for key, chance in topic.practice.items() if key in questions}
        if not (keys := [*fixed, *practice]):
            return None
        has_lesson = markup.target(topic.link, path) in paths
        return topic._replace(
            link=topic.link if has_lesson else link(keys[0]),
            questions=fixed,
            practice=practice,
            practice_link=link(next(iter(practice))) if practice else "",
        )

    def redrawn(figure: str) -> str:
        spec = json.loads(markup.attribute(figure, "data-spec"))
        topics = [narrowed(Topic(*fields)) for fields in json.loads(spec["start"]["topics"])]
        spec["start"]["topics"] = json.dumps([topic for topic in topics if topic])
        widget = getattr(board, spec["name"])
        view = widget.reply(markup.attribute(figure, "id"), spec["start"]).html
        figure = markup.with_json(figure, "data-spec", spec)
        return markup.replace(
            figure, '<div class="pgm-view"', lambda old: f"{markup.opening(old, 'div')}{view}</div>"
        )

    return markup.replace(html, '<figure [^>]*class="pgm-figure pgm-progress"', redrawn)
