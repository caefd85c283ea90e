"""Where a census runs: in processes of this computer, or on a Dask cluster."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from lifecomb.errors import LifeError, quoted
from lifecomb.notices import inform

_SECONDS_TO_CONNECT = 5
_MOST_PROCESSES_ON_WINDOWS = 61


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """Workers that leave Ctrl-C to this process, and end at once when it does, however it does."""
    if sys.platform == "win32":
        count = min(count, _MOST_PROCESSES_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _hold_on, (lifeline,))
    # A new process inherits an ignored signal, and so is deaf to it even while it starts.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(count):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, usual)
    try:
        yield pool
    except BrokenExecutor:
        raise OSError("a worker process was killed, perhaps for want of memory") from None
    finally:
        threading.Timer(0.1, held_end.close).start()
        pool.shutdown(cancel_futures=True)


def _hold_on(lifeline: Connection) -> None:
    def exit_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_cut, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the scheduler, and how many threads its workers have. Dask reruns what a lost worker had."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise LifeError('--scheduler needs Dask; in Lifecomb\'s folder, run: pip install ".[cluster]"') from None
    try:
        distributed.comm.get_address_host_port(address)
    except ValueError:
        raise LifeError(f"{quoted(address)} is not a scheduler's address, such as tcp://HOST:8786") from None
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except OSError:
        raise OSError(f"no Dask scheduler answered at {address}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            inform("The scheduler has no workers yet. Waiting for one.")
        try:
            yield client.get_executor(pure=False), threads
        except (CancelledError, distributed.KilledWorker, ImportError) as error:
            raise OSError(f"the cluster gave the work up: {error or 'the scheduler is gone'}") from None
