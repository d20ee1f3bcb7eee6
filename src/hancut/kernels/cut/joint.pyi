from typing import final

@final
class JointDecoder:
    def __init__(
        self,
        symbols: int,
        tag_count: int,
        bounds: memoryview,
        candidates: memoryview,
        emissions: memoryview,
        transitions: memoryview,
    ) -> None: ...
