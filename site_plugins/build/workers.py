"""Runs the slow calls of a course's Python on every core, each in a Python of its own.

A job starts with no lesson imported and nothing memoized, as a reader's browser does. So its result
is the same whichever jobs ran before it, and a cache may keep it.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from site_plugins.build import worker_process
from site_plugins.build.cache import Cache, Result
from site_plugins.build.lessons import watchdog
from site_plugins.build.lessons.modules import Lessons
from site_plugins.errors import CourseError

Arguments = ParamSpec("Arguments")

# Each core has a worker already, so NumPy's own threads would only compete with them.
_ENVIRONMENT = {"PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


class Workers:
    """No process starts until a job is missing from the cache.

    One core is left to the engine until `use_every_core`.
    """

    def __init__(self, lessons: Lessons, cache: Cache) -> None:
        self._lessons, self._cache = lessons, cache
        self._threads = ThreadPoolExecutor(cores())
        self._free_cores = threading.Semaphore(cores() - 1)
        self._started: dict[str, Future[Any]] = {}
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def use_every_core(self) -> None:
        """Call it before waiting for any job."""
        self._free_cores.release()

    def close(self) -> None:
        """Drop the jobs that have not begun, and wait for the rest."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.use_every_core()
        self._threads.shutdown()
        for process in self._processes:
            process.communicate()
        self._folder.cleanup()

    def submit(
        self,
        module: str,
        function: Callable[Concatenate[Lessons, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Future[Result]:
        """Call `function`, which runs `module`, with a new `Lessons` and the arguments.

        A call that has been submitted before is not made again.
        """
        languages = self._lessons.languages
        call = [function.__module__, function.__name__, arguments, keywords]
        key = [module, languages.of(module), *call]
        if started := self._started.get(repr(key)):
            return started
        if (result := self._cache.get(key)) is not None:
            done: Future[Result] = Future()
            done.set_result(result)
            return done
        docs, sources = self._lessons.docs, self._lessons.scan(module)
        job = worker_process.Job(
            docs,
            module,
            sources,
            languages,
            watchdog.LIMIT_SECONDS,
            function,
            arguments,
            keywords,
        )
        future = self._threads.submit(self._run, key, pickle.dumps(job), docs / module)
        self._started[repr(key)] = future
        return future

    def _run(self, key: object, job: bytes, blame: Path) -> Any:
        # The folder is empty, as it is in the browser, and takes whatever the job writes.
        folder = Path(tempfile.mkdtemp(dir=self._folder.name))
        folder.with_suffix(".job").write_bytes(job)
        with self._free_cores:
            worker = self._worker()
            assert worker.stdin and worker.stdout
            worker.stdin.write(folder.name.encode() + b"\n")
            if not worker.stdout.readline():
                worker.communicate()
        if not folder.with_suffix(".result").exists():
            raise CourseError("Python itself stopped while it was running this file.", blame)
        result, inputs = pickle.loads(folder.with_suffix(".result").read_bytes())
        if isinstance(result, CourseError):
            raise result
        self._cache.put(key, result, inputs)
        return result

    def _worker(self) -> subprocess.Popen[bytes]:
        worker: subprocess.Popen[bytes] | None = getattr(self._own, "worker", None)
        if worker is None or worker.poll() is not None:
            # Sets come out in another order than here, and in the same order in every build.
            seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
            worker = self._own.worker = subprocess.Popen(
                [sys.executable, "-m", worker_process.__name__],
                cwd=self._folder.name,
                env=child_environment() | _ENVIRONMENT | {"PYTHONHASHSEED": seed},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            )
            self._processes.append(worker)
        return worker


def child_environment() -> dict[str, str]:
    """The environment in which another Python finds the same modules as this one."""
    path = os.pathsep.join(str(Path(entry).resolve()) for entry in sys.path)
    return os.environ | {"PYTHONPATH": path}


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
