"""Words as objects: with their offsets, or paired with their tags as jieba gives them."""

cimport cython
from cpython.list cimport PyList_New

from hancut.kernels.characters cimport Text, text_of
from hancut.kernels.decoder cimport Decoder, Job
from hancut.kernels.posteriors cimport confidences_of
from hancut.kernels.strings cimport put, substring
from hancut.kernels.subwords cimport SUB_WORD, Span, Spans, find_spans, split_unknown


# It holds only strings and numbers, so the garbage collector need not know of it. That makes it
# several times cheaper than a named tuple.
@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Token:
    """A word and its place: `text == source[start:end]`. Immutable, and ordered by place."""

    cdef readonly str text
    cdef readonly Py_ssize_t start, end
    cdef readonly str tag
    cdef readonly object confidence

    __match_args__ = ("text", "start", "end", "tag", "confidence")

    def __init__(self, str text not None, start, end, str tag=None, confidence=None):
        self.text, self.start, self.end, self.tag = text, start, end, tag
        self.confidence = None if confidence is None else float(confidence)

    cdef tuple fields(self):
        return self.text, self.start, self.end, self.tag, self.confidence

    def as_dict(self):
        """The fields that are not None, ready for JSON or a data frame."""
        return {
            name: value
            for name, value in zip(Token.__match_args__, self.fields())
            if value is not None
        }

    def __eq__(self, other):
        if not isinstance(other, Token):
            return NotImplemented
        return self.fields() == (<Token>other).fields()

    def __lt__(self, other):
        if not isinstance(other, Token):
            return NotImplemented
        return (self.start, self.end) < (other.start, other.end)

    def __hash__(self):
        return hash(self.fields())

    def __reduce__(self):
        return Token, self.fields()

    def __str__(self):
        return self.text

    def __repr__(self):
        named = [f"{name}={value!r}" for name, value in self.as_dict().items()]
        return f"Token({', '.join(named)})"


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


def tokenize(
    Decoder segmenter not None, text, *, bint tags=False, bint confidence=False, bint search=False
):
    """Return the words of `cut`, or with `search` those of `cut_for_search`, as tokens.

    A sub-word has neither a tag nor a confidence.
    """
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start(tags)
    cdef Spans spans
    cdef Span span
    cdef Token token
    cdef list confidences = None
    cdef Py_ssize_t i
    try:
        job.analyse(view, tags)
        if confidence:
            confidences = confidences_of(job, view, segmenter.model.points_per_nat)
        spans = find_spans(job, view, search)
        tokens = PyList_New(spans.count)
        for i in range(spans.count):
            span = spans.items[i]
            token = Token.__new__(Token)
            token.text = <str>substring(view, span.start, span.end)
            token.start, token.end = span.start, span.end
            if tags and span.word != SUB_WORD:
                token.tag = segmenter.tag_names[job.tags[span.word]]
            if confidence and span.word != SUB_WORD:
                token.confidence = confidences[span.word]
            put(tokens, i, token)
        return tokens
    finally:
        segmenter.finish(job)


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
