"""Spreads work over threads and hands back the results in order."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable
from queue import SimpleQueue
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_END: Any = object()
_PATIENCE = 0.5  # seconds to wait for abandoned work; a thread may be stuck reading a pipe


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    function: Callable[[_Item], _Result], items: Iterable[_Item], threads: int
) -> Generator[_Result, None, None]:
    """Like `map`, working at most two items a thread ahead. Close it to stop early.

    Unlike an executor's `map`, it is the workers that draw on `items`. So a result is given at
    once even while the next item is slow to come, and Ctrl-C never waits for either.
    """
    if threads == 1:
        yield from map(function, items)
        return
    source = iter(items)
    drawing, room, stopped = threading.Lock(), threading.Semaphore(2 * threads), threading.Event()
    slots: SimpleQueue[SimpleQueue[tuple[Any, BaseException | None]]] = SimpleQueue()
    workers: list[threading.Thread] = []

    def hire() -> None:
        worker = threading.Thread(target=work, name="hancut", daemon=True)
        with hiring:
            if len(workers) < threads:
                worker.start()
                workers.append(worker)

    def work() -> None:
        while room.acquire() and not stopped.is_set():
            slot: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
            try:
                with drawing:
                    slots.put(slot)
                    item = _END if stopped.is_set() else next(source, _END)
                if item is _END:
                    slot.put((_END, None))
                    return
                if len(workers) < threads:
                    hire()
                slot.put((function(item), None))
            except BaseException as error:
                slot.put((None, error))
                return

    hiring = threading.Lock()
    try:
        hire()
        while True:
            result, error = slots.get().get()
            if error is not None:
                raise error
            if result is _END:
                return
            yield result
            room.release()
    finally:
        stopped.set()
        room.release(threads)
        deadline = time.monotonic() + _PATIENCE
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
