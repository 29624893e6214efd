"""English for steps and messages: plurals, lists, ranges and sums."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


def sentence(text: object) -> str:
    words = str(text)
    return f"{words[:1].upper()}{words[1:]}."


def plural(count: object, noun: str, several: str = "") -> str:
    """The noun as it goes with a count. `several` is its plural, if that takes more than an s."""
    return noun if count == 1 else several or f"{noun}s"


def quantity(count: object, noun: str, several: str = "") -> str:
    """As in "1 card" and "2 cards"."""
    return f"{count} {plural(count, noun, several)}"


def so_many_counters(count: int, kind: str) -> str:
    """As in "2 steam counters" and "1 × -1 defense counter", where two numbers would meet."""
    times = "× " if kind.startswith(("+", "-")) else ""
    return quantity(count, f"{times}{kind} counter")


def listed(things: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c"."""
    *others, final = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def spans(numbers: Sequence[int]) -> str:
    """As in 7, or 1–4 or 15–20."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return " or ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


class Sum(NamedTuple):
    """Arithmetic to show: "1 assigned + 2 for Wasted = 3"."""

    start: int
    label: str
    terms: Sequence[tuple[int, object]]  # each with what it is for
    total: int

    def __str__(self) -> str:
        if not self.terms and self.start == self.total:
            return str(self.total)
        terms = "".join(f" {'−' if n < 0 else '+'} {abs(n)} for {why}" for n, why in self.terms)
        exact = self.start + sum(n for n, _ in self.terms)
        bound = "" if exact == self.total else f", which counts as {self.total}"
        return f"{self.start} {self.label}{terms} = {exact}{bound}"
