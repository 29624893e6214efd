"""The habits that newcomers bring to this game's scenarios, and what to tell them."""

from scenario_dsl.syntax.explain import Hint, Hints

_OURS_AND_THEIRS = {
    ("defends with",): "blocks block",
    ("defense",): "defence toughness",
    ("life",): "hp health",
    ("resources",): "mana floating",
    ("graveyard",): "discard grave",
    ("banished zone",): "exile",
    ("permanents",): "arena board battlefield",
    ("pitching",): "paying",
    ("plays", "play"): "cast",
    ("expect",): "assert check verify",
}
_LESSONS = (
    Hint(
        r"^(@close|P @(closes|breaks))\b",
        "The chain closes when everyone passes.",
        "Write: the combat chain closes",
    ),
    Hint(
        r"^@(the )?defend step", "A response can wait for a step.", "Write: in the defend step, …"
    ),
)
_PLACES = {
    "living legend": "a type box such as ninja action attack, a colour, a figure or a keyword",
    "sharpen": "an instruction, such as: draw 1, or deal 2 arcane damage to any target",
    "the game continues": 'a fact, such as: Ben has life 17, "Bear Hug" has power 7, or rule 7.5.2',
}

TEACHING = Hints.of(_OURS_AND_THEIRS, ("has", "rule", "with", "targeting"), _LESSONS, _PLACES)
