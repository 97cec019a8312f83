"""A stand-in for `cloudflared`, which opens no tunnel. It is both a helper and the program itself.

The program answers on its metrics port as the real one is documented to, and is told how to behave
by files in its folder. Like the real one, it logs a lot and is slow to obey SIGTERM.
"""

import json
import os
import signal
import socket
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class StandIn:
    """Puts the program on the path of a server that is started with `env`."""

    def __init__(self, folder, hostname="run-{run}.tunnel.test"):
        self.folder = folder
        folder.mkdir()
        (folder / "hostname").write_text(hostname)
        (folder / "runs").touch()
        program = folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "{folder}" "$@"\n')
        program.chmod(0o755)
        self.env = {"PATH": str(folder), "HOME": str(folder)}  # so that no real one can be found

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    def is_running(self):
        """Whether the latest run still listens. A process id could be that of a zombie."""
        host, port = self.runs[-1]["metrics"].split(":")
        with socket.socket() as probe:
            return probe.connect_ex((host, int(port))) == 0

    def kill(self, who="pid"):
        os.kill(self.runs[-1][who], signal.SIGKILL)

    def set(self, fault, *, on):
        """With "failing" a run ends at once, and with "offline" it has no connection."""
        (self.folder / fault).touch() if on else (self.folder / fault).unlink()


def main(folder, arguments):
    metrics = arguments[arguments.index("--metrics") + 1]
    number = len((folder / "runs").read_text().splitlines()) + 1
    run = {"pid": os.getpid(), "parent": os.getppid(), "metrics": metrics, "arguments": arguments}
    with (folder / "runs").open("a") as runs:
        runs.write(json.dumps(run | {"variables": [*os.environ]}) + "\n")
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.alarm(300)  # it ends by itself, even after a test that failed to end it
    sys.stderr.write("2027-01-01T00:00:00Z INF Requesting a tunnel\n" * 5000 + "x" * 200_000 + "\n")
    if (folder / "failing").exists():
        sys.exit(
            "2027-01-01T00:00:00Z ERR no route to \x1b[31mthe edge\n2027-01-01T00:00:00Z INF Bye"
        )

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            hostname = (folder / "hostname").read_text().format(run=number)
            offline = self.path == "/ready" and (folder / "offline").exists()
            self.send_response(503 if offline else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"hostname": hostname}).encode())

        def log_message(self, *_):
            pass

    host, port = metrics.split(":")
    HTTPServer((host, int(port)), Metrics).serve_forever()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
