"""A teacher adds a language with no Latin letters, and no English is left around a demo."""

import re

import pytest

from site_plugins import markup
from tests.support import lms, pseudo_language, sites
from tests.support.quizzes import expect, settled

COURSE = {
    "index.md": """
        # Α

        /// widget | grow
        ///

        /// quiz | week
            questions: [half]
        ///

        ```{.python .run}
        1
        ```

        /// mastery
        ///
    """,
    "index.py": """
        @widget
        def grow(n: Annotated[int, Stepper("Β", 9)] = 1):
            '''Γ'''
            return sentence("#1", n / 4)

        @practice
        def half(seed):
            return Numeric("Δ", seed + 0.5, "Ε")
    """,
}


def english_in(scope):
    """Hidden messages count too."""
    return pseudo_language.latin_words(scope.inner_html())


@pytest.mark.slow
def test_every_word_and_number_follows_the_teachers_catalogue(tmp_path, new_reader):
    theme = {"name": "material", "language": pseudo_language.CODE}
    settings = sites.write_course(tmp_path, COURSE, site_name="Ζ", theme=theme)
    assert sites.run(tmp_path, "words", pseudo_language.CODE).returncode == 0
    pseudo_language.fill_in(tmp_path / "docs")
    site = sites.build(settings, tmp_path / "site")
    for embed in site.glob("embed/**/*.html"):
        body = markup.find(embed.read_text(encoding="utf-8"), "<figure")
        assert not pseudo_language.latin_words("".join(body))

    address = lms.install(next(site.glob("downloads/*-scorm.zip")), tmp_path)
    with sites.serve(tmp_path) as url:
        reader = new_reader(f"{url}site/").open("index.md")
        assert "0,25" in reader.says("grow")
        for action in ("share", "embed"):
            reader.figure("grow").locator(f"[data-action={action}]").click()
            expect(reader.figure("grow").locator(".pgm-share input")).to_have_value(
                re.compile("^http" if action == "share" else "^<iframe")
            )
            assert not english_in(reader.page.locator("article"))

        visit = lms.Visit(new_reader(url), address)
        question = visit.lesson.locator("#fig-half")
        question.locator("form input").fill("0,5")
        question.locator(".pgm-primary").click()
        settled(question)
        expect(visit.shell.locator("#score")).to_contain_text(re.compile(r"[1-9]\d*%"))
        visit.shell.locator("#ask").click()
        assert not english_in(visit.lesson.locator("article"))
        assert not english_in(visit.shell.locator("header"))
        assert lms.interactions(visit.leave()) == {"half.0": ("0,5", "0,5", "correct", "1")}
