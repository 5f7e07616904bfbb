"""Runs a built course's questions again, for the exports that print them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from site_plugins.build.lessons import files
from site_plugins.build.lessons.modules import Lessons
from site_plugins.exports.page_questions import PageQuestion
from site_plugins.exports.question_layout import Asker
from site_plugins.exports.site import Site
from site_plugins.kit.form import Form
from site_plugins.kit.questions.question import Question
from site_plugins.runtime.languages import Languages
from site_plugins.translation.languages import language


def asker(site: Site, docs: Path) -> Asker:
    """Makes each question as a reader with that seed would meet it."""
    lessons, spoken = Lessons.of(docs), dict(site.languages)

    @contextmanager
    def ask(source: PageQuestion, seed: int) -> Iterator[Question]:
        if source.language not in spoken:
            spoken[source.language] = language(source.language, docs)
        lessons.languages = Languages(spoken[source.language])
        doing = f"printing {source.name}" + (f" with seed {seed}" if seed else "")
        with (
            redirect_stdout(io.StringIO()),
            lessons.running(source.module, doing, files.located(docs, source.module), None) as code,
            Form(f"{source.key}-{seed}", {}, {}, {}).open(),
        ):
            balance = source.start["usual"], source.start["shuffled"] == "on"
            yield getattr(code, source.name).question(seed, *balance)

    return ask
