"""Processes for long sums. A thread would hold the interpreter, and with it every click."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def new_pool(processes: int, start: str | None = None, niceness: int = 0) -> ProcessPoolExecutor:
    context = multiprocessing.get_context(start)
    return ProcessPoolExecutor(processes, context, _prepare_worker, (niceness,))


class Workers:
    """A pool that exists only while it is needed. With no processes, jobs run in the caller."""

    def __init__(self, processes: int, niceness: int = 19) -> None:
        self.processes, self._niceness = processes, niceness
        self._pool: ProcessPoolExecutor | None = None
        self._running = 0

    def _open(self) -> ProcessPoolExecutor:
        # Forking, which is quicker, would copy the database's threads and locks.
        self._pool = self._pool or new_pool(self.processes, "spawn", self._niceness)
        return self._pool

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        if not self.processes:
            return job(*args)
        pool = self._open()
        self._running += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *args)
        except BrokenProcessPool:
            self.close()
            raise
        finally:
            self._running -= 1

    def close_if_idle(self) -> None:
        if not self._running:
            self.close()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
