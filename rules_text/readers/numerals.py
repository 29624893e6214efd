"""The ways to count the items of a list: 4, d, D, iv and IV."""

from enum import StrEnum
from functools import cache
from string import ascii_lowercase


class Numerals(StrEnum):
    """Named by their first, as HTML names them."""

    DIGITS = "1"
    LETTERS = "a"
    CAPITALS = "A"
    ROMAN = "i"
    ROMAN_CAPITALS = "I"


_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
_HIGHEST = 99  # that is not written in digits


def numeral(value: int, numerals: Numerals) -> str:
    """After z come aa and bb, as in Word."""
    if numerals is Numerals.DIGITS or not 0 < value <= _HIGHEST:
        return str(value)
    if numerals.lower() == "i":
        small = _TENS[value // 10] + _UNITS[value % 10]
    else:
        rounds, letter = divmod(value - 1, len(ascii_lowercase))
        small = ascii_lowercase[letter] * (rounds + 1)
    return small.upper() if numerals.isupper() else small


def values(text: str) -> list[tuple[Numerals, int]]:
    """All that it may stand for: "i" is the ninth letter, and a Roman one."""
    return [(Numerals.DIGITS, int(text))] if text.isdecimal() else _values().get(text, [])


@cache
def _values() -> dict[str, list[tuple[Numerals, int]]]:
    found: dict[str, list[tuple[Numerals, int]]] = {}
    for numerals in Numerals:
        for value in range(1, _HIGHEST + 1):
            found.setdefault(numeral(value, numerals), []).append((numerals, value))
    return found
