"""Cuts a list of texts piece by piece: a piece is decoded without the GIL, then made into lists."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.number cimport PyNumber_Index

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.decode.decoder cimport LONG_TEXT, Decoder, Job
from hancut.kernels.base.strings cimport substrings, tagged_substrings
from hancut.kernels.output.indexing cimport Indexer

from hancut.errors import HancutError

cdef extern from "Python.h":
    int PyGC_Disable()
    int PyGC_Enable()

# Work is counted in characters.
cdef enum:
    WORK_A_TEXT = 4
    WORK_A_PIECE = 1 << 15   # its texts and results stay in the cache
    WORK_A_THREAD = 1 << 17  # far more than it takes to start one

cdef struct Item:
    Text text
    Py_ssize_t last  # one past its last word in the job, or term in the indexer


cpdef Py_ssize_t thread_count(object threads, Py_ssize_t most) except -1:
    """Check the user's `threads`, and say how many to use for work that can occupy `most`."""
    if threads is not None and PyNumber_Index(threads) < 1:
        raise HancutError(f"threads must be 1 or more, or None for all cores, not {threads}")
    if most <= 1:
        return 1
    if threads is None:
        from hancut.threads import usable_cores

        threads = usable_cores()
    return min(threads, most)


def analyse_batch(Decoder decoder not None, texts, bint tags, threads):
    return in_pieces(lambda piece: analyse_piece(decoder, tags, piece), texts, threads)


def index_batch(new_indexer, texts, threads):
    return in_pieces(lambda piece: index_piece(<Indexer?>new_indexer(), piece), texts, threads)


cpdef list in_pieces(object analyse, object texts, object threads):
    """Join the lists that `analyse` gives for short lists of the texts."""
    cdef list pieces = []
    cdef Py_ssize_t work = divide(listed(texts), pieces)
    cdef Py_ssize_t workers = thread_count(threads, work // WORK_A_THREAD)
    return analyse(pieces[0]) if len(pieces) == 1 else analyse_pieces(analyse, pieces, workers)


cdef list listed(object texts):
    """A list of our own, which keeps the texts alive whatever other threads do."""
    if type(texts) is not list and (
        isinstance(texts, (str, bytes)) or hasattr(type(texts), "columns")
    ):
        raise TypeError(
            f"expected a list or column of texts, not one {type(texts).__name__}: use cut or tag"
            " for one text, and pick one column of a table"
        )
    return list(texts)


cdef Py_ssize_t divide(list texts, list pieces) except -1:
    """Check the texts, append them to `pieces` in short lists, and return the work in all."""
    cdef Py_ssize_t i = 0, first = 0, work = 0, divided = 0
    try:
        for i in range(len(texts)):
            if work - divided >= WORK_A_PIECE:
                pieces.append(texts[first:i])
                first, divided = i, work
                PyErr_CheckSignals()
            work += text_of(texts[i]).length + WORK_A_TEXT
    except TypeError as error:
        raise TypeError(f"item {i} of the batch: {error}") from None
    pieces.append(texts[first:] if first else texts)
    return work


cdef list analyse_pieces(object analyse, list pieces, Py_ssize_t threads):
    cdef list results = []
    if threads == 1:
        for piece in pieces:
            results += analyse(piece)
            PyErr_CheckSignals()
        return results
    from hancut.threads import map_in_order

    parts = map_in_order(analyse, pieces, threads)
    try:
        for part in parts:
            results += part
            PyErr_CheckSignals()
    finally:
        parts.close()
    return results


cdef Py_ssize_t view_texts(list texts, Item* items) except -1:
    """Fill a block fresh from the allocator, and return the number of characters."""
    cdef Py_ssize_t i, length = 0
    if items == NULL:
        raise MemoryError()
    for i in range(len(texts)):
        items[i].text = text_of(texts[i])
        length += items[i].text.length
    return length


cdef list index_piece(Indexer indexer, list texts):
    cdef Py_ssize_t i, count = len(texts)
    cdef Job job = indexer.start()
    cdef Item* items = <Item*>PyMem_Malloc(count * sizeof(Item))
    cdef bint was_collecting = False
    try:
        view_texts(texts, items)
        with nogil:
            for i in range(count):
                indexer.add(job, items[i].text)
                items[i].last = indexer.terms.count
        was_collecting = PyGC_Disable()
        return [indexer.strings(items[i - 1].last if i else 0, items[i].last) for i in range(count)]
    finally:
        if was_collecting:
            PyGC_Enable()
        PyMem_Free(items)
        indexer.decoder.finish(job)


cdef list analyse_piece(Decoder decoder, bint tags, list texts):
    cdef Py_ssize_t count = len(texts)
    cdef Job job = decoder.start(tags)
    cdef Item* items = <Item*>PyMem_Malloc(count * sizeof(Item))
    try:
        if view_texts(texts, items) < LONG_TEXT:
            decode_items(job, items, count, tags)
        else:
            with nogil:
                decode_items(job, items, count, tags)
        return results_of(decoder, job, items, count, tags)
    finally:
        PyMem_Free(items)
        decoder.finish(job)


cdef int decode_items(Job job, Item* items, Py_ssize_t count, bint tags) except -1 nogil:
    cdef Py_ssize_t i, first
    for i in range(count):
        first = job.count
        job.cut(items[i].text)
        if tags:
            job.tag(items[i].text, first)
        items[i].last = job.count
    return 0


cdef list results_of(Decoder decoder, Job job, const Item* items, Py_ssize_t count, bint tags):
    cdef list results = []
    cdef Py_ssize_t i, length, first = 0
    # Every few hundred new lists would start a search for cycles, and there are none to find.
    cdef bint was_collecting = PyGC_Disable()
    try:
        for i in range(count):
            length = items[i].last - first
            if tags:
                results.append(tagged_substrings(
                    items[i].text, job.ends + first, job.tags + first, length, decoder.tag_names
                ))
            else:
                results.append(substrings(items[i].text, job.ends + first, length))
            first = items[i].last
    finally:
        if was_collecting:
            PyGC_Enable()
    return results
