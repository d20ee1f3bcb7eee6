"""Makes tokens: words with their offsets, tags and confidence."""

from cpython.list cimport PyList_New

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.strings cimport put, substring
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.posteriors cimport confidences_of
from hancut.kernels.decode.subwords cimport SUB_WORD, Span, Spans, find_spans
from hancut.kernels.tokens cimport Token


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
