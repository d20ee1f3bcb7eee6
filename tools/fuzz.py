"""Fuzzes one of hancut's parsers. All but `model` need `pip install atheris`.

    python tools/fuzz.py model|corpus|words [SECONDS]

Each kind of fault is printed once, and its input is saved under build/fuzz/. Name such a file in
place of SECONDS to run it again. Fuzz `model` in a build with sanitizers, as .ci/run makes one.
"""

import io
import json
import random
import sys
import tempfile
import time
import traceback
import warnings
import zlib
from contextlib import nullcontext, redirect_stdout, suppress
from copy import deepcopy
from functools import cache
from pathlib import Path

import numpy as np

if IS_GUIDED := sys.argv[1:2] != ["model"]:
    import atheris

with atheris.instrument_imports(include=["hancut"]) if IS_GUIDED else nullcontext():
    import hancut
    from hancut import corpus
    from hancut.cli import info
    from hancut.model import container
    from hancut.problems import InputWarning
    from hancut.wordlist import read_word_list

ROOT = Path(__file__).parent.parent
FINDINGS = ROOT / "build" / "fuzz"
TEXT = "研究生在北京的图书馆用Python写了3本书🎉 𠮷龘，我爱北京天安门。"
SENTENCES = hancut.read_corpus(ROOT / "tests" / "data" / "tagged.txt")
NAMED = [("我爱北京天安门。", [(2, 7, "LOC")]), ("研究生在图书馆", [(0, 3, "PER"), (4, 7, "ORG")])]
FORMAT_1 = ROOT / "tests" / "data" / "format-1"
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "gb18030", "big5"]
PIECES = [
    *'\t\n\r ",;|，/_#[]{}-.+0²٣\u3000\xa0\x1c\x85\u2028\ufeff北京𠮷BMESO',
    *["[[", "]]", "\n\n", "\t\t", " / ", "///", "/n", "]nt", "1-2", "1e999", "9" * 5000, '""'],
    *["word", "词频", "tag", "id", "text", "sep=,", "```", " nz", " 0", "1,000", "B-n"],
]
ODD_VALUES = [
    *[None, True, 0, -1, 1, 99_999, 2**63, 10**400, 0.002, 99_999.0, float("nan"), float("inf")],
    *["", "hmm", "perceptron", "U8", "I32", "\ud800", "a b\n", "\0", [], {}, [None], [0, 0]],
    *[["n", "n"], [""], ["\ud800"], [{"a": [1]}], {"a": {}}, json.loads("[" * 600 + "]" * 600)],
]
CORPORA = [
    *("".join(corpus.format_corpus(SENTENCES[:3], name)) for name in corpus.OUTPUT_FORMATS),
    "19980101-01-001-001/m  [中央/n  电台/n]nt  地{di4}/u\n",
    "1\t\t 为 [什] 么/r 去/v\n2\t\t 我/r 去/v\n",
    "我们去[[青禾小馆/nz]]吃饭\n我 爱 北京\n",
    "我/爱/北京\n你 / 好\n",
    "北/B 京/E 好/S\n",
    "1\t北京\tB-LOC\t-\n2\t好\tO\t-\n",
    'id,text\n1,"我 爱 北京"\n2,你 好\n',
    '{"words": ["我", "爱"]}\n{"tagged": [{"word": "我", "tag": "r"}]}\n',
    "[('我', 'r'), ('爱', 'v')]\n",
    "字,标签\n北,B\n京,E\n",
]
WORD_LISTS = [
    '云计算 5 n\n北京 0\nWindows 11 3 nz\n"plan b"\n# note\n天安门\n',
    '标题\n\n序号,词语,词频,词性\n1,北京,"1,200",ns\n2,"a ""b""",1.2E+03,\n',
    "1\t北京\t3\tns\n2\t图书馆\t4\tn\n天安门 5 ns\n",
    "中國 中国 [Zhong1 guo2] /China/\n",
    "1. 北京/ns\n- 希望 v 3 n 2\n天安门 5 地名\n图书 馆 split\n",
    '["北京", "天安门"]',
    "word freq tag\n北京 3 ns\n",
]


def as_file(data):
    """The first two bytes choose the file's name, its encoding and some pieces to splice in."""
    rng, content = random.Random(data[:2]), data[2:]
    if rng.random() < 0.9:
        characters = list(content.decode(errors="ignore"))
        for _ in range(rng.choice([0, 0, 1, 3, 9])):
            characters.insert(rng.randint(0, len(characters)), rng.choice(PIECES))
        encoding = rng.choice(ENCODINGS) if rng.random() < 0.02 else "utf-8"
        content = "".join(characters).encode(encoding, "ignore")
    file = io.BytesIO(content)
    file.name = rng.choice(["a.txt", "a.txt", "a.csv"])
    return file, rng


