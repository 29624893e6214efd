"""Frozen dataclasses that are cheap to define, for the many small words of card text.

`@dataclass(frozen=True)` compiles six methods for each class, which came to a quarter of the time
that one run of a scenario takes. These share theirs, and are dataclasses in every other way.
"""

from collections.abc import Iterator
from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False)
def record(cls: type[T]) -> type[T]:
    """Each instance is equal only to itself. Defaults are plain values, never factories."""
    made: Any = dataclass(init=False, repr=False, eq=False)(cls)
    made._defaults = {field.name: field.default for field in fields(made)}
    made._required = [name for name, default in made._defaults.items() if default is MISSING]
    made.__init__, made.__repr__ = _init, _repr
    made.__setattr__ = made.__delattr__ = _frozen
    return cls


@dataclass_transform(frozen_default=True)
def value(cls: type[T]) -> type[T]:
    """A record that is equal to any other of its class with equal fields."""
    made: Any = record(cls)
    made.__eq__ = lambda self, other: type(other) is type(self) and _values(self) == _values(other)
    made.__hash__ = lambda self: hash(_values(self))
    return cls


def _init(self: Any, /, *values: Any, **named: Any) -> None:
    own, defaults = vars(self), self._defaults
    own.update(defaults, **dict(zip(defaults, values, strict=False)), **named)
    missing = [name for name in self._required if own[name] is MISSING]
    if missing or len(own) > len(defaults) or len(values) > len(defaults):
        raise TypeError(f"{type(self).__name__} takes {', '.join(defaults) or 'nothing'}.")


def _values(self: Any) -> tuple[Any, ...]:
    return tuple(map(vars(self).__getitem__, self._defaults))


def _repr(self: Any) -> str:
    shown = (f"{name}={getattr(self, name)!r}" for name in self._defaults)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _frozen(self: Any, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def parts_of(thing: object) -> Iterator[object]:
    """A record and all that is in it, in the order of its fields."""
    yield thing
    inside = _values(thing) if hasattr(thing, "_defaults") else thing
    for part in inside if isinstance(inside, tuple) else ():
        yield from parts_of(part)
