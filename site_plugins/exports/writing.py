"""Writes an export whole or not at all, and with the same bytes every time."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from site_plugins import atomic
from site_plugins.assets import FOLDER
from site_plugins.errors import CourseError

_COMPRESSED = (".bin", ".woff2", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".mp4", ".zip", ".gz")
_NO_DATE = (2000, 1, 1, 0, 0, 0)
_ONE_FILE = re.compile(
    rb'<!doctype html>\n<html[^>]*>\n<meta charset="utf-8">.*\n'
    rb'<link rel="icon" href="data:,">\n<style>',
    re.DOTALL,
)


def check_target(target: Path, suffixes: tuple[str, ...], docs: Path) -> None:
    """Refuse a name that would mislead, lose a file, or put one export inside the next."""
    if target.suffix.lower() not in suffixes:
        raise CourseError(f"This export is a {suffixes[0]} file. End its name with that.", target)
    if target.resolve().is_relative_to(docs.resolve()):
        problem = f"All of {docs.name} is published, so the next export would hold this one."
        raise CourseError(f"{problem} Write it outside that folder.", target)
    if target.exists() and target.stat().st_size and not is_export(target):
        problem = "This is not an earlier export, so it was left alone. Choose another name."
        raise CourseError(problem, target)


def is_export(file: Path) -> bool:
    """Whether an export wrote the file, and nobody has added to it since."""
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            undated = all(entry.date_time == _NO_DATE for entry in archive.infolist())
            return undated and f"{FOLDER}/licences.txt" in archive.namelist()
    with file.open("rb") as page:
        return bool(_ONE_FILE.match(page.read(4096)))


def write_file(target: Path, data: bytes) -> None:
    """Write one file."""
    with _replacing(target) as file:
        file.write(data)


def write_zip(target: Path, files: Mapping[str, bytes]) -> None:
    """Write a zip of `files`, by path, with no trace of the time or the machine."""
    with _replacing(target) as file, zipfile.ZipFile(file, "w") as archive:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path, date_time=_NO_DATE)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            method = zipfile.ZIP_STORED if path.endswith(_COMPRESSED) else zipfile.ZIP_DEFLATED
            # Base64 of compressed bytes has no repeats to search for.
            archive.writestr(entry, files[path], method, 1 if path.endswith(".bin.js") else 6)


def megabytes(size: int) -> str:
    """A size as people are told it."""
    return f"{size / 1e6:.1f} MB"


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    try:
        with atomic.replacing(target) as file:
            yield file
    except OSError as error:
        raise CourseError(f"This could not be written: {error.strerror}.", target) from None
