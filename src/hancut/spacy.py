"""A tokenizer for spaCy, which its configuration knows as "hancut.Tokenizer.v1"."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from hancut.files import FilePath
from hancut.files.atomic import atomic_write
from hancut.model import Model
from hancut.segmenter import Segmenter

try:
    import srsly
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.util import registry
    from spacy.vocab import Vocab
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.spacy needs spaCy: pip install 'hancut[spacy]'") from error


class Tokenizer:
    """Makes a Doc of a text. A saved pipeline holds the segmenter's model and user words."""

    def __init__(self, vocab: Vocab, open_segmenter: Callable[[], Segmenter], tags: bool) -> None:
        self.vocab = vocab
        self.tags = tags
        self._open_segmenter = open_segmenter

    @cached_property
    def segmenter(self) -> Segmenter:
        """Opened late, since a saved pipeline's settings may name files of another machine."""
        return self._open_segmenter()

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        tags: list[str] = []
        segmenter = self.segmenter
        pairs = segmenter.tag(text) if self.tags else [(word, "") for word in segmenter.cut(text)]
        for word, tag in pairs:
            # spaCy keeps one space after a word as part of that word's token.
            if word == " " and words and not spaces[-1] and not words[-1].isspace():
                spaces[-1] = True
            else:
                words.append(word)
                spaces.append(False)
                tags.append(tag)
        return Doc(self.vocab, words=words, spaces=spaces, tags=tags if self.tags else None)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"segmenter": self.segmenter}

    def to_bytes(self, **options: Any) -> bytes:
        """Plain data, so that loading a pipeline runs no code from it."""
        _, (model,) = self.segmenter.model.__reduce__()  # a bundled model's name, or else bytes
        return bytes(srsly.msgpack_dumps({"model": model, "words": self.segmenter.__getstate__()}))

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        saved = srsly.msgpack_loads(data)
        model = saved["model"]
        segmenter = Segmenter(Model(model) if isinstance(model, bytes) else model)
        segmenter.__setstate__(saved["words"])  # type: ignore[attr-defined]
        self.segmenter = segmenter
        return self

    def to_disk(self, path: FilePath, **options: Any) -> None:
        with atomic_write(path) as file:
            file.write(self.to_bytes())

    def from_disk(self, path: FilePath, **options: Any) -> Self:
        return self.from_bytes(Path(path).read_bytes())


def create_tokenizer(
    model: str = "default", user_words: str | list[str] | None = None, tags: bool = False
) -> Callable[[Language], Tokenizer]:
    """`user_words` is a word file or a list of words. `tags` sets each token's `tag_`."""
    return lambda nlp: Tokenizer(nlp.vocab, partial(Segmenter, model, user_words or ()), tags)


registry.tokenizers.register("hancut.Tokenizer.v1", func=create_tokenizer)
