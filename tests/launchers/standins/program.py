"""Stands for a browser, an opener or a notifier: it notes how it was started."""

import os
import sys

from common import arguments, behaviour, hang, record, visit

null = os.stat(os.devnull)  # noqa: PTH116
record(
    arguments=arguments,
    env=dict(os.environ),
    streams_are_null=all(os.path.samestat(os.fstat(stream), null) for stream in range(3)),
    session=os.getsid(0),
)
if behaviour in ("visits", "stays"):
    record(reached=visit(next(each[each.index("http:") :] for each in arguments if "http:" in each)))
if behaviour in ("hangs", "stays"):
    hang()
sys.exit(3 if behaviour == "fails" else 0)
