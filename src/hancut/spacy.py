"""A tokenizer for spaCy, which its configuration knows as "hancut.Tokenizer.v1"."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self, cast

from hancut.files import FilePath
from hancut.files.atomic import atomic_write
from hancut.kernels.output.entities import Entity
from hancut.model import Model
from hancut.segmenter import Segmenter, UserWords

try:
    import srsly
    from spacy.language import Language
    from spacy.scorer import Scorer
    from spacy.tokens import Doc, Span
    from spacy.training import Example, validate_examples
    from spacy.util import filter_spans, minibatch, registry
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.spacy needs spaCy: pip install 'hancut[spacy]'") from error

NAME = "hancut.Tokenizer.v1"
_FILE_IN_FOLDER = "hancut"
_RUNS = re.compile(b"\x01+|$")  # in a byte for each word, 1 for whitespace; then the end


class Tokenizer:
    """Makes a Doc of a text. A saved pipeline holds the segmenter's model, words and patterns."""

    # A pickle of 0.1.0 has none of these.
    _nlp: Language | None = None
    _coarse: bool | None = None
    entities = False

    def __init__(
        self,
        nlp: Language,
        open_segmenter: Callable[[], Segmenter],
        tags: bool,
        entities: bool = False,
        coarse: bool | None = None,
    ) -> None:
        """A `coarse` that is not None overrides what was saved."""
        self._nlp = nlp
        self.vocab = nlp.vocab
        self.tags, self.entities = tags, entities
        self._open_segmenter, self._coarse = open_segmenter, coarse

    @cached_property
    def segmenter(self) -> Segmenter:
        """Opened late, since a saved pipeline's settings may name files of another machine."""
        return self._open_segmenter()

    def __call__(self, text: str) -> Doc:
        if self._sets_tags():
            doc = self._tagged_doc(self.segmenter.tag(text))
        else:
            doc = self._doc(self.segmenter.cut(text))
        return self._named(doc, self.segmenter.entities(text)) if self.entities else doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(texts, batch_size):  # type: ignore[no-untyped-call]
            if self._sets_tags():
                docs = map(self._tagged_doc, self.segmenter.tag_batch(batch))
            else:
                docs = map(self._doc, self.segmenter.cut_batch(batch))
            if self.entities:
                docs = map(self._named, docs, self.segmenter.entities_batch(batch))
            yield from docs

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        validate_examples(examples, "Tokenizer.score")
        return Scorer.score_tokenization(examples)

    def _sets_tags(self) -> bool:
        """spaCy's tagger only fills in missing tags, so they are left to it if there is one."""
        return self.tags and not self._is_assigned_later("token.tag")

    def _is_assigned_later(self, attribute: str) -> bool:
        nlp = self._nlp
        return nlp is not None and any(
            attribute in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names
        )

    def _named(self, doc: Doc, entities: list[Entity]) -> Doc:
        """A coarse word may hold the edge of a time or quantity, which then takes in all of it."""
        spans = [doc.char_span(a, b, label, alignment_mode="expand") for _, a, b, label in entities]
        # spaCy's recogniser adds no entity on a token that is known to be outside one.
        others = "missing" if self._is_assigned_later("doc.ents") else "outside"
        doc.set_ents(filter_spans(cast("list[Span]", spans)), default=others)
        return doc

    def _tagged_doc(self, pairs: list[tuple[str, str]]) -> Doc:
        return self._doc([word for word, _ in pairs], [tag for _, tag in pairs])

    def _doc(self, words: list[str], tags: list[str] | None = None) -> Doc:
        tokens, spaces, firsts = _with_spacys_whitespace(words)
        return Doc(self.vocab, tokens, spaces, tags=tags and [tags[first] for first in firsts])

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"segmenter": self.segmenter}

    def to_bytes(self, **options: Any) -> bytes:
        """Plain data, so that loading a pipeline runs no code from it."""
        _, (model,) = self.segmenter.model.__reduce__()  # a bundled model's name, or else bytes
        names, words, settings = cast("Any", self.segmenter.__getstate__())
        patterns = [(p.pattern, p.flags, tag) for p, tag in settings.pop("patterns").items()]
        saved = {"model": model, "words": (names, words, settings), "patterns": patterns}
        return bytes(srsly.msgpack_dumps(saved))

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        """What another tokenizer saved is passed over, and the settings hold."""
        saved = srsly.msgpack_loads(data) if data else {}
        if "model" not in saved:
            return self
        model = saved["model"]
        segmenter = Segmenter(Model(model) if isinstance(model, bytes) else model)
        names, words, *rest = saved["words"]
        settings = dict(*rest) | ({} if self._coarse is None else {"coarse": self._coarse})
        segmenter.__setstate__((names, words, settings))  # type: ignore[attr-defined]
        for pattern, flags, tag in saved.get("patterns", ()):
            segmenter.add_pattern(re.compile(pattern, flags), tag)
        self.segmenter = segmenter
        return self

    def to_disk(self, path: FilePath, **options: Any) -> None:
        # spaCy saves the configuration next, which knows nothing of an assigned tokenizer.
        if self._nlp is not None and self._nlp.tokenizer is self:
            section = self._nlp.config["nlp"]
            if section["tokenizer"]["@tokenizers"].startswith("spacy."):
                section["tokenizer"] = {"@tokenizers": NAME}
            if section["tokenizer"]["@tokenizers"] == NAME:
                section["tokenizer"].update(
                    tags=self.tags, entities=self.entities, coarse=self.segmenter.coarse
                )
        with atomic_write(_own_file(path)) as file:
            file.write(self.to_bytes())

    def from_disk(self, path: FilePath, **options: Any) -> Self:
        file = _own_file(path)
        is_foreign = file != Path(path) and not file.exists()
        return self if is_foreign else self.from_bytes(file.read_bytes())


