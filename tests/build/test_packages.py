"""Where each of a course's `packages` comes from, and what is said when it cannot be had."""

import gzip
import json
import os
from urllib.error import URLError

import pytest

from site_plugins import prepare, wheels
from site_plugins.build.bundles import distribution
from site_plugins.build.bundles.packages import Packages
from site_plugins.build.bundles.resolution import resolve
from site_plugins.build.cache import Cache
from site_plugins.build.settings import Settings
from site_plugins.errors import CourseError
from tests.support import mirror, sites

DEPENDS = {"fast": ["numpy", "libblas", "Small_Helper"], "graphs": ["fast", "small-helper"]}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A mirror. pip sees only the folder `index` beside it."""
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    folder = tmp_path / "mirror"
    mirror.compiled_wheel(folder, "numpy", {"numpy/__init__.py": ""})
    mirror.compiled_wheel(folder, "fast", {"fast/__init__.py": "def plot():\n    import pretty"})
    mirror.wheel(folder, "small-helper", {"helper.py": ""})
    mirror.wheel(folder, "graphs", {"graphs.py": ""}, ['fast; extra == "all"'])
    mirror.zipped(folder / "libblas-1.0.zip", {"libblas.so": "wasm"})
    mirror.write_lock(folder, DEPENDS)
    return folder


@pytest.fixture
def real_lock(monkeypatch):
    """Pyodide's own lock, with its downloads refused before they start."""
    asked = []

    def refuse(request, timeout):
        asked.append(request.full_url)
        raise URLError("no route")

    monkeypatch.setattr(distribution, "urlopen", refuse)
    return asked


def settings(folder, *packages, at="mirror"):
    root = folder.parent
    return Settings(root / "mkdocs.yml", root / "docs", "A", packages=packages, distribution=at)


def names(*arguments, **options):
    return {it.name for it in resolve(settings(*arguments, **options))}


def refusal(*arguments, **options):
    with pytest.raises(CourseError) as caught:
        names(*arguments, **options)
    assert caught.value.file.name == "mkdocs.yml"
    return caught.value.message


def test_a_name_brings_its_dependencies_and_is_then_cached(folder):
    everything = {"fast", "numpy", "libblas", "small-helper"}
    with sites.serve(folder) as url:
        assert names(folder, "Fast>=1", at=url.rstrip("/")) == everything
    assert names(folder, "fast", at=url) == everything


def test_what_a_pure_wheel_calls_optional_is_left_out(folder):
    assert names(folder, "graphs", "numpy") == {"graphs", "small-helper"}


def test_a_package_from_pip_may_depend_on_the_distribution(folder):
    index = folder.with_name("index")
    mirror.wheel(index, "pretty", {"pretty.py": ""}, ["fast>=0.5", "colours"])
    mirror.wheel(index, "colours", {"colours.py": ""})
    found = {it.name: it.file for it in resolve(settings(folder, "pretty"))}
    assert found.keys() == {"pretty", "colours", "fast", "numpy", "libblas", "small-helper"}
    assert found["fast"].read_bytes() == next(folder.glob("fast-*")).read_bytes()


def test_a_changed_file_is_refused_and_a_damaged_copy_is_fetched_again(folder):
    [kept] = resolve(settings(folder, "small-helper"))
    sound = kept.file.read_bytes()
    kept.file.write_bytes(b"half")
    assert resolve(settings(folder, "small-helper"))[0].file.read_bytes() == sound

    next(folder.glob("graphs-*")).write_bytes(b"<h1>Sign in to the campus network</h1>")
    said = refusal(folder, "graphs")
    assert "SHA-256" in said and "set `distribution` to an intact copy" in said
    assert not list(folder.parent.glob(".cache/**/graphs*"))


