"""A site in English and German, with a bundled lesson, as a student meets it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import sites

PAGE = """
    # {title}

    {{{{ HALF }}}}, {{{{ 1234.5:,.2f }}}} und $x = {{{{ 0.25 }}}}$.

    /// widget | growth
    ///

    /// question | share
    ///

    /// question | learn/energy.huge_energies
    ///
    """
FILES = {
    "index.md": PAGE.format(title="Growth"),
    "index.de.md": PAGE.format(title="Wachstum"),
    "index.py": """
        HALF = number(0.5)

        @widget
        def growth(
            rate: Annotated[float, Slider("Zins", 0, 1, 0.05)] = 0.25,
            start: Annotated[float, Number("Start", 0, 5000, 0.5)] = 1200.5,
        ):
            return sentence("#1 | #2 | #3", [rate, start], percent(rate), HALF)

        @question
        def share():
            return Numeric("?", 1.5, "So ist es.")
        """,
    "locale/de.po": 'msgid "Type an answer first."\nmsgstr "Erst tippen, bitte."',
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    languages = [{"locale": "en", "name": "en", "default": True}, {"locale": "de", "name": "de"}]
    plugins = ["search", {"pgm-explainer": {"course": True}}, {"i18n": {"languages": languages}}]
    settings = sites.write_course(folder, FILES, plugins=plugins, nav=["index.md", "notation.md"])
    return sites.build(settings, folder / "site", "mkdocs")


@pytest.mark.slow
def test_each_language_has_its_own_words_and_numbers(site, new_reader):
    english, german = ((site / it).read_text() for it in ("index.html", "de/index.html"))
    assert "0.5, 1,234.50 und" in english and "0.25, 1,201 | 25.0% | 0.5" in english
    assert "pgm-language" not in english and "words." not in english
    assert "0,5, 1.234,50 und" in german and "0,25; 1.201 | 25,0\u00a0% | 0,5" in german
    assert re.search('<article lang="en"', (site / "de/notation.html").read_text())
    assert not list(site.rglob("*.po"))

    with sites.serve(site) as url:
        reader = new_reader(url).open("de/index.html")
        demo, question = reader.figure("growth"), reader.figure("share")
        reader.page.set_viewport_size({"width": 360, "height": 900})
        assert demo.locator(".pgm-live").evaluate("it => it.scrollWidth <= it.clientWidth")
        reader.page.set_viewport_size({"width": 1280, "height": 900})
        box = demo.get_by_label("Start")
        expect(box).to_have_value("1200,5")
        box.fill("2,5")
        box.press("ArrowUp")
        demo.get_by_label("Zins").fill("0.35")
        expect(demo.locator(".pgm-sentence")).to_have_text("0,35; 3 | 35,0\u00a0% | 0,5")
        box.fill("2,5")
        box.blur()
        reader.settle()
        assert reader.state("growth") == {"rate": "0.35", "start": "2.5"}
        box.fill("1.500")
        box.blur()
        expect(demo.locator(".pgm-notice")).to_contain_text(re.compile(r"1\.500 .* 1500 .* 1,500"))
        expect(box).to_have_value("2,5")

        answer = question.locator("input[name=typed]")
        for typed, said in [("", "Erst tippen"), ("1.500", "1,500"), ("1,5", "So ist es.")]:
            answer.fill(typed)
            answer.press("Enter")
            expect(question).to_contain_text(said)

        ours = reader.figure("index-de-huge_energies").locator('.pgm-view[lang="en"]')
        ours.locator("input[name=typed]").fill("1,500")
        ours.get_by_role("button", name="Check").click()
        expect(ours).to_contain_text("Does 1,500 mean 1500 or 1.500?")

        reader.page.locator(".md-select__link[hreflang=en]").dispatch_event("click")
        expect(reader.page.locator("h1")).to_have_text("Growth")
        reader.wait_for_python()
        assert reader.says("growth", rate=0.45, start=7.5) == "0.45, 7.5 | 45.0% | 0.5"

        reader.open("embed/de/growth.html", live=False)
        reader.figure("growth").get_by_label("Start").fill("8,5")
        expect(reader.page.locator(".pgm-sentence")).to_contain_text("0,25; 8,5")
        # The theme looks for a sitemap in each language's folder, where the plugin writes none.
        reader.problems[:] = [it for it in reader.problems if "sitemap.xml" not in it]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_a_change_of_language_or_wording_is_never_missed_by_the_cache(tmp_path, engine):
    files = {"index.md": "{{ 0.5 }}\n\n/// question | share\n///", "index.py": FILES["index.py"]}

    def built(code):
        settings = sites.write_course(tmp_path, files, theme={"name": "material", "language": code})
        result = sites.run(
            tmp_path, "export", "page", "index.md", "-o", "a.html", "--engine", engine
        )
        assert result.returncode == 0, (settings, result.stderr)
        return (tmp_path / "a.html").read_text()

    assert "<p>0.5</p>" in built("es-MX")
    files["locale/es.po"] = 'msgid "Check"\nmsgstr "Corregir"'
    assert "<p>0,5</p>" in (html := built("es")) and ">Corregir<" in html
