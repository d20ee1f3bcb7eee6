"""The teacher: BERT with a head for each segmentation standard, each tag set, and entities."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from corpora import read_cedict, read_jieba
from folds import fold
from spans import ENTITY_STATES
from torch import nn
from transformers import AutoTokenizer, BertModel

ENCODER = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
LAYERS = 8
FROZEN_LAYERS = 2
STANDARDS = ["ctb", "gsd", "gsd_joined", "ontonotes", "lac"]
LONGEST_WORD = 6
FREQUENT = 20
# Three lexicons, three lengths (2, 3, longer), three places (first, inside, last).
LEXICON_FEATURES = 27
MISSING_PUNCTUATION = str.maketrans("“”‘’—–…", "「」『』--⋯")


class Reader:
    """Turns units into the network's input: token ids, and which lexicon words cover them."""

    def __init__(self, data: Path) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER, revision=REVISION)
        self.ids: dict[str, int] = {}
        self.lexicons = {w: [int(n >= FREQUENT)] for w, (n, _) in read_jieba(data).items()}
        for word in read_cedict(data):
            self.lexicons.setdefault(word, []).append(2)

    def token_id(self, unit: str) -> int:
        if unit not in self.ids:
            pieces = self.tokenizer.tokenize(unit.lower().translate(MISSING_PUNCTUATION))
            self.ids[unit] = self.tokenizer.convert_tokens_to_ids([*pieces, "[UNK]"][0])
        return self.ids[unit]

    def batch(self, sentences: list[list[str]]) -> tuple[torch.Tensor, torch.Tensor]:
        ids = np.zeros((len(sentences), max(map(len, sentences)) + 2), np.int64)
        features = np.zeros((*ids.shape, LEXICON_FEATURES), np.float32)
        for row, units in enumerate(sentences):
            units = ["[CLS]", *map(fold, units), "[SEP]"]
            ids[row, : len(units)] = [
                self.tokenizer.cls_token_id,
                *map(self.token_id, units[1:-1]),
                self.tokenizer.sep_token_id,
            ]
            for first, word in enumerate(units):
                for last in range(first + 1, min(first + LONGEST_WORD, len(units))):
                    word += units[last]
                    for lexicon in self.lexicons.get(word, ()):
                        column = lexicon * 9 + min(last - first - 1, 2) * 3
                        features[row, first, column] = 1
                        features[row, first + 1 : last, column + 1] = 1
                        features[row, last, column + 2] = 1
        return torch.from_numpy(ids), torch.from_numpy(features)


def batches(lengths: list[int], size: int) -> Iterator[list[int]]:
    """Group indices of similar length, about `size` units at a time, so that little is padding."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        group.append(index)
        if len(group) * (lengths[index] + 2) >= size:
            yield group
            group = []
    if group:
        yield group


class Teacher(nn.Module):
    def __init__(self, schemes: dict[str, list[str]]) -> None:
        super().__init__()
        bert = BertModel.from_pretrained(
            ENCODER,
            revision=REVISION,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            # Dropout's random numbers are a large share of a training step on a CPU.
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        width = bert.config.hidden_size
        self.schemes = schemes
        self.embeddings = bert.embeddings.requires_grad_(False)
        self.lower = bert.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.upper = bert.encoder.layer[FROZEN_LAYERS:]
        self.lexicon = nn.Linear(LEXICON_FEATURES, width, bias=False)
        nn.init.zeros_(self.lexicon.weight)
        self.dropout = nn.Dropout(0.1)
        self.boundaries = nn.Linear(3 * width, len(STANDARDS))
        self.entities = nn.Linear(3 * width, len(ENTITY_STATES))
        self.tags = nn.ModuleDict({s: nn.Linear(width, len(tags)) for s, tags in schemes.items()})

    def forward(self, ids: torch.Tensor, features: torch.Tensor) -> dict[str, torch.Tensor]:
        """Logits for each unit: word "starts" by standard, "entities", and each tag set."""
        mask = (ids != 0)[:, None, None, :]
        hidden = self.embeddings(ids)
        for layer in self.lower:
            hidden = layer(hidden, mask)
        hidden = hidden + self.lexicon(features.to(hidden.dtype))
        for layer in self.upper:
            hidden = layer(self.dropout(hidden), mask)
        hidden = self.dropout(hidden)
        before, here, after = hidden[:, :-2], hidden[:, 1:-1], hidden[:, 2:]
        return {
            "starts": self.boundaries(torch.cat([before, here, before * here], -1)),
            "entities": self.entities(torch.cat([before, here, after], -1)),
        } | {scheme: head(here) for scheme, head in self.tags.items()}
