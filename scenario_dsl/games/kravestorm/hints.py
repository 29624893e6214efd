"""The habits that newcomers bring to Kravestorm's scenarios, and what to tell them."""

from scenario_dsl.syntax import Hint, Hints

#: This game's words, the likeliest first, and what other games say for them.
_OURS_AND_THEIRS = {
    ("exhausted", "is exhausted"): "tapped rested",
    ("ready",): "untapped untap",
    ("exhaust",): "tap",
    ("kraver",): "creature minion unit monster",
    ("action",): "spell sorcery",
    ("whisper",): "instant trap",
    ("upgrade",): "equipment aura enchantment artifact",
    ("nekthery", "nektheries"): "land",
    ("nekthar", "cost"): "mana energy",
    ("hp",): "life health toughness",
    ("attack",): "power atk strength",
    ("discard",): "graveyard grave trash",
    ("deck",): "library",
    ("garrison",): "battlefield field board",
    ("capital",): "hero face",
    ("bury", "buried"): "exile banish",
    ("burn",): "mill",
    ("forecast",): "scry",
    ("negate",): "counter cancel",
    ("destroy",): "kill sacrifice",
    ("return",): "bounce",
    ("is destroyed",): "dies",
    ("plays", "play"): "cast summon",
    ("activates",): "use",
    ("overwhelm",): "trample",
    ("lifesteal",): "lifelink",
    ("attack phase",): "combat battle",
    ("first play phase",): "main",
    ("start of turn step",): "upkeep",
    ("deployment ethos",): "battlecry etb",
    ("targeting",): "on at target",
    ("wins",): "won",
    ("loses",): "lost",
    ("expect",): "assert check verify",
}

_STAT = "(hp|life|health)"
_HABITS = (
    Hint(
        r"^card .*@\d+ / \d",
        "Attack and HP are each given by name.",
        "For a 2/3, write: attack 2, hp 3",
    ),
    Hint(
        r"[+-] \d+ @/",
        "Each change names the value that it changes.",
        "For +1/+1, write: gets +1 attack and +1 max hp",
    ),
    Hint(
        rf"^@{_STAT}\b|^player \S+ @\( {_STAT}",
        "A player's HP is that of their Capital.",
        "On a line under the player, write for example: capital (hp 12)",
    ),
    Hint(
        r"[(,] @(damage|damaged|wounded)\b.*\)",
        "A board gives the HP that a card has left, not its damage.",
        'Write, for example: "Imp" (hp 1)',
    ),
    Hint(
        r"^@(ethos|ability)\b",
        "An ability line starts with its category.",
        "A Kraver's are deployment ethos:, attack ethos:, defense ethos: and permanent ethos:",
    ),
    Hint(
        r"^@(deal|draw|destroy|heal|when|whenever)\b",
        "A card's text needs a label in front of it.",
        "Start the line with effect:, text: or an Ethos, such as deployment ethos:",
    ),
    Hint(
        r"^(permanent ethos|text) : @(exhaust|tap|pay)\b",
        "The cost of an ability goes in square brackets.",
        "Write, for example: [exhaust, pay 1] draw 1",
    ),
    Hint(
        r"^(permanent ethos|text) : @(deal|draw|destroy|heal|discard|return|bury|burn)\b",
        "This line is always on, so it must say when that happens.",
        "Start the text with a cost such as [exhaust], or an event: when this attacks, ...",
    ),
    Hint(
        rf"@gains? \d+ {_STAT}|gains? @\d+ {_STAT}|\bheal \d+ @($|;|{_STAT})",
        "Healing names what is healed, and then the amount.",
        "Write, for example: heal your capital by 3",
    ),
    Hint(
        r"\bdeal \S+ damage @($|;)",
        "The damage has no target.",
        "Say what it is dealt to, as in: deal 2 damage to target kraver",
    ),
    Hint(
        r"@(you|an opponent|your opponent) controls?\b|opponent @'s (kraver|creature)",
        "Whose card it is comes before the noun, as “friendly” or “enemy”.",
        "Write, for example: target friendly kraver, or target enemy kraver",
    ),
    Hint(
        r"\b(enters|leaves) @(the|play)\b",
        "“Enters” and “leaves” need no zone.",
        "Write, for example: when this enters, draw 1",
    ),
    Hint(
        r'^@"" attacks?\b|^P attacks( \S+)? @$',
        "An attack names the player who makes it, and the Kraver.",
        'Write, for example: Ana attacks Ben with "Imp"',
    ),
    Hint(
        r"^P @(blocks?|defends?)\b",
        "There is no line for blocking: the Garrison takes Attack Damage from the left (17.3).",
        "Leave this out, and list the defender's Garrison in order, left first.",
    ),
    Hint(
        r"^P @(taps?|exhausts?)\b",
        "A card is Exhausted by using it, so the line names the use.",
        "Write “attacks with”, “activates” or “produces with”; or on the board: (exhausted)",
    ),
    Hint(
        r"^P @(draws?|discards?)\b",
        "That is not an action of its own: a step or a card's text does it.",
        "Play a card that says so or, for the turn's draw, write: go to next draw step",
    ),
    Hint(
        r"^P @(ends?|passes)( the| his| her| their)? turn",
        "Ending the turn names no player.",
        "Write: end turn",
    ),
    Hint(
        r"^expect .*@(dead|destroyed|dies|died|killed|discarded|buried|alive|survives)\b",
        "Say which zone the card is in.",
        "Write, for example: expect \"Imp\" in Ben's discard, or in Ben's garrison",
    ),
    Hint(
        r"^expect .*\bin @(the|play|hand|deck|discard|garrison|graveyard)\b",
        "Say whose zone it is.",
        "Write, for example: in Ben's discard or, for a Kraver in play, in Ben's garrison",
    ),
    Hint(
        r"^expect .*'s @(hp|life|health|attack|nekthar)\b",
        "A value is checked with “has”.",
        "Write, for example: expect Ben has hp 17",
    ),
    Hint(
        r"^expect .*\bhas @\d+ cards?\b",
        "Cards are counted in a zone.",
        "Write, for example: expect Ben's hand has 3 cards",
    ),
)

_KEYWORDS = (
    "The keywords are slender, robust, solitary, mobile, steady, doppelganger, kinswap, hardened, "
    "withdraw, frontliner, stubborn, lifesteal, martyr, overwhelm, persistent, pierce "
    "and precision."
)
_PLACES = {
    "species": f"a card's type, a value such as hp 3, a state or a keyword. {_KEYWORDS}",
    "deal": "an instruction, such as: draw 1, or deal 2 damage to target kraver",
    "whenever": "a standing ability, such as: this gets +1 attack, or when this attacks, draw 1",
    "the leftmost": "what this acts on, such as: target kraver, each enemy kraver, or this",
    "pending event": "what kind of thing it is, such as: kraver, capital, card or player",
    "that much": "an amount, such as: 2, X, or the attack of this",
    "the game continues": 'a fact, such as: Ben has hp 17, "Imp" is wasted, or rule 17.3.10',
    "priority": f"a value such as hp 3, attack 2 or nekthar 1, or a keyword. {_KEYWORDS}",
    "hardened": f"a keyword. {_KEYWORDS}",
}

HINTS = Hints(_OURS_AND_THEIRS, ("has", "rule", "damage", "targeting"), _HABITS, _PLACES)
