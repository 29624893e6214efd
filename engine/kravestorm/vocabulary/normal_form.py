"""Card text as it is worded, brought to the one form that the engine reads."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from typing import TypeVar

from engine.kernel import Senseless
from engine.kravestorm.vocabulary import (
    event_forms,
    instruction_checks,
    instruction_forms,
    labels,
    lasting_form,
    phrase_forms,
    trees,
)

T = TypeVar("T")


def with_parts(text: T, change: Callable[[object], object]) -> T:
    """Text with each piece directly inside it changed. If none changes, it is the same object."""
    if not is_dataclass(text) or isinstance(text, type):
        return text
    changed = {}
    for name, old in vars(text).items():
        if old is None or isinstance(old, int | str):
            continue
        new = tuple(map(change, old)) if type(old) is tuple else change(old)
        if new != old:
            changed[name] = new
    return replace(text, **changed) if changed else text


def normalised(text: object) -> object:
    """The text in the engine's form, or `Senseless` for the first piece that cannot be."""
    whole = with_parts(text, normalised)
    _check(text)
    instruction_checks.check_as_worded(text)
    whole = event_forms.normalised(whole)
    if isinstance(whole, trees.Control | trees.Later | trees.Instead):
        whole = lasting_form.normal_duration(whole)
    match whole:
        case trees.Apply():
            return lasting_form.normal_apply(whole)
        case trees.Continuous():
            return lasting_form.normal_continuous(whole)
    return phrase_forms.normal(instruction_forms.normal(whole))


def in_normal_form(text: object) -> object:
    """A whole ability. Its form depends on what each `That` means, and changes how it is said."""
    return labels.resolved(normalised(labels.resolved(text)))


def _check(text: object) -> None:
    match text:
        case trees.Limited(_, least, most) if least > most:
            raise Senseless("The lower limit comes first.", f"Did you mean {most}-{least}?", text)
