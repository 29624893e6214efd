"""Builds the statements of `grammar.lark`: card properties, board lines, actions and facts."""

from lark import Token

from scenario_dsl.games.wonders.card_text import CardTextTransformer, one_to_seven
from scenario_dsl.syntax import (
    Act,
    ActionClause,
    ActionLine,
    BoardFact,
    Detail,
    Hint,
    Hints,
    Ref,
    Row,
    SharedRow,
    action,
    fact,
)


def _realms(numbers: tuple[Token, ...]) -> tuple[int, ...]:
    return tuple(one_to_seven(number, "realm") for number in numbers)


class WondersTransformer(CardTextTransformer):
    def keyword_detail(self, word: Token) -> Detail:
        return Detail("keywords", str(word), word)

    def ascend_detail(self, word: Token) -> Detail:
        return Detail("keyword", "Ascend", word)

    def counter_detail(self, count: Token | None, value: int, word: Token) -> Detail:
        return Detail("counters", (value, int(count or 1)), word)

    # The board

    def realm_zone(self, word: Token, number: Token) -> Token:
        return word.update(value=f"{word} {one_to_seven(number, word)}")

    round_step = realm_zone

    def stones_line(self, word: Token, realms: tuple[Token, ...]) -> Row:
        return Row("stones", word, _realms(realms))

    def centre_line(self, word: Token, realms: tuple[Token, ...]) -> Row:
        return SharedRow("stones", word, _realms(realms))

    # Actions

    def clause(self, word: Token, value: object = ()) -> ActionClause:
        if word == "in realm" and isinstance(value, Token):
            one_to_seven(value, "realm")
        return super().clause(word, value)

    take_draw = action("draw")
    play = action("play", "card", clauses=("in realm", "targeting"))
    attack = action("attack", clauses=("in realm", "with", "for free"))
    activate = action("activate", "with", clauses=("ability", "targeting"))
    harvest = action("harvest", "with")
    mulligan = action("mulligan", "with")

    def take_pass(self, actor: Token) -> Act:
        return Act(ActionLine("pass", str(actor)))

    def a_realm(self, word: Token, number: Token) -> Ref:
        return self.own_words(self.realm_zone(word, number))

    def held_stone(self, player: Token, word: Token) -> Ref:
        return Ref(player, special=f"{player}'s stone")

    # Facts

    def counter_kind(self, value: int) -> str:
        return f"{value:+}"

    has_stones = fact("has_stones")

    def round_is(self, word: Token, number: Token) -> BoardFact:
        return BoardFact("round_is", (one_to_seven(number, "round"),))


_OURS_AND_THEIRS = {
    ("wonder",): "creature minion unit kraver",
    ("spell",): "sorcery instant event",
    ("item",): "artifact equipment",
    ("energy",): "mana nekthar",
    ("power",): "strength atk",
    ("abyss",): "graveyard grave discard",
    ("deck",): "library",
    ("realm",): "lane row location",
    ("tapped",): "exhausted",
    ("destroy",): "kill",
    ("return",): "bounce",
    ("nullify",): "silence negate",
    ("plays", "play"): "cast summon",
    ("centre stones in realm",): "center",
    ("on defense",): "defence",
    ("expect",): "assert check verify",
}
_ELSEWHERE = (
    'Other keywords are defined outside chapter 4. Name one as keyword "Its name", and spell out '
    "its effect on a line such as: on attack: draw 1"
)
_HINTS = (
    Hint(r"^@end turn\b", "A turn ends by itself after each action.", "To do nothing: Ana passes"),
    Hint(
        r"^P attacks @(?!in\b|with\b|for\b)",
        "An attack is made in a realm, with all of one's Wonders there.",
        "Write: Ana attacks in realm 2",
    ),
    Hint(r"^stones? @\d", "A stone lies in a realm.", "Write: stones in realm 1, 3"),
)
_PLACES = {
    "orbital": f"a type, a value such as power 3, attuned, deathstrike or flying. {_ELSEWHERE}",
    "add a stone": "an instruction, such as: draw 1, or destroy target enemy wonder here",
    "whenever": "a standing ability, such as: other friendly wonders here get +1 power",
    "the game continues": "a fact, such as: Ana has 2 stones, or rule 404.3.2(5)",
}

HINTS = Hints(_OURS_AND_THEIRS, ("has", "rule", "in realm", "power"), _HINTS, _PLACES)
