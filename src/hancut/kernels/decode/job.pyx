"""Takes a text through the stages that a call needs: fine words, names, coarse words and tags."""

cimport cython
from libc.string cimport memcpy, memset

from hancut.kernels.base.lattice cimport CUT, GLUED
from hancut.kernels.cut.cutter cimport LINE_START


cdef inline int tag_fine(Job job, Text text, Py_ssize_t first) except -1 nogil:
    job.labeller.start(job, text, first)
    if job.labeller.conventions.tags_follow_names:
        job.labeller.name(text, job.joins)
    return job.labeller.tag(text, &job.labeller.fine, job.tags + first)


@cython.final
cdef class Job(Cutter):
    cdef int cut(self, Text text) except -1 nogil:
        """Append the text's words to `ends`."""
        if not self.coarse:
            return self.cut_fine(text)
        cdef Py_ssize_t first = self.count
        self.name(text)
        self.labeller.join(self, text)
        self.count = first + self.labeller.coarse.count
        if self.count > first:
            memcpy(self.ends + first, self.labeller.coarse.ends, (self.count - first) * sizeof(Py_ssize_t))
        return 0

    cdef int name(self, Text text) except -1 nogil:
        """Append the text's fine words to `ends`, and leave their entities in `labeller.fine`."""
        cdef Py_ssize_t first = self.count
        self.cut_fine(text)
        self.labeller.start(self, text, first)
        return self.labeller.name(text, self.joins)

    cdef int tag(self, Text text, Py_ssize_t first) except -1 nogil:
        """Fill `tags` for the words from number `first` on, which `cut` has just found."""
        if self.coarse:
            return self.labeller.tag(text, &self.labeller.coarse, self.tags + first)
        return tag_fine(self, text, first)

    cdef int tag_given(self, Text text) except -1 nogil:
        """Fill `tags` for words that the caller has put in `ends`."""
        cdef Py_ssize_t i
        if self.patterns is not None:
            with gil:
                self.matches.find(self.patterns, text)
        if self.joint is not None and text.length:  # It tags by decoding, so fix every gap.
            self.scorer.alphabet.load(self.lattice, text, 0, text.length, False)
            memset(self.lattice.gaps, GLUED, text.length)
            self.lattice.gaps[0] = CUT
            for i in range(self.count):
                self.lattice.gaps[self.ends[i]] = CUT
            self.joint.viterbi(self.lattice, LINE_START)
            for i in range(self.count):
                self.tags[i] = self.lattice.joint_states[self.ends[i] - 1] >> 2
        return tag_fine(self, text, 0)

    cdef int analyse(self, Text text, bint tags) except -1:
        """Cut, and perhaps tag, as the job's only text. Other threads run during a long one."""
        self.count = 0
        if text.length < LONG_TEXT:
            self.cut(text)
            return self.tag(text, 0) if tags else 0
        with nogil:
            self.cut(text)
            if tags:
                self.tag(text, 0)
        return 0
