"""Which strings are names, going by what the entity model says of all their occurrences."""

import numpy as np

from hancut.discovery.survey import Counts, Evidence, Flags
from hancut.kernels.decode.decoder import Decoder

NO_LABEL = -1


def votes(evidence: Evidence) -> Counts:
    """For each string and label, the occurrences that speak for it."""
    # If 萧逸 is nearly always followed by 才, what speaks for it speaks for 萧逸才.
    is_heir = (evidence.cohesion > 0.7) & (evidence.lengths == 3)
    return np.array(evidence.names + evidence.openings * is_heir[:, None])


def label(segmenter: Decoder, evidence: Evidence) -> tuple[Counts, Flags]:
    """The number of the label that each string may have everywhere, and whether that is PER."""
    counts, nested, names = evidence.counts, evidence.nested, votes(evidence)
    if not names.size:
        return np.full(len(counts), NO_LABEL), np.zeros(len(counts), bool)
    agreed, labels, free = names.max(axis=1), names.argmax(axis=1), evidence.free
    is_person = np.array([name == "PER" for name in segmenter.model.labels])[labels]
    is_often = (agreed >= 2) & (3 * agreed >= free) | (agreed >= 3) & (10 * agreed >= free)
    is_clear = (agreed > 0) & (3 * agreed >= 2 * names.sum(axis=1))
    is_name = is_clear & (is_often | (agreed >= free))
    if not segmenter.coarse:
        # A tagged word is an entity by itself, and so breaks a longer one. Around a person that
        # is mostly a mistake, as in 宝玉黛玉. A coarse segmenter is given the longer ones too.
        is_name &= (4 * nested <= np.maximum(free - agreed, 0)) | is_person & (
            10 * nested <= counts
        )
    return np.where(is_name, labels, NO_LABEL), is_person & is_name


def is_missed(evidence: Evidence, labels: Counts, is_person: Flags) -> Flags:
    """Which names the model overlooks. Places and bodies are often ambiguous, as in 南昌市区."""
    counts, missed = evidence.counts, evidence.free - evidence.named
    is_clear_cut = (evidence.crossed == 0) & (3 * missed >= counts)
    is_one_word = (evidence.lengths < 4) | (2 * evidence.whole > counts)
    is_overlooked = (labels != NO_LABEL) & (missed > 0) & (is_person | is_clear_cut)
    return np.array(is_overlooked & is_one_word & (evidence.variety > 0.3))


def is_missed_and_long(evidence: Evidence, labels: Counts) -> Flags:
    """The same for names that only a coarse cut joins, whose fine words are never in doubt."""
    is_joined = (evidence.units > evidence.whole) & (evidence.lengths > 3)
    is_often = (evidence.named >= 2) & (2 * evidence.named >= evidence.counts)
    is_overlooked = (labels != NO_LABEL) & (evidence.named < evidence.free)
    return np.array(is_joined & is_often & is_overlooked & (evidence.variety > 0.5))
