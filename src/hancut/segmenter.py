"""The one friendly class: a model, and the user's own words."""

import os
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any

from hancut.analysis import entities as naming
from hancut.analysis import indexing
from hancut.analysis import terms as filtering
from hancut.bulk import batch
from hancut.files import FilePath
from hancut.kernels.decode import subwords
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output import tokenizing
from hancut.model import Model

if TYPE_CHECKING:
    from hancut.explanation import Explanation
    from hancut.files.raw import RawText

UserWords = FilePath | Mapping[str, str | None] | Iterable[FilePath | tuple[str, str | None]]


class Segmenter(Decoder):
    """Cuts and tags text. Threads may share one, also while words are being added.

    `model` is "default", "hmm", a model file or a Model. `user_words` is a word file, a mapping
    of words to tags, or a list of words, (word, tag) pairs and `pathlib.Path`s of word files.
    With `coarse`, established terms and whole names are one word, in every method.
    """

    def __init__(
        self,
        model: FilePath | Model = "default",
        user_words: UserWords = (),
        *,
        coarse: bool = False,
    ) -> None:
        super().__init__(model if isinstance(model, Model) else Model.load(model), coarse)
        if isinstance(user_words, str | os.PathLike):
            self.load_user_words(user_words)
            return
        if isinstance(user_words, list | tuple):
            filtering.refuse_file_names(user_words, "give each file as a pathlib.Path")
        for item in user_words.items() if isinstance(user_words, Mapping) else user_words or ():
            if isinstance(item, os.PathLike):
                self.load_user_words(item)
            elif isinstance(item, tuple):
                self.add_word(*item)
            else:
                self.add_word(item)

    def load_user_words(
        self, source: FilePath | IO[Any], *, force: bool = False, encoding: str | None = None
    ) -> None:
        """Add the words of a file."""
        from hancut.wordlist.loading import load_into

        load_into(self, source, force, encoding)

    # Bound as they are, since a wrapper's frame would show on short texts.
    tokenize = tokenizing.tokenize
    cut_for_search = subwords.cut_for_search
    terms = filtering.terms
    entities = naming.entities
    index_terms = indexing.index_terms
    cut_batch = batch.cut_batch
    tag_batch = batch.tag_batch
    entities_batch = batch.entities_batch
    index_terms_batch = batch.index_terms_batch

    def cut_arrow(self, column: Any, threads: int | None = None) -> Any:
        """Return `cut` of each row of an Arrow, pandas or Polars column, as that kind of column."""
        from hancut.bulk.arrow import cut_arrow

        return cut_arrow(self, column, threads)

    def tag_arrow(self, column: Any, threads: int | None = None) -> Any:
        """Like `cut_arrow`, but each word is a struct of `word` and `tag`."""
        from hancut.bulk.arrow import tag_arrow

        return tag_arrow(self, column, threads)

    def index_terms_arrow(self, column: Any, threads: int | None = None, **options: Any) -> Any:
        """Like `cut_arrow`, for `index_terms` and with its options."""
        from hancut.bulk.arrow import index_terms_arrow

        return index_terms_arrow(self, column, threads, **options)

    def entities_arrow(self, column: Any, threads: int | None = None) -> Any:
        """Like `cut_arrow`, but each item is a struct of `text`, `start`, `end` and `label`."""
        from hancut.bulk.arrow import entities_arrow

        return entities_arrow(self, column, threads)

    def chunks(self, text: str, size: int, **options: Any) -> Any:
        """Return pieces of at most `size`. The options are `overlap`, `length` and `offsets`."""
        from hancut.analysis.chunks import chunks

        return chunks(self, text, size, **options)

    def adapt(self, texts: "RawText", **options: Any) -> list[str]:
        """Learn the names and terms of `texts` as user words, and return them."""
        from hancut.discovery import adapt

        return adapt(self, texts, **options)

    def keywords(self, text: str, top: int | None = 20, **options: Any) -> list[tuple[str, float]]:
        """Return key words and phrases. The options are `method`, `idf`, `stop_words`, `tags`."""
        from hancut.analysis.keywords import keywords

        return keywords(self, text, top, **options)

    def explain(self, text: str) -> "Explanation":
        """Return the lattice of `text`, its two best paths and what decided each boundary."""
        from hancut.explanation import explain

        return explain(self, text)
