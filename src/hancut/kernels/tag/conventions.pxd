cimport cython
from libc.stdint cimport int32_t


# What the names of a segmenter's tags say about them. Each table is indexed by a number.
@cython.final
cdef class Conventions:
    cdef Py_ssize_t tag_count
    cdef bint tags_follow_names
    cdef const int32_t[::1] label_of_tag  # the entity that a user word with this tag is, or -1
    cdef const int32_t[::1] tag_of_label  # the tag of an entity's words, or -1 to leave them theirs
    cdef const int32_t[::1] outside       # what a tag becomes on a word outside any entity
    cdef const int32_t[::1] as_term       # and on a long user word that the tagger does not know