def fuzz_corpus(data):
    file, rng = as_file(data)
    format = rng.choice(corpus.FORMATS) if rng.random() < 0.4 else None
    sentences = hancut.read_corpus(file, format=format)
    for words, tags, unmarked in sentences:
        assert words
        assert " ".join(words).split() == words
        assert tags is None or len(tags) == len(words)
        assert unmarked <= set(range(len(words)))
    "".join(corpus.format_corpus(sentences, rng.choice(corpus.OUTPUT_FORMATS))).encode()
    if random.Random(data).random() < 0.005:
        model = hancut.train(sentences, rng.choice(["hmm", "perceptron"]), pos=rng.random() < 0.5)
        hancut.evaluate(hancut.Segmenter(model), sentences)


def fuzz_words(data):
    file, rng = as_file(data)
    entries = read_word_list(file, trust_fields=rng.random() < 0.5)
    for word, count, tag in zip(entries.words, entries.counts, entries.tags, strict=True):
        assert word
        assert word == word.strip()
        assert count is None or count >= 0
        assert tag != ""
        assert "\n" not in f"{word}{tag}"
    file.seek(0)
    segmenter = hancut.Segmenter()
    segmenter.load_user_words(file, force=rng.random() < 0.5)
    text = "".join(entries.words) + TEXT
    assert "".join(word for word, _ in segmenter.tag(text)) == text


@cache
def sound_models():
    kinds = [("perceptron", True), ("hmm", True), ("hmm", False)]
    models = [hancut.train(SENTENCES, method, pos=pos) for method, pos in kinds]
    naming = hancut.train_entities(NAMED, base=models[0], epochs=2)
    naming = naming.with_card(coarse_words=True, tags_follow_names=True)
    return [*models, naming, naming, hancut.Model.load(FORMAT_1 / "perceptron.hancut")]


@cache
def format_1_contents(name):
    return container.unpack(io.BytesIO((FORMAT_1 / f"{name}.hancut").read_bytes()))


def alter_json(value, rng):
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if value[key] and isinstance(value[key], dict | list) and rng.random() < 0.6:
        alter_json(value[key], rng)
    elif rng.random() < 0.2:
        del value[key]
    elif type(value[key]) is int and rng.random() < 0.5:
        value[key] += rng.choice([-8, -4, -1, 1, 4, 8])
    else:
        value[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))


