"""Memory for tables that are read at random."""

import mmap

_HUGE_PAGE = 1 << 21


def large_memory(size: int) -> memoryview:
    """Zeros that start a page, and cost nothing until they are touched."""
    is_large = size > _HUGE_PAGE // 2
    room = size + -size % _HUGE_PAGE if is_large else size + 1
    memory = mmap.mmap(-1, room, access=mmap.ACCESS_COPY)
    # Where the system has huge pages, they make loading and lookups faster.
    if is_large and hasattr(mmap, "MADV_HUGEPAGE"):
        try:  # noqa: SIM105 (importing contextlib would delay the first result)
            memory.madvise(mmap.MADV_HUGEPAGE)
        except OSError:
            pass
    return memoryview(memory)[:size]
