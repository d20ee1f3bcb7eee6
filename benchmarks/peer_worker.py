"""Runs LAC or spaCy in an environment that has neither hancut nor the benchmarks' libraries.

python peer_worker.py JOB TEXTS OUTPUT reads a JSON list of texts, and writes as JSON a result for
each and the seconds that they took, not counting the loading of the model.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "recipe"))
from lac_model import BATCH_LINES, entities_of, open_lac

Job = Callable[[list[str]], list]


def lac_words() -> Job:
    return open_lac("seg").run


def lac_entities() -> Job:
    lac = open_lac("lac")
    return lambda texts: [list(entities_of(*tagged)) for tagged in lac.run(texts)]


def spacy_entities() -> Job:
    import spacy

    nlp = spacy.load("zh_core_web_md", enable=["ner"])
    return lambda texts: [
        [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
        for doc in nlp.pipe(texts)
    ]


JOBS = {job.__name__: job for job in (lac_words, lac_entities, spacy_entities)}


def main(job: str, source: str, output: str) -> None:
    run, texts = JOBS[job](), json.loads(Path(source).read_text())
    started = time.perf_counter()
    batches = (texts[first : first + BATCH_LINES] for first in range(0, len(texts), BATCH_LINES))
    results = [result for batch in batches for result in run(batch)]
    Path(output).write_text(json.dumps([results, time.perf_counter() - started]))


if __name__ == "__main__":
    main(*sys.argv[1:])
