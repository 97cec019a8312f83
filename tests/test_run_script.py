"""`python3 scripts/run`, the README's first command, in a folder where nothing is installed yet.

It installs from the package index that pip is set to use, as `scripts/test` does.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.waiting import TIMEOUT

ROOT = Path(__file__).parent.parent
START_PAGE = "clients/getaway_clients/web/index.html"


def copy_checkout(folder):
    """What a clone would hold if all were committed."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


@contextmanager
def running(folder):
    """Gives what the script printed up to its link, and a client that holds the link's key."""
    command = [sys.executable, "scripts/run", "--no-browser", "--port", "0", "--data", "data"]
    env = {k: v for k, v in os.environ.items() if not k.startswith(("GETAWAY_", "PYTHON"))}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=folder, env=env, **pipes) as process:
        try:
            printed, link = "", None
            while not link and (line := process.stdout.readline()):
                printed += line
                link = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", line)
            assert link, printed
            headers = {"Authorization": f"Bearer {link[2]}"}
            with httpx.Client(
                base_url=link[1], headers=headers, trust_env=False, timeout=TIMEOUT
            ) as http:
                yield printed, http
            process.terminate()
            assert process.wait(TIMEOUT) == 0
        finally:
            process.kill()


def test_it_installs_itself_once_and_serves_the_start_page_from_its_own_folder(tmp_path):
    copy_checkout(tmp_path)
    page = (tmp_path / START_PAGE).read_bytes() + b"<!-- only in the copy -->\n"
    (tmp_path / START_PAGE).write_bytes(page)

    with running(tmp_path) as (printed, http):
        assert f"Installing Getaway in {tmp_path / '.venv-run'}" in printed
        assert http.get("/").content == page
        made = http.post("/api/encounters", json={"example": "harbour-road"}).raise_for_status()

    with running(tmp_path) as (printed, http):
        assert "Installing" not in printed
        assert [row["id"] for row in http.get("/api/encounters").json()] == [made.json()["id"]]
