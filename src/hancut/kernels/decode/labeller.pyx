"""What follows cutting: names, coarse words and tags, each in agreement with the user's words."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport slice_of
from hancut.kernels.base.lattice cimport B, E, M, S, ends_word, starts_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.cut.userwords cimport ROLE_BITS, ROLE_MASK, SPLIT, is_word, tag_in
from hancut.kernels.tag.name_features cimport (
    IMPOSSIBLE, OUTSIDE, WORD_SPAN, best_lanes, label_in, lane_of, state_in,
)
from hancut.kernels.tag.namer cimport NEVER, TRIGGER
from hancut.kernels.tag.tagger_features cimport RARE, mode_of, sure_entry, tag_of
from hancut.kernels.tag.words cimport CHINESE, FOREIGN, NO_TAG, Word, length_of, read_block

cdef enum:
    WORDS_BETWEEN_SIGNAL_CHECKS = 1 << 19
    SHORTEST_TERM = 3


cdef inline void forbid(int16_t* lanes, int label_count, int state) noexcept nogil:
    cdef int label
    for label in range(label_count):
        lanes[lane_of(label, state)] = IMPOSSIBLE


cdef void obey_tag(int16_t* lanes, int label_count, int label) noexcept nogil:
    """A user word with a name's tag is that name. With another tag it is at most part of one."""
    forbid(lanes, label_count, S)
    if label != NO_ENTITY:
        forbid(lanes, label_count, B)
        forbid(lanes, label_count, M)
        forbid(lanes, label_count, E)
        lanes[<int>OUTSIDE], lanes[lane_of(label, S)] = IMPOSSIBLE, -IMPOSSIBLE


cdef void undo_join(Words fine, Py_ssize_t first, Py_ssize_t stop, uint32_t cuts) noexcept nogil:
    """Part these words where the user's `cuts` say, or else at their weakest join."""
    cdef Py_ssize_t i, offset, weakest = first + 1, start = fine.ends[first - 1] if first else 0
    cdef bint changed = False
    for i in range(first + 1, stop):
        offset = fine.ends[i - 1] - start - 1
        if offset < 32 and cuts >> offset & 1:
            fine.labels[i].join, changed = -SURELY, True
        if fine.labels[i].join < fine.labels[weakest].join:
            weakest = i
    if not changed:
        fine.labels[weakest].join = -SURELY


