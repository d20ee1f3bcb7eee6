"""Cuts a column of UTF-8 strings in Arrow's layout.

The words of a text are its own bytes, so only offsets are written. For the rows 我爱北京 and 你好:

    offsets       0           12    18
    word_offsets  0  3  6     12    18
    row_offsets   0           3     4
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from hancut.kernels.base.characters cimport Text, character_at
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.subwords cimport Span
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.utf8 cimport decode_utf8, encode_utf8
from hancut.kernels.output.entities cimport Finder, Mention, Rule
from hancut.kernels.output.indexing cimport Indexer

from hancut.errors import HancutError

cdef enum:
    BYTES_A_CHARACTER = 4  # at most


def cut_column(
    Decoder decoder not None,
    const uint8_t[::1] data not None,
    const int64_t[::1] offsets not None,
    Py_ssize_t first_row,
    int32_t[::1] row_offsets not None,
    int32_t[::1] word_offsets not None,
    int32_t[::1] tags,
):
    """Fill the last three, and return the number of words. `word_offsets` count from offsets[0].

    There must be room for a word a byte, and one more. `first_row` is for messages.
    """
    cdef Py_ssize_t longest = longest_row(offsets, len(data)), rows = len(offsets) - 1
    cdef Py_ssize_t size = offsets[rows] - offsets[0], row, i, start, words = 0
    cdef bint tagging = tags is not None
    cdef uint32_t* characters = NULL
    cdef uint32_t* starts = NULL
    cdef Text text
    if len(row_offsets) <= rows or len(word_offsets) <= size or tagging and len(tags) <= size:
        raise ValueError("no room for the results")
    cdef Job job = decoder.start(tagging)
    try:
        with nogil:
            resize(&characters, longest * sizeof(uint32_t))
            resize(&starts, (longest + 1) * sizeof(uint32_t))
            row_offsets[0] = word_offsets[0] = 0
            for row in range(rows):
                start, size = offsets[row], offsets[row + 1] - offsets[row]
                if size:
                    size = read_row(&data[start], size, characters, starts, first_row + row)
                    text = Text(characters, sizeof(uint32_t), size)
                    job.count = 0
                    job.cut(text)
                    if tagging:
                        job.tag(text, 0)
                        memcpy(&tags[words], job.tags, job.count * sizeof(int32_t))
                    start -= offsets[0]
                    for i in range(job.count):
                        word_offsets[words + i + 1] = <int32_t>(start + starts[job.ends[i]])
                    words += job.count
                row_offsets[row + 1] = <int32_t>words
        return words
    finally:
        free(characters)
        free(starts)
        decoder.finish(job)


def index_column(
    Indexer indexer not None,
    const uint8_t[::1] data not None,
    const int64_t[::1] offsets not None,
    Py_ssize_t first_row,
    int32_t[::1] row_offsets not None,
):
    """Fill `row_offsets`, and return the offsets and the bytes of all the rows' index terms.

    Terms overlap and are folded, so unlike words they need bytes of their own.
    """
    cdef Py_ssize_t longest = longest_row(offsets, len(data)), rows = len(offsets) - 1
    cdef Py_ssize_t row, start, size
    cdef uint32_t* characters = NULL
    cdef uint32_t* starts = NULL
    if len(row_offsets) <= rows:
        raise ValueError("no room for the results")
    cdef TermColumn terms = TermColumn()
    cdef Job job = indexer.start()
    try:
        with nogil:
            resize(&characters, longest * sizeof(uint32_t))
            resize(&starts, (longest + 1) * sizeof(uint32_t))
            row_offsets[0] = 0
            for row in range(rows):
                start, size = offsets[row], offsets[row + 1] - offsets[row]
                if size:
                    size = read_row(&data[start], size, characters, starts, first_row + row)
                    indexer.clear()
                    indexer.add(job, Text(characters, sizeof(uint32_t), size))
                    terms.extend(indexer, first_row + row)
                row_offsets[row + 1] = <int32_t>terms.count
        return (
            (<char*>terms.offsets)[:(terms.count + 1) * sizeof(int32_t)],
            (<char*>terms.data)[:terms.offsets[terms.count]],
        )
    finally:
        free(characters)
        free(starts)
        indexer.decoder.finish(job)


def entity_column(
    Decoder decoder not None,
    Rule rule not None,
    const uint8_t[::1] data not None,
    const int64_t[::1] offsets not None,
    Py_ssize_t first_row,
    int32_t[::1] row_offsets not None,
):
    """Fill `row_offsets`, and return what `entity_buffers` does."""
    cdef Py_ssize_t longest = longest_row(offsets, len(data)), rows = len(offsets) - 1
    cdef Py_ssize_t row, start, size, length = 0
    cdef uint32_t* characters = NULL  # of all the rows, since the rule reads them last
    cdef uint32_t* starts = NULL
    if len(row_offsets) <= rows:
        raise ValueError("no room for the results")
    cdef Finder finder = Finder(decoder, rule)
    cdef Job job = decoder.start(False, True)
    try:
        with nogil:
            resize(&characters, (offsets[rows] - offsets[0]) * sizeof(uint32_t))
            resize(&starts, (longest + 1) * sizeof(uint32_t))
            for row in range(rows):
                start, size = offsets[row], offsets[row + 1] - offsets[row]
                if size:
                    size = read_row(&data[start], size, characters + length, starts, first_row + row)
                finder.add(job, Text(characters + length, sizeof(uint32_t), size))
                length += size
        finder.settle()
        row_offsets[0] = 0
        for row in range(rows):
            row_offsets[row + 1] = <int32_t>finder.reads[row].stop
        return entity_buffers(finder)
    finally:
        free(characters)
        free(starts)
        decoder.finish(job)


cdef tuple entity_buffers(Finder finder):
    """The labels, then the entities' texts as offsets and bytes, their starts, ends and labels."""
    cdef Py_ssize_t row, i, at, length = 0, count = finder.count
    cdef Mention mention
    for i in range(count):
        length += finder.mentions[i].end - finder.mentions[i].start
    buffers = [
        bytearray(size)
        for size in (4 * count + 4, BYTES_A_CHARACTER * length, 8 * count, 8 * count, 4 * count)
    ]
    cdef int32_t* offsets = <int32_t*><char*>buffers[0]
    cdef uint8_t* data = <uint8_t*><char*>buffers[1]
    cdef int64_t* starts = <int64_t*><char*>buffers[2]
    cdef int64_t* ends = <int64_t*><char*>buffers[3]
    cdef int32_t* labels = <int32_t*><char*>buffers[4]
    cdef uint8_t* out = data
    with nogil:
        for row in range(finder.read_count):
            for i in range(finder.reads[row].first, finder.reads[row].stop):
                mention = finder.mentions[i]
                for at in range(mention.start, mention.end):
                    out = encode_utf8(out, character_at(finder.reads[row].text, at))
                offsets[i + 1] = <int32_t>(out - data)
                starts[i], ends[i], labels[i] = mention.start, mention.end, mention.label
    del buffers[1][out - data:]
    return finder.labels, buffers


