"""Windows' event loop on any system: asyncio's own, with a stand-in for the completion port."""

import selectors
from asyncio.proactor_events import BaseProactorEventLoop
from collections import deque


def windows_error(number):
    error = OSError(22, f"WinError {number}")
    error.winerror = number
    return error


class ProactorLoop(BaseProactorEventLoop):
    """Each of `accept_errors` takes the place of one arriving connection."""

    def __init__(self):
        self.accept_errors = deque()
        super().__init__(_Proactor())

    def run_forever(self):
        self.call_soon(self._loop_self_reading)  # so that threads can wake the loop
        super().run_forever()


class _Proactor:
    def __init__(self):
        self._pending = {}  # by future: the socket, what it waits for, and the operation

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        def accept():
            connection, peer = listener.accept()
            if self._loop.accept_errors:
                connection.close()
                raise self._loop.accept_errors.popleft()
            connection.setblocking(False)
            return connection, peer

        async def accept_coro():  # Windows has such a task too, and nothing awaits it
            await accepted

        accepted = self._start(listener, selectors.EVENT_READ, accept)
        self._watcher = self._loop.create_task(accept_coro())
        return accepted

    def recv(self, sock, size):
        return self._start(sock, selectors.EVENT_READ, lambda: sock.recv(size))

    def recv_into(self, sock, buffer):
        return self._start(sock, selectors.EVENT_READ, lambda: sock.recv_into(buffer))

    def send(self, sock, data):
        return self._start(sock, selectors.EVENT_WRITE, lambda: sock.sendall(data))

    def _start(self, sock, event, operation):
        future = self._loop.create_future()
        self._pending[future] = sock, event, operation
        return future

    def select(self, timeout):
        self._pending = {
            future: work
            for future, work in self._pending.items()
            if not future.done() and work[0].fileno() >= 0
        }
        wanted = {}
        for sock, event, _ in self._pending.values():
            wanted[sock] = wanted.get(sock, 0) | event
        with selectors.DefaultSelector() as selector:
            for sock, events in wanted.items():
                selector.register(sock, events)
            ready = {key.fileobj: events for key, events in selector.select(timeout)}
        for future, (sock, event, operation) in self._pending.items():
            if ready.get(sock, 0) & event:
                try:
                    future.set_result(operation())
                except OSError as error:
                    future.set_exception(error)
        return []

    def _stop_serving(self, sock):
        pass

    def close(self):
        pass
