"""Reads `mkdocs.yml`, which both engines take, without importing either."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml_env_tag import construct_env_tag

from site_plugins import bundled
from site_plugins.build.settings import Purpose, Settings
from site_plugins.engines import bundled_pages
from site_plugins.errors import CourseError, nearest, read_text

PLUGIN = "pgm-explainer"
_OPTIONS = {"course": bool, "id": str, "packages": list, "distribution": str, "enabled": bool}


class _Tagged(NamedTuple):
    """A value such as `!!python/name:…`, which only an engine can make sense of."""

    node: yaml.Node


class _Loader(yaml.SafeLoader):
    pass


class _Dumper(yaml.SafeDumper):
    pass


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda loader, tag, node: _Tagged(node))
_Dumper.add_representer(_Tagged, lambda dumper, tagged: tagged.node)


def read(file: Path) -> dict[str, Any]:
    """The file's contents, on top of those of the file that it inherits from."""
    try:
        found = yaml.load(read_text(file), _Loader) or {}
    except yaml.MarkedYAMLError as error:
        raise CourseError(
            f"This is not valid YAML: {error.problem}. Indent with spaces, line up the entries of "
            "a list, and put quotes round text that holds a colon.",
            file,
            error.problem_mark.line + 1 if error.problem_mark else None,
        ) from None
    except yaml.YAMLError:
        raise CourseError("This file is not plain text. Save it as UTF-8.", file) from None
    if not isinstance(found, dict):
        raise CourseError("Write each setting as `name: value`.", file)
    parent = found.pop("INHERIT", None)
    return merged(read(file.parent / parent), found) if parent else found


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Mappings are merged, and all else is replaced."""
    both = {
        key for key in changes if isinstance(base.get(key), dict) and isinstance(changes[key], dict)
    }
    return base | changes | {key: merged(base[key], changes[key]) for key in both}


def as_text(config: dict[str, Any]) -> str:
    """The YAML of what `read` gave."""
    return yaml.dump(config, Dumper=_Dumper, sort_keys=False)


def by_name(listed: Any) -> dict[str, Any]:
    """The options of each plugin or extension, whether they were a list or a mapping."""
    entries = [listed] if isinstance(listed, dict) else listed or []
    mappings = [entry if isinstance(entry, dict) else {entry: None} for entry in entries]
    return {name: options or {} for entry in mappings for name, options in entry.items()}


def settings_of(file: Path, purpose: Purpose) -> Settings:
    """What the file says of the course."""
    config = read(file)
    options = _options(config.get("plugins"), file)
    url = str(config.get("site_url") or "")
    docs = (file.parent / str(config.get("docs_dir", "docs"))).resolve()
    return Settings(
        file,
        docs,
        str(config.get("site_name", "")),
        url and url.rstrip("/") + "/",
        options.get("course", False),
        options.get("id", ""),
        tuple(map(str, options.get("packages", ()))),
        tuple(str(config.get("exclude_docs") or "").splitlines()),
        tuple(str(config.get("draft_docs") or "").splitlines()),
        purpose,
        assigned=bundled_pages.assigned(config, docs, file),
        distribution=options.get("distribution", ""),
    )


def missing_extensions(settings: Settings, listed: Collection[object]) -> list[str]:
    """The Markdown extensions to add to those `listed`: for code, notebooks and our lessons."""
    needed = ["md_in_html", "pymdownx.superfences", "tables"] if settings.notebooks else []
    if settings.assigned or any((settings.docs / it).is_file() for it in _lessons()):
        ours = by_name(read(bundled.FOLDER / "mkdocs.yml")["markdown_extensions"])
        needed += bundled_pages.needed(ours)
    if "pymdownx.superfences" not in [*needed, *listed]:
        needed.append("fenced_code")
    return [name for name in dict.fromkeys(needed) if name not in listed]


def _lessons() -> list[str]:
    return [page for page in bundled.pages() if "/" in page]


def _options(plugins: Any, file: Path) -> dict[str, Any]:
    """Catch what an engine would report with no remedy, or not at all."""
    if PLUGIN not in by_name(plugins):
        raise CourseError(f"Add `{PLUGIN}` to this site's `plugins`.", file)
    options: dict[str, Any] = by_name(plugins)[PLUGIN]
    if not isinstance(options, dict) or _OPTIONS.keys() & by_name(plugins).keys():
        raise CourseError(f"Indent the options under `- {PLUGIN}:` four spaces further.", file)
    if options.get("enabled") is False:
        raise CourseError(f"{PLUGIN} is turned off here. Remove `enabled: false`.", file)
    for name, value in options.items():
        if name not in _OPTIONS:
            raise CourseError(f"{PLUGIN} has no option {name!r}. {nearest(name, _OPTIONS)}", file)
        if not isinstance(value, _OPTIONS[name]):
            kind = {bool: "true or false", str: "text, in quotes", list: "a list"}[_OPTIONS[name]]
            raise CourseError(f"The option `{name}` of {PLUGIN} must be {kind}.", file)
    return options
