"""Words in the shapes that jieba gives them."""

cimport cython
from cpython.list cimport PyList_New

from hancut.kernels.base.characters cimport Text, slice_of, text_of
from hancut.kernels.base.strings cimport put, substring
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.labeller cimport Words
from hancut.kernels.decode.subwords cimport (
    SUB_WORD, Span, Spans, add_sub_words, find_spans, split_unknown,
)


@cython.no_gc
@cython.freelist(256)
cdef class pair:
    """jieba's word and tag. It unpacks as `word, flag` and prints as `word/flag`."""

    cdef public object word, flag

    def __init__(self, word, flag):
        self.word, self.flag = word, flag

    def encode(self, encoding):
        return str(self).encode(encoding)

    def __iter__(self):
        return iter((self.word, self.flag))

    def __eq__(self, other):
        return isinstance(other, pair) and self.word == other.word and self.flag == other.flag

    def __lt__(self, other):
        return self.word < other.word

    def __hash__(self):
        return hash(self.word)

    def __reduce__(self):
        return type(self), (self.word, self.flag)

    def __str__(self):
        return f"{self.word}/{self.flag}"

    def __repr__(self):
        return f"pair({self.word!r}, {self.flag!r})"


cdef int break_at_fine_words(Job job, Text text, bint lexicon) except -1:
    """Replace each unknown coarse word with its longest known runs of fine words, or single ones."""
    cdef Words fine = job.labeller.fine, coarse = job.labeller.coarse
    cdef Spans inside = Spans.__new__(Spans)
    cdef Py_ssize_t i, j, start, end = 0, piece = 0, word = 0, first_piece, first_word
    cdef list ends = []
    split_unknown(job, text, lexicon)
    for i in range(coarse.count):
        start, end, first_piece, first_word = end, coarse.ends[i], piece, word
        while piece < job.count and job.ends[piece] <= end:
            piece += 1
        while word < fine.count and fine.ends[word] <= end:
            word += 1
        if piece > first_piece + 1 and word > first_word + 1:
            inside.count = 0
            add_sub_words(job, lexicon, slice_of(text, start, end), start, inside)
            edges = {fine.ends[j] for j in range(first_word, word)}
            longest = {  # The longest comes last.
                inside.items[j].start: inside.items[j].end
                for j in range(inside.count) if inside.items[j].end in edges
            }
            while (start := longest[start]) < end:
                ends.append(start)
        ends.append(end)
    job.count = len(ends)  # `split_unknown` has made room for one a character.
    for i in range(job.count):
        job.ends[i] = ends[i]
    return 0


cdef Spans spans_of(Decoder segmenter, Text text, bint search, bint known_only, bint lexicon):
    """As in jieba, no sub-word is a single character."""
    cdef Job job = segmenter.start()
    cdef Py_ssize_t i, count = 0
    cdef Spans spans
    try:
        job.analyse(text, False)
        if known_only:
            if job.coarse:
                break_at_fine_words(job, text, lexicon)
            split_unknown(job, text, lexicon)
        if known_only or not lexicon:  # A fine word need not be known, so it is no sub-word.
            job.coarse = False
        spans = find_spans(job, text, search, lexicon)
    finally:
        job.coarse = segmenter.coarse
        segmenter.finish(job)
    for i in range(spans.count):
        spans.items[count] = spans.items[i]
        count += spans.items[i].word != SUB_WORD or spans.items[i].end > spans.items[i].start + 1
    spans.count = count
    return spans


def words(Decoder segmenter not None, text, bint search, bint known_only, bint lexicon):
    """Return the words of `triples`."""
    cdef Text view = text_of(text)
    return spans_of(segmenter, view, search, known_only, lexicon).strings(view)


def triples(Decoder segmenter not None, text, bint search, bint known_only, bint lexicon):
    """Return jieba's (word, start, end) tuples."""
    cdef Text view = text_of(text)
    cdef Spans spans = spans_of(segmenter, view, search, known_only, lexicon)
    cdef Span span
    cdef Py_ssize_t i
    found = PyList_New(spans.count)
    for i in range(spans.count):
        span = spans.items[i]
        put(found, i, (substring(view, span.start, span.end), span.start, span.end))
    return found


def pairs(Decoder segmenter not None, text):
    """Return the words and tags of `tag` as jieba's pairs."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start(True)
    cdef Py_ssize_t i, start = 0
    cdef pair made
    try:
        job.analyse(view, True)
        found = PyList_New(job.count)
        for i in range(job.count):
            made = pair.__new__(pair)
            made.word = substring(view, start, job.ends[i])
            made.flag = segmenter.tag_names[job.tags[i]]
            put(found, i, made)
            start = job.ends[i]
        return found
    finally:
        segmenter.finish(job)
