"""A trained model: plain tables and a card that says where they came from."""

import io
import json
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, BinaryIO, NoReturn

from hancut.errors import HancutError, ModelError
from hancut.kernels.cut.joint import JointDecoder
from hancut.kernels.cut.scorer import Scorer
from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.kernels.lexicon.lexicon import Lexicon
from hancut.model import container

if TYPE_CHECKING:
    from hancut.kernels.tag.namer import Namer
    from hancut.kernels.tag.tagger import WordTagger

BUNDLED = ("default", "hmm")
DATA_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")

Tables = Mapping[str, memoryview]


def _load_format_1(card: container.Card, tables: Tables) -> Tables:
    from hancut.model.format1 import upgrade

    return upgrade(card, tables)


_LOADERS: dict[int, Callable[[container.Card, Tables], Tables]] = {
    1: _load_format_1,
    2: lambda card, tables: tables,
}


class Model:
    """Immutable, and shared by every Segmenter that uses it. `train` and `Model.load` make one."""

    format_version: int
    """That of the file it was read from. `save` writes the latest."""
    tables: MappingProxyType[str, memoryview]
    tags: tuple[str, ...]
    """The tags that the model gives; empty if it only cuts."""
    labels: tuple[str, ...]
    """The labels of the entities that it has learnt."""
    has_coarse_words: bool
    tags_follow_names: bool
    """Whether the words of PER, LOC and ORG entities, and no others, are tagged nr, ns and nt."""
    points_per_nat: float
    """How far apart two paths score when one is e times as likely as the other."""
    user_word_bonus: int
    scorer: Scorer
    joint: JointDecoder | None
    _size: int
    _card: container.Card
    _name: str | None

    def __init__(self, source: bytes | BinaryIO, reopen: container.Opener | None = None) -> None:
        """Check and open a model file. With `reopen`, a part is read when it is first used."""
        file = io.BytesIO(source) if isinstance(source, bytes) else source
        version, card, tables, size = container.unpack(file, reopen)
        vars(self).update(format_version=version, _size=size, _card=card, _name=None)
        self._card_field("method", str)
        for name in ("sources", "settings", "scores"):
            self._card_field(name, list if name == "sources" else dict)
        tables = _LOADERS[version](card, tables)
        has_namer = "namer.hints" in tables
        vars(self).update(
            tables=MappingProxyType(tables),
            tags=self._names("tags"),
            labels=self._names("labels") if has_namer else (),
            has_coarse_words=has_namer and card.get("coarse_words") is True,
            tags_follow_names=has_namer and card.get("tags_follow_names") is True,
            points_per_nat=self._positive("points_per_nat", float),
            user_word_bonus=self._positive("user_word_bonus", int),
        )
        vars(self).update(scorer=self._open_scorer())
        vars(self).update(joint=self._open_joint())

    @staticmethod
    def load(source: "str | os.PathLike[str]" = "default") -> "Model":
        """Open a bundled model, "default" or "hmm", or a model file."""
        return _load_bundled(source) if source in BUNDLED else _load_file(os.fspath(source))

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Write the model. An earlier file at `path` stays whole until the new one is complete."""
        from hancut.files.atomic import atomic_write

        with atomic_write(path) as file:
            file.write(container.pack(self._card, self.tables))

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
        from hancut.model.tagger import TaggerTables

        if not self.tags:
            raise HancutError("this model has no tags: train one with --pos (pos=True)")
        try:
            return TaggerTables.read(self.tables).open(len(self.tags))
        except ModelError as error:
            raise ModelError(f"cannot tag with this model: {error}") from None

    @cached_property
    def namer(self) -> "Namer":
        """The kernel that finds names and joins coarse words, unpacked at its first use."""
        from hancut.model.namer import NamerTables

        if "namer.hints" not in self.tables:
            raise HancutError(
                "this model has no entities: use the default model, or train with --entities"
            )
        try:
            return NamerTables.read(self.tables).open(self.scorer.alphabet, len(self.labels))
        except ModelError as error:
            raise ModelError(f"cannot find names with this model: {error}") from None

    def to_universal(self, pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        from hancut.tagging import to_universal

        return to_universal(self, pairs)

    def _table(self, name: str, item_type: str) -> memoryview:
        return container.typed(self.tables, name, item_type)

    def _names(self, field: str) -> tuple[str, ...]:
        names = self._card_field(field, list)
        if not all(isinstance(name, str) for name in names):
            raise ModelError(f"its {field} are not all strings")
        if unfit := next(filter(_is_unprintable, names), None):
            raise ModelError(
                f"the {field[:-1]} {unfit!r:.40} has a control character or a lone surrogate"
            )
        return tuple(names)

    def _card_field(self, name: str, kind: type) -> Any:
        if not isinstance(self._card.get(name), kind):
            raise ModelError(f"its card's {name!r} is missing or has the wrong type")
        return self._card[name]

    def _positive(self, name: str, kind: type) -> Any:
        if not 1e-3 < self._card_field(name, kind) < 1e5:
            raise ModelError(f"its card's {name!r} is out of range")
        return self._card[name]

    def _open_scorer(self) -> Scorer:
        table, is_counted = self._table, "emissions" in self.tables
        alphabet = Alphabet(table("code_points", "I"), table("symbols", "H"), table("shapes", "B"))
        spellings = table("spellings", "I")
        if len(spellings) != alphabet.size or max(spellings) > 0x10FFFF:
            raise ModelError("its symbols are spelled wrongly")
        return Scorer(
            Lexicon(alphabet, table("roots", "I"), table("nodes", "B")),
            table("transitions", "i"),
            table("emissions" if is_counted else "weights", "h"),
            is_counted,
            table("overflow", "h") if "overflow" in self.tables else None,
        )

    def _open_joint(self) -> JointDecoder | None:
        if "joint.bounds" not in self.tables:
            return None
        return JointDecoder(
            self.scorer.alphabet.size,
            self.tags,
            self._table("joint.bounds", "I"),
            self._table("joint.candidates", "H"),
            self._table("joint.emissions", "h"),
            self._table("joint.transitions", "h"),
        )

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Model is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        # Every installation has the bundled models, so their names are enough.
        if self._name:
            return Model.load, (self._name,)
        return Model, (container.pack(self._card, self.tables),)

    def __repr__(self) -> str:
        return f"<Model {self._name or self._card['method']}, {self._size / 1e6:.1f} MB>"


# Stored pickles name the class by its package.
Model.__module__ = "hancut.model"


def _is_unprintable(tag: str) -> bool:
    return any(c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in tag)


def _load_file(path: str, is_lazy: bool = False) -> Model:
    try:
        with open(path, "rb") as file:
            return Model(file, (lambda: open(path, "rb")) if is_lazy else None)
    except FileNotFoundError as error:
        error.strerror = 'no such model file (the bundled models are "default" and "hmm")'
        raise
    except ModelError as error:
        raise ModelError(f"cannot open the model {path}: {error}") from None


@cache
def _load_bundled(name: str) -> Model:
    """Only these are read in parts: a user's file may be moved or replaced while it is in use."""
    model = _load_file(os.path.join(DATA_FOLDER, f"{name}.hancut"), is_lazy=True)
    vars(model)["_name"] = name
    return model
