"""Copies a filled lattice out to Python, with each lexicon word's share of the scores."""

from libc.stdint cimport uint32_t

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.cut.features cimport MOST_MATCH_FEATURES, SHAPE_ROWS, Feature, match_features
from hancut.kernels.base.lattice cimport Lattice, Match, Scores, allows


cdef tuple four(Scores scores):
    return scores.of[0], scores.of[1], scores.of[2], scores.of[3]


cdef list shares_of(Job job, Match match):
    cdef Feature[MOST_MATCH_FEATURES] features
    cdef int k
    cdef list shares = []
    cdef uint32_t row
    for k in range(match_features(match, features)):
        row = features[k].row
        # Every pair of characters has rows of its own, word or not. Only its kind is lexical.
        if 0 <= features[k].position < job.lattice.length and (match.length > 2 or row < SHAPE_ROWS):
            span = match.start, match.start + match.length
            shares.append((features[k].position, span, four(job.scorer.weights[row])))
    return shares


cdef list lexicon_shares(Job job):
    cdef Lattice lattice = job.lattice
    cdef Py_ssize_t i
    cdef list shares = []
    if job.scorer.uses_context:
        job.scorer.match(lattice)
        for i in range(lattice.length - 1):
            shares += shares_of(job, Match(i, 0, lattice.pair_entries[i], 2))
        for i in range(lattice.match_count):
            shares += shares_of(job, lattice.matches[i])
    return [share for share in shares if any(share[2])]


def inspect_lattice(Decoder segmenter not None, text):
    """Return the scores, the states that the gaps before them allow, and the lexicon's shares."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start()
    cdef Lattice lattice = job.lattice
    cdef Py_ssize_t i
    cdef int state
    try:
        if view.length == 0:
            return [], [], []
        job.fill(view, 0, view.length)
        job.decode(-1)  # Decoding adds the gaps of words to split.
        scores = [four(lattice.scores[i]) for i in range(view.length)]
        allowed = [
            [allows(lattice.gaps[i], state) for state in range(4)] for i in range(view.length)
        ]
        return scores, allowed, lexicon_shares(job)
    finally:
        segmenter.finish(job)
