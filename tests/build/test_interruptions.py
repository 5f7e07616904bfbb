"""A build that is interrupted, or whose files change under it, does not spoil the next."""

import sys
import time
import zipfile

import pytest

from site_plugins import atomic
from site_plugins.build.bundles.packages import make_importable
from site_plugins.build.cache import Cache
from site_plugins.build.settings import Settings
from tests.support import mirror


def settings(folder, **options):
    return Settings(folder / "mkdocs.yml", folder / "docs", "Course", **options)


def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path):
    atomic.write(tmp_path / "a", b"old")
    with pytest.raises(KeyboardInterrupt), atomic.replacing(tmp_path / "a") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert {it.name: it.read_bytes() for it in tmp_path.iterdir()} == {"a": b"old"}


def test_of_two_builds_that_make_one_folder_the_first_to_finish_wins(tmp_path):
    with atomic.new_folder(tmp_path / "made") as slow, atomic.new_folder(tmp_path / "made") as fast:
        (slow / "slow").touch()
        (fast / "fast").touch()
    assert sorted(it.name for it in tmp_path.rglob("*")) == ["fast", "made"]


def test_a_wheel_that_was_half_unpacked_is_unpacked_again(tmp_path, monkeypatch):
    def interrupted(self, folder):
        self.extract("first.py", folder)
        raise KeyboardInterrupt

    mirror.wheel(tmp_path, "two", {"first.py": "", "second.py": ""})
    course = settings(tmp_path, packages=(next(tmp_path.glob("*.whl")).name,))
    monkeypatch.setattr(sys, "path", [*sys.path])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(zipfile.ZipFile, "extractall", interrupted)
        make_importable(course)
    make_importable(course)
    assert [str(it.parent) for it in course.cache.rglob("second.py")] == sys.path[-1:]


def test_a_result_is_not_kept_if_its_file_is_removed_during_the_build(tmp_path):
    (file := tmp_path / "data.csv").write_text("1")
    cache = Cache(settings(tmp_path, began=time.time() + 60), "test")
    assert cache.put("first", 1, [file])
    file.unlink()
    assert not cache.put("second", 2, [file])
