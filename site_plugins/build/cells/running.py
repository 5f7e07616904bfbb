"""Runs a cell in a worker as the browser would, with a time limit, and says where it failed."""

import faulthandler
import traceback
from typing import NamedTuple

from site_plugins.build.lessons import watchdog
from site_plugins.runtime.cells.output import Output
from site_plugins.runtime.cells.running import Script, is_cell

LIMIT_SECONDS = 60


class Failure(NamedTuple):
    """`step` is the index of the cell with the `line`, which may be an earlier cell's function."""

    problem: str
    kind: str
    step: int
    line: int | None

    @property
    def is_overdue(self) -> bool:
        """Whether the cell was stopped."""
        return self.kind == watchdog.Overdue.__name__


def run_cell(script: Script, code: str, index: int, shown: list[tuple[str, str]]) -> Failure | None:
    """Run the script's cell with this `index`, and add what it shows to `shown`."""
    seconds, output = LIMIT_SECONDS, Output(lambda *part: shown.append(part))
    # The watchdog cannot interrupt one long operation, such as 9**9**9.
    faulthandler.dump_traceback_later(seconds + 10, exit=True)
    try:
        with watchdog.time_limit(seconds):
            error = script.run(code, output, f"<cell {index + 1}>")
    except watchdog.Overdue as overdue:
        error = overdue
    faulthandler.cancel_dump_traceback_later()
    if error is None:
        return None
    kind = type(error).__name__
    if isinstance(error, watchdog.Overdue):
        return Failure(f"This cell was still running after {seconds} seconds.", kind, index, 0)
    problem = f"This cell fails. {kind}: {str(error).rstrip('.')}."
    frames = [it for it in traceback.extract_tb(error.__traceback__) if is_cell(it.filename)]
    if not frames:
        return Failure(problem, kind, index, getattr(error, "lineno", 0))
    return Failure(problem, kind, int(frames[-1].filename.strip("<cel >")) - 1, frames[-1].lineno)
