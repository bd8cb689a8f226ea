"""The benchmark: `python -m tests.bench [MEASURE ...] [--rounds N]`. It runs on Linux."""

import argparse
import os
import platform
import signal
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench import history, inbox, launching, pages, reading, reviews, rounds, serving, starting
from tests.bench.stage import Stage

MEASURES = {
    measure.__name__: measure
    for measure in (
        pages.first_keys,
        starting.start,
        starting.call,
        starting.history,
        history.search,
        launching.window,
        launching.browser,
        rounds.rounds,
        pages.navigation,
        pages.large,
        pages.typing,
        pages.weight,
        reviews.review,
        reviews.git,
        serving.submit,
        serving.saving,
        serving.memory,
        serving.idle,
        serving.growth,
        serving.isolation,
        inbox.inbox,
        inbox.permissions,
        inbox.hooks,
        reading.reading,
        reading.limits,
    )
}
MEASURE_TIMEOUT = 600
"""Seconds after which a measure is taken to hang."""


def main():
    """Take the measures that are named, or all of them."""
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--rounds", type=int, metavar="N", help="in place of each measure's own number")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.measures if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}: choose from {', '.join(MEASURES)}")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")

    began = time.monotonic()
    signal.signal(signal.SIGALRM, _give_up)
    with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as folder:
        stage = Stage(Path(folder))
        print(_machine(stage.folder))
        for name in arguments.measures or MEASURES:
            print(f"\n{name}: {MEASURES[name].__doc__}", flush=True)
            signal.alarm(MEASURE_TIMEOUT)
            try:
                MEASURES[name](stage, *filter(None, [arguments.rounds]))
            finally:
                stage.stop()
    print(f"\nTook {time.monotonic() - began:.0f} s. Times are medians, with the middle half in brackets.")


def _machine(folder):
    """The hardware. The file system matters, since one in memory makes every write to disk free."""
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), "processor")
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    disk = max(mounts, key=lambda mount: len(mount.mountpoint)).fstype
    return (
        f"{os.cpu_count()} × {model}, {psutil.virtual_memory().total / 2**30:.0f} GB, {disk}, "
        f"Python {platform.python_version()}, load {os.getloadavg()[0]:.2f}"
    )


def _give_up(*_):
    raise TimeoutError(f"The measure took more than {MEASURE_TIMEOUT} s.")


if __name__ == "__main__":
    main()
