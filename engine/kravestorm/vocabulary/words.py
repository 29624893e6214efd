"""The rulebook's closed lists of words."""

from enum import StrEnum


class CardType(StrEnum):
    KRAVER = "Kraver"
    ACTION = "Action"
    WHISPER = "Whisper"
    UPGRADE = "Upgrade"
    CAPITAL_UPGRADE = "Capital Upgrade"
    GARRISON_UPGRADE = "Upgrade-Garrison"
    NEKTHERY = "Upgrade-Nekthery"
    CAPITAL = "Capital"
    CAPITAL_NEKTHERY = "Capital-Nekthery"
    ALPHA_NEKTHERY = "Alpha Nekthery"
    UNKNOWN = "unknown card"


KIT_NEKTHERIES = frozenset({CardType.CAPITAL_NEKTHERY, CardType.ALPHA_NEKTHERY})
NEKTHERIES = KIT_NEKTHERIES | {CardType.NEKTHERY}
UPGRADES = frozenset(
    {CardType.UPGRADE, CardType.CAPITAL_UPGRADE, CardType.GARRISON_UPGRADE, CardType.NEKTHERY}
)
PERMANENTS = UPGRADES | {CardType.KRAVER}


class Keyword(StrEnum):
    SLENDER = "Slender"
    ROBUST = "Robust"
    SOLITARY = "Solitary"
    MOBILE = "Mobile"
    STEADY = "Steady"
    DOPPELGANGER = "Doppelganger"
    KINSWAP = "Kinswap"
    HARDENED = "Hardened"
    WITHDRAW = "Withdraw"
    FRONTLINER = "Frontliner"
    STUBBORN = "Stubborn"
    LIFESTEAL = "Lifesteal"
    MARTYR = "Martyr"
    OVERWHELM = "Overwhelm"
    PERSISTENT = "Persistent"
    PIERCE = "Pierce"
    PRECISION = "Precision"


COMBAT_KEYWORDS = (Keyword.LIFESTEAL, Keyword.OVERWHELM, Keyword.PIERCE, Keyword.PRECISION)
SOMA = frozenset(Keyword) - {*COMBAT_KEYWORDS, Keyword.MARTYR, Keyword.PERSISTENT}


class Ethos(StrEnum):
    DEPLOYMENT = "Deployment Ethos"
    PERMANENT = "Permanent Ethos"
    ATTACK = "Attack Ethos"
    DEFENSE = "Defense Ethos"


class Position(StrEnum):
    READY = "Ready"
    EXHAUSTED = "Exhausted"
    WASTED = "Wasted"
    OVERDOSED = "Overdosed"

    @property
    def quarter_turns(self) -> int:
        """How far from upright, which is also the status bonus of 17.3.7."""
        return _POSITIONS.index(self)

    @property
    def toward_ready(self) -> "Position":
        return _POSITIONS[max(0, self.quarter_turns - 1)]


_POSITIONS = tuple(Position)


class Zone(StrEnum):
    CAPITAL = "Capital Zone"
    GARRISON = "Garrison"
    #: Attached Upgrades are kept by controller, since they need not share their host's (21.5.9).
    UPGRADES = "Upgrades"
    NEKTHERIES = "Nektheries"
    HAND = "Hand"
    DECK = "Deck"
    DISCARD = "Discard Pile"
    BURIED = "Buried Zone"
    GONE = "cards out of the game"


IN_PLAY = (Zone.GARRISON, Zone.UPGRADES, Zone.NEKTHERIES, Zone.CAPITAL)


class Phase(StrEnum):
    """The steps and phases of a turn, in order (11.1.1)."""

    START = "Start of Turn Step"
    READY = "Ready Step"
    DRAW = "Draw Step"
    FIRST_PLAY = "First Play Phase"
    ATTACK = "Attack Phase"
    SECOND_PLAY = "Second Play Phase"
    END = "End of Turn Step"


class Stat(StrEnum):
    HP = "HP"
    MAX_HP = "maximum HP"
    ATTACK = "attack"
    PRINTED_ATTACK = "printed attack"
    COST = "Cost to Play"
    TOTAL_COST = "Total Nekthar Cost"
    ATTACK_COST = "Cost to Attack"
    GARRISON_LIMIT = "Garrison limit"
    NEKTHERY_LIMIT = "Nektheries a turn"
    MISSING_HP = "missing HP"  # maximum HP less current HP
    NEKTHAR = "unspent Nekthar"
    EMPTY_SLOTS = "empty Garrison slots"
    PRODUCTION = "production"  # of a Nekthery, in Nekthar
    ACTIVATION_COST = "activation cost"  # in Nekthar, of each of a card's abilities
    DAMAGE = "damage"  # of an attack
    RESULT = "to its result"  # of a roll


class Damage(StrEnum):
    ATTACK = "Attack Damage"
    EFFECT = "Effect Damage"


class Happening(StrEnum):
    """What an ability can wait for, or replace."""

    DESTROYED = "is destroyed"
    BURIED = "is buried"
    RETURNED = "is returned"
    EXHAUSTED = "is Exhausted"
    WASTED = "is Wasted"
    OVERDOSED = "is Overdosed"
    READIED = "is Readied"
    RELOCATED = "is relocated"
    TARGETED = "is targeted"
    NEGATED = "is negated"
    DISCARDED = "is discarded"
    BURNED = "is burned"
    DEALT_DAMAGE = "is dealt damage"
    DEALT_ATTACK_DAMAGE = "is dealt Attack Damage"
    DEALT_LETHAL_DAMAGE = "is dealt lethal Attack Damage"
    DEALT_EFFECT_DAMAGE = "is dealt Effect Damage"
    HEALED = "is healed"
    LOSES_HP = "loses HP"
    PLAYED = "is played"
    DEPLOYED = "is deployed"
    ACTIVATED = "is activated"
    ENTERS = "enters"
    LEAVES = "leaves"
    ATTACKS = "attacks"
    DEALS_ATTACK_DAMAGE = "deals Attack Damage"
    ATTACK_ENDS = "is complete"
    DRAWS = "draws"
    DISCARDS = "discards"
    BURNS = "burns"
    FORECASTS = "forecasts"
    ROLLS = "rolls"
    REROLLS = "rerolls"
    PRODUCES = "produces Nekthar"
    TURN_STARTS = "starts a turn"
    TURN_ENDS = "ends a turn"
    PHASE_STARTS = "starts a step or phase"
    PHASE_ENDS = "ends a step or phase"
    LOSES_THE_GAME = "loses the game"
