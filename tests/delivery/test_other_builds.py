"""A preview, and a site that only borrows the plugin, offer nothing that needs a host."""

import json

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from tests.support import delivery, sites

LESSON = {name: text for name, text in delivery.COURSE.items() if "cubes" in name}
HOSTED = {"sw.js", "manifest.webmanifest", "downloads"}


def test_a_preview_has_no_service_worker_and_no_dead_download(tmp_path):
    config = load_config(str(sites.write_course(tmp_path, delivery.COURSE)))
    config.plugins.on_startup(command="serve", dirty=False)
    build(config, serve_url="http://127.0.0.1:8000/")
    home = (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert not HOSTED & {file.name for file in (tmp_path / "site").iterdir()}
    assert "data-saves" not in home
    assert ".zip" not in home
    assert "pgm-explainer export offline" in home


@pytest.mark.slow
def test_a_borrowing_site_gets_embeds_and_can_be_exported(new_reader, tmp_path):
    settings = sites.write_course(tmp_path, LESSON | {"about.md": "# About"}, course=False)
    site = sites.build(settings, tmp_path / "site")
    assert not HOSTED & {file.name for file in site.iterdir()}
    assert "pgm/" not in (site / "about/index.html").read_text(encoding="utf-8")
    [demo] = json.loads((site / "demos.json").read_text(encoding="utf-8"))
    assert (site / demo["embed"]).exists()

    assert sites.run(tmp_path, "export", "offline", "-o", "course.zip").returncode == 0
    reader = new_reader(delivery.unzipped(tmp_path / "course.zip", tmp_path), offline=True)
    reader.open("index.html", live=False).page.wait_for_url("**/about.html")
    assert "74088" in reader.open("learn/cubes.html").says("cube", n=42)


def test_a_borrowing_site_is_told_why_it_has_no_downloads(tmp_path):
    settings = sites.write_course(tmp_path, {"index.md": "/// downloads\n///"}, course=False)
    result = sites.mkdocs(settings, tmp_path / "site")
    assert "index.md:1: The downloads block needs `course: true`" in result.stderr