@cython.final
cdef class Labeller:
    def __dealloc__(self):
        free(self.fine.ends)
        free(self.fine.labels)
        free(self.coarse.ends)
        free(self.coarse.labels)
        free(self.totals)
        free(self.desk.own_sums)

    cdef int use_namer(self, Namer namer) except -1:
        resize(&self.totals, BLOCK * namer.lanes * sizeof(int16_t))
        resize(&self.desk.own_sums, BLOCK * WORD_SPAN * namer.lanes * sizeof(int16_t))
        self.namer, self.desk.words = namer, self.block.window + REACH
        return 0

    cdef int start(self, Cutter cutter, Text text, Py_ssize_t first) except -1 nogil:
        """Take the cutter's words from number `first` on, which are those of this text."""
        cdef Py_ssize_t i, end, start = 0, count = cutter.count - first
        if count > self.capacity:
            resize(&self.fine.ends, (count + BLOCK) * sizeof(Py_ssize_t))
            resize(&self.fine.labels, (count + BLOCK) * sizeof(Label))
            resize(&self.coarse.ends, (count + BLOCK) * sizeof(Py_ssize_t))
            resize(&self.coarse.labels, (count + BLOCK) * sizeof(Label))
            self.capacity = count + BLOCK
        cdef Words fine = self.fine
        self.fine.count, self.block_ends = count, NULL
        self.has_claims = cutter.user_words.longest or cutter.matches.count
        for i in range(count):
            fine.ends[i], fine.labels[i] = cutter.ends[first + i], Label(0, -SURELY, NO_ENTITY, False)
        for i in range(count if self.has_claims else 0):
            end = fine.ends[i]
            fine.labels[i].claim = (
                cutter.matches.get(start, end) or cutter.user_words.get(slice_of(text, start, end))
            )
            start = end
        return 0

    cdef Py_ssize_t read_block(self, Text text, const Words* words, Py_ssize_t first) except -1 nogil:
        """Describe the words from `first` on, unless that is done, and return where they stop."""
        if self.block_ends != words.ends or self.block.first != first:
            read_block(&self.block, self.alphabet, text, words.ends, first, words.count)
            self.block_ends = words.ends
            if first // WORDS_BETWEEN_SIGNAL_CHECKS != self.block.stop // WORDS_BETWEEN_SIGNAL_CHECKS:
                with gil:
                    PyErr_CheckSignals()
        return self.block.stop

    cdef int name(self, Text text, bint joins) except -1 nogil:
        """Fill in the entities of the fine words, and perhaps their joins."""
        cdef uint16_t[BLOCK + 1] chosen
        cdef Py_ssize_t i, count, first, at = 0
        while at < self.fine.count:
            at = self.read_block(text, &self.fine, at)
            self.desk.count = self.block.count
            self.namer.look_up(&self.desk)
            for i in range(self.block.count):
                self.fine.labels[self.block.places[i]].opens = True
            if joins:
                self.join_block()
            count, first = self.find_runs(chosen), 0
            self.namer.prepare(&self.desk, chosen, count)
            for i in range(count):
                if i + 1 == count or chosen[i + 1] > chosen[i] + 1:
                    self.name_run(chosen[first], chosen[i] + 1)
                    first = i + 1
        return 0

    cdef Py_ssize_t find_runs(self, uint16_t* chosen) noexcept nogil:
        """List the words of the block that are worth scoring, and return their number."""
        cdef uint8_t* gates = self.desk.gates
        cdef Py_ssize_t i, tag, count = 0, kept = 0
        cdef size_t triggered = 0, is_open
        for i in range(self.block.count if self.has_claims else 0):
            tag = tag_in(self.fine.labels[self.block.places[i]].claim)
            if tag >= 0 and self.conventions.label_of_tag[tag] != NO_ENTITY:
                gates[i] = TRIGGER
        for i in range(self.block.count + 1):  # With no branch: a run without a trigger is undone.
            is_open = gates[i] != NEVER
            triggered = triggered | (gates[i] >= TRIGGER)
            chosen[count] = i
            count += is_open
            kept = count if triggered else kept
            count = count if is_open else kept
            triggered &= is_open
        return kept

    cdef void name_run(self, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
        cdef const Py_ssize_t* places = self.block.places
        cdef const Word* words = self.desk.words
        cdef int lane, tag, label_count = self.namer.label_count
        cdef int16_t* totals = self.totals
        cdef Label* label
        cdef Py_ssize_t i
        for i in range(first, stop):
            self.namer.score(&self.desk, i, totals)
            # Only a foreign name goes on after a space.
            if i > first and places[i] > places[i - 1] + 1:
                if not words[i - 1].script == words[i].script == FOREIGN:
                    forbid(totals, label_count, M)
                    forbid(totals, label_count, E)
            if (tag := tag_in(self.fine.labels[places[i]].claim)) >= 0:
                obey_tag(totals, label_count, self.conventions.label_of_tag[tag])
            totals += self.namer.lanes
        best_lanes(self.totals, stop - first, label_count, self.steps, self.path)
        for i in range(first, stop):
            label, lane = &self.fine.labels[places[i]], self.path[i - first]
            if lane != OUTSIDE:
                label.entity, label.opens = label_in(lane), starts_word(state_in(lane))
                label.join = SURELY if not label.opens and label.join != -SURELY else -SURELY
                if ends_word(state_in(lane)) and i + 1 < self.block.count:
                    self.fine.labels[places[i + 1]].join = -SURELY

    cdef void join_block(self) noexcept nogil:
        """Nothing joins across whitespace, or to a user's word."""
        cdef const Py_ssize_t* places = self.block.places
        cdef Label* labels = self.fine.labels
        cdef int16_t[BLOCK] joins
        cdef Py_ssize_t i
        self.namer.score_joins(&self.desk, joins)
        for i in range(1, self.block.count):
            if places[i] == places[i - 1] + 1 and not (
                is_word(labels[places[i]].claim) | is_word(labels[places[i - 1]].claim)
            ):
                labels[places[i]].join = joins[i]

    cdef void join(self, Cutter cutter, Text text) noexcept nogil:
        """Fill `coarse` from the named fine words."""
        cdef Words fine = self.fine, coarse = self.coarse
        cdef Py_ssize_t stop, first = 0, start = 0, count = 0
        cdef uint32_t claim
        while first < fine.count:
            stop = first + 1
            while stop < fine.count and fine.labels[stop].join > 0:
                stop += 1
            claim = fine.labels[first].claim
            if self.has_claims and stop > first + 1:
                claim = cutter.user_words.get(slice_of(text, start, fine.ends[stop - 1]))
                if claim & ROLE_MASK == SPLIT:
                    undo_join(fine, first, stop, claim >> ROLE_BITS)
                    continue
            coarse.labels[count] = fine.labels[first]
            coarse.labels[count].claim = claim
            coarse.ends[count] = start = fine.ends[stop - 1]
            first, count = stop, count + 1
        self.coarse.count = count

    cdef int tag(self, Text text, const Words* words, int32_t* tags) except -1 nogil:
        """`words` is `fine` or `coarse`. Without a tagger, `tags` has those of a joint model."""
        cdef Py_ssize_t i, at = 0
        cdef int tag
        if self.tagger is not None:
            for i in range(words.count):
                tags[i] = self.tagger.blank_tag
            while at < words.count:
                at = self.read_block(text, words, at)
                self.tag_block(words.labels, tags)
        for i in range(words.count if self.has_claims else 0):
            if (tag := tag_in(words.labels[i].claim)) >= 0:
                tags[i] = tag
        return 0

    cdef void tag_block(self, const Label* labels, int32_t* tags) noexcept nogil:
        cdef Py_ssize_t i, count = self.block.count
        cdef const Py_ssize_t* places = self.block.places
        cdef const int32_t* tag_of_label = &self.conventions.tag_of_label[0]
        cdef const int32_t* outside = &self.conventions.outside[0]
        cdef Word* words = self.block.window + REACH
        cdef int entity, tag
        self.tagger.look_up(words, count)
        for i in range(count):
            entity = labels[places[i]].entity
            if entity != NO_ENTITY and tag_of_label[entity] >= 0:
                words[i].tag = tag_of_label[entity]
                words[i].entry = sure_entry(words[i].tag)
        self.tagger.choose(words, count)
        for i in range(count):
            tag, entity = words[i].tag, labels[places[i]].entity
            if self.has_claims and is_word(labels[places[i]].claim) and is_new_term(words + i):
                tag = self.conventions.as_term[tag]
            tags[places[i]] = tag if entity != NO_ENTITY else outside[tag]


cdef inline bint is_new_term(const Word* word) noexcept nogil:
    """What a user adds is nearly always a noun, though four characters look like an idiom."""
    return (
        mode_of(word.entry) == RARE and tag_of(word.entry, 0) == NO_TAG
        and length_of(word) >= SHORTEST_TERM and word.script == CHINESE
    )
