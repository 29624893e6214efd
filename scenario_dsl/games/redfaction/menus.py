"""What the board builder offers for Red Faction: new cards, and their text in plain words."""

ROOM = {"Room": "room, rf, str 3"}
CHARACTER = {"Character": "character, attacks rf, str 2, dex 2, int 2, con 3"}
NANO = {"Nano Enhancement": "nano enhancement"}
MAIN_CARDS = {**CHARACTER, "Event": "event", "Interrupt": "interrupt", **NANO}

_STATS = ("str", "dex", "int", "con")
_EFFECTS = [
    *(f"deal {n} damage to target character" for n in (1, 2)),
    "heal target character by 1",
    *(f"target character gets +2 {stat} this round" for stat in _STATS),
    "destroy target character",
    "destroy target room",
    "move target room to the front",
    "draw 1",
    "target opponent discards 1",
]
_TO_THE_ATTACKER = [
    *(f"deal {n} damage to the attacker" for n in (1, 2)),
    "heal the attacker by 1",
    *(f"the attacker gets -1 {stat} this round" for stat in _STATS[:3]),
    "destroy the attacker",
    "draw 1",
]
_IN_A_ROOM = dict.fromkeys(("on entry", "on pass", "on fail", "on exit"), _TO_THE_ATTACKER)

#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    "room": {
        **_IN_A_ROOM,
        "text": [
            "the attacker takes 1 more damage",
            *(f"the attacker gets -1 {stat}" for stat in _STATS[:3]),
        ],
        "on build": ["draw 1", "target opponent discards 1"],
    },
    "event": {"effect": _EFFECTS},
    "interrupt": {
        "condition": [
            "a character enters a room",
            "a character enters a room in your base",
            "a character enters a room in an opponent's base",
            "a character passes a check",
            "a character fails a check",
            "a character attacks",
            "an event is played",
            "an interrupt is played",
        ],
        "effect": [
            *(f"it gets {by} {stat} for this room" for by in ("+2", "-2") for stat in _STATS[:3]),
            "cancel it",
            *_EFFECTS,
        ],
    },
    **{
        name: {
            "text": [
                *(f"the attached character gets +1 {stat}" for stat in _STATS),
                "the attached character takes 1 less damage",
            ]
        }
        for name in ("nano enhancement", "nano")
    },
}
#: For a Neutral character that has none yet.
TARGETING_RULES = [
    f"{extreme} {measure}"
    for extreme in ("the most", "the fewest")
    for measure in ("points", "wounds", "cards in hand", "rooms")
]
