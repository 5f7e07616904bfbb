"""An author's mistake fails the build with the file, the line and the remedy."""

import textwrap

import pytest
from click.testing import CliRunner

from site_plugins import cli
from site_plugins.build.lessons import watchdog
from tests.support import sites

DEMO = """
    @widget
    def demo(size: Annotated[int, Slider("Size", 1, 9)] = 3) -> View:
        return sentence("Size #1", size)
"""
BLOCK = "/// widget | demo\n///"


def body(*lines):
    """A widget whose body starts on line 5 of its file."""
    head = '@widget\ndef demo(size: Annotated[int, Slider("Size", 1, 9)] = 3) -> View:\n'
    return head + textwrap.indent("\n".join(lines), "    ")


# The Markdown starts on line 3 of its file, and so does the Python.
MISTAKES = {
    "path from the working folder": (
        BLOCK,
        body("from pathlib import Path", "return note((Path.cwd() / 'docs/a.md').read_text())"),
        "a.py:6",
        "Path(__file__)",
    ),
    "unknown tone": (BLOCK, body("return tint('a', 'yellow')"), "a.py:5", "blue, orange"),
    "ragged table": (BLOCK, body("return table(['a'], [[1, 2]])"), "a.py:5", "header has 1"),
    "bars with no labels": (BLOCK, body("return bars([1, 2])"), "a.py:5", "a label"),
    "line of two lists": (BLOCK, body("plot(Line([1], [2]), x='', y='')"), "a.py:5", "zip(xs, ys)"),
    "bare options": (BLOCK, body("Choose('?', 'a', 'b')"), "a.py:5", "right("),
    "answer in quotes": (BLOCK, body("Numeric('?', '4', 'So.')"), "a.py:5", "no quotes"),
    "practice with no seed": (BLOCK, "@practice\ndef demo(): pass", "a.py:3", "demo(seed)"),
    "unknown widget": ("/// widget | deno\n///", DEMO, "a.md:3", "Did you mean 'demo'?"),
    "unknown option": ("/// widget | demo\n    sise: 2\n///", DEMO, "a.md:3", "mean 'size'?"),
    "option out of range": ("/// widget | demo\n    size: 20\n///", DEMO, "a.md:3", "from 1 to 9"),
    "unclosed block": ("/// widget | demo\nsize: 2\n///", DEMO, "a.md:3", "Indent"),
    "misspelt block": ("/// widgit | demo\n///", DEMO, "a.md:3", "Did you mean 'widget'?"),
    "no Python file": (BLOCK, None, "a.md:3", "needs the file a.py"),
    "no decorator": (BLOCK, "def demo(): pass", "a.md:3", "Put @widget"),
    "default out of range": (BLOCK, DEMO.replace("= 3", "= 30"), "a.py:3", "from 1 to 9"),
    "no control": (BLOCK, "@widget\ndef demo(n=None): pass", "a.py:3", "needs a control"),
    "syntax": (BLOCK, "x = 1\ndef demo(:", "a.py:4", "not valid Python"),
    "exception": (BLOCK, body("return sentence('#1', 1 / 0)"), "a.py:5", "ZeroDivisionError"),
    "exception nearby": (BLOCK, body("return note('#1', 1 / (size - 9))"), "a.py:5", "'size': '9'"),
    "not a view": (BLOCK, body("return 'hello'"), "a.py:3", "not a view"),
    "view in f-string": (BLOCK, body("return note(f'{note(\"a\")}')"), "a.py:5", "slot"),
    "duplicate id": (f"{BLOCK}\n\n/// widget | demo\n    id: demo\n///", DEMO, "a.md:6", "a.md:3"),
    "a practice's first answer is not marked right": (
        "/// question | q\n///",
        """
        @practice
        def q(seed):
            from pgm_core import DAG
            graph = DAG.parse("a>b")
            return BuildGraph("?", graph, "So.", check=lambda _: None if seed else "No.")
        """,
        "a.py:3",
        "is not marked right",
    ),
    "no right answer": (
        "/// question | q\n///",
        "@question\ndef q():\n    return Choose('?', wrong('a', 'b'))",
        "a.py:5",
        "no right answer",
    ),
    "bad TeX in prose": ("Fine.\n\nSee $\\frac{a$.", DEMO, "a.md:5", "not valid TeX"),
    "bad TeX displayed": ("$$\n\\alhpa + 1\n$$", DEMO, "a.md:4", "alhpa"),
    "bad TeX in Python": (BLOCK, body("x = 1", "return note(r'$\\foo$')"), "a.py:6", "valid TeX"),
    "bad TeX made while running": (BLOCK, body("return note(f'${size}^$')"), "a.py:5", "valid TeX"),
    "a label misspelt": ("$$ a \\label{one} $$\n\n\\eqref{ome}", DEMO, "a.md:5", "mean 'one'?"),
    "a label repeated": ("$$a\\label{x}$$\n\n$$b\\label{x}$$", DEMO, "a.md:5", "Rename one"),
    "a keyword with no slot": (BLOCK, body("return note('#a_b', a_b=1)"), "a.py:5", "#{a_b}"),
    "a named slot unfilled": (BLOCK, body("return note('#a #b', a=1)"), "a.py:5", "Add b="),
    "random output": (
        BLOCK,
        body("import random", "return note(str(random.random()))"),
        "a.py:3",
        "Seed",
    ),
    "set order": (
        BLOCK,
        body("return note(' '.join({'alpha', 'beta', 'gamma', 'delta', 'eta', 'zeta'}))"),
        "a.py:3",
        "sorted",
    ),
    "missing package": (BLOCK, "import yaml\n" + body("yaml.dump"), "a.py:3", "`packages`"),
    "late missing import": (BLOCK, body("if size > 99: import tkinter"), "a.py:5", "tkinter"),
    "threads": (BLOCK, body("import threading"), "a.py:5", "cannot work in the browser"),
    "build side": (BLOCK, body("import site_plugins.cli"), "a.py:5", "will not have"),
    "file outside docs": (BLOCK, body("open('mkdocs.yml')"), "a.py:5", "Path(__file__)"),
    "hidden file": (
        BLOCK,
        body("return note(open(__file__.replace('a.py', '.env')).read())"),
        "a.py",
        "never published",
    ),
    "unknown demo in link": (f"{BLOCK}\n\n[x](#dmeo?size=2)", DEMO, "a.md:6", "mean 'demo'?"),
    "bad value in link": (f"{BLOCK}\n\n[x](#demo?size=0)", DEMO, "a.md:6", "from 1 to 9"),
    "bad expression in maths": ("One.\nTwo $x = {{ sise }}$.", DEMO, "a.md:4", "NameError"),
    "bad expression": ("One.\nTwo {{ sise }}.", DEMO, "a.md:4", "NameError"),
    "no bar": ("/// widget demo\n///", DEMO, "a.md:3", "/// widget | demo"),
    "not imported": (BLOCK, "del Slider\n" + body("pass"), "a.py:5", "kit import Slider`"),
    "no label": (BLOCK, body("pass").replace('"Size", 1, 9', "1, 9, 1"), "a.py:3", "its label"),
    "no step": (BLOCK, DEMO.replace("= 3", "= 2.5"), "a.py:3", "finer step="),
    "choice of numbers": (BLOCK, "Choice('n', 1, 2)", "a.py:3", "use a Scale"),
    "scale of a list": (BLOCK, "Scale('n', [1, 2])", "a.py:3", "one by one"),
    "TeX not raw": (BLOCK, body("return note('$\\frac{1}{2}$')"), "a.py:5", "Put an r"),
    "TeX with a line break": (BLOCK, body("return note('$a \\neq b$')"), "a.py:5", "Put an r"),
    "slot with no value": (BLOCK, body("return note('#1 #2', size)"), "a.py:5", "slot #2"),
    "value with no slot": (BLOCK, body("return note('{}', size)"), "a.py:5", "no slot"),
    "input": (BLOCK, body("input()"), "a.py:5", "no terminal"),
    "a program": (BLOCK, body("import os", "os.system('exit')"), "a.py:6", "no other programs"),
    "a pool": (
        BLOCK,
        body("import concurrent.futures as futures"),
        "a.py:5",
        "no threads",
    ),
    "NumPy's missing file": (BLOCK, "import numpy\nnumpy.loadtxt('a.csv')", "a.py:4", "__file__"),
    "data in another encoding": (BLOCK, "b'caf\\xe9'.decode()", "a.py:3", "as UTF-8"),
    "question as a widget": (BLOCK, body("return Numeric('?', 1, '.')"), "a.py:3", "@question"),
    "a hidden sibling": (BLOCK, "import cmath\ncmath.mine", "a.py:4", "from . import cmath"),
}


