"""The exceptions that say more than a built-in one would."""


class ParseError(ValueError):
    """A text is at fault at ``line`` and ``column``, which count from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])


class LimitError(RuntimeError):
    """Work that has no partial result met its ``limit``: ``"time"`` or ``"memory"``."""

    def __init__(self, message: str, limit: str) -> None:
        super().__init__(message, limit)
        self.limit = limit

    def __str__(self) -> str:
        return str(self.args[0])
