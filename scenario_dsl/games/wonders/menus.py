"""What the board builder offers for Wonders: new cards, and abilities in plain words."""

IN_A_REALM = {"Wonder": "wonder, power 3", "Land": "land", "Item": "item"}
ANY_CARD = {**IN_A_REALM, "Spell": "spell"}

_EFFECTS = [
    *(f"target wonder gets {change} power this turn" for change in ("+2", "-2")),
    *(f"put {value} counter on target wonder" for value in ("+1", "-1")),
    *(f"{verb} target wonder" for verb in ("destroy", "return", "tap", "untap")),
    "destroy target land or item",
    "move target wonder to an adjacent realm",
    "nullify target wonder this round",
    "nullify all items and lands this round",
    "draw 1",
    "your opponent discards 1",
    "gain 1 energy",
    "gain 1 action",
    "gain 1 free attack",
]
_IN_BATTLE = ["draw 1", "gain 1 energy", "destroy target enemy wonder here"]
_OF_ANY_PERMANENT = {
    "on play": _EFFECTS,
    "ability": [f"[{cost}] {e}" for cost in ("tap", "sacrifice") for e in _EFFECTS[:5]],
    "text": [
        "each friendly wonder here gets +1 power",
        "each enemy wonder here gets -1 power",
        "your opponent cannot attack here",
        "this is a stone",
    ],
    "on round start": ["draw 1", "gain 1 energy"],
    "on round end": ["draw 1", "destroy this"],
}
_OF_A_FIGHTER = ["this gets +2 power this turn", "put +1 counter on this", *_IN_BATTLE]

#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    "wonder": {
        **dict.fromkeys(("on attack", "on defense", "on win", "on loss"), _OF_A_FIGHTER),
        **_OF_ANY_PERMANENT,
    },
    "land": {**_OF_ANY_PERMANENT, "harvest": ["gain 1 energy", "draw 1"]},
    "item": _OF_ANY_PERMANENT,
    "spell": {"effect": _EFFECTS},
}
