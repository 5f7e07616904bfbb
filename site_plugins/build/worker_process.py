"""A worker: it imports the library once, and then forks for each job, where the system can.

Each line of its input names an empty folder to work in. The job is in `FOLDER.job`, the result goes
in `FOLDER.result`, and a line of output says that it is done.
"""

import gc
import importlib
import os
import pickle
import pkgutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from site_plugins.build.lessons import precompiling, watchdog
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.lessons.sources import Sources
from site_plugins.errors import CourseError
from site_plugins.kit import display
from site_plugins.prepare.python import APPLICATIONS, LIBRARY
from site_plugins.runtime.languages import Languages

# A build makes many objects and few cycles. Python's own threshold, 700, costs it much time.
GC_THRESHOLD = 50_000


class Job(NamedTuple):
    """A call of `function`, which runs `module` of the course in `docs`."""

    docs: Path
    module: str
    sources: Sources
    languages: Languages
    limit_seconds: int
    function: Callable[..., object]
    arguments: tuple[object, ...]
    keywords: dict[str, Any]


def _serve() -> None:
    gc.set_threshold(GC_THRESHOLD)
    _import_library()
    for line in sys.stdin:
        folder = Path(line.strip()).resolve()
        # Reading the job imports our own side of it, which is then done once for all.
        job: Job = pickle.loads(folder.with_suffix(".job").read_bytes())
        precompiling.add(job.sources.modules)
        gc.freeze()  # A collection in the fork would otherwise copy all of this memory.
        if not hasattr(os, "fork") or os.fork() == 0:
            try:
                _do(job, folder)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.wait()
        print(flush=True)


def _import_library() -> None:
    for package in map(importlib.import_module, LIBRARY + APPLICATIONS):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith(f"{display.__name__}."):  # These import other libraries.
                importlib.import_module(module.name)


def _do(job: Job, folder: Path) -> None:
    watchdog.LIMIT_SECONDS = job.limit_seconds
    os.chdir(folder)
    for stream in (0, 1):  # These carry the jobs, and an author has seen their prints already.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    lessons = Lessons(job.docs)
    precompiling.install()
    lessons.sources[job.module], lessons.languages = job.sources, job.languages
    try:
        result = job.function(lessons, *job.arguments, **job.keywords)
    except CourseError as error:
        result = error
    folder.with_suffix(".result").write_bytes(pickle.dumps((result, lessons.inputs(job.module))))


if __name__ == "__main__":
    try:
        _serve()
    except KeyboardInterrupt:
        sys.exit(1)
