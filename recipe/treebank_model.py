"""spaCy's zh_core_web_md, a second teacher: OntoNotes words, tags and entities."""

from collections.abc import Iterable

import numpy as np
import spacy
from corpora import Span
from folds import fold
from spacy.tokens import Doc

# NORP is a nation or a people, as in 中国人, where the standards disagree.
LABELS = {"PERSON": "PER", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC", "ORG": "ORG", "NORP": "LOC"}


class TreebankModel:
    def __init__(self) -> None:
        self.nlp = spacy.load("zh_core_web_md", exclude=["parser", "attribute_ruler"])
        self.tags = list(self.nlp.get_pipe("tagger").labels)

    def cut(self, text: str) -> list[str]:
        """The words of the folded text."""
        return self.nlp.tokenizer.pkuseg_seg.cut(fold(text))

    def entities(self, sentences: Iterable[list[str]]) -> Iterable[list[Span]]:
        docs = (Doc(self.nlp.vocab, words, [False] * len(words)) for words in sentences)
        for doc in self.nlp.get_pipe("ner").pipe(docs, batch_size=64):
            yield [
                (e.start_char, e.end_char, LABELS[e.label_]) for e in doc.ents if e.label_ in LABELS
            ]

    def tag_probabilities(self, sentences: Iterable[list[str]]) -> Iterable[np.ndarray]:
        """For each sentence, a row of probabilities a word."""
        docs = (Doc(self.nlp.vocab, list(map(fold, s)), [False] * len(s)) for s in sentences)
        for batch in spacy.util.minibatch(
            self.nlp.pipe(docs, disable=["tagger", "ner"], batch_size=64), 64
        ):
            for scores in self.nlp.get_pipe("tagger").model.predict(batch):
                yield self.nlp.get_pipe("tagger").model.ops.softmax(scores)
