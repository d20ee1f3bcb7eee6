"""Tells the words that carry meaning from punctuation, whitespace and stop words."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.set cimport PySet_Contains
from libc.stdint cimport uint8_t

from hancut.kernels.base.characters cimport (
    DIGIT, HAN, LETTER, SYLLABLE, character_at, class_table, slice_of, text_of,
)
from hancut.kernels.base.folding cimport fold_word
from hancut.kernels.base.strings cimport SIGNAL_MASK, substring
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.subwords cimport SUB_WORD, Span, Spans, find_spans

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


cdef inline bint is_stop_word(str word, frozenset stop_words) except -1:
    return len(stop_words) and PySet_Contains(stop_words, fold_word(word))


def is_term(word, frozenset stop_words not None):
    """Whether `word` has a letter, digit or Han character and is not in the folded `stop_words`."""
    return has_content(classes_in(text_of(word))) and not is_stop_word(str(word), stop_words)


def find_terms(Decoder segmenter not None, text, frozenset stop_words, bint search, frozenset tags):
    """Return the terms of `text`. A word that is dropped takes its sub-words with it."""
    cdef Text view = text_of(text)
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
            word = None
            if has_content(classes_in(slice_of(view, span.start, span.end))) and (
                tags is None or span.word == SUB_WORD
                or segmenter.tag_names[job.tags[span.word]] in tags
            ):
                word = substring(view, span.start, span.end)
            if word is not None and not is_stop_word(<str>word, stop_words):
                found.append(word)
            elif span.word != SUB_WORD and len(found) > kept:
                del found[kept:]
            if span.word != SUB_WORD:
                kept = len(found)
            if i & SIGNAL_MASK == SIGNAL_MASK:
                PyErr_CheckSignals()
        return found
    finally:
        segmenter.finish(job)
