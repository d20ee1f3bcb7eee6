"""Finds every occurrence of many short strings at once."""

cimport cython
from libc.stdint cimport uint32_t

from hancut.kernels.base.characters cimport Text, character_at, text_of
from hancut.kernels.lexicon.trie cimport ROOT, Trie, child_of


@cython.final
cdef class StringIndex:
    """Numbers strings, and all their prefixes, from 1."""

    cdef Trie trie

    def __cinit__(self):
        self.trie = Trie()

    def __len__(self):
        return self.trie.size

    def add(self, string):
        """Return the number of `string`, which is added if it is new."""
        cdef Text view = text_of(string)
        cdef uint32_t node = ROOT
        cdef Py_ssize_t i
        for i in range(view.length):
            node = self.trie.grow(node, character_at(view, i))
        return node

    def find(self, text, uint32_t[:, ::1] found not None):
        """Set found[n - 1, i] to the number of text[i:i + n], wherever that has one."""
        cdef Text view = text_of(text)
        cdef Py_ssize_t start, i
        cdef uint32_t node
        if found.shape[1] != view.length:
            raise ValueError("the table needs a column for each character")
        for start in range(view.length):
            node = ROOT
            for i in range(min(found.shape[0], view.length - start)):
                node = child_of(self.trie, node, character_at(view, start + i))
                if node == ROOT:
                    break
                found[i, start] = node
