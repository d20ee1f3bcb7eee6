"""Train the bundled models: python build.py DATA WORK, once blend.py has filled WORK/labelled."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import hancut
from hancut.model import DATA_FOLDER
from hancut.training.perceptron import Settings
from hancut.training.tagger import TaggerSettings, add_tagger
from hancut.wordlist import WordList, read_word_list

# Small tables stay in the cache. On development text this pruning costs under 0.1 of F1.
SETTINGS = Settings(epochs=12, margin=64, prune_below=12.0)
TAGGER_SETTINGS = TaggerSettings(most_rows=1 << 18, rare_below=2, least_share=0.04)
HELD_OUT_SHARE = 0.15

ABOUT = {
    "licence": "CC BY-SA 4.0",
    "standard": "Penn Chinese Treebank words, with personal names whole and long compounds cut",
    "labels": (
        "Almost all the training text is model-labelled, and every tag is. Only the words of GCDT, "
        "UD Chinese-HK and UD Chinese-CFL are their annotators' own."
    ),
}


def select(lexicon: WordList, is_useful: Callable[[str, int], bool]) -> WordList:
    chosen = WordList()
    for word, count in zip(lexicon.words, lexicon.counts, strict=True):
        if is_useful(word, count or 0):
            chosen.append(word, count)
    return chosen


def read_lexicons(folder: Path) -> list[WordList]:
    """jieba's long and rare entries are mostly phrases, which the standard cuts anyway."""
    jieba, cedict = (read_word_list(folder / f"{n}.txt.gz") for n in ("jieba-dict", "cc-cedict"))
    return [
        select(jieba, lambda word, count: len(word) == 2 or (len(word) <= 4 and count > 3)),
        select(cedict, lambda word, _: len(word) <= 6),
    ]


def is_built(name: str) -> bool:
    return name.startswith("built-")


def stretches(sentence: hancut.Sentence) -> set[str]:
    text = "".join(sentence.words)
    return {text[start : start + 5] for start in range(len(text) - 4)}


def main(data: Path, work: Path) -> None:
    folds = dict(line.split() for line in (work / "folds.tsv").read_text("utf-8").splitlines())
    paths = sorted((work / "labelled").glob("*.txt"))
    corpora = {path.stem: hancut.read_corpus(path, format="word/tag") for path in paths}
    # Confidence is calibrated on people's labels: the end of GCDT, which is then not trained on.
    split = round(len(corpora["gold-gcdt"]) * (1 - HELD_OUT_SHARE))
    corpora["gold-gcdt"], held_out = corpora["gold-gcdt"][:split], corpora["gold-gcdt"][split:]
    unseen = set().union(*map(stretches, held_out))
    for name in filter(is_built, corpora):  # They borrow their contexts from the other files.
        corpora[name] = [s for s in corpora[name] if unseen.isdisjoint(stretches(s))]
    sentences = [sentence for corpus in corpora.values() for sentence in corpus]
    sources = json.loads((Path(__file__).parent / "sources.json").read_text("utf-8"))
    about = ABOUT | {"sources": sources}

    lexicons = read_lexicons(data / "open" / "lexicons")
    default = hancut.train(
        sentences, lexicon=lexicons, dev=held_out, folds=folds, settings=SETTINGS
    )
    default = add_tagger(default, sentences, settings=TAGGER_SETTINGS)
    # Built sentences would distort the counts of the textbook model.
    natural = [s for name, corpus in corpora.items() if not is_built(name) for s in corpus]
    counted = hancut.train(natural, "hmm", dev=held_out, folds=folds)
    tests = {
        "word F1 on the end of GCDT, which only the teacher saw": held_out,
        "word F1 on the GSDSimp test, a finer standard": data / "open/labelled/gsdsimp-test.conllu",
    }
    for name, model in {"default": default, "hmm": counted}.items():
        segmenter = hancut.Segmenter(model)
        scores = {key: round(hancut.evaluate(segmenter, gold).f1, 4) for key, gold in tests.items()}
        model.with_card(**about, scores=scores).save(Path(DATA_FOLDER, f"{name}.hancut"))
        print(name, model, scores)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
