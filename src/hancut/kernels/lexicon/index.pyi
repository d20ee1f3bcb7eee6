from typing import final

@final
class Index:
    def __init__(self, keys: object, values: object) -> None: ...
