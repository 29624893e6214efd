"""The errors that Rulesite shows to people, for a rulebook, a scenario or any other input."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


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


class StorageError(InputError):
    """The fault is in the data folder or its disk, and not in what was asked."""


def remedy(code: int | None) -> str:
    """What to do about an `errno`."""
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Free some space on that disk, then try again."
    if code in (errno.EROFS, errno.EACCES, errno.EPERM):
        return "Let the user who runs Rulesite read and write there, then try again."
    return "Check that folder and its disk, then try again."


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Cannot write to the data folder: {error.strerror}."
        raise StorageError(message, file=str(folder), suggestion=remedy(error.errno)) from error


def first_few(items: Sequence[str], most: int = 8) -> str:
    """A list for a message, cut short if it is long."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
