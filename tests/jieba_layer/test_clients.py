"""Real programs, unchanged, through `install()`. Each runs in a process of its own."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent

import pytest

import hancut

# No dictionary has this word, so finding it shows that the client used this layer's tokenizer.
PROLOGUE = """
import hancut.jieba
hancut.jieba.install()
hancut.jieba.add_word("熊猫 ABC")
"""


def needs(name):
    return pytest.mark.skipif(find_spec(name) is None, reason=f"{name} is not installed")


def run(script, folder, prologue=PROLOGUE):
    """What the script leaves in `result`."""
    program = f"{prologue}{dedent(script)}\nimport json; print(json.dumps(result))"
    (folder / "client.py").write_text(program, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(Path(hancut.__file__).parent.parent)}
    done = subprocess.run(
        [sys.executable, "client.py"], cwd=folder, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return json.loads(done.stdout.splitlines()[-1])


def test_every_way_to_import_gives_the_layer(tmp_path):
    script = """
        import importlib.util, sys
        import jieba, jieba.analyse, jieba.posseg as pseg
        from jieba.analyse.textrank import TextRank
        from jieba.analyse.tfidf import TFIDF
        assert jieba is hancut.jieba and importlib.util.find_spec("jieba")
        assert isinstance(jieba.analyse.default_tfidf, TFIDF)
        result = [pseg.lcut("熊猫 ABC")[0].word, jieba.analyse.tfidf("熊猫 ABC")[0]]
        assert not {"numpy", "click", "whoosh"} & set(sys.modules)
    """
    assert run(script, tmp_path) == ["熊猫 ABC", "熊猫 ABC"]


def test_installing_too_late_warns(tmp_path):
    (tmp_path / "jieba.py").touch()
    script = """
        import warnings, jieba, hancut.jieba
        with warnings.catch_warnings(record=True) as caught:
            hancut.jieba.install()
            hancut.jieba.install()
        result = [str(warning.message) for warning in caught]
    """
    (message,) = run(script, tmp_path, prologue="")
    assert "imported before install()" in message


@needs("sphinx")
def test_sphinx_builds_a_search_index(tmp_path):
    (tmp_path / "conf.py").write_text("language = 'zh_CN'\n")
    (tmp_path / "index.rst").write_text("首页\n====\n\n清华大学研究熊猫 ABC。\n", encoding="utf-8")
    script = """
        from sphinx.cmd.build import main
        from sphinx.search import js_index
        assert main(["-q", "-W", ".", "out"]) == 0
        with open("out/searchindex.js", encoding="utf-8") as file:
            result = list(js_index.load(file)["terms"])
    """
    assert {"清华", "大学", "研究", "熊猫 abc"} <= set(run(script, tmp_path))


@needs("spacy")
def test_spacy_cuts_with_its_jieba_segmenter(tmp_path):
    script = """
        import spacy
        nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
        result = [[token.text, token.idx] for token in nlp("我们 研究熊猫 ABC。")]
    """
    assert run(script, tmp_path) == [["我们", 0], ["研究", 3], ["熊猫 ABC", 5], ["。", 11]]


@needs("whoosh")
def test_whoosh_indexes_and_highlights(tmp_path):
    script = """
        from jieba.analyse import ChineseAnalyzer
        from jieba.analyse.analyzer import ChineseTokenizer
        from whoosh import fields, index, qparser
        schema = fields.Schema(body=fields.TEXT(stored=True, analyzer=ChineseAnalyzer()))
        with index.create_in(".", schema).writer() as writer:
            writer.add_document(body="我在清华大学研究 Pandas")
            writer.add_document(body="他喜欢的熊猫 ABC")
        stored = index.open_dir(".")
        parser = qparser.QueryParser("body", stored.schema)
        with stored.searcher() as searcher:
            result = [
                [hit.highlights("body") for hit in searcher.search(parser.parse(query))]
                for query in ("大学", "panda", "上海")
            ]
        result.append([token.text for token in ChineseAnalyzer()("的，熊猫 ABC")])
    """
    assert run(script, tmp_path) == [
        ['我在清华<b class="match term0">大学</b>研究 Pandas'],
        ['我在清华大学研究 <b class="match term0">Pandas</b>'],
        [],
        ["熊猫", "abc", "熊猫 abc"],
    ]


@needs("jieba")
@needs("whoosh")
def test_a_program_that_uses_the_lesser_names_sees_what_it_sees_in_jieba(tmp_path):
    (tmp_path / "idf.txt").write_text("熊猫 1\n竹子 8\n北京 3\n", encoding="utf-8")
    script = """
        from jieba.analyse import *
        from jieba.analyse.tfidf import DEFAULT_IDF, IDFLoader, KeywordExtractor
        from jieba import posseg
        loader, ranker = IDFLoader(), TextRank()
        result = [loader.get_idf(), sorted(ranker.pos_filt), ChineseAnalyzer.__name__]
        loader.set_new_path("idf.txt")
        ranker.textrank("", allowPOS=["ns"])
        result += [
            [loader.path, loader.get_idf(), TFIDF("idf.txt").idf_loader.get_idf()],
            len(IDFLoader(DEFAULT_IDF).idf_freq) > 1000,
            sorted(TFIDF.STOP_WORDS & {"the", "which", "one", "的"}),
            TFIDF().stop_words == KeywordExtractor.STOP_WORDS,
            [ranker.pairfilter(posseg.pair("北京", tag)) for tag in ("ns", "n")],
            posseg.dt.word_tag_tab["北京"],
        ]
    """
    assert run(script, tmp_path) == run(script, tmp_path, prologue="")
