"""What the board builder offers for Kravestorm: new cards, and abilities in plain words."""

#: For each zone, the new cards that can be added to it: their names and properties.
NEW_CARDS = {
    "garrison": {"Kraver": "kraver, hp 3, attack 3"},
    "hand": {
        "Whisper": "whisper",
        "Action": "action",
        "Kraver": "kraver, hp 3, attack 3",
        "Upgrade": "upgrade",
        "Nekthery": "nekthery, produces 1 Brone",
    },
    "deck": {"Kraver": "kraver, hp 3, attack 3"},
    "discard": {"Kraver": "kraver, hp 3, attack 3"},
    "buried": {"Kraver": "kraver, hp 3, attack 3"},
}

_EFFECTS = [
    *(f"deal {n} damage to target kraver" for n in (1, 2, 3)),
    "deal 2 damage to target capital",
    "deal 1 damage to each enemy kraver",
    "heal target kraver by 2",
    "heal your capital by 2",
    *(
        f"{verb} target kraver"
        for verb in ("destroy", "bury", "return", "exhaust", "waste", "ready")
    ),
    "target kraver gets +2 attack this turn",
    "control target enemy kraver",
    "deploy target kraver in your discard",
    "draw 1",
    "target opponent discards 1",
    "target opponent burns 2",
    "hijack 1",
]
_RESPONSES = [
    "negate target attack",
    "negate target effect",
    "target attack gets -2 damage",
    "target attack gets +2 damage",
    "prevent 2 damage to target kraver this turn",
    "relocate target kraver to the rightmost",
    "reroll target roll",
]
_TRIGGERS = [
    f"when {event}, {effect}"
    for event in ("a friendly kraver is destroyed", "an enemy kraver attacks", "your turn ends")
    for effect in ("draw 1", "heal your capital by 2", "deal 1 damage to enemy capitals")
]
_ACTIVATED = [f"[exhaust] {effect}" for effect in _EFFECTS[:7] + _RESPONSES[-1:]]
_OF_THE_CAPITAL = ["your capital gets +1 garrison limit", "friendly kravers get +1 attack"]

#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    "kraver": {
        "deployment ethos": _EFFECTS,
        "attack ethos": [
            *("lifesteal", "overwhelm", "pierce", "precision"),
            "the attack gets +2 damage",
            *_EFFECTS,
        ],
        "defense ethos": [
            "deal 1 damage to the attacker",
            "deal 2 damage to the attacker",
            "deal that much damage to the attacker",
            "prevent 2 damage to this this turn",
            "waste the attacker",
            "draw 1",
            "martyr",
        ],
        "permanent ethos": [
            "other friendly kravers get +1 attack",
            "other friendly kravers take 1 less attack damage",
            "this takes 1 less attack damage",
            "if another friendly kraver would be destroyed, instead return it",
            *_TRIGGERS,
            *_ACTIVATED,
        ],
        "side effect": ["recoil 1", "recoil 2", "status roll 1-6 overdosed, 7-16 wasted"],
    },
    "action": {"effect": _EFFECTS},
    "whisper": {"mode 1": _RESPONSES + _EFFECTS, "mode 2": _RESPONSES + _EFFECTS},
    "upgrade": {
        "text": [
            *(
                f"the attached card gets {change}"
                for change in ("+1 attack", "+2 attack", "+2 max hp")
            ),
            "the attached card takes 1 less attack damage",
            "the attached card gains hardened",
            "the attached card cannot attack",
            *_TRIGGERS,
            *_ACTIVATED,
        ]
    },
    "capital upgrade": {"text": _OF_THE_CAPITAL + _TRIGGERS + _ACTIVATED},
    "garrison upgrade": {"text": _OF_THE_CAPITAL},
    "capital": {"gamma": _EFFECTS + _RESPONSES},
}