def build(folder, monkeypatch, caplog):
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(cli.main, ["build"])
    assert isinstance(result.exception, SystemExit | None), result.exception
    return result.exit_code, result.output + caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_reported(mistake, tmp_path, monkeypatch, caplog):
    markdown, python, place, remedy = MISTAKES[mistake]
    files = {"a.md": f"# A\n\n{markdown}\n", ".env": "KEY=1", "cmath.py": "mine = 1"}
    files |= {"a.py": python} if python else {}
    sites.write_course(tmp_path, files)
    status, said = build(tmp_path, monkeypatch, caplog)
    assert status == 1
    assert f"{place}: " in said
    assert remedy in said
    assert "Traceback" not in said


def test_a_download_is_refused_though_it_would_work_here(tmp_path, monkeypatch, caplog):
    with sites.serve(tmp_path) as url:
        python = body("from urllib.request import urlopen", f"urlopen({url!r})")
        sites.write_course(tmp_path, {"a.md": BLOCK, "a.py": python})
        said = build(tmp_path, monkeypatch, caplog)[1]
    assert "a.py:6: Python in the browser has no sockets" in said


def test_a_full_path_is_refused_though_it_would_work_here(tmp_path, monkeypatch, caplog):
    python = f"open({str(tmp_path / 'docs/a.csv')!r}).close()"
    sites.write_course(tmp_path, {"a.md": BLOCK, "a.py": python, "a.csv": "1"})
    assert "a.py:3: The browser will not have the file" in build(tmp_path, monkeypatch, caplog)[1]


