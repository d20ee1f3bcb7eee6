"""A trained model: plain tables and a card that says where they came from."""

import io
import json
import os
from collections.abc import Iterable
from functools import cache, cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, BinaryIO, NoReturn

from hancut.errors import ModelError
from hancut.kernels.cut.features import Scorer
from hancut.kernels.cut.joint import JointDecoder
from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.model import container

if TYPE_CHECKING:
    from hancut.kernels.tag.tagger import WordTagger

BUNDLED = ("default", "hmm")
DATA_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")


class Model:
    """Immutable, and shared by every Segmenter that uses it. `train` and `Model.load` make one."""

    tables: MappingProxyType[str, memoryview]
    tags: tuple[str, ...]
    """The tags that the model gives; empty if it only cuts."""
    points_per_nat: float
    """How far apart two paths score when one is e times as likely as the other."""
    user_word_bonus: int
    scorer: Scorer
    joint: JointDecoder | None
    _data: memoryview
    _card: container.Card
    _name: str | None

    def __init__(self, source: bytes | BinaryIO) -> None:
        """Check and open the contents of a model file."""
        view = container.read(io.BytesIO(source) if isinstance(source, bytes) else source)
        card, tables = container.unpack(view)
        vars(self).update(_data=view, _card=card, _name=None, tables=MappingProxyType(tables))
        tags = self._card_field("tags", list)
        if not all(isinstance(tag, str) for tag in tags):
            raise ModelError("its tags are not all strings")
        if unfit := next(filter(_is_unprintable, tags), None):
            raise ModelError(f"the tag {unfit!r:.40} has a control character or a lone surrogate")
        self._card_field("method", str)
        for name in ("sources", "settings", "scores"):
            self._card_field(name, list if name == "sources" else dict)
        alphabet = Alphabet(
            self.table("code_points", "I"), self.table("symbols", "H"), self.table("shapes", "B")
        )
        spellings = self.table("spellings", "I")
        if len(spellings) != alphabet.size or max(spellings) > 0x10FFFF:
            raise ModelError("its symbols are spelled wrongly")
        self.table("other_words", "H")
        vars(self).update(
            tags=tuple(tags),
            points_per_nat=self._positive("points_per_nat", float),
            user_word_bonus=self._positive("user_word_bonus", int),
            scorer=Scorer(
                alphabet,
                self.table("nodes", "I"),
                self.table("pilots", "H"),
                self.table("weights", "h"),
                self.table("transitions", "i"),
            ),
            joint=self._open_joint(alphabet.size, len(tags)),
        )

    @staticmethod
    def load(source: "str | os.PathLike[str]" = "default") -> "Model":
        """Open a bundled model, "default" or "hmm", or a model file."""
        return _load_bundled(source) if source in BUNDLED else _load_file(os.fspath(source))

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Write the model. An earlier file at `path` stays whole until the new one is complete."""
        from hancut.files.atomic import atomic_write

        with atomic_write(path) as file:
            file.write(self._data)

    @property
    def card(self) -> container.Card:
        """A copy of the model's method, sources, licences, settings and scores."""
        return dict(json.loads(json.dumps(self._card)))

    def with_card(self, **fields: Any) -> "Model":
        """The same tables, with these fields of the card replaced."""
        return Model(container.pack(self._card | fields, self.tables))

    def fold(self, text: str) -> str:
        """The text as the scores see it: one width, one script, 0 for digits and A for letters."""
        spellings = self.tables["spellings"]
        return "".join([chr(spellings[symbol]) for symbol in self.scorer.alphabet.encode(text)])

    def vocabulary(self) -> frozenset[str]:
        """The words of the model's corpus and lexicons, folded."""
        return self._vocabulary

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        from hancut.model.vocabulary import list_words

        return frozenset(list_words(self.tables))

    @cached_property
    def tagger(self) -> "WordTagger":
        """The kernel that tags words after they are cut, unpacked at its first use."""
        from hancut.model.tagger import open_tagger

        return open_tagger(self)

    def to_universal(self, pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        from hancut.tagging import to_universal

        return to_universal(self, pairs)

    def table(self, name: str, item_type: str) -> memoryview:
        """A table that must exist and have this `struct` item type."""
        if name not in self.tables or self.tables[name].format != item_type:
            raise ModelError(f"its table {name!r} is missing or has the wrong type")
        return self.tables[name]

    def _card_field(self, name: str, kind: type) -> Any:
        if not isinstance(self._card.get(name), kind):
            raise ModelError(f"its card's {name!r} is missing or has the wrong type")
        return self._card[name]

    def _positive(self, name: str, kind: type) -> Any:
        if not 1e-3 < self._card_field(name, kind) < 1e5:
            raise ModelError(f"its card's {name!r} is out of range")
        return self._card[name]

    def _open_joint(self, symbols: int, tag_count: int) -> JointDecoder | None:
        if "joint.bounds" not in self.tables:
            return None
        return JointDecoder(
            symbols,
            tag_count,
            self.table("joint.bounds", "I"),
            self.table("joint.candidates", "H"),
            self.table("joint.emissions", "h"),
            self.table("joint.transitions", "h"),
        )

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Model is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        # Every installation has the bundled models, so their names are enough.
        return (Model.load, (self._name,)) if self._name else (Model, (bytes(self._data),))

    def __repr__(self) -> str:
        return f"<Model {self._name or self._card['method']}, {len(self._data) / 1e6:.1f} MB>"


def _is_unprintable(tag: str) -> bool:
    return any(c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in tag)


def _load_file(path: str) -> Model:
    try:
        with open(path, "rb") as file:
            return Model(file)
    except FileNotFoundError as error:
        error.strerror = 'no such model file (the bundled models are "default" and "hmm")'
        raise
    except ModelError as error:
        raise ModelError(f"cannot open the model {path}: {error}") from None


@cache
def _load_bundled(name: str) -> Model:
    model = _load_file(os.path.join(DATA_FOLDER, f"{name}.hancut"))
    vars(model)["_name"] = name
    return model