def alter_table(table, rng):
    table = np.array(table)
    if not len(table) or rng.random() < 0.2:
        size = len(table) + rng.choice([-16, -4, -3, -1, 1, 3, 4, 16])
        return np.resize(table, max(rng.choice([0, 1, size, size, size // 2, size * 2]), 0)).data
    limits, start = np.iinfo(table.dtype), rng.randrange(len(table))
    near = int(table[start]) ^ 1 << rng.randrange(8 * table.itemsize - 1)
    value = rng.choice([0, 1, limits.min, limits.max, near, near, *rng.choices(table, k=3)])
    table[start : start + rng.choice([1, 1, 1, 3, len(table)]) : rng.choice([1, 3])] = value
    return table.data


def altered_model(rng):
    """The bytes of a damaged model, nearly always with a checksum that matches."""
    model = rng.choice(sound_models())
    version, card, tables = container.FORMAT_VERSION, model.card, dict(model.tables)
    if rng.random() < 0.2:
        version, card, tables, _ = format_1_contents(rng.choice(["perceptron", "joint"]))
        card, tables = deepcopy(card), dict(tables)
    for _ in range(rng.choice([1, 1, 2, 3])):
        name, choice = rng.choice(sorted(tables)), rng.random()
        if choice < 0.25:
            alter_json(card, rng)
        elif choice < 0.28:
            del tables[name]
        elif choice < 0.33:
            donor = rng.choice(sound_models()).tables
            tables |= {key: donor[key] for key in donor if key[:3] == name[:3]}
        elif "." in name and tables[name].format == "B":  # compressed
            with suppress(zlib.error, ValueError):
                plain = np.frombuffer(zlib.decompress(tables[name]), np.uint8)
                tables[name] = memoryview(zlib.compress(alter_table(plain, rng), 1))
        else:
            tables[name] = alter_table(tables[name], rng)
    data = container.pack(card, tables)
    end = 8 + int.from_bytes(data[:8], "little")
    header, body = json.loads(data[8:end]), data[end:]
    del header["__metadata__"]["crc32"]
    header["__metadata__"]["version"] = str(version)
    if rng.random() < 0.2:
        alter_json(header, rng)
    with suppress(TypeError, KeyError):
        checksum = zlib.crc32(body if version == 1 else b"", container._checksum(header))
        header["__metadata__"]["crc32"] = f"{checksum:08x}"
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    data = len(text).to_bytes(8, "little") + text + body
    if rng.random() < 0.05:
        cut = rng.randrange(rng.choice([16, 2000, len(data)]))
        data = data[:cut] + rng.choice([b"", rng.randbytes(1) + data[cut + 1 :]])
    return data


def unpack_apart(file, reopen=None, unpack=container.unpack):
    """Give each table its own allocation, so that the sanitizer sees a read past its end."""
    contents = unpack(file)
    tables = {name: np.array(table).data.toreadonly() for name, table in contents.tables.items()}
    return contents._replace(tables=tables)


def own_memory(size):
    return np.zeros(size, np.uint8).data


def fuzz_model(seed):
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "altered.hancut")
        path.write_bytes(altered_model(rng))
        model = hancut.Model.load(path)
        segmenter = hancut.Segmenter(model, {"图书馆用": "x"} if rng.random() < 0.5 else ())
        text = TEXT + "".join(rng.choice(SENTENCES).words)
        assert "".join(segmenter.cut(text)) == text
        assert all(0 <= t.confidence <= 1 for t in segmenter.tokenize(text, confidence=True))
        uses = [
            lambda: segmenter.tag(text),
            lambda: segmenter.tag_words(["北京", "龘"]),
            lambda: segmenter.tokenize(text, tags=True, search=True),
            lambda: segmenter.cut_for_search(text),
            lambda: segmenter.entities(text),
            lambda: hancut.Segmenter(model, coarse=True).tokenize(text, tags=True, confidence=True),
            lambda: "".join(model.tags).encode(),
            lambda: model.fold(text),
            model.vocabulary,
        ]
        slow_uses = [
            lambda: str(segmenter.explain(text[:9])),
            lambda: info.command([str(path)], standalone_mode=False),
            lambda: hancut.train(SENTENCES[:2], base=model, epochs=1, pos=rng.random() < 0.5),
            lambda: hancut.train_entities(NAMED, base=model, epochs=1),
        ]
        for use in [*uses, rng.choice(slow_uses)]:
            with suppress(hancut.HancutError), redirect_stdout(io.StringIO()):
                use()


TARGETS = {"model": fuzz_model, "corpus": fuzz_corpus, "words": fuzz_words}


def attempt(name, data, seen):
    try:
        TARGETS[name](data)
    except hancut.HancutError:
        pass
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        place = [frame for frame in frames if "site-packages" not in frame.filename][-1]
        kind = f"{name}-{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
        if kind not in seen:
            seen.add(kind)
            (FINDINGS / kind).write_bytes(data)
            print(f"FAULT {FINDINGS / kind}\n{traceback.format_exc(-4)}", file=sys.stderr)


def run_seeded(name, seconds):
    """Atheris sees no coverage in the kernels, where a model's risks lie, so chance does better."""
    deadline, seen, runs = time.monotonic() + seconds, set(), 0
    while time.monotonic() < deadline:
        seed = random.randbytes(8)
        (FINDINGS / f"{name}-latest").write_bytes(seed)  # in case a sanitizer ends the process
        attempt(name, seed, seen)
        runs += 1
    print(f"Done {runs} runs in {seconds} seconds, with {len(seen)} kinds of fault")


def run_guided(name, seconds, examples):
    inputs, seen = FINDINGS / name, set()
    inputs.mkdir(exist_ok=True)
    for number, example in enumerate(examples):
        (inputs / f"example-{number}").write_bytes(f"{number:02}{example}".encode())
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={inputs}-", "-timeout=30"]
    atheris.Setup([name, *options, "-max_len=600", str(inputs)], lambda d: attempt(name, d, seen))
    atheris.Fuzz()


def main(name, seconds_or_file="600"):
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", InputWarning)
    FINDINGS.mkdir(parents=True, exist_ok=True)
    if name == "model":
        container.unpack, container.large_memory = unpack_apart, own_memory
    if not seconds_or_file.isdecimal():
        TARGETS[name](Path(seconds_or_file).read_bytes())
    elif name == "model":
        run_seeded(name, int(seconds_or_file))
    else:
        run_guided(name, seconds_or_file, {"corpus": CORPORA, "words": WORD_LISTS}[name])


if __name__ == "__main__":
    main(*sys.argv[1:])
