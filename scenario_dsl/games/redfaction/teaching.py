"""The habits that newcomers bring to this game's scenarios, and what to tell them."""

from scenario_dsl.syntax.explain import Hint, Hints

_OURS_AND_THEIRS = {
    ("character",): "minion unit monster",
    ("interrupt",): "instant reaction",
    ("event",): "spell sorcery",
    ("nano",): "upgrade equipment",
    ("str",): "strength",
    ("dex",): "dexterity",
    ("int",): "intelligence",
    ("con",): "constitution hp health",
    ("base",): "dungeon rooms",
    ("main deck",): "deck library",
    ("cancel",): "negate counter",
    ("destroy",): "kill",
    ("discarding",): "paying",
    ("expect",): "assert verify",
}
_LESSONS = (
    Hint(
        r"^P @attacks?\b",
        "Players do not attack: characters in the Barracks pick a base by themselves.",
        "In the Target Phase, write: end round",
    ),
    Hint(r"\broom\b.*@check\b", "A room's check is given with its stat.", "Write: room, rf, str 3"),
)
_PLACES = {
    "underground": "a type, an alignment, or a stat such as str 3",
    "cancel": "an instruction, such as: the attacker gets -2 str, or draw 1",
    "the game continues": "a fact, such as: Ana has 1 point, or rule 6.5(6)",
}

TEACHING = Hints.of(_OURS_AND_THEIRS, ("has", "rule", "targeting"), _LESSONS, _PLACES)