def _own_file(path: FilePath) -> Path:
    """spaCy's Chinese tokenizer leaves a folder where this one would have its file."""
    return Path(path, _FILE_IN_FOLDER) if Path(path).is_dir() else Path(path)


def _with_spacys_whitespace(words: list[str]) -> tuple[list[str], list[bool], list[int]]:
    """The tokens, whether a space follows each, and the number of each one's first word.

    One space after a word belongs to that word's token. The rest of a run is one token.
    """
    tokens: list[str] = []
    spaces: list[bool] = []
    firsts: list[int] = []
    done = 0
    for run in _RUNS.finditer(bytes(map(str.isspace, words))):
        start, end = run.span()
        tokens += words[done:start]
        spaces += [False] * (start - done)
        firsts += range(done, start)
        gap, done = "".join(words[start:end]), end
        if start and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        if gap:
            tokens.append(gap)
            spaces.append(False)
            firsts.append(start)
    return tokens, spaces, firsts


def create_tokenizer(
    model: str = "default",
    user_words: str | list[str] | None = None,
    tags: bool = False,
    segmenter: str | None = None,
    coarse: bool | None = None,
    entities: bool = False,
    patterns: list[str] | None = None,
) -> Callable[[Language], Tokenizer]:
    """`user_words` is a word file or a list of words. `tags` sets each token's `tag_`.

    `entities` sets `doc.ents`. Unless `coarse` is given, words are fine or as they were saved.

    `segmenter` is unused: it belongs to spaCy's Chinese tokenizer, and stays in the configuration
    when `spacy.load` overrides that one with this.
    """
    opener = partial(_open_segmenter, model, user_words or (), bool(coarse), patterns or ())
    return lambda nlp: Tokenizer(nlp, opener, tags, entities, coarse)


def _open_segmenter(
    model: str, user_words: UserWords, coarse: bool, patterns: Iterable[str]
) -> Segmenter:
    segmenter = Segmenter(model, user_words, coarse=coarse)
    for pattern in patterns:
        segmenter.add_pattern(pattern)
    return segmenter


registry.tokenizers.register(NAME, func=create_tokenizer)
