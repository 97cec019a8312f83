"""On a full disk, health is true, and the host can start, export and delete their way out."""

import asyncio
import subprocess

import pytest

from getaway_clients import Client
from tests.support.servers import ServerProcess
from tests.support.small_disk import SmallDisk
from tests.support.sockets import joined
from tests.support.waiting import TIMEOUT


@pytest.fixture
def disk(tmp_path):
    with SmallDisk(tmp_path / "disk") as disk:
        yield disk


@pytest.fixture
def server(disk):
    with ServerProcess("--data", disk.folder, program=disk.getaway) as server:
        yield server


async def health(server):
    async with server.http(None) as http:
        return (await http.get("/healthz")).status_code


async def until_health(server, status):
    async with asyncio.timeout(TIMEOUT):
        while await health(server) != status:
            await asyncio.sleep(0.05)


async def chat_until_refused(server, disk, made):
    """Return the seq of the last command that was accepted."""
    async with joined(server, made, "gm") as gm:
        seq = gm.seq
        while "code" not in (answer := await gm.command("chat", text="x" * 2000)):
            seq = answer["seq"]
            disk.fill()
    assert answer["code"] == "unavailable"
    return seq


def stop_and_fill(server, disk):
    """A clean stop removes SQLite's side files, and another program takes their room."""
    server.process.terminate()
    server.process.wait()
    server.kill()
    disk.fill()


def exported_commits(disk, made):
    command = [*disk.getaway, "export", made.id, "--data", disk.folder]
    return len(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()) - 2


async def test_the_host_starts_exports_and_deletes_their_way_out(server, disk):
    kept, old = await server.create("ring-road"), await server.create("ring-road")
    for made, lines in (kept, 100), (old, 150):
        async with Client(made.links["gm"]) as gm:
            for _ in range(lines):
                await gm.chat("x" * 2000)
    disk.fill()
    seq = await chat_until_refused(server, disk, old)
    stop_and_fill(server, disk)
    assert exported_commits(disk, old) == seq

    server.start()
    disk.fill()
    assert await health(server) == 503
    assert exported_commits(disk, old) == seq
    async with server.host() as host, Client(kept.links["gm"]) as gm:
        await gm.wait_for(lambda: gm.store_away, TIMEOUT)
        assert {row.id for row in await host.encounters()} == {kept.id, old.id}
        await host.delete(old.id)
        assert await health(server) == 200
        await gm.wait_for(lambda: not gm.store_away, TIMEOUT)
        assert (await asyncio.wait_for(gm.act("start"), TIMEOUT)).seq == 102
        assert await gm.fork(102)  # It is larger than the room that the WAL has.


async def test_a_running_server_is_unhealthy_for_as_long_as_it_refuses_commands(server, disk):
    made = await server.create("ring-road")
    async with Client(made.links["gm"]) as gm:
        for _ in range(30):  # These pages are in the WAL alone, and need room in the database.
            await gm.chat("x" * 2000)
    for way_out in disk.make_room, None:
        disk.fill()
        await chat_until_refused(server, disk, made)
        disk.fill()
        assert [await health(server) for _ in range(3)] == [503] * 3
        if way_out:
            way_out()
        else:
            async with server.host() as host:
                await host.delete(made.id)
        await until_health(server, 200)
    await server.create("ring-road")


async def test_a_folder_with_no_reserve_opens_on_a_full_disk(server, disk):
    made = await server.create("ring-road")
    (disk.from_outside / "getaway.reserve").unlink(missing_ok=True)
    stop_and_fill(server, disk)
    assert exported_commits(disk, made) == 1
    server.start()
    async with Client(made.links["gm"]) as gm:
        assert await gm.export()
        assert await health(server) == 503
        disk.make_room()
        assert (await asyncio.wait_for(gm.act("start"), TIMEOUT)).seq == 2
