"""Numbers, catalogues and the `words` command, in languages other than English."""

import gettext
import re

import pytest
from babel import numbers as cldr
from babel.messages.plurals import get_plural

from pgm_core import Factor
from site_plugins.build.markdown import prose_numbers
from site_plugins.engines import theme_language
from site_plugins.errors import CourseError
from site_plugins.kit import (
    Answer,
    FillTable,
    ShortText,
    Symbolic,
    Unreadable,
    fixed,
    listed,
    number,
    percent,
    rich,
)
from site_plugins.kit.language import ENGLISH, speaking
from site_plugins.kit.questions.numerals import as_thousands, read_numeral
from site_plugins.kit.words import tr, trn
from site_plugins.translation import templates
from site_plugins.translation.languages import for_script, language

CODES = ["en", "de", "de-CH", "fr", "es", "es-MX", "pt-BR", "ru", "tr", "ja", "he"]
PLURAL = 'msgid "#1 path"\nmsgid_plural "#1 paths"\n'


@pytest.fixture
def speak(tmp_path):
    """Speak a language, in a course with these catalogues of its own."""

    def speak(code, **catalogues):
        (tmp_path / "locale").mkdir(exist_ok=True)
        for name, text in catalogues.items():
            (tmp_path / f"locale/{name}.po").write_bytes(text.encode())
        return speaking(language(code, tmp_path))

    return speak


@pytest.mark.parametrize("code", CODES)
def test_numbers_are_written_as_unicode_says_and_read_back(speak, code):
    locale = code.replace("-", "_")
    with speak(code):
        for value in (0.25, 1234567.5, 20000, 1200.125):
            # Babel takes the Swiss apostrophe for a quote, and may drop it.
            written = cldr.format_decimal(value, locale=locale).replace("'", "")
            assert number(value, 9).replace("’", "") == written
            assert read_numeral(number(value, 9), whole=value == 20000).value == value
        assert percent(0.25, 0) == cldr.format_percent(0.25, locale=locale).strip("\u200e")
        assert read_numeral(percent(0.075)).value == 0.075
        assert read_numeral(fixed(-0.5)).value == -0.5


@pytest.mark.parametrize(
    ("typed", "whole", "value"),
    [
        ("0,25", False, 0.25),
        ("0.25", False, 0.25),
        ("1,500", False, 1.5),
        ("1.500", True, 1500),
        ("1 500", False, 1500),
        ("1.500,25", False, 1500.25),
        ("1.500.000", False, 1500000),
        ("2,5e-1", False, 0.25),
        ("12.345.678.901.234.567", True, 12345678901234567),
    ],
)
def test_a_german_reader_types_numbers(speak, typed, whole, value):
    with speak("de"):
        assert read_numeral(typed, whole).value == value


def test_an_ambiguous_number_is_asked_about(speak):
    with speak("it"):
        with pytest.raises(Unreadable, match=r"Does 1\.500 mean 1500 or 1,500\?"):
            read_numeral("1.500")
        with pytest.raises(Unreadable, match=r"Does 2,000 mean 2000 or 2\?"):
            read_numeral("2,000", whole=True)
        assert (as_thousands("1,500"), as_thousands("0,500")) == ("1500", "")


def test_a_list_of_decimals_is_unambiguous(speak):
    with speak("it"):
        assert rich("#1", [0.5, 1, 2.25]).html == "0,5; 1; 2,25"
        assert listed([0.5, 1, 2]).html == "0,5; 1 and 2"
        assert "<mn>0,5</mn><mo>;</mo><mn>1.200</mn>" in rich("$#1$", [0.5, 1200]).html


def test_a_computed_number_is_safe_in_a_formula(speak):
    with speak("fr"):
        shown = prose_numbers.formatted(12.345, ",.1%")
        assert shown == "1\u202f234,5\u00a0%"
        assert prose_numbers.as_tex(shown) == r"1\,234{,}5\,\%"


@pytest.mark.parametrize("code", ["fr", "ru", "ar", "ja"])
def test_plurals_follow_the_language(speak, code):
    rule = get_plural(code)
    text = PLURAL + "".join(f'msgstr[{n}] "#1:{n}"\n' for n in range(rule.num_plurals))
    with speak(code, **{code: text}):
        for count in [*range(220), 1000, 1001, 1011, 2022]:
            form = gettext.c2py(rule.plural_expr)(count)
            assert trn(count, "#1 path", "#1 paths") == f"#1:{form}"


