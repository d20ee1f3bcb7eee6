"""Words in the shapes that jieba gives them."""

cimport cython
from cpython.list cimport PyList_New

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.strings cimport put, substring
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.subwords cimport Span, Spans, find_spans, split_unknown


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


def triples(Decoder segmenter not None, text, bint search, bint known_only, bint lexicon):
    """Return jieba's (word, start, end) tuples."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start()
    cdef Spans spans
    cdef Span span
    cdef Py_ssize_t i
    try:
        job.analyse(view, False)
        if known_only:
            split_unknown(job, view, lexicon)
        spans = find_spans(job, view, search, lexicon)
    finally:
        segmenter.finish(job)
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
