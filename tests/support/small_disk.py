"""A real filesystem of a few megabytes that a test can fill. It needs Linux's user namespaces."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path


class SmallDisk:
    """`with SmallDisk(folder) as disk:` mounts it on `folder` for the command `disk.getaway`."""

    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        self.folder.mkdir()
        script = 'mount -t tmpfs -o size=6m disk "$0" && echo mounted && exec cat'
        self._holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", script, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline() == b"mounted\n"
        pid = self._holder.pid
        enter = ["nsenter", f"--target={pid}", "--user", "--mount", "--preserve-credentials"]
        self.getaway = [*enter, sys.executable, "-m", "getaway_server"]
        self.from_outside = Path(f"/proc/{pid}/root{self.folder}")
        return self

    def __exit__(self, *_):
        self._holder.communicate()

    def fill(self):
        """Take every free byte, as another program would."""
        with suppress(OSError), (self.from_outside / "ballast").open("ab", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))

    def make_room(self):
        (self.from_outside / "ballast").unlink()
