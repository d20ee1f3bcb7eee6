"""Spreads work over threads and hands back the results in order."""

import os
import threading
from collections.abc import Callable, Generator, Iterable
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    function: Callable[[_Item], _Result], items: Iterable[_Item], threads: int
) -> Generator[_Result, None, None]:
    """Like `map`, working at most two items a thread ahead. Close it to stop early.

    Unlike an executor's `map`, a daemon thread draws on `items`. So a result is given at once
    even while the next item is slow to come, and Ctrl-C never waits for a silent pipe.
    """
    # No pool can start once the main thread has ended.
    if threads == 1 or not threading.main_thread().is_alive():
        yield from map(function, items)
        return
    from concurrent.futures import ThreadPoolExecutor  # slow to import

    pool = ThreadPoolExecutor(threads, "hancut")
    room, stopped = threading.Semaphore(2 * threads - 1), threading.Event()
    pending: SimpleQueue[Callable[[], _Result] | BaseException | None] = SimpleQueue()

    def feed() -> None:
        try:
            for item in items:
                try:
                    pending.put(pool.submit(function, item).result)
                except RuntimeError:  # The main thread has ended, and the pool with it.
                    pending.put(partial(function, item))
                if room.acquire() and stopped.is_set():
                    return
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    try:
        feeder = threading.Thread(target=feed, name="hancut", daemon=True)
        feeder.start()
        for result in iter(pending.get, None):
            if isinstance(result, BaseException):
                raise result
            yield result()
            room.release()
        feeder.join()
        pool.shutdown()
    finally:
        stopped.set()
        room.release()
        pool.shutdown(wait=False, cancel_futures=True)
