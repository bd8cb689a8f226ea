"""The loop of a fuzzer, whose arguments are `[SECONDS [SEED]]`."""

import faulthandler
import sys
import time
import traceback
from collections import Counter
from random import Random


def fuzz(make_input, outcome):
    """Print the first input for each kind of failure, then the counts. Returns the exit status."""
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 60
    random = Random(sys.argv[2] if len(sys.argv) > 2 else None)
    counts, failures, end = Counter(), Counter(), time.monotonic() + seconds
    faulthandler.dump_traceback_later(seconds + 120, exit=True)  # A hang shows where it is.
    while time.monotonic() < end:
        given, started = make_input(random), time.process_time()
        try:
            result = outcome(given)
            assert time.process_time() - started < 1, "slow"
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} at {last.name}:{last.lineno}"
            if kind not in failures:
                print(f"{kind}: {error!a}\n{given!a}\n", flush=True)
            failures[kind] += 1
        else:
            counts[result] += 1
    print(dict(counts + failures))
    return int(bool(failures))
