"""Reads lists of words: user words, lexicons and stop words."""

from hancut.wordlist.entries import WordList
from hancut.wordlist.read import read_word_list

__all__ = ["WordList", "read_word_list"]
