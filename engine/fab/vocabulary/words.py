"""The words of type boxes (2.10, 2.11, 2.15), and the others that describe an object."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COLORS = ("red", "yellow", "blue")
CLASSES = _words(
    "bard brute ninja thief pirate ranger wizard warrior assassin guardian merchant runeblade "
    "adjudicator illusionist necromancer shapeshifter mechanologist"
)
TALENTS = _words(
    "ice chaos earth light royal mystic shadow revered reviled draconic elemental lightning"
)
DECK_TYPES = frozenset(
    ("action", "attack-reaction", "block", "defense-reaction", "instant", "mentor", "resource")
)
TYPES = DECK_TYPES | {"equipment", "hero", "token", "weapon"}
#: Subtypes with which a deck-card stays in the arena (1.3.3).
PERMANENT_SUBTYPES = frozenset(("ally", "ash", "aura", "item", "landmark"))
SLOTS = ("head", "chest", "arms", "legs")
SUBTYPES = PERMANENT_SUBTYPES | _words(
    "1h 2h axe bow chi cog evo gem gun orb arms base book claw club head legs lute rock song "
    "trap angel arrow brush chest demon flail staff sword young attack cannon dagger dragon "
    "fiddle hammer pistol quiver scroll scythe wrench polearm scepter off-hand shuriken "
    "mercenary"
)
TYPE_BOX = CLASSES | TALENTS | TYPES | SUBTYPES

#: "an-attack" is the object identity (1.2.2d), where "attack" is the subtype.
STATES = _words(
    "card link other frozen tapped face-up equipped friendly opposing sub-card untapped "
    "an-attack attacking defending face-down permanent"
)
#: Those that can be told of a card without looking at its face.
FACELESS = STATES | {"opponent"}
#: A word that starts with this is a card's name.
NAMED = "name:"

PLAIN_KEYWORDS = (
    *("ambush", "battleworn", "blade break", "blood debt", "boost", "cloaked", "crank", "dominate"),
    *("ephemeral", "go again", "guardwell", "legendary", "mirage", "overpower", "phantasm"),
    *("rune gate", "scrap", "specialization", "stealth", "suspense", "temper", "watery grave"),
)
NUMBERED_KEYWORDS = ("arcane barrier", "piercing", "quell", "spellvoid", "ward")
