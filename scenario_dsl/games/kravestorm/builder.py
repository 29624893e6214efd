"""Builds the statements of `grammar.lark`: card properties, board lines, actions and facts."""

from typing import Any

from lark import Token

from engine.kravestorm.vocabulary import CardType, Instruction, Nekthar, Phase, Selector
from scenario_dsl.games.kravestorm.abilities import AbilityBuilder
from scenario_dsl.games.kravestorm.phrases import STATS, ZONES, keyword_of, position_of
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import UNKNOWN, Ref
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.nodes import ActionLine, BoardFact, Detail, Entry, Row
from scenario_dsl.table.transformer import ActionClause, Details, action_line

PHASES = {phase.lower(): phase for phase in Phase}
_CLAUSES = {
    "attack": ("paying with", "burying"),
    "play": ("mode", "x", "targeting", "paying with", "burying"),
}


def _deed(
    verb: str, actor: Token, card: Ref | None, clauses: tuple[ActionClause, ...], **more: Any
) -> ActionLine:
    allowed = _CLAUSES.get(verb, ("ability", "x", "targeting", "paying with", "burying"))
    made = action_line(verb, actor, card, clauses, allowed)
    made.clauses.update(more)
    return made


class Builder(AbilityBuilder):
    # Properties and state

    def detail(self, word: Token) -> Detail:
        name = word.upper().replace(" ", "_")
        if name in CardType.__members__:
            return Detail("type", CardType[name], word)
        return Detail("position", position_of(word), word)

    def keyword_detail(self, word: Token) -> Detail:
        return Detail("keyword", keyword_of(word), word)

    def nekthar_detail(self, word: Token, nekthar: Nekthar) -> Detail:
        if nekthar.x is not None and word != "cost":
            raise Mistake(word, "Only a Cost to Play or an ability's cost can have an X.")
        return Detail(str(word), nekthar, word)

    def species_detail(self, word: Token, *species: Token) -> Detail:
        return Detail("species", tuple(map(plain, species)), word)

    def host_detail(self, word: Token, hosts: Selector) -> Detail:
        return Detail("attaches to", hosts, word)

    def owner_detail(self, player: Token) -> Detail:
        return Detail("owned by", str(player), player)

    # The board

    def capital_line(self, word: Token, name: Token | None, details: Details | None) -> Row:
        entry = Entry(name or word, name and str(name), details=details or ())
        return Row("capital", word, entries=(entry,))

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

    def played_nekthery_line(self, word: Token) -> Row:
        return Row("played", word)

    def attacked_line(self, word: Token, cards: tuple[Ref, ...]) -> Row:
        return Row("attacked", word, cards)

    # Actions

    def rider(self, _: Token, card: Ref) -> Ref:
        return card

    def play(self, actor: Token, card: Ref, *clauses: ActionClause) -> ActionLine:
        return _deed("play", actor, card, clauses)

    def activate(self, actor: Token, card: Ref, *clauses: ActionClause) -> ActionLine:
        return _deed("activate", actor, card, clauses)

    def activate_gamma(self, actor: Token, *clauses: ActionClause) -> ActionLine:
        capital = Ref(actor, player=str(actor), special="capital")
        return _deed("activate", actor, capital, clauses, gamma=True)

    def attack(
        self, actor: Token, defender: Ref | None, card: Ref, *clauses: ActionClause
    ) -> ActionLine:
        return _deed("attack", actor, card, clauses, defender=defender)

    def move_kraver(self, actor: Token, card: Ref, place: Token) -> ActionLine:
        return _deed("move", actor, card, (), place=int(place))

    def withdraw(self, actor: Token, card: Ref) -> ActionLine:
        return _deed("withdraw", actor, card, ())

    def kinswap(self, actor: Token, card: Ref, returned: Ref) -> ActionLine:
        return _deed("kinswap", actor, card, (), returned=returned)

    def produce_nekthar(self, actor: Token, card: Ref, burying: Ref | None) -> ActionLine:
        return _deed("produce", actor, card, (), burying=burying)

    def concede(self, actor: Token) -> ActionLine:
        return _deed("concede", actor, None, ())

    def call_time(self) -> ActionLine:
        return ActionLine("call time")

    def go_to(self, next_turn: Token | None, step: Token) -> ActionLine:
        return ActionLine("go to", clauses={"phase": PHASES[step], "next_turn": bool(next_turn)})

    def end_turn(self) -> ActionLine:
        return ActionLine("go to", clauses={"phase": Phase.FIRST_PLAY, "next_turn": True})

    def begin(self) -> ActionLine:
        return ActionLine("begin")

    def players_own(self, player: Token, what: Token) -> Ref:
        return Ref(player, player=str(player), special=str(what))

    def game_thing(self, name: Token) -> Ref:
        return Ref(name, special=str(name))

    # Facts

    def in_zone(self, thing: Ref, *rest: Token) -> BoardFact:
        if thing.special == UNKNOWN:
            advice = f"To count them, write: expect {rest[-2]}'s {rest[-1]} has {thing.copy} cards"
            raise Mistake(thing.place, "Unknown cards cannot be told apart.", advice)
        return BoardFact("in_zone", (thing, str(rest[-2]), ZONES[rest[-1]]), len(rest) > 2)

    def zone_is(self, player: Token, zone: Token, things: tuple[Ref, ...] = ()) -> BoardFact:
        return BoardFact("zone_is", (str(player), ZONES[zone], things))

    def zone_count(self, player: Token, zone: Token, count: Token) -> BoardFact:
        return BoardFact("zone_count", (str(player), ZONES[zone], int(count)))

    def has_stat(self, thing: Ref, stat: Token, value: Token) -> BoardFact:
        return BoardFact("has_stat", (thing, STATS[stat], int(value)))

    def has_nekthar(self, thing: Ref, count: Token, kind: Token | None) -> BoardFact:
        return BoardFact("has_nekthar", (thing, int(count), kind and kind.capitalize()))

    def has_keyword(self, thing: Ref, negated: Token | None, keyword: Token) -> BoardFact:
        return BoardFact("has_keyword", (thing, keyword_of(keyword)), bool(negated))

    def has_priority(self, thing: Ref) -> BoardFact:
        return BoardFact("has_priority", (thing,))

    def was_dealt(self, thing: Ref, amount: Token) -> BoardFact:
        return BoardFact("was_dealt", (thing, int(amount)))

    def is_state(self, thing: Ref, *rest: Token) -> BoardFact:
        return BoardFact("is_state", (thing, str(rest[-1])), len(rest) > 1)

    def is_attached(self, thing: Ref, *rest: Any) -> BoardFact:
        return BoardFact("is_attached", (thing, rest[-1]), len(rest) > 1)

    def is_controlled(self, thing: Ref, *rest: Token) -> BoardFact:
        return BoardFact("is_controlled", (thing, str(rest[-1])), len(rest) > 1)

    def turn_is(self, player: Token, step: Token | None) -> BoardFact:
        return BoardFact("turn_is", (str(player), step and PHASES[step]))

    def window_count(self, count: Token) -> BoardFact:
        return BoardFact("window_count", (int(count),))
