"""The changes to the game that players care about."""

from enum import unique

from engine.kernel import Consequence, Event


@unique
class Change(Consequence):
    # HP
    ATTACK_DAMAGE = "{card} is assigned and dealt {dealt} Attack Damage: HP {before} → {after}"
    ATTACK_DAMAGE_MODIFIED = "{card} is dealt {dealt} Attack Damage ({sum}): HP {before} → {after}"
    ATTACK_DAMAGE_CAPPED = "{card} is assigned {sum} but, with {before} HP, is dealt only {dealt}"
    CAPITAL_DAMAGE = "{card} is dealt {dealt} Attack Damage: HP {before} → {after}"
    EFFECT_DAMAGE = "{card} is dealt {dealt} Effect Damage: HP {before} → {after}"
    EFFECT_DAMAGE_MODIFIED = "{card} is dealt {dealt} Effect Damage ({sum}): HP {before} → {after}"
    LOSES_HP = "{card} loses {amount} HP, which is not damage: HP {before} → {after}"
    HEALED = "{card} is healed by {amount}: HP {before} → {after}"
    HEALED_TO_MAXIMUM = (
        "{card} is healed by {amount}, of which {lost} is lost to its maximum: "
        "HP {before} → {after}"
    )
    HP_FOLLOWS_MAXIMUM = "{card} now has a maximum of {most} HP: HP {before} → {after}"

    # Zones
    DESTROYED = "{card} is destroyed"
    BURIED = "{card} is buried"
    RETURNED = "{card} returns to {owner}'s Hand"
    MOVED = "{card} goes to {owner}'s {zone}"
    REMOVED = "{card} is removed from the game"
    FOLLOWS = "{card} leaves with {host}, for {owner}'s {zone}"
    ENTERS = "{card} enters {player}'s Garrison {position}, in position {place}"
    ENTERS_ATTACHED = "{card} enters play {position}, attached to {host}"
    ATTACHED = "{card} is now attached to {host}, and {player} still controls it"
    CONTROL = "{player} takes control of {card}"
    RELOCATED = "{card} moves to position {place}"
    FRONTLINERS_MOVE_UP = "The Garrison closes up behind {cards}, with Frontliner"
    DRAWS = "{player} draws {card}"
    BURNS = "{player} burns {cards}"
    DISCARDS = "{player} discards {cards}"
    FORECASTS = "{chooser} looks at the top of {player}'s Deck, and leaves it as {cards}"
    REVEALS = "Everyone is shown {cards}"
    LOOKS = "{player} looks at {cards}"

    # Positions
    TURNED = "{card} becomes {position}"
    UPGRADE_TURNED = "{card} is put in the {position} position, which is no status for an Upgrade"
    PROGRESSES = "{card} goes from {before} to {after}"
    FLIPPED_BACK = "{card} is flipped back to its front"
    FLIPPED = "{card} is flipped"

    # Nekthar
    PRODUCES = "{card} is Exhausted, and {player} gets {nekthar}"
    GAINS_NEKTHAR = "{player} produces {nekthar}"
    NEKTHAR_LOST = "{player} loses the unspent {nekthar}"

    # Effects and rolls
    RESOLVES = "{effect} resolves"
    RESOLVES_WITHOUT_WINDOW = "{effect} resolves, with no Reaction Window"
    LASTING = "{subject} {what}{when}"
    EXPIRES = "What {sources} did to {card} for this turn ends"
    NEGATES = "{event} is negated"
    ROLLS = "{player} rolls {die}"
    REROLLS = "{player} rerolls and gets {die}, with no new Reaction Window"

    # The end of the game
    CONCEDES = "{player} concedes, and loses"
    LOSES_BY_CAPITAL = "{player}'s Capital is at 0 HP, so {player} loses"
    LOSES_BY_DECK = "{player} loses, being unable to draw"
    WINS = "{player} wins"


@unique
class Says(Event):
    """A lasting modifier in words."""

    GETS = "gets {amount} {stat}"
    GAINS = "gains {keyword}"
    TAKES = "takes {much} {kind}"
    SHIELDED = "is shielded from the next {amount} damage"
    REDIRECTS = "passes the next {amount} damage on to {other}"
    NEXT_DAMAGE = "deals {amount} with its next damage"
    DECREE = "{decree}"
    EACH = "any {wanted}"
    THIS_ATTACK = " in this attack"
    THIS_TURN = " this turn"
    WHILE = " while the condition holds"
