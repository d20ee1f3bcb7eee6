"""The tables that key phrases are ranked by: learnt weights, and the rarity of words."""

cimport cython
from libc.stdlib cimport calloc, free

from hancut.kernels.base.characters cimport Text, character_at, text_of
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.output.phrase_features cimport (
    CUE_ROLES, CUES, EVERYDAY, LOG_COUNT, NAME, ONCE, RAREST,
)

# The weights that the recipe adjusts for texts that are not abstracts.
FEATURES = {
    "log count": LOG_COUNT, "rare word": RAREST, "rare phrase": RAREST + 1, "name": NAME,
    "everyday word": EVERYDAY, "once": ONCE,
}


@cython.final
cdef class KeyTable:
    """Holds each word's value times `scale`, rounded to a number from 1 to `highest`."""

    def __cinit__(self, dict values not None, double scale=1, uint16_t highest=VALUE_MASK):
        cdef const uint16_t* folds = fold_table()
        cdef int bits = int.bit_length(len(values) * 2 + 8192)
        cdef uint64_t key
        cdef double scaled
        cdef Py_ssize_t i
        cdef Text view
        self.shift, self.mask = 64 - bits, (<size_t>1 << bits) - 1
        self.slots = <uint32_t*>calloc(self.mask + 1, sizeof(uint32_t))
        if self.slots == NULL:
            raise MemoryError()
        for word, value in values.items():
            view, key, scaled = text_of(word), 0, <double>value * scale + 0.5
            for i in range(view.length):
                key = longer_key(key, folded(folds, character_at(view, i)))
            slot_for(self, key)[0] = check_of(key) | (
                <uint16_t>min(scaled, <double>highest) if scaled > 1 else 1
            )

    def __dealloc__(self):
        free(self.slots)


def rarity_table(dict idf not None, double highest):
    """Puts any IDF table on one scale, which ends at the weight `highest`."""
    return KeyTable(idf, UNSEEN / highest if highest > 0 else 0, UNSEEN)


def weight_count(Py_ssize_t cue_count):
    """The length of a ranker's weights. Row 0 stands for all words that are not cues."""
    return CUES + CUE_ROLES * (cue_count + 1)


@cython.final
cdef class Ranker:
    """A weight for each feature of phrase_features.pxd. `cues` are the words with their own."""

    def __cinit__(self, list cues not None, const float[::1] weights not None):
        if len(cues) >= VALUE_MASK or len(weights) != weight_count(len(cues)):
            raise ValueError("the ranker's weights were fitted for other features")
        self.cues = KeyTable({word: row for row, word in enumerate(cues, 1)})
        self.weights = weights
        cdef const uint16_t* folds = fold_table()
        cdef Py_ssize_t character
        for character in range(BASIC_PLANE):
            self.character_cues[character] = value_for(self.cues, longer_key(0, folds[character]))
