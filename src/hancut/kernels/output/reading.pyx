"""Writes down, character by character, all that discovery asks of a segmenter."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport HAN, Text, character_at, class_table, slice_of, text_of
from hancut.kernels.base.memory cimport resize
from hancut.kernels.cut.userwords cimport ABSENT, ROLE_MASK, SPLIT, is_word
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.labeller cimport NO_ENTITY, Label
from hancut.kernels.decode.posteriors cimport Scale, scale_for, weigh
from hancut.kernels.lexicon.places cimport (
    CERTAIN, IN_NAME, IN_UNIT, IS_HAN, SETTLED, STARTS_WORD, Place,
)

cdef const uint8_t* CLASSES = class_table()


cdef inline Py_ssize_t start_of(Job job, Py_ssize_t word) noexcept nogil:
    return job.ends[word - 1] if word else 0


cdef void mark_words(Job job, Text text, const float* cuts, Place* places) noexcept nogil:
    cdef Py_ssize_t i
    cdef uint32_t character
    for i in range(text.length):
        character = character_at(text, i)
        places[i] = Place(
            character, <uint16_t>(min(cuts[i], 1) * CERTAIN + 0.5),
            IN_UNIT | IS_HAN * (CLASSES[character] == HAN), NO_ENTITY,
        )
    for i in range(job.count):
        places[start_of(job, i)].flags ^= STARTS_WORD | IN_UNIT


cdef void mark_names(Job job, bint coarse, Place* places) noexcept nogil:
    cdef Py_ssize_t i, at, start
    cdef Label label
    for i in range(job.count):
        label, start = job.labeller.fine.labels[i], start_of(job, i)
        places[start].flags |= IN_UNIT * (coarse and label.join > 0)
        if label.entity != NO_ENTITY:
            for at in range(start, job.ends[i]):
                places[at].entity = label.entity
                places[at].flags |= IN_NAME * (at > start or not label.opens)


cdef void mark_settled(Job job, Text text, Place* places) noexcept nogil:
    """The whole of a user's word or match is settled, and of a split, the cuts inside it."""
    cdef Py_ssize_t i, last, at, start, end
    for i in range(job.count):
        start, end = start_of(job, i), job.ends[i]
        if job.matches.get(start, end) or is_word(job.user_words.get(slice_of(text, start, end))):
            for at in range(start, min(end + 1, text.length)):
                places[at].flags |= SETTLED
        for last in range(i + 1, job.count if job.user_words.has_splits else 0):
            if job.ends[last] - start > job.user_words.longest:
                break
            if job.user_words.get(slice_of(text, start, job.ends[last])) & ROLE_MASK == SPLIT:
                for at in range(i, last):
                    places[job.ends[at]].flags |= SETTLED


def read_places(Decoder decoder not None, lines):
    """Return the bytes of a Place for each character of `lines`, with a line break either side."""
    source = f"\n{lines}\n"
    cdef Text text = text_of(source)
    cdef bytearray result = bytearray(text.length * sizeof(Place))
    cdef Place* places = <Place*><char*>result
    cdef Scale scale = scale_for(decoder.model.points_per_nat)
    cdef bint names = decoder.model.labels or decoder.model.has_coarse_words
    cdef float* cuts = NULL
    cdef Job job = decoder.start(False, names)
    cdef bint coarse = job.coarse
    try:
        job.coarse = False  # User words are fine words, so it is fine cuts that are weighed.
        with nogil:
            resize(&cuts, (text.length + 1) * sizeof(float))
            cuts[0] = 1
            if names:
                job.name(text)
            else:
                job.cut(text)
            if coarse:
                job.labeller.join(job, text)
            weigh(job, text, scale, NULL, cuts)
            mark_words(job, text, cuts, places)
            if names:
                mark_names(job, coarse, places)
            if job.user_words.longest or job.matches.count:
                mark_settled(job, text, places)
        return result
    finally:
        job.coarse = coarse
        free(cuts)
        decoder.finish(job)


def holds_user_entry(Decoder decoder not None, word):
    """Whether `word`, or two or more characters of it, is a user's word or a string to split."""
    cdef Text text = text_of(word)
    cdef Py_ssize_t start, end
    for start in range(text.length):
        for end in range(start + 2, text.length + 1):
            if decoder.words.get(slice_of(text, start, end)) & ROLE_MASK != ABSENT:
                return True
    return False
