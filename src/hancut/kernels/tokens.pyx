"""A word as an object. Stored pickles name this module, so it cannot move."""

cimport cython


# It holds only strings and numbers, so the garbage collector need not know of it. That makes it
# several times cheaper than a named tuple.
@cython.final
@cython.no_gc
@cython.freelist(256)
cdef class Token:
    """A word and its place: `text == source[start:end]`. Immutable, and ordered by place."""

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
