"""Building sites, and serving them on the loopback address."""

import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("pgm-explainer")
ENGINE = "mkdocs"  # `pytest --engine` sets it.
KIT = "from typing import Annotated\nfrom site_plugins.kit import *\n"


def mkdocs(settings, site, *flags):
    command = [sys.executable, "-m", "mkdocs", "build", "-f", settings, "-d", site, *flags]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def run(folder, *arguments):
    """Run `pgm-explainer` in a folder."""
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def build(settings, site, engine=None):
    if (engine or ENGINE) == "mkdocs":
        result = mkdocs(settings, site, "--strict")
    else:
        result = run(settings.parent, "build", "--engine", engine or ENGINE, "-d", site)
    assert result.returncode == 0, result.stderr
    return site


def build_pages(pages, site, engine=None):
    """Build only some of the course's pages, which is much quicker than all of it."""
    settings = {
        "INHERIT": str(ROOT / "mkdocs.yml"),
        "nav": list(pages),
        "exclude_docs": "\n".join(["*.md", *(f"!/{page}" for page in pages)]),
        "validation": {"links": {"not_found": "ignore"}},
    }
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "docs", Path(folder, "docs"))
        Path(folder, "mkdocs.yml").write_text(yaml.safe_dump(settings))
        return build(Path(folder, "mkdocs.yml"), site, engine)


def contents(folder):
    """The bytes of each file, by its path in the folder."""
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def write_course(folder, files, course=True, **settings):
    """A small course from {path: text}. Python files get the kit's imports on two first lines."""
    for name, content in files.items():
        file = folder / "docs" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            text = textwrap.dedent(content).lstrip("\n")
            content = (KIT + text if name.endswith(".py") else text).encode()
        file.write_bytes(content)
    plugins = ["search", {"pgm-explainer": {"course": course}}]
    defaults = {"site_name": "Test", "theme": {"name": "material"}, "plugins": plugins}
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(defaults | settings))
    return folder / "mkdocs.yml"


class Handler(SimpleHTTPRequestHandler):
    """Serves a folder with no compression. Subclass it for a server that behaves otherwise."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # Browsers hang up when they please.
            super().handle_error(request, client_address)


@contextmanager
def serve(folder, handler=Handler):
    """Serve `folder`, and give its address with a final slash."""
    with _Server(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def wasm_held_back(site):
    """A server that sends the interpreter only once the event that it gives is set."""
    released = threading.Event()

    class Slow(Handler):
        def do_GET(self):
            if "/wasm." in self.path:
                released.wait(120)
            super().do_GET()

    with serve(site, Slow) as url:
        try:
            yield url, released
        finally:
            released.set()


@contextmanager
def previewing(folder, command=COMMAND, **options):
    """Run `pgm-explainer serve` in `folder`, and give its address once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (folder / "serve.log").open("w") as log:
        arguments = [command, "serve", "-a", f"127.0.0.1:{port}"]
        server = subprocess.Popen(arguments, cwd=folder, stdout=log, stderr=log, **options)
        try:
            while "Serving on" not in (folder / "serve.log").read_text():
                assert server.poll() is None, (folder / "serve.log").read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()
            server.wait()