def test_a_widget_that_never_returns_is_stopped(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(watchdog, "LIMIT_SECONDS", 1)
    python = body("while size == 9: abs(size)", "return note('done')")
    sites.write_course(tmp_path, {"a.md": BLOCK, "a.py": python})
    said = build(tmp_path, monkeypatch, caplog)[1]
    assert (
        "a.py:5: Python was still here after 1 seconds of drawing demo with {'size': '9'}" in said
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("site_name: A\ntheme:\n\tname: material", "mkdocs.yml:3: This is not valid YAML"),
        ("site_name: Chemistry: acids", "put quotes round text that holds a colon"),
        ("site_name: A\nplugins:\n- pgm-explainer:\n  course: true", "Indent the options"),
        ("site_name: A\nplugins: [search]", "Add `pgm-explainer`"),
        ("site_name: A\nplugins:\n- pgm-explainer:\n    cours: true", "Did you mean 'course'?"),
        ("site_name: A\nplugins:\n- pgm-explainer:\n    packages: sympy", "must be a list"),
        ("site_name: A\nplugins:\n- pgm-explainer:\n    enabled: false", "turned off"),
        ("site_name: A", "Add `pgm-explainer`"),
        ("site_name: Café", "mkdocs.yml:1: This file is not UTF-8"),
    ],
)
def test_broken_settings_are_explained(settings, message, tmp_path, monkeypatch, caplog):
    sites.write_course(tmp_path, {"a.md": "# A"}).write_text(settings, encoding="cp1252")
    status, said = build(tmp_path, monkeypatch, caplog)
    assert (status, message in said) == (1, True)


def test_a_file_in_another_encoding_is_named(tmp_path, monkeypatch, caplog):
    sites.write_course(tmp_path, {"a.md": BLOCK, "a.py": "\n# café".encode("cp1252")})
    assert "a.py:2: This file is not UTF-8" in build(tmp_path, monkeypatch, caplog)[1]


def test_a_wheel_for_another_platform_is_refused(tmp_path, monkeypatch, caplog):
    wheel = "fast-1.0-cp311-cp311-win_amd64.whl"
    (tmp_path / wheel).touch()
    plugins = [{"pgm-explainer": {"packages": [wheel]}}]
    sites.write_course(tmp_path, {"a.md": "# A"}, plugins=plugins)
    status, said = build(tmp_path, monkeypatch, caplog)
    assert status == 1
    assert "pyodide build" in said


def test_a_package_with_no_wheel_is_refused(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    sites.write_course(
        tmp_path, {"a.md": "# A"}, plugins=[{"pgm-explainer": {"packages": ["no-such-wheel"]}}]
    )
    status, said = build(tmp_path, monkeypatch, caplog)
    assert status == 1
    assert "No WebAssembly wheel" in said
