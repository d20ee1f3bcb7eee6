"""`python -m hancut.jieba`, with the flags of `python -m jieba`."""

import click

from hancut import jieba
from hancut.cli._errors import PlainCommand
from hancut.cli._files import check_outputs
from hancut.cli._options import typed_text
from hancut.cli._output import write_results
from hancut.files.text import read_lines
from hancut.jieba import posseg


@click.command(cls=PlainCommand, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("filename", default="-")
@click.option(
    "-d",
    "--delimiter",
    is_flag=False,
    flag_value=" ",
    default=" / ",
    type=typed_text,
    metavar="[DELIM]",
    help="Put DELIM between words, not ' / '; alone, a space.",
)
@click.option(
    "-p",
    "--pos",
    is_flag=False,
    flag_value="_",
    type=typed_text,
    metavar="[DELIM]",
    help="Follow each word with DELIM and its tag; alone, with _.",
)
@click.option("-D", "--dict", "dictionary", metavar="FILE", help="Use this main dictionary.")
@click.option("-u", "--user-dict", metavar="FILE", help="Add the words of this file.")
@click.option("-a", "--cut-all", is_flag=True, help="Give every known word. Not with --pos.")
@click.option("-n", "--no-hmm", is_flag=True, help="Give known words only.")
@click.option("-q", "--quiet", is_flag=True, expose_value=False, help="Accepted; always so.")
@click.version_option(jieba.__version__, "-V", "--version", message="Jieba %(version)s (hancut)")
def main(
    filename: str,
    delimiter: str,
    pos: str | None,
    dictionary: str | None,
    user_dict: str | None,
    cut_all: bool,
    no_hmm: bool,
) -> None:
    """Cut each line of FILENAME, or of standard input."""
    if cut_all and pos:
        raise click.UsageError("--cut-all gives overlapping words, which --pos cannot tag")
    check_outputs([None], [filename])
    jieba.initialize(dictionary)
    if user_dict:
        jieba.load_userdict(user_dict)

    def words(line: str) -> list[str]:
        if pos:
            return [f"{item.word}{pos}{item.flag}" for item in posseg.lcut(line, not no_hmm)]
        return jieba.lcut(line, cut_all, not no_hmm)

    write_results((delimiter.join(words(line)) + "\n" for line in read_lines(filename)), None)


if __name__ == "__main__":
    main()
