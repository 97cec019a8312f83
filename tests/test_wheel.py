"""What a GM installs is the wheel, not this checkout."""

import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from getaway_clients import Client
from tests.support.servers import ServerProcess

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [path] = folder.glob("*.whl")
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_the_five_packages_and_nothing_else(wheel):
    sources = {
        path.relative_to(package.parent).as_posix()
        for package in ROOT.glob("*/getaway_*/")
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == sources
    assert {".lua", ".sql", ".toml", ".html", ".js", ".css"} <= {Path(n).suffix for n in packed}
    assert not [name for name in packed if "node_modules" in name]


async def test_the_wheel_serves_its_pages_and_plays_its_examples_away_from_the_checkout(
    wheel, tmp_path, redis_url, monkeypatch
):
    wheel.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    # With -S no .pth file is read, so the checkout is out of reach and the libraries are not.
    program = sys.executable, "-S", "-m", "getaway_server"
    libraries = {"PYTHONPATH": sysconfig.get_path("purelib")}
    for store in ("--data", "data"), ("--redis-url", redis_url):
        with ServerProcess(*store, program=program, env=libraries) as server:
            async with server.http() as http:
                examples = (await http.get("/api/examples")).json()
                made = {row["name"]: await server.create(row["name"]) for row in examples}
                page = await http.get(f"/gm/{made['ring-road'].id}")
            assert page.content == wheel.read("getaway_clients/web/table.html")
            for name in ("harbour-road", "ring-road"):
                assert await outcome_of(made[name].links["gm"]) in ("escaped", "caught", "mixed")


async def outcome_of(link):
    """These dice are not seeded, so after some play the quarry gives up."""
    async with Client(link) as gm:
        while not gm.outcome:
            offers = [offer for offer in gm.offers if offer.kind == "play"]
            if gm.seq < 30:
                await gm.act(max(offers, key=lambda offer: (offer.usual, offer.passes)))
            else:
                await gm.act(max(offers, key=lambda o: (o.action == "surrender", o.passes)))
        return gm.outcome


@pytest.mark.parametrize("lock", ["requirements.txt", "requirements-dev.txt"])
def test_each_lock_file_pins_what_the_project_asks_for(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    tools = project["dependency-groups"]["dev"] if "dev" in lock else []
    text = (ROOT / lock).read_text("utf-8")
    pins = dict(re.findall(r"^(\S+)==(\S+)", text, re.MULTILINE))
    for requirement in map(Requirement, project["project"]["dependencies"] + tools):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
    assert "://" not in text
