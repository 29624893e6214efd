"""Modifiers and durations: their one form, their words, and those that are refused."""

import pytest

from engine.kernel.errors import Senseless
from engine.kravestorm import vocabulary as v
from scenario_dsl import loads, run
from scenario_dsl.games.kravestorm.wording.abilities import lines
from scenario_dsl.syntax.mistakes import Mistake

from .test_reading import card

KRAVER = "kraver, hp 2"
INSTRUCTIONS = """
target kraver cannot attack until your next turn
target kraver gets +1 attack until the end of your next turn
target kraver does not progress toward ready during the next ready step of its controller
target kraver gains hardened until your next turn while this is ready
the attacker gains pierce and loses lifesteal for this attack
target kraver cannot be targeted by enemy actions until this leaves
friendly kravers have their attack set to X and lose every soma this turn
friendly kravers do not defend and are not exhausted by attacking permanently
you cannot attack target opponent this turn
you take half attack damage rounded up from enemy kravers this turn
target kraver takes at most the attack of this damage
target kraver deals 2 less effect damage to capitals
target kraver gains ([exhaust] deal 1 damage to target kraver; draw 1) and gains (side effect: recoil 1)
target kraver becomes a copy of a kraver in your discard pile this turn
this has the ethos of target kraver
prevent 2 attack damage to you this turn
redirect 1 effect damage from you to this
negate the side effect of target kraver this turn
target kraver has its ethos negated and cannot be readied by effects
the next friendly action gets -1 cost and cannot be negated this turn
the next friendly roll gets +3
friendly kravers get -1 attack cost in Brone and let no attack damage past this turn
target kraver gets -2 attack to a minimum of 1 and takes half damage to a minimum of 1 from attacks
"""  # noqa: E501


@pytest.mark.parametrize(
    "line",
    [
        *(f"deployment ethos: {text}" for text in INSTRUCTIONS.strip().splitlines()),
        "text: play this only if the hp of you <= 5",
        "text: this enters exhausted",
        "permanent ethos: friendly nektheries get +1 production",
    ],
)
def test_a_line_in_the_usual_words_is_its_own_reading(line):
    assert lines(card(KRAVER, line)) == [line]


@pytest.mark.parametrize(
    ("written", "reading"),
    [
        ("this cannot attack until a turn ends", "this cannot attack this turn"),
        ("this cannot attack until your turn starts", "this cannot attack until your next turn"),
        ("the attack gets +1 attack for this attack", "the attack gets +1 damage"),
        ("this cannot be dealt damage by attacks", "this takes no damage from attacks"),
    ],
)
def test_words_that_mean_the_same_have_one_reading(written, reading):
    assert lines(card(KRAVER, f"attack ethos: {written}")) == [f"attack ethos: {reading}"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("permanent ethos: this becomes a copy of the leftmost enemy kraver", "one moment"),
        ("attack ethos: this becomes a copy of target upgrade", "only of a Kraver"),
        ("attack ethos: this is not exhausted by attacking", "Exhausted before"),
        ("attack ethos: this deals damage that cannot be prevented", "how long"),
        ("attack ethos: this cannot attack target kraver", "Only a player"),
        ("attack ethos: this cannot attack until the next turn of an opponent", "which one player"),
        ("attack ethos: this cannot attack until the next turn of target kraver", "has a turn"),
        ("attack ethos: this cannot attack permanently while this is ready", "two durations"),
        ("attack ethos: this takes no damage from a random kraver", "Nothing is picked"),
        ("attack ethos: the next friendly kraver gets +1 attack", "cannot be kept"),
        ("attack ethos: target nekthery has its production set to 1", "increased or reduced"),
        ("attack ethos: this gets +1 attack to a minimum of 1", "Only a reduction"),
        ("attack ethos: kravers get -the attack of that kraver cost", "yet to come"),
        ("attack ethos: target kraver gains ([exhaust] draw X)", "Nothing gives X"),
        ("attack ethos: target kraver gains (this gets -1 cost)", "cannot be gained"),
        ("attack ethos: target kraver gains (this gains steady and gains mobile)", "own brackets"),
        ("attack ethos: target kraver gains (the attached card gains steady)", "is attached"),
        ("attack ethos: target upgrade gains (attack ethos: draw 1)", "only a Kraver"),
    ],
)
def test_what_could_not_be_carried_out_is_refused(line, why):
    with pytest.raises(Mistake, match=why):
        card(KRAVER, line)


@pytest.mark.parametrize(
    "text",
    [
        v.Apply(v.Named.THIS, (v.Shield(1), v.Keyword.STEADY)),
        v.Apply(v.Named.THIS, (v.Sets(v.Stat.HP, 1),)),
        v.Apply(v.Named.YOU, (v.Gets(v.Stat.EMPTY_SLOTS, 1),)),
        v.Apply(v.Named.THIS, (v.Guarded(v.Decree.CANNOT_LOSE_HP, v.Named.YOU),)),
        v.Apply(v.Named.THIS, (v.Keyword.STEADY,), True, until=v.Next(v.Edge.UNTIL_START)),
        v.Apply(v.Named.THIS, (v.Gets(v.Stat.COST, -1),), next_only=True),
    ],
)
def test_a_tree_that_the_language_cannot_say_is_refused(text):
    ethos = v.EthosText(v.Ethos.DEPLOYMENT, text)
    with pytest.raises(Senseless):
        v.validated(v.CardDefinition("Test", v.CardType.KRAVER, hp=1, abilities=(ethos,)))


def test_the_board_shows_each_effect_with_its_duration():
    (scenario,) = loads("""game kravestorm
player Ana
  garrison "Elk" (kraver, hp 3)
  in effect: "Elk" gains hardened until your next turn
  in effect: "Elk" cannot be targeted by enemy actions until "Ox" leaves
  in effect: "Ox" does not progress toward ready during the next ready step of Ben
  in effect: the next friendly action gets -1 cost this turn
player Ben
  garrison "Ox" (kraver, hp 3)
""")
    shown = str(run(scenario).as_json()["outcomes"][0]["board"])
    assert "gains Hardened until Ana's next turn" in shown
    assert "cannot be targeted by any enemy Action until Ox leaves" in shown
    assert "does not progress toward Ready during Ben's next Ready Step" in shown
    assert "the next friendly Action gets −1 Cost to Play this turn" in shown
