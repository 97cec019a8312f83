"""Runs a program, and ends it when this process's standard input closes.

The server holds the other end of that pipe, and every system closes it when the server dies, even
by `kill -9`. This file runs as a script of its own, so it imports only the standard library.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Final

GRACE_SECONDS: Final = 1  # cloudflared would wait 30 for open connections
_PR_SET_PDEATHSIG: Final = 1


def _die_with_parent() -> None:
    """Have Linux kill the calling process if the watchdog itself is killed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _end_at_end_of_input(program: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.read(sys.stdin.fileno(), 1)  # nothing is ever written
    program.terminate()
    try:
        program.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        program.kill()


def main(command: list[str]) -> int:
    prepare = _die_with_parent if sys.platform == "linux" else None
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL, preexec_fn=prepare)
    except OSError as error:
        sys.stderr.write(f"ERR {command[0]} cannot be run: {error.strerror}\n")
        return 1
    threading.Thread(target=_end_at_end_of_input, args=[program], daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