def test_a_region_adds_to_its_language_and_a_course_to_ours(speak, tmp_path):
    three = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n==1?0:n==2?1:2;\\n"\n\n'
    ways, fuzzy = 'msgstr[0] "Ein Weg"\nmsgstr[1] "#1 Wege"', '#, fuzzy\nmsgid "x"\nmsgstr "y"'
    own = {
        "de": f'msgid "a #1 b #2"\nmsgstr "#2, #1"\n\n{PLURAL}{ways}',
        "de_CH": f'\ufeff{three}msgid "Preview"\r\nmsgstr "Grüezi"\r\n\r\n{fuzzy}',
    }
    with speak("de-CH", **own):
        assert [tr("a #1 b #2", "x", 0.5), tr("Preview"), tr("x")] == ["0.5, x", "Grüezi", "x"]
        assert [trn(n, "#1 path", "#1 paths", n) for n in (1, 2, 3)] == [
            "Ein Weg",
            "2 Wege",
            "3 Wege",
        ]
    with speak("de-AT"):
        assert tr("Preview") == "Vorschau"
    assert language("en", tmp_path) is ENGLISH
    assert not for_script(language("pt-BR", tmp_path)).messages


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ('msgid "a #1"\nmsgstr "b"', 3, "lacks the slot #1"),
        ('msgid "a #1"\nmsgstr "b #1 #2"', 3, "has the slot #2"),
        ('msgid "a $x$"\nmsgstr "b $y$"', 3, "the same $formulas$"),
        ('msgid "**a**"\nmsgstr "**b"', 3, "no partner"),
        ('msgid "a"\nmsgstr "b', 4, "straight double quotes"),
        ('msgid "a"\nmsgstr „b“', 4, "straight double quotes"),
        ('msgid "a"\nmsgstr "say "b""', 4, '\\" for one inside'),
        ('msgid "a"\n\nmsgid "b"\nmsgstr "c"', 3, "missing msgstr"),
        ('msgid "a"\nmsgstr "b"\nmsgid "a"\nmsgstr "c"', 5, "twice"),
        ('msgid "a"\nmsgstr ""\nmsgstr "c"', 5, "out of place"),
        (PLURAL + 'msgstr "#1"', 5, "msgstr[0]"),
        (PLURAL + 'msgstr[0] "#1"', 3, "Fill in every plural form"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n;\\n"', 4, "beyond nplurals"),
    ],
)
def test_a_broken_catalogue_is_refused(speak, text, line, remedy):
    with pytest.raises(CourseError, match=rf"it\.po:{line}: .*{re.escape(remedy)}"):
        speak("it", it=f"# Mine\n\n{text}\n")


def test_the_template_is_only_ever_added_to(speak, tmp_path):
    file, added, missing, _ = templates.extend("pl", tmp_path)
    assert file == tmp_path / "locale/pl.po" and added == missing > 0
    text = file.read_text().replace('"Preview"\nmsgstr ""', '"Preview"\nmsgstr "Podgląd"')
    file.write_text(text := text.replace('msgid "undefined"', 'msgid "retired"'))
    again = templates.extend("pl", tmp_path)
    assert (again.added, again.missing, len(again.unused)) == (1, missing - 1, 1)
    assert file.read_text().startswith(text)
    with speak("pl"):
        assert tr("Preview") == "Podgląd"
    assert "#. Now: Vorschau\n" in templates.extend("de", tmp_path).file.read_text()


def test_the_theme_gets_the_nearest_language_that_it_has(tmp_path):
    def resolve(code, custom=None):
        return theme_language.resolve(code, custom, tmp_path / "mkdocs.yml")

    assert [*map(resolve, ["de_CH", "pt-BR", "ga", None])] == [
        ("de-CH", "de"),
        ("pt-BR", "pt-BR"),
        ("ga", "en"),
        ("en", "en"),
    ]
    (tmp_path / "own/partials/languages").mkdir(parents=True)
    partial = '{% import "partials/languages/fr.html" as language %}'
    (tmp_path / "own/partials/languages/custom.html").write_text(partial)
    assert resolve("custom", "own") == ("fr", "custom")
    with pytest.raises(CourseError, match="names no language"):
        resolve("Deutsch")


@pytest.mark.parametrize(
    ("code", "answer", "typed"),
    [
        ("de", "Baum", "der Baum"),
        ("es", "el árbol", "un árbol"),
        ("fr", "arbre", "L'arbre"),
        ("fr", "l’arbre d'arrivée", "un arbre d'arrivée"),
    ],
)
def test_an_article_is_passed_over(speak, code, answer, typed):
    with speak(code):
        assert ShortText("?", answer, ".").mark(Answer(typed)).right


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_tables_and_formulas_read_a_decimal_comma(speak, code):
    with speak(code):
        table = FillTable("?", Factor({"A": ["a", "b"]}, [0.25, 1234.5]), ".")
        assert table.mark(Answer("0,25", number(1234.5, 5))).right
        assert table.mark(table.right_answer()).right
        assert "0,25" in table.in_words(table.right_answer())
        formula = Symbolic("?", "0.5 * x", ".", variables={"x": (0, 1)})
        assert all(formula.mark(Answer(it)).right for it in ("0,5x", "0.5 x", "x/2"))
