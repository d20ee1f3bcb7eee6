"""Tells the words that carry meaning from punctuation, whitespace and stop words."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t

from hancut.kernels.base.characters cimport (
    DIGIT, HAN, LETTER, SYLLABLE, character_at, class_table, slice_of, text_of,
)
from hancut.kernels.base.strings cimport SIGNAL_MASK, substring
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.subwords cimport SUB_WORD, Span, Spans, find_spans
from hancut.kernels.output.stopwords cimport StopList, is_listed, stop_list

cdef const uint8_t* CLASSES = class_table()


cdef unsigned int classes_in(Text word) noexcept nogil:
    """A bit for each CharacterClass that `word` has."""
    cdef unsigned int classes = 0
    cdef Py_ssize_t i
    for i in range(word.length):
        classes |= 1 << CLASSES[character_at(word, i)]
    return classes


cdef bint has_content(unsigned int classes) noexcept nogil:
    return classes & (1 << HAN | 1 << LETTER | 1 << SYLLABLE | 1 << DIGIT) != 0


def is_term(word, frozenset stop_words not None):
    """Whether `word` has a letter, digit or Han character and is not in the folded `stop_words`."""
    cdef Text view = text_of(word)
    return has_content(classes_in(view)) and not is_listed(stop_list(stop_words), view)


def find_terms(Decoder segmenter not None, text, frozenset stop_words, bint search, frozenset tags):
    """Return the terms of `text`. A word that is dropped takes its sub-words with it."""
    cdef Text word, view = text_of(text)
    cdef StopList stop = stop_list(stop_words)
    cdef Job job = segmenter.start(tags is not None)
    cdef list found = []
    cdef Spans spans
    cdef Span span
    cdef Py_ssize_t i, kept = 0
    try:
        job.analyse(view, tags is not None)
        spans = find_spans(job, view, search)
        for i in range(spans.count):
            span = spans.items[i]
            word = slice_of(view, span.start, span.end)
            if has_content(classes_in(word)) and not is_listed(stop, word) and (
                tags is None or span.word == SUB_WORD
                or segmenter.tag_names[job.tags[span.word]] in tags
            ):
                found.append(substring(view, span.start, span.end))
            elif span.word != SUB_WORD and len(found) > kept:
                del found[kept:]
            if span.word != SUB_WORD:
                kept = len(found)
            if i & SIGNAL_MASK == SIGNAL_MASK:
                PyErr_CheckSignals()
        return found
    finally:
        segmenter.finish(job)
