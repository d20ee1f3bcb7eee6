"""spaCy's zh_core_web_md, a second teacher: OntoNotes words and Penn Chinese Treebank tags."""

from collections.abc import Iterable

import numpy as np
import spacy
from folds import fold
from spacy.tokens import Doc


class TreebankModel:
    def __init__(self) -> None:
        self.nlp = spacy.load("zh_core_web_md", exclude=["parser", "ner", "attribute_ruler"])
        self.tags = list(self.nlp.get_pipe("tagger").labels)

    def cut(self, text: str) -> list[str]:
        """The words of the folded text."""
        return self.nlp.tokenizer.pkuseg_seg.cut(fold(text))

    def tag_probabilities(self, sentences: Iterable[list[str]]) -> Iterable[np.ndarray]:
        """For each sentence, a row of probabilities a word."""
        docs = (Doc(self.nlp.vocab, list(map(fold, s)), [False] * len(s)) for s in sentences)
        for batch in spacy.util.minibatch(
            self.nlp.pipe(docs, disable=["tagger"], batch_size=64), 64
        ):
            for scores in self.nlp.get_pipe("tagger").model.predict(batch):
                yield self.nlp.get_pipe("tagger").model.ops.softmax(scores)
