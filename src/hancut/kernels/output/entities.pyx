"""Lists a text's entities: the names that the model finds, and what a rule finds between them."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from hancut.kernels.base.characters cimport BASIC_PLANE, Text, character_at, text_of
from hancut.kernels.base.folding cimport fold_table, fold_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport SIGNAL_MASK, substring
from hancut.kernels.decode.decoder cimport LONG_TEXT, Decoder, Job
from hancut.kernels.decode.labeller cimport NO_ENTITY, Label, Words

from collections import namedtuple

cdef enum:
    MOST_WORDS_BY_RULE = 32

Entity = namedtuple("Entity", ["text", "start", "end", "label"], module="hancut")
Entity.__doc__ = "A name, time or quantity, and its place: `text == source[start:end]`."


@cython.final
cdef class Rule:
    """A regular expression over folded text, whose named groups are labels."""

    cdef object match
    cdef uint8_t may_open[BASIC_PLANE]

    def __cinit__(self, pattern, str openers not None):
        """Every match starts with one of the `openers`."""
        cdef const uint16_t* folds = fold_table()
        cdef Py_ssize_t character
        self.match = pattern.match
        for opener in openers:
            self.may_open[ord(opener)] = True
        for character in range(BASIC_PLANE):
            self.may_open[character] = self.may_open[folds[character]]


cdef inline object entity(Text text, Py_ssize_t start, Py_ssize_t end, object label):
    return tuple.__new__(Entity, (substring(text, start, end), start, end, label))


cdef Py_ssize_t apply_rule(
    Rule rule, str folded, Text text, Words words, Py_ssize_t first, list found
) except -1:
    """Append the longest match of whole words from `first` on. Return the next word to look at."""
    cdef Py_ssize_t end, stop = first + 1, start = words.ends[first - 1] if first else 0
    while (
        stop < min(words.count, first + MOST_WORDS_BY_RULE)
        and words.labels[stop].entity == NO_ENTITY
    ):
        stop += 1
    while stop > first and (match := rule.match(folded, start, words.ends[stop - 1])) is not None:
        end = match.end()
        while stop > first and words.ends[stop - 1] > end:
            stop -= 1
        if stop > first and words.ends[stop - 1] == end:
            found.append(entity(text, start, end, match.lastgroup))
            return stop
    return first + 1


cdef list entities_of(object source, Words words, tuple labels, Rule rule):
    cdef Text text = text_of(source)
    cdef Py_ssize_t start, first = 0, stop
    cdef list found = []
    cdef str folded = None
    while first < words.count:
        start, stop = words.ends[first - 1] if first else 0, first + 1
        if words.labels[first].entity != NO_ENTITY:
            stop = entity_stop(words, first)
            found.append(entity(text, start, words.ends[stop - 1], labels[words.labels[first].entity]))
        elif character_at(text, start) < BASIC_PLANE and rule.may_open[character_at(text, start)]:
            folded = folded or fold_word(str.__str__(source))
            stop = apply_rule(rule, folded, text, words, first, found)
        if first | SIGNAL_MASK < stop:
            PyErr_CheckSignals()
        first = stop
    return found


cdef Py_ssize_t entity_stop(Words words, Py_ssize_t first) noexcept:
    """The whitespace inside a name has no label, so look for the next word that has one."""
    cdef Py_ssize_t i, stop = first + 1
    for i in range(first + 1, words.count):
        if words.labels[i].opens:
            break
        if words.labels[i].entity != NO_ENTITY:
            stop = i + 1
    return stop


cdef int name_texts(
    Job job, Text* texts, Py_ssize_t count, Py_ssize_t* stops, Label** labels
) except -1 nogil:
    cdef Py_ssize_t i, first, capacity = 0
    for i in range(count):
        first = job.count
        job.name(texts[i])
        if job.capacity > capacity:
            capacity = job.capacity
            resize(labels, capacity * sizeof(Label))
        if job.count > first:
            memcpy(labels[0] + first, job.labeller.fine.labels, (job.count - first) * sizeof(Label))
        stops[i] = job.count
    return 0


def find_entities(Decoder decoder not None, list texts not None, Rule rule not None):
    """Return the entities of each text. No other thread may change the list meanwhile."""
    cdef Py_ssize_t i, first = 0, length = 0, count = len(texts)
    cdef Text* views = NULL
    cdef Py_ssize_t* stops = NULL
    cdef Label* labels = NULL
    cdef list found = []
    cdef tuple names = decoder.model.labels
    cdef Job job = decoder.start(False, True)
    try:
        resize(&views, count * sizeof(Text))
        resize(&stops, count * sizeof(Py_ssize_t))
        for i in range(count):
            views[i] = text_of(texts[i])
            length += views[i].length
        if length < LONG_TEXT:
            name_texts(job, views, count, stops, &labels)
        else:
            with nogil:
                name_texts(job, views, count, stops, &labels)
        for i in range(count):
            found.append(entities_of(
                texts[i], Words(job.ends + first, labels + first, stops[i] - first), names, rule
            ))
            first = stops[i]
        return found
    finally:
        free(views)
        free(stops)
        free(labels)
        decoder.finish(job)


def fine_words(Decoder decoder not None, text):
    """Return each fine word's end, and whether a name, and then any coarse word, goes on into it."""
    cdef Job job = decoder.start(False, True)
    cdef Py_ssize_t i
    cdef Label label
    cdef list found = []
    try:
        job.name(text_of(text))
        job.labeller.join(job, text_of(text))
        for i in range(job.count):
            label = job.labeller.fine.labels[i]
            found.append((job.ends[i], label.entity != NO_ENTITY and not label.opens, label.join > 0))
        return found
    finally:
        decoder.finish(job)
