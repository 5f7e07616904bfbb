"""The description of a built site that exports select from."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from site_plugins import theme
from site_plugins.assets import FOLDER, UNPACKED_SCRIPTS
from site_plugins.errors import CourseError, nearest
from site_plugins.exports.writing import is_export
from site_plugins.kit.language import ENGLISH, Language, speaking

DESCRIPTION = f"{FOLDER}/site.json"
SERVICE_WORKER = "sw.js"
APP_MANIFEST = "manifest.webmanifest"
DOWNLOADS = "downloads"
EMBEDS = "embed"
_MOST_NAMED = 4

# What no page of the course asks for.
_UNUSED = re.compile(
    rf"sitemap\.xml(\.gz)?|404\.html|objects\.inv|CNAME|(.*/)?\..*|{DESCRIPTION}"
    rf"|{SERVICE_WORKER}|{FOLDER}/service-worker\..*|{DOWNLOADS}/[^/]*-(offline|scorm)\.zip"
)


def download_path(site_name: str, kind: str) -> str:
    """Where a hosted course keeps its `offline` or its `scorm` package."""
    plain = unicodedata.normalize("NFKD", site_name).encode("ascii", "ignore").decode().lower()
    return f"{DOWNLOADS}/{'-'.join(re.findall('[a-z0-9]+', plain)) or 'course'}-{kind}.zip"


@dataclass(frozen=True)
class Page:
    """`source` is its Markdown file and `path` its HTML file, both relative.

    `figures` holds ids, in order. `assets` names the files in `pgm/` that those may ask for,
    beyond what every Python starts with. `required` is the part that the page's own code needs,
    whatever a reader may type into it.
    """

    source: str
    title: str
    path: str
    figures: list[str]
    assets: list[str]
    required: list[str]

    @property
    def address(self) -> str:
        """Its path as a link gives it."""
        return quote(self.path)


@dataclass(frozen=True)
class Site:
    """`pages` are in the order of the navigation, and `url` is empty unless the author gave one.

    `prepared` maps plain names, such as `page.js`, to files in `pgm/`. `words` is what a page of an
    export's own must hold for the script to speak the course's language. `languages` has one for
    each of the site's, by its pages' `lang`, the main one first. `identity` is the course's `id`.
    """

    folder: Path
    name: str
    url: str
    language: str
    pages: list[Page]
    prepared: dict[str, str]
    words: str = ""
    languages: dict[str, Language] = field(default_factory=dict)
    identity: str = ""

    @classmethod
    def load(cls, folder: Path) -> "Site":
        """The site that was built into `folder`."""
        found = json.loads((folder / DESCRIPTION).read_bytes())
        found["languages"] = {code: Language(*it) for code, it in found["languages"].items()}
        return cls(**found | {"folder": folder, "pages": [Page(**it) for it in found["pages"]]})

    def save(self) -> None:
        """Write the description into the site."""
        described = {key: value for key, value in asdict(self).items() if key != "folder"}
        self.write(DESCRIPTION, json.dumps(described))

    def speaking(self, page: str = "") -> AbstractContextManager[None]:
        """The context in which to write words for a page's HTML, or else for the whole site."""
        main = next(iter(self.languages.values()), ENGLISH)
        is_page = "<html" in page
        return speaking(self.languages.get(theme.language(page), main) if is_page else main)

    def has(self, path: str | None) -> bool:
        """Whether the site has a file at this path."""
        return bool(path and not path.startswith("../") and (self.folder / path).is_file())

    def read(self, path: str) -> bytes:
        """A file, by its path from the site's root."""
        return (self.folder / path).read_bytes()

    def write(self, path: str, text: str) -> None:
        """Add a file to the site, or replace one."""
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(text.encode())

    def files(self, from_disk: bool = False) -> list[str]:
        """The files that readers need, with the runtime as fetched bytes or else as scripts."""
        if from_disk:
            fetched = [re.escape(self.prepared[name]) for name in ("worker.js", *UNPACKED_SCRIPTS)]
            other_route = "|".join([rf"{FOLDER}/.*\.bin", *(f"{FOLDER}/{it}" for it in fetched)])
        else:
            other_route = rf"{FOLDER}/.*\.bin\.js"
            other_route += f"|{re.escape(self.search.script)}" if self.search else ""
        found = (file for file in self.folder.rglob("*") if file.is_file())
        return sorted(
            path
            for path in (file.relative_to(self.folder).as_posix() for file in found)
            if not _UNUSED.fullmatch(path)
            and not re.fullmatch(other_route, path)
            and not (path.endswith(".zip") and is_export(self.folder / path))
            and not self._unused_by_theme.fullmatch(path)
        )

    def chosen(self, sources: Sequence[str]) -> list[Page]:
        """The pages that a user named, in the course's order. No names means every page."""
        wanted = {source_named(given, [page.source for page in self.pages]) for given in sources}
        return [page for page in self.pages if page.source in wanted or not sources]

    def title_of(self, pages: Sequence[Page]) -> str:
        """What to call an export of these pages."""
        if len(pages) == len(self.pages):
            return self.name
        titles = [page.title for page in pages]
        named = ", ".join(titles) if len(titles) <= _MOST_NAMED else f"{titles[0]} … {titles[-1]}"
        return f"{self.name}: {named}"

    @property
    def search(self) -> theme.Search | None:
        """The files of its search, if it has one."""
        return next((search for search in theme.SEARCHES if self.has(search.file)), None)

    @cached_property
    def _unused_by_theme(self) -> re.Pattern[str]:
        return theme.unused_files(self.search and self.read(self.search.file))


def source_named(given: str, known: Sequence[str]) -> str:
    """The one of the `known` Markdown files that a user means."""
    name = PurePosixPath(given.replace("\\", "/"))
    parts = (name.with_suffix(".md") if name.suffix == ".ipynb" else name).parts
    # A shell completes the name with the docs folder in front.
    for path in ("/".join(parts), "/".join(parts[1:])):
        if path in known:
            return path
    raise CourseError(f"The course has no page {given!r}. {nearest(given, known)}")
