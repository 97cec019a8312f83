"""Starts the servers, and reads what they cost. It needs Linux, for /proc."""

import gc
import os
import resource
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from operator import sub
from pathlib import Path

from scripts.environment import must, prepare, unless_current
from tests.support.redis_servers import RedisServer, free_port, wait_until
from tests.support.servers import ServerProcess

PEERS = Path(__file__).parent / "peers"
_GETAWAY = sys.executable, PEERS.parent / "serve_with_rooftops.py"
*_LOAD_CORES, _SERVER_CORE = sorted(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    redis: RedisServer | None = None
    process: ServerProcess | None = None  # Getaway's

    def kilobytes(self):
        """Resident memory, which leaves out the kernel's buffers for its sockets."""
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 1000


@dataclass
class Cost:
    """Seconds. `cpu` is the server's, in all of its threads, and `kernel` is part of it."""

    cpu: float = 0
    kernel: float = 0
    redis: float = 0


def _cpu(pid):
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    user, kernel, *children = (int(tick) / os.sysconf("SC_CLK_TCK") for tick in ticks)
    return user + kernel + sum(children), kernel


@contextmanager
def metered(server):
    def read():
        redis = _cpu(server.redis.process.pid)[0] if server.redis else 0
        return *_cpu(server.pid), redis

    gc.collect()
    gc.disable()  # or the load's own pauses would pass for the server's
    try:
        cost, before = Cost(), read()
        yield cost
        cost.cpu, cost.kernel, cost.redis = map(sub, read(), before)
    finally:
        gc.enable()


@contextmanager
def _apart(pid):
    """Gives a server one core, and keeps the load off it. Redis goes wherever there is room."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(int(thread.name), {_SERVER_CORE})
    os.sched_setaffinity(0, _LOAD_CORES or {_SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {*_LOAD_CORES, _SERVER_CORE})


@contextmanager
def on_disk():
    """A folder in the checkout, since /tmp may be in memory, where a sync costs nothing."""
    with tempfile.TemporaryDirectory(prefix=".data-", dir=PEERS.parent) as folder:
        yield Path(folder)


@contextmanager
def durable_redis():
    with on_disk() as folder, RedisServer(folder) as redis:
        yield redis


@contextmanager
def getaway():
    with (
        durable_redis() as redis,
        ServerProcess("--redis-url", redis.url, program=_GETAWAY) as served,
        _apart(served.process.pid),
    ):
        yield Server(served.port, served.process.pid, redis, served)


@contextmanager
def peer(program, redis=None):
    port = free_port()
    runner = _node() if program.endswith(".js") else _python()
    command = [runner, PEERS / program, *([redis.url] if redis else []), str(port)]
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: _listens(port))
            with _apart(process.pid):
                yield Server(port, process.pid, redis)
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0


@cache
def _node():
    with unless_current(PEERS / "node_modules", PEERS / "package-lock.json") as stale:
        if stale:
            must("npm", "ci", "--no-audit", "--no-fund", "--loglevel=error", cwd=PEERS)
    return "node"


@cache
def _python():
    return prepare(".venv-peers", "benchmarks/peers/requirements.txt") / "python"
