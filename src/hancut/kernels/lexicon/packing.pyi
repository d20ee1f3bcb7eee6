LEFT_OUT: int

def pack_trie(
    parents: object, labels: object, symbols: int
) -> tuple[memoryview, memoryview, memoryview]: ...