@cython.final
cdef class TermColumn:
    cdef int32_t* offsets
    cdef uint8_t* data
    cdef Py_ssize_t count, capacity, room

    def __cinit__(self):
        resize(&self.offsets, sizeof(int32_t))
        resize(&self.data, 0)
        self.offsets[0] = 0

    def __dealloc__(self):
        free(self.offsets)
        free(self.data)

    cdef int extend(self, Indexer indexer, Py_ssize_t row) except -1 nogil:
        cdef Py_ssize_t i, at, needed = self.offsets[self.count], count = indexer.terms.count
        cdef const Span* spans = indexer.terms.items
        cdef Text text = indexer.text
        for i in range(count):
            needed += BYTES_A_CHARACTER * (spans[i].end - spans[i].start)
        if needed > INT32_MAX:
            with gil:
                raise HancutError(f"the terms of row {row} could pass the limit of 2 GiB")
        if needed > self.room:
            resize(&self.data, 2 * needed)
            self.room = 2 * needed
        if self.count + count > self.capacity:
            resize(&self.offsets, (2 * (self.count + count) + 1) * sizeof(int32_t))
            self.capacity = 2 * (self.count + count)
        cdef uint8_t* data = self.data
        cdef uint8_t* out = data + self.offsets[self.count]
        cdef int32_t* ends = self.offsets + self.count + 1
        for i in range(count):
            for at in range(spans[i].start, spans[i].end):
                out = encode_utf8(out, character_at(text, at))
            ends[i] = <int32_t>(out - data)
        self.count += count
        return 0


cdef inline Py_ssize_t read_row(
    const uint8_t* data, Py_ssize_t size, uint32_t* characters, uint32_t* starts, Py_ssize_t row
) except -1 nogil:
    cdef Py_ssize_t length = decode_utf8(data, size, characters, starts)
    if length < 0:
        with gil:
            raise HancutError(f"row {row} of the column is not UTF-8")
    return length


cdef Py_ssize_t longest_row(const int64_t[::1] offsets, Py_ssize_t size) except -1 nogil:
    """Also checks the offsets, which Arrow does not do for a column from a file or from C."""
    cdef Py_ssize_t row, rows = offsets.shape[0] - 1, longest = 0
    cdef bint is_sound = rows >= 0 and 0 <= offsets[0] <= offsets[rows] <= size
    for row in range(rows):
        is_sound = is_sound and offsets[row] <= offsets[row + 1] <= size
        if is_sound:
            longest = max(longest, offsets[row + 1] - offsets[row])
    if not is_sound or offsets[rows] - offsets[0] > INT32_MAX:
        with gil:
            raise HancutError("the column's offsets are damaged")
    return longest
