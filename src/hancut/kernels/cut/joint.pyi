from typing import final

@final
class JointDecoder:
    def __init__(
        self,
        symbols: int,
        tags: tuple[str, ...],
        bounds: memoryview,
        candidates: memoryview,
        emissions: memoryview,
        transitions: memoryview,
    ) -> None: ...
