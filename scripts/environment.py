"""Makes a virtual environment with exactly a lock file's packages, and Getaway from this folder."""

import hashlib
import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepare(name: str, lock: str) -> Path:
    """Make the environment unless it is up to date, and return the folder of its programs."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked
        sys.exit(f"Getaway needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    folder = ROOT / name
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    with unless_current(folder, ROOT / lock, ROOT / "pyproject.toml") as stale:
        if stale:
            print(f"Installing Getaway in {folder}. Next time will be quicker.", flush=True)
            venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
            pip = "-m pip install -qq --disable-pip-version-check --no-compile --no-deps"
            must(programs / "python", *pip.split(), "-r", ROOT / lock, "-e", ROOT)
    return programs


@contextmanager
def unless_current(folder: Path, *sources: Path) -> Iterator[bool]:
    """Yield whether `folder` must be rebuilt from `sources`, and stamp it after a rebuild.

    The stamp is written last, so a half-built folder counts as out of date.
    """
    recipe = f"{ROOT} {sys.version}".encode() + b"".join(path.read_bytes() for path in sources)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = folder / ".made-from"
    stale = not stamp.exists() or stamp.read_text() != digest
    yield stale
    if stale:
        stamp.write_text(digest)


def must(*command: object, cwd: Path = ROOT) -> None:
    words = [str(word) for word in command]
    if subprocess.call(words, cwd=cwd):
        sys.exit(f"This failed, for the reason above: {' '.join(words)}")
