"""Copies filled lattices out to Python, with each lexicon word's share of the scores."""

from libc.string cimport memcpy, memset

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.lattice cimport PAD, STATES, B, E, Lattice, Match, Row, S, Scores, allows
from hancut.kernels.cut.cutter cimport LINE_START, line_break_end
from hancut.kernels.cut.scorer cimport REACH, add_string, head_anchor, head_row, sum_rows
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.lexicon.lexicon cimport kind_of


cdef tuple four(Scores scores):
    return scores.of[0], scores.of[1], scores.of[2], scores.of[3]


cdef list shares_of(Job job, Match match, Py_ssize_t line):
    """Score the characters near one string by that string alone."""
    cdef Row[3 * PAD] room
    cdef Scores[PAD] scores
    cdef Py_ssize_t i, first = max(match.start - REACH, 0)
    cdef Py_ssize_t count = min(match.start + match.length + 2 * REACH, job.lattice.length) - first
    cdef Row* rows = room + PAD
    span = line + match.start, line + match.start + match.length
    memset(room, 0, sizeof(room))
    match.start -= first
    if match.length > 2:
        add_string(job.scorer, match, rows)
    else:  # Every pair of characters has weights of its own, word or not. Only its kind is lexical.
        i = head_row(kind_of(&job.scorer.lexicon.nodes[match.node]), 2)
        memcpy(rows + head_anchor(match), job.scorer.rows + i, sizeof(Row))
    sum_rows(rows, count, scores)
    return [(line + first + i, span, four(scores[i])) for i in range(count)]


cdef list lexicon_shares(Job job, Py_ssize_t line):
    cdef Lattice lattice = job.lattice
    cdef Py_ssize_t i
    cdef list shares = []
    if job.scorer.rows:
        for i in range(1, lattice.length):
            shares += shares_of(job, Match(i - 1, 2, lattice.pairs[i]), line)
        for i in range(lattice.match_count):
            shares += shares_of(job, lattice.matches[i], line)
    return [share for share in shares if any(share[2])]


def inspect_lattice(Decoder segmenter not None, text):
    """Return the scores, the states that the gaps before them allow, and the lexicon's shares."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start()
    cdef Lattice lattice = job.lattice
    cdef Py_ssize_t i, line
    cdef int state
    cdef list scores = [], allowed = [], shares = []
    try:
        if job.patterns is not None:
            job.matches.find(job.patterns, view)
        while (line := len(scores)) < view.length:
            job.fill(view, line, line, view.length)
            if lattice.length:
                job.decode(LINE_START)  # Decoding adds the gaps of words to split.
                shares += lexicon_shares(job, line)
                for i in range(lattice.length):
                    scores.append(four(lattice.scores[i]))
                    allowed.append([allows(lattice.gaps[i], state) for state in range(STATES)])
            else:
                for only in [S] if line_break_end(view, line) == line + 1 else [B, E]:
                    scores.append((0,) * STATES)
                    allowed.append([state == only for state in range(STATES)])
        return scores, allowed, shares
    finally:
        segmenter.finish(job)
