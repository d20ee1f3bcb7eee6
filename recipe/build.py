"""Train the bundled models from WORK/labelled: python build.py OPEN_DATA WORK."""

import gc
import sys
from pathlib import Path

import labelled
import sources
import student
from folds import fold_table
from labelled import Labelled

import hancut
from hancut.calibration import calibrate
from hancut.model import DATA_FOLDER

HELD_OUT_SHARE = 0.15
USER_WORD_NATS = 1.9  # the bonus of a user word of two characters
STRETCH = 5  # characters; a built sentence that shares so many with held-out text came from it

ABOUT = {
    "licence": "CC BY-SA 4.0",
    "standard": "Penn Chinese Treebank words, with personal names whole and long compounds cut",
}
LABELS = (
    "Almost all the training text is model-labelled. Its annotators' own labels are only the words "
    "of GCDT, UD Chinese-HK and UD Chinese-CFL"
)
LABELLING = {
    "default": f"{LABELS}, and the entities of Universal NER and Weibo NER.",
    "hmm": f"{LABELS}.",
}


def stretches(sentence: Labelled) -> set[str]:
    text = labelled.text_of(sentence)
    return {text[start : start + STRETCH] for start in range(len(text) - STRETCH + 1)}


def hold_out(corpora: dict[str, list[Labelled]]) -> list[hancut.Sentence]:
    """Take out the end of GCDT, so that confidence is calibrated on people's labels."""
    split = round(len(corpora["gold-gcdt"]) * (1 - HELD_OUT_SHARE))
    corpora["gold-gcdt"], held_out = corpora["gold-gcdt"][:split], corpora["gold-gcdt"][split:]
    unseen = set().union(*map(stretches, held_out))
    for name in filter(student.is_built, corpora):
        corpora[name] = [s for s in corpora[name] if unseen.isdisjoint(stretches(s))]
    return list(map(student.fine, held_out))


def main(data: Path, work: Path) -> None:
    sources.check(data)
    gc.disable()  # Searching millions of tokens for cycles would double the time.
    corpora = {path.stem: labelled.read(path) for path in sorted(work.glob("labelled/*.jsonl"))}
    held_out = hold_out(corpora)
    lines = student.mix(corpora)
    default = student.train_words(data, lines)
    scale = calibrate(default, held_out)
    default = default.with_card(points_per_nat=scale, user_word_bonus=round(USER_WORD_NATS * scale))
    default = student.train_tags(student.train_names(data, default, lines), lines)
    # Built sentences would distort the counts of the textbook model.
    natural = (corpus for name, corpus in corpora.items() if not student.is_built(name))
    sentences = [student.fine(sentence) for corpus in natural for sentence in corpus]
    counted = hancut.train(sentences, "hmm", folds=fold_table())
    tests = {
        "word F1 on the end of GCDT, which only the teacher saw": held_out,
        "word F1 on the GSDSimp test, a finer standard": data / "labelled/gsdsimp-test.conllu",
    }
    for name, model in {"default": default, "hmm": counted}.items():
        segmenter = hancut.Segmenter(model)
        scores = {key: round(hancut.evaluate(segmenter, gold).f1, 4) for key, gold in tests.items()}
        card = ABOUT | {"labelling": LABELLING[name], "sources": sources.used_by(name)}
        model.with_card(**card, scores=scores).save(Path(DATA_FOLDER, f"{name}.hancut"))
        print(name, model, scores)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
