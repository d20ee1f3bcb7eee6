cimport cython
from libc.stdint cimport int32_t, uint8_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.posteriors cimport Scale
from hancut.kernels.decode.subwords cimport Spans
from hancut.kernels.output.entities cimport Finder
from hancut.kernels.output.indexing cimport Indexer
from hancut.kernels.output.stopwords cimport StopList

cdef enum:
    UNKNOWN = -1  # a tag or confidence that was not asked for, or that a sub-word lacks

cdef struct Word:
    Py_ssize_t start, end
    int32_t tag  # a number in Selection.tag_names
    float confidence
    bint is_sub_word, is_dropped

cdef struct Passage:
    Text text
    Py_ssize_t first, last  # its words are words[first:last]


@cython.final
cdef class Selection:
    cdef Decoder decoder
    cdef bint tags, universal, search, already_cut, drops_punctuation
    cdef StopList stop_words
    cdef Indexer indexer
    cdef Finder finder
    cdef frozenset labels
    cdef Scale scale  # None unless confidences are wanted
    cdef list tag_names  # or the labels of entities
    cdef double* confidences  # of the latest passage's words
    cdef uint8_t* joined      # the latest passage without its whitespace
    cdef Passage* passages
    cdef Word* words
    cdef Py_ssize_t passage_count, passage_capacity, count, capacity

    cdef int add_passage(self, Text text) except -1 nogil
    cdef int find_words(self) except -1
    cdef int reserve(self, Py_ssize_t more) except -1 nogil
    cdef inline bint drops(self, Text word) noexcept nogil
    cdef int cut_passages(self, Job job, Spans scratch) except -1 nogil
    cdef int index_passages(self, Job job) except -1 nogil
    cdef int take_words(self, Job job, Text text, Spans scratch) except -1 nogil
    cdef int take_given_words(self, Job job, Text text) except -1 nogil
    cdef int take_entities(self) except -1
    cdef void drop_stop_words(self) noexcept nogil
    cdef int make_tags_universal(self) except -1
