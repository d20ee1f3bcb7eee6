"""Cuts a column of UTF-8 strings in Arrow's layout.

The words of a text are its own bytes, so only offsets are written. For the rows 我爱北京 and 你好:

    offsets       0           12    18
    word_offsets  0  3  6     12    18
    row_offsets   0           3     4
"""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from hancut.kernels.base.characters cimport Text
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.utf8 cimport decode_utf8

from hancut.errors import HancutError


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
                    text = Text(characters, 4, decode_utf8(&data[start], size, characters, starts))
                    if text.length < 0:
                        with gil:
                            raise HancutError(f"row {first_row + row} of the column is not UTF-8")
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
