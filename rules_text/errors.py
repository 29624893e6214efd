"""The one error that Rulesite shows to people, for a rulebook, a scenario or any other input."""


class InputError(Exception):
    """Input that cannot be used. The message says why, and what to do about it."""

    def __init__(
        self,
        message: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        source_line: str = "",
        suggestion: str = "",
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        self.source_line = source_line
        self.suggestion = suggestion

    def __str__(self) -> str:
        """`file:line:column: message`, then the line with a caret, then the suggestion."""
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        lines = [f"{place}: {self.message}" if place else self.message]
        if self.source_line and self.column:
            lines += [f"  {self.source_line}".replace("\t", " "), " " * (self.column + 1) + "^"]
        return "\n".join([*lines, self.suggestion] if self.suggestion else lines)

    def as_json(self) -> dict[str, object]:
        message = f"{self.message} {self.suggestion}".strip()
        return {"error": {"message": message, "line": self.line, "column": self.column}}


class NeedsDetailError(InputError):
    """One more detail would do. A command names its option for it, and a page its field."""

    def __init__(self, detail: str, message: str, *, suggestion: str) -> None:
        super().__init__(message, suggestion=suggestion)
        self.detail = detail
