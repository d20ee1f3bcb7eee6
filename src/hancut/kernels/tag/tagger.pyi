from typing import final

class Layout:
    tag_bits: int
    no_tag: int
    most_tags: int
    reach: int
    row_room: int
    most_rows: int
    most_words: int
    one: int
    few: int
    many: int
    rare: int
    chinese: int
    foreign: int
    number: int
    sign: int
    blank: int

@final
class WordTagger:
    def __init__(
        self,
        tag_count: int,
        identities: object,
        entries: object,
        fallbacks: object,
        weights: object,
    ) -> None: ...
