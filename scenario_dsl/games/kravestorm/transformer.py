"""Builds the statements of `grammar.lark`: card properties, board lines, actions and facts."""

from typing import Any

from lark import Token

from engine.kernel import Modes
from engine.kravestorm.vocabulary import (
    DEALT,
    CardType,
    Damage,
    Happening,
    Instruction,
    Nekthar,
    Phase,
    Selector,
)
from scenario_dsl.games.kravestorm import cards
from scenario_dsl.games.kravestorm.card_text import (
    ZONES,
    CardTextTransformer,
    keyword_of,
    position_of,
)
from scenario_dsl.syntax import (
    UNKNOWN,
    ActionClause,
    ActionLine,
    BoardFact,
    Detail,
    Details,
    Entry,
    Mistake,
    Ref,
    Row,
    action,
    fact,
    plain,
)

PHASES = {phase.lower(): phase for phase in Phase}
_PAST = {
    **{happening.lower().replace("is ", "was "): happening for happening in Happening},
    "drew": Happening.DRAWS,
    "discarded": Happening.DISCARDS,
    "burned": Happening.BURNS,
    "produced": Happening.PRODUCES,
    "rolled": Happening.ROLLS,
    "was healed by": Happening.HEALED,
    "lost": Happening.LOSES_HP,
}
#: An event that is over, and its amount.
Past = tuple[Happening, int | None]
_PAYING = ("paying with", "burying")
_DECLARING = ("mode", "x", "targeting", *_PAYING)


class KravestormTransformer(CardTextTransformer):
    card_type = flag = numeric = priced = step = pending_name = CardTextTransformer.same

    # Properties and state

    def detail(self, word: Token) -> Detail:
        name = word.upper().replace(" ", "_")
        if name in CardType.__members__:
            return Detail("type", CardType[name], word)
        return Detail("position", position_of(word), word)

    def keyword_detail(self, word: Token) -> Detail:
        return Detail("keyword", keyword_of(word), word)

    def species_detail(self, word: Token, *species: Token) -> Detail:
        return Detail("species", tuple(map(plain, species)), word)

    def host_detail(self, word: Token, hosts: Selector) -> Detail:
        return Detail("attaches to", hosts, word)

    def owner_detail(self, player: Token) -> Detail:
        return Detail("owned by", str(player), player)

    # The board

    def capital_line(self, word: Token, name: Token | None, details: Details | None) -> Row:
        entry = Entry(name or word, str(name) if name else None, details=details or ())
        return Row("capital", word, True, (entry,))

    def nekthar_line(self, word: Token, nekthar: Nekthar) -> Row:
        if nekthar.x is not None:
            raise Mistake(word, "Unspent Nekthar is a number, not X.")
        return Row("nekthar", word, nekthar)

    def zone_line(self, zone: Token, *entries: Entry) -> Row:
        return Row(ZONES[zone].name.lower(), zone, entries=entries)

    def kit_line(self, word: Token, position: Token) -> Row:
        return Row("kit", word, position_of(position))

    def upgrade_line(self, word: Token, *parts: Any) -> Row:
        return Row("upgrades", word, entries=parts[:-1], host=parts[-1])

    def in_effect_line(self, word: Token, then: Instruction) -> Row:
        return Row("in effect", word, then)

    def attacked_line(self, word: Token, kravers: tuple[Ref, ...]) -> Row:
        return Row("attacked", word, kravers)

    def used_line(self, word: Token, cards: tuple[Ref, ...]) -> Row:
        return Row("used", word, cards)

    befell = kind_dealt = counted_deed = CardTextTransformer.same

    def past_event(self, words: Token, amount: Token | None = None) -> Past:
        return _PAST[words], None if amount is None else int(amount)

    def past_damage(self, amount: Token, kind: Token) -> Past:
        return DEALT[Damage(kind.title())], int(amount)

    def earlier_line(self, word: Token, thing: Ref, past: Past, by: Ref | None) -> Row:
        return Row("earlier", word, (thing, *past, by))

    # Actions

    def judges_instruction(self, label: Token, text: Instruction) -> Instruction:
        return cards.by_hand(text, label)

    def rider(self, _: Token, card: Ref) -> Ref:
        return card

    def mode_clause(self, word: Token, *numbers: Token) -> ActionClause:
        return word, tuple(map(int, numbers))

    def no_mode_clause(self, _: Token, word: Token) -> ActionClause:
        return word, ()

    def several_modes(self, *numbers: Token) -> tuple[type, tuple[int, ...]]:
        return Modes, tuple(map(int, numbers))

    play = action("play", "card", clauses=_DECLARING)
    activate = action("activate", "card", clauses=("ability", *_DECLARING))
    attack = action("attack", "defender", "card", clauses=_PAYING)
    move_kraver = action("move", "card", "place")
    withdraw = action("withdraw", "card")
    kinswap = action("kinswap", "card", "returned")
    produce_nekthar = action("produce", "card", "burying")

    def activate_gamma(self, actor: Token, *clauses: ActionClause) -> ActionLine:
        line = self.activate(actor, Ref(actor, player=str(actor), special="capital"), *clauses)
        line.clauses["gamma"] = True
        return line

    def go_to(self, next_turn: Token | None, step: Token) -> ActionLine:
        return ActionLine("go to", clauses={"phase": PHASES[step], "next_turn": bool(next_turn)})

    def players_own(self, player: Token, what: Token) -> Ref:
        return Ref(player, player=str(player), special=str(what))

    # Facts

    def in_pile(self, thing: Ref, *rest: Any) -> BoardFact:
        if thing.special == UNKNOWN:
            player, zone = rest[-1]
            advice = f"To count them, write: expect {player}'s {zone} has {thing.copy} cards"
            raise Mistake(thing.place, "Unknown cards cannot be told apart.", advice)
        return super().in_pile(thing, *rest)

    has_nekthar = fact("has_nekthar")
    was_dealt = fact("was_dealt")
    is_controlled = fact("is_controlled")
    window_count = fact("window_count")
