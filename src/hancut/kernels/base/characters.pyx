"""The class of every code point."""

from libc.string cimport memset

include "class_runs.pxi"

cdef uint8_t[CODE_POINTS] CLASSES


cdef void expand_runs(const uint8_t* runs, Py_ssize_t size) noexcept:
    cdef Py_ssize_t at, start, end = CODE_POINTS
    for at in range(size - 4, -1, -4):
        start = runs[at] | runs[at + 1] << 8 | runs[at + 2] << 16
        if runs[at + 3] != OTHER:  # Untouched pages cost no memory.
            memset(&CLASSES[start], runs[at + 3], end - start)
        end = start


expand_runs(CLASS_RUNS, len(CLASS_RUNS))


cdef const uint8_t* class_table() noexcept nogil:
    return CLASSES


cdef int refuse_as_text(object value) except -1:
    if value is None or isinstance(value, float) and value != value:
        name = "None" if value is None else "NaN"
        raise TypeError(f"text must be a str, not {name}: drop or fill missing values first")
    if isinstance(value, bytes):
        raise TypeError("text must be a str, not bytes: decode it first")
    raise TypeError(f"text must be a str, not {type(value).__name__}")
