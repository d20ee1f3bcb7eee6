"""Tells the words that carry meaning from punctuation, whitespace and stop words."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.set cimport PySet_Contains
from libc.stdint cimport uint8_t, uint32_t

from hancut.kernels.alphabet cimport RESERVED_SYMBOLS, Alphabet
from hancut.kernels.characters cimport (
    BASIC_PLANE, DIGIT, HAN, LETTER, SYLLABLE, character_at, class_table, slice_of, text_of,
)
from hancut.kernels.decoder cimport Decoder, Job
from hancut.kernels.strings cimport SIGNAL_MASK, substring
from hancut.kernels.subwords cimport SUB_WORD, Span, Spans, find_spans

from hancut.model import Model

cdef extern from "Python.h":
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 character)

cdef enum:
    FIRST_WIDE = 0xFF01
    LAST_WIDE = 0xFF5E
    WIDE_TO_ASCII = 0xFEE0

cdef const uint8_t* CLASSES = class_table()
cdef uint32_t[BASIC_PLANE] FOLDED
cdef bint folds_are_ready = False


cdef int prepare_folds() except -1:
    """The default model knows which characters are one in two scripts; a user's model may not."""
    global folds_are_ready
    model = Model.load("default")
    cdef Alphabet alphabet = model.scorer.alphabet
    cdef const uint32_t[::1] spellings = model.tables["spellings"]
    cdef int character, symbol
    for character in range(BASIC_PLANE):
        symbol = alphabet.basic[character].symbol
        if CLASSES[character] == HAN and symbol >= RESERVED_SYMBOLS:
            FOLDED[character] = spellings[symbol]
        elif FIRST_WIDE <= character <= LAST_WIDE:
            FOLDED[character] = Py_UNICODE_TOLOWER(character - WIDE_TO_ASCII)
        else:
            FOLDED[character] = Py_UNICODE_TOLOWER(character)
    folds_are_ready = True
    return 0


cdef inline uint32_t folded(uint32_t character) noexcept:
    return FOLDED[character] if character < BASIC_PLANE else character


cpdef str fold_word(str word):
    """Return `word` in simplified characters, narrow forms and lower case, to look it up by."""
    cdef Text view = text_of(word)
    cdef uint32_t changes = 0
    cdef Py_ssize_t i
    if not folds_are_ready:
        prepare_folds()
    for i in range(view.length):
        changes |= character_at(view, i) ^ folded(character_at(view, i))
    if not changes:
        return word
    cdef uint32_t* characters = <uint32_t*>PyMem_Malloc(view.length * sizeof(uint32_t))
    if characters == NULL:
        raise MemoryError()
    try:
        for i in range(view.length):
            characters[i] = folded(character_at(view, i))
        return substring(Text(characters, sizeof(uint32_t), view.length), 0, view.length)
    finally:
        PyMem_Free(characters)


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
