"""Real Redis processes on loopback: one server, a Sentinel set, a Cluster. Start each by `with`."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from urllib.parse import quote, urlencode, urlunsplit

import redis
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

# Set this to valkey-server to run the same tests on Valkey.
PROGRAM = os.environ.get("GETAWAY_TEST_REDIS_SERVER", "redis-server")
DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
QUICK = {"save": '""', "repl-diskless-sync-delay": 0, "repl-ping-replica-period": 1}
TLS_OPTIONS = {
    "ssl_ca_certs": "tls-ca-cert-file",
    "ssl_certfile": "tls-cert-file",
    "ssl_keyfile": "tls-key-file",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def secured(folder, password):
    """Settings for a server, or a whole group, that wants a password and TLS at both ends."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    files = {"tls-cert-file": cert, "tls-key-file": key, "tls-ca-cert-file": cert}
    peers = {"tls-replication": "yes", "tls-cluster": "yes", "masterauth": password}
    return {"requirepass": password} | files | peers


def wait_until(condition, seconds=60):
    """Poll until `condition()` is true, and give that. A Redis error counts as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(redis.RedisError):
            if result := condition():
                return result
        time.sleep(0.02)
    raise TimeoutError(f"{condition.__qualname__} did not come true")


class RedisServer:
    """A durable server, unless `settings` say otherwise. It keeps its port and data on restart."""

    def __init__(self, folder, settings=None):
        self.folder = folder
        self.port = free_port()
        self.settings = self._defaults() | (settings or {})
        self.tls = {k: self.settings[v] for k, v in TLS_OPTIONS.items() if v in self.settings}
        self.url = _url([self])
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=self.settings.get("requirepass"),
            protocol=2,
            decode_responses=True,
            retry=Retry(NoBackoff(), 0),
            ssl=bool(self.tls),
            **self.tls,
        )
        self.process = None

    def __enter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        ports = {"port": 0, "tls-port": self.port} if self.tls else {"port": self.port}
        settings = {"bind": "127.0.0.1", "logfile": "log"} | ports | self.settings
        (self.folder / "redis.conf").write_text("".join(f"{k} {v}\n" for k, v in settings.items()))
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def launch(self):
        """Start the process, without waiting for it to answer."""
        self.process = subprocess.Popen(self._command(), cwd=self.folder)

    def start(self):
        self.launch()
        try:
            wait_until(self._answers)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()
        self.client.connection_pool.disconnect()

    def restart(self):
        self.kill()
        self.start()

    def start_from(self, folder):
        """With the data of a copy of its folder."""
        shutil.rmtree(self.folder / "appendonlydir")
        shutil.copytree(folder / "appendonlydir", self.folder / "appendonlydir")
        self.start()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    @property
    def running(self):
        return self.process.poll() is None

    def replicas_in_step(self):
        """How many replicas confirm a write now."""
        with self.client.pipeline(transaction=False) as pipeline:
            return pipeline.publish("in-step", "").wait(99, 20).execute()[1]

    def _defaults(self):
        return DURABLE | QUICK

    def _command(self):
        return [PROGRAM, "redis.conf"]

    def _answers(self):
        assert self.running, (self.folder / "log").read_text()
        return self.client.ping()


class Sentinel(RedisServer):
    def _defaults(self):
        return {}

    def _command(self):
        return [*super()._command(), "--sentinel"]


class _Group(ExitStack):
    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self


class SentinelSet(_Group):
    """A primary, its replicas, and Sentinels that fail over after a second of silence."""

    NAME = "getaway"

    def __init__(self, folder, replicas=2, sentinels=1, settings=None):
        super().__init__()
        self._plan = folder, replicas, sentinels, settings or {}

    def primary(self):
        port = self.sentinels[0].client.sentinel_get_master_addr_by_name(self.NAME)[1]
        return next(server for server in self.servers if server.port == port)

    def replicas(self):
        primary = self.primary()
        return [server for server in self.servers if server is not primary]

    def _start(self):
        folder, replicas, sentinels, settings = self._plan
        password = settings.get("requirepass")
        first = self.enter_context(RedisServer(folder / "server-0", settings))
        follow = settings | {"replicaof": f"127.0.0.1 {first.port}"}
        self.servers = [first] + [
            self.enter_context(RedisServer(folder / f"server-{n + 1}", follow))
            for n in range(replicas)
        ]
        wait_until(lambda: first.replicas_in_step() == replicas)

        watch = settings | {
            "sentinel monitor": f"{self.NAME} 127.0.0.1 {first.port} {sentinels // 2 + 1}",
            "sentinel down-after-milliseconds": f"{self.NAME} 1000",
            "sentinel failover-timeout": f"{self.NAME} 5000",
            "sentinel parallel-syncs": f"{self.NAME} {replicas or 1}",
        }
        if password:
            watch["sentinel auth-pass"] = f"{self.NAME} {password}"
        self.sentinels = [
            self.enter_context(Sentinel(folder / f"sentinel-{n}", watch)) for n in range(sentinels)
        ]
        wait_until(lambda: all(map(self.knows_everyone, self.sentinels)))
        login = {"sentinel_password": password} if password else {}
        self.url = _url(self.sentinels, "+sentinel", f"/{self.NAME}", **login)

    def knows_everyone(self, sentinel):
        links = [r["master-link-status"] for r in sentinel.client.sentinel_slaves(self.NAME)]
        peers = sentinel.client.sentinel_master(self.NAME)["num-other-sentinels"]
        known = links.count("ok") + 1, peers + 1
        return known == (len(self.servers), len(self.sentinels))


class Cluster(_Group):
    """Three primaries, each with `replicas` replicas, that fail over after 2 s of silence."""

    SHARDS = ((0, 5460), (5461, 10922), (10923, 16383))

    def __init__(self, folder, replicas=0, settings=None):
        super().__init__()
        self._plan = folder, replicas
        self._settings = {"cluster-enabled": "yes", "cluster-node-timeout": 2000} | (settings or {})

    def primary(self, key):
        """The server that holds `key` now."""
        witness = next(server for server in self.servers if server.running)
        for first, last, (_, port, *_), *_ in witness.client.execute_command("CLUSTER", "SLOTS"):
            if first <= key_slot(key.encode()) <= last:
                return next(server for server in self.servers if server.port == port)
        raise LookupError(key)

    def move_slot(self, key):
        """Reshard `key`'s slot to another primary."""
        slot, source = key_slot(key.encode()), self.primary(key)
        others = [s for s in self.servers if s is not source and s.client.role()[0] == "master"]
        target, target_id = others[0], _cluster(others[0], "MYID")
        _cluster(target, "SETSLOT", slot, "IMPORTING", _cluster(source, "MYID"))
        _cluster(source, "SETSLOT", slot, "MIGRATING", target_id)
        while keys := _cluster(source, "GETKEYSINSLOT", slot, 100):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 10_000)
        for server in target, source, *others[1:]:
            _cluster(server, "SETSLOT", slot, "NODE", target_id)

    def _start(self):
        folder, replicas = self._plan
        self.servers = [self._node(folder / f"node-{n}") for n in range(3 * (1 + replicas))]
        primaries = self.servers[:3]
        for epoch, (server, slots) in enumerate(zip(primaries, self.SHARDS, strict=True), 1):
            _cluster(server, "SET-CONFIG-EPOCH", epoch)
            _cluster(server, "ADDSLOTSRANGE", *slots)
        for n, server in enumerate(self.servers):
            for other in self.servers[:n]:
                _cluster(server, "MEET", "127.0.0.1", other.port, other.settings["cluster-port"])
        for n, server in enumerate(self.servers[3:]):
            leader = _cluster(primaries[n % 3], "MYID")
            wait_until(lambda s=server, leader=leader: _cluster(s, "REPLICATE", leader))
        wait_until(lambda: all(map(self.is_ready, self.servers)))
        wait_until(lambda: all(p.replicas_in_step() == replicas for p in primaries))
        self.url = _url(primaries, "+cluster")

    def _node(self, folder):
        return self.enter_context(
            RedisServer(folder, self._settings | {"cluster-port": free_port()})
        )

    def is_ready(self, server):
        replicas = _cluster(server, "NODES").count("slave")
        return "cluster_state:ok" in _cluster(server, "INFO") and replicas == len(self.servers) - 3


def _url(servers, mode="", path="", **options):
    password, tls = servers[0].settings.get("requirepass"), servers[0].tls
    hosts = ",".join(f"127.0.0.1:{server.port}" for server in servers)
    place = f":{password}@{hosts}" if password else hosts
    query = urlencode(tls | options, safe="/", quote_via=quote)
    return urlunsplit((("rediss" if tls else "redis") + mode, place, path, query, ""))


def _cluster(server, *words):
    return server.client.execute_command("CLUSTER", *words)
