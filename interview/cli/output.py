"""Printing results, and the exit status that goes with each."""

import errno
import re
import select
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from interview.system.console import write
from interview.system.errors import InterviewError

EXIT = {"completed": 0, "cancelled": 3, "aborted": 3, "timeout": 4, "open": 5}
EXIT_DECLINED = 6


def print_text(text: str) -> None:
    """Print a command's output. A reader that has gone is no failure, but a full disk is."""
    error = write(sys.stdout, text)
    if error and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        raise InterviewError(f"The output can't be written ({error.strerror}).")


def print_json(data: object) -> None:
    """Print indented JSON."""
    text = msgspec.json.format(msgspec.json.encode(data), indent=2).decode()
    # JSON allows these unescaped, but a terminal would obey them.
    print_text(re.sub(r"[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text))


def print_result(result: Mapping[str, Any], format: str, approval: object = None) -> int:
    """Print a result, and return its exit status. With an `approval`, that is 0 only for this answer."""
    try:
        if format == "text":
            print_text(result["text"])
        else:
            print_json(result)
    except InterviewError as error:
        raise InterviewError(f"{error} `interview wait {result['id']}` prints the result again.") from None
    if approval is not None and result["status"] == "completed":
        is_stale = any(each.get("stale") for each in result["responses"])
        return 0 if list(result["answers"].values()) == [approval] and not is_stale else EXIT_DECLINED
    return EXIT[result["status"]]


def catch_signals() -> list[int]:
    """From now on, note the signals that would end the process in the list that this returns."""
    caught: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # `nohup` asks for a hang-up to be ignored.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda received, _: caught.append(received))
    return caught


def stdout_is_broken() -> bool:
    """Whether the agent that ran this command has gone, so that the pipe has no reader."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # Asks for FILE_PIPE_LOCAL_INFORMATION. What is no pipe leaves it zero.
        local_information, state_index, closing = 24, 8, 4
        status, fields = (ctypes.c_void_p * 2)(), (ctypes.c_uint32 * 10)()
        with suppress(OSError):
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(1))
            query = ctypes.WinDLL("ntdll").NtQueryInformationFile
            query(handle, status, fields, ctypes.sizeof(fields), local_information)
        return bool(fields[state_index] == closing)
    poller = select.poll()
    poller.register(1, select.POLLOUT)
    return any(flags & (select.POLLERR | select.POLLHUP) for _, flags in poller.poll(0))