@pytest.mark.parametrize(
    ("entry", "remedy"),
    [
        ("fats", "has no 'fats' either. Did you mean 'fast'?"),
        ("fast==2", "has fast 1.0: leave the version out"),
        ("fast, graphs", "Write them as [scipy, pandas]"),
    ],
)
def test_a_name_that_cannot_be_had_gets_a_remedy(folder, entry, remedy):
    assert remedy in refusal(folder, entry)


def test_a_faulty_mirror_gets_a_remedy_and_is_read_again(folder):
    with sites.serve(folder) as url:
        assert "404" in refusal(folder, "fast", at=url + "elsewhere")
        (folder / distribution.LOCK).write_text("<html>")
        assert "is not a lock" in refusal(folder, "fast", at=url)
        mirror.write_lock(folder, abi="2024_0")
        assert "another Pyodide" in refusal(folder, "fast", at=url)
        mirror.write_lock(folder, {"fast": ["lost"]})
        assert "fast depends on lost" in refusal(folder, "fast", at=url)
    said = refusal(folder, "fast", at=url)
    assert "could not be fetched" in said and "live=False" in said


def test_by_default_a_compiled_package_comes_from_pyodide(folder, real_lock):
    assert "set `distribution` to a mirror" in refusal(folder, "SciPy", at="")
    release = json.loads((prepare.WEB / "node_modules/pyodide/package.json").read_text())["version"]
    [url] = real_lock
    assert f"/v{release}/full/scipy-" in url and url.endswith(f"{wheels.PLATFORM}.whl")


def test_by_default_a_pure_package_comes_from_pip(folder, real_lock):
    mirror.wheel(folder.with_name("index"), "networkx", {"networkx.py": ""})
    [found] = resolve(settings(folder, "networkx", at=""))
    assert found.file.name == "networkx-1.0-py3-none-any.whl"
    assert real_lock == []


def test_pyodides_lock_is_whole_and_has_the_scientific_stack(folder):
    packages = distribution.Distribution(settings(folder, at="")).packages
    assert {name for it in packages.values() for name in it.depends} <= packages.keys()
    for name in ("matplotlib", "scipy", "pandas", "scikit-learn", "statsmodels"):
        assert packages[name].file_name.endswith(f"{wheels.PLATFORM}.whl")
    assert packages["libopenblas"].is_library


def test_a_bundle_needs_at_once_only_what_importing_it_does(folder):
    optional = "try:\n    import graphs\nexcept ImportError:\n    pass\n"
    mirror.wheel(folder, "pretty", {"pretty.py": "import fast\n" + optional}, ["fast"])
    mirror.wheel(folder, "graphs", {"graphs.py": "import pretty"})
    mirror.write_lock(folder, DEPENDS | {"pretty": ["fast"], "graphs": ["pretty", "small-helper"]})
    course = settings(folder, "pretty", "graphs")
    packages = Packages(course, ["common", "rest"], "our-numpy", Cache(course, "test"))
    made = {it.name.split(".")[0].removeprefix("package-"): it for it in packages.made}

    def reached(name, at_once):
        bundles = packages.reached([made[name].name], at_once)
        return {other for other, it in made.items() if it.name in bundles}

    assert packages.numpy == made["numpy"].name
    assert reached("fast", True) == {"fast", "numpy", "libblas", "small-helper"}
    assert reached("fast", False) == reached("graphs", True) == made.keys()
    assert b'"/usr/lib/libblas.so"' in gzip.decompress(made["libblas"].data)


def test_a_wheel_is_unpacked_as_an_installer_would(tmp_path):
    files = dict.fromkeys(["a/__init__.pyi", "a/b.py", "a/b.pyi", "a/tests/c.py"], "")
    files |= {"a/__init__.py": "lazy.attach_stub()", "a-1.0.data/purelib/d.py": ""}
    unpacked = wheels.unpack(mirror.wheel(tmp_path, "a", files))
    paths = {it.partition("site-packages/")[2] for it in unpacked if "dist-info" not in it}
    assert paths == {"a/__init__.py", "a/__init__.pyi", "a/b.py", "d.py"}
