"""The eight points of "How a script runs" in docs/language.md, in order."""

import pytest

from scenario_dsl import InputError, loads, run

CARDS = """game kravestorm
card "Imp": kraver, hp 3, attack 2
card "Ogre": kraver, hp 5, attack 3
card "Gambler": kraver, hp 3, attack 2
  side effect: status roll 1-6 overdosed, 7-16 wasted
card "Sniper": kraver, hp 1
  deployment ethos: deal 1 damage to target enemy kraver
card "Zap": action
  effect: deal 1 damage to target kraver
card "Bolt": action
  effect: deal 3 damage to each enemy capital; draw 1
card "Offer": action
  effect: may heal you by 1
card "Hush": whisper
  effect: negate target effect
card "Brace": whisper
  effect: the attack gets -1 damage
card "Again": whisper
  effect: reroll target roll
"""
SNIPER = 'player Ana\nhand "Sniper"\ngarrison "Gambler"\nplayer Ben\ngarrison "Imp", "Ogre"\n'
GAMBLER = """player Ana\ngarrison "Gambler", "Imp"
    player Ben\nhand "Brace", "Again"\nturn Ana, attack phase\n"""


def result_of(text):
    return run(loads(CARDS + text)[0])


def holds(text):
    result = result_of(text)
    assert result.failures == []
    assert result.expectations
    return result


def failed_lines(text):
    lines = (CARDS + text).splitlines()
    return [lines[failure.line - 1].strip() for failure in result_of(text).failures]


def with_effect(effect, rest):
    return f'card "Test": action\neffect: {effect}\nplayer Ana\nhand "Test"\n{rest}'


class TestAnActionOwnsItsLines:
    def test_up_to_the_next_action(self):
        holds(f"""{GAMBLER}Ana attacks with "Imp"
            expect Ben has hp 18
            Ana attacks with "Gambler"
              in response, Ben plays "Brace"
            expect Ben has hp 17""")

    def test_only_while_pending_is_judged_where_it_stands(self):
        holds(f"""{GAMBLER}Ana attacks with "Imp"
            expect Ben has hp 19
            expect while pending, Ben has hp 20 and Ben has priority
            in response, Ben plays "Brace"
            expect while pending, Ana has priority and "Brace" in Ben's hand""")

    def test_end_turn_is_one_action_through_to_the_next_first_play_phase(self):
        holds("""card "Seer": kraver, hp 1\npermanent ethos: when your turn starts, may draw 1
            player Ana\nplayer Ben\ngarrison "Seer"
            end turn
              Ben chooses yes
            expect turn Ben, first play phase and Ben's hand has 2 cards""")


class TestOnlyTheFirstUnusedLineIsLookedAt:
    def test_a_line_for_a_later_window_waits(self):
        holds(f"""{GAMBLER}Ana attacks with "Gambler"
              roll 1
              in response to the roll, Ben plays "Again"
              roll 10
            expect "Gambler" is wasted""")

    def test_a_waiting_line_holds_back_those_under_it(self):
        holds(f"""{GAMBLER}Ana attacks with "Gambler"
              roll 1
              in response to the attack, Ben plays "Brace"
              expect refused by 27.2.1
            expect Ben has hp 18""")

    def test_a_line_fits_whether_or_not_it_is_legal(self):
        holds(f"""{GAMBLER}Ana attacks with "Gambler"
              in response, Ben plays "Again"
              expect refused by 29.3.1 or 28.1.7
            expect "Again" in Ben's hand""")

    def test_a_response_to_a_card_waits_for_it_to_top_the_chain(self):
        holds("""player Ana\nhand "Bolt", "Hush" as "mine"\nplayer Ben\nhand "Hush" as "his"
            Ana plays "Bolt"
              in response to "Bolt", Ben plays "his" targeting "Bolt"
              in response to "his", Ana plays "mine" targeting "his"
            expect Ben has hp 17 and "his" in Ben's discard""")


class TestOpenDecisions:
    def test_priority_is_a_pass(self):
        holds(f'{GAMBLER}Ana attacks with "Imp"\nexpect 1 outcome\nexpect Ben has hp 18')

    @pytest.mark.parametrize("line", ["", 'Ana chooses "Imp"'])
    def test_the_only_legal_answer_is_taken(self, line):
        holds(f"""player Ana\nhand "Sniper"\nplayer Ben\ngarrison "Imp"
            Ana plays "Sniper"\n{line}\nexpect "Imp" has hp 2""")

    def test_a_forced_answer_leaves_a_line_that_gives_another(self):
        text = "destroy a friendly kraver; destroy an enemy kraver"
        rest = """garrison "Gambler"\nplayer Ben\ngarrison "Imp", "Ogre"
            Ana plays "Test"\nAna chooses "Ogre"\nexpect Ben's garrison is "Imp" """
        holds(with_effect(text, rest))

    @pytest.mark.parametrize(
        ("effect", "count"),
        [
            ("destroy target kraver", 2),
            ("destroy a kraver", 2),
            ("destroy a random kraver", 2),
            ("may draw 1", 2),
            ("roll (1: draw 1 | 2: draw 2)", 3),
            ("deal 2 damage divided among kravers", 3),
        ],
    )
    def test_anything_else_branches(self, effect, count):
        rest = f'player Ben\ngarrison "Imp", "Ogre"\nAna plays "Test"\nexpect {count} outcomes'
        holds(with_effect(effect, rest))

    def test_roll_lines_feed_tiebreaks_in_seat_order(self):
        holds("player Ana\nplayer Ben\ntime is called\nroll 9, 9\nroll 3, 12\nexpect Ben wins")

    def test_a_die_left_out_of_a_tiebreak_is_open(self):
        # Ben beats 19 with a 20, and wins half of the rerolls after a 19: 1/20 + 1/40.
        holds("player Ana\nplayer Ben\ntime is called\nroll 19\nexpect chance 3/40 that Ben wins")

    def test_random_pick_settles_one(self):
        rest = """player Ben\ngarrison "Imp", "Ogre"
            Ana plays "Test"\nrandom pick "Ogre"\nexpect Ben's garrison is "Imp" """
        holds(with_effect("destroy a random kraver", rest))

    def test_repeats_is_so_many_times_yes_and_then_no(self):
        holds("""card "Loop": kraver, hp 1\npermanent ethos: when you draw, may draw 1
            player Ana\ngarrison "Loop"\nhand "Bolt"\nplayer Ben
            Ana plays "Bolt"\nAna repeats 5 times\nexpect Ana's hand has 6 cards""")

    def test_effect_number_tells_two_effects_of_a_card_apart(self):
        holds("""card "Twin": kraver, hp 1
              permanent ethos: when you draw, heal you by 2
              permanent ethos: when you draw, you lose 2 hp
            player Ana\ngarrison "Twin"\nhand 2 x "Bolt"\nplayer Ben
            Ana plays "Bolt"\nAna chooses order "Twin" effect 2, "Twin" effect 1
            expect Ana has hp 20
            Ana plays "Bolt"\nAna chooses order "Twin" effect 1, "Twin" effect 2
            expect Ana has hp 18""")

    def test_types_of_nekthar_can_be_chosen(self):
        holds("""card "Toll": action, cost 2\nplayer Ana\nnekthar 2 Brone + 2 Vex\nhand "Toll"
            player Ben\nAna plays "Toll"\nAna chooses 2 Vex
            expect Ana has nekthar 2 Brone and Ana has nekthar 0 Vex""")


class TestBranches:
    def test_an_expectation_must_hold_on_every_one(self):
        line = 'expect "Imp" has hp 2'
        assert failed_lines(f'{SNIPER}Ana plays "Sniper"\n{line}') == [line]

    def test_so_must_expect_refused(self):
        rest = 'garrison "Imp"\nplayer Ben\nAna plays "Test"\ngo to attack phase\n'
        text = with_effect("roll (1: exhaust a kraver)", rest + 'Ana attacks with "Imp"')
        assert failed_lines(text) == ['Ana attacks with "Imp"']
        assert failed_lines(text + "\nexpect refused") == ["expect refused"]

    def test_each_uses_the_lines_for_itself(self):
        rest = """player Ben\ngarrison "Imp", "Ogre"\nAna plays "Test"\nAna chooses "Ogre"
            expect 2 outcomes\nexpect Ben's garrison is "Imp" """
        holds(with_effect("roll (1-10: draw 1); destroy a kraver", rest))

    def test_those_that_end_alike_are_one_outcome(self):
        holds('player Ana\nhand "Offer"\nplayer Ben\nAna plays "Offer"\nexpect 1 outcome')

    @pytest.mark.parametrize(("effect", "count"), [("shuffle", 1), ("shuffle; draw 1", 3)])
    def test_a_shuffle_branches_only_when_a_card_is_seen(self, effect, count):
        rest = f'deck "Imp", "Ogre", "Zap"\nplayer Ben\nAna plays "Test"\nexpect {count} outcomes'
        holds(with_effect(effect, rest))


class TestRefusals:
    def test_nothing_changes_and_every_rule_is_cited(self):
        result = holds("""card "Brute": kraver, hp 1, attack 1, attack cost 9
            player Ana\ngarrison "Brute" (wasted)\nplayer Ben
            Ana attacks with "Brute"
            expect refused by 17.1.1\nexpect refused by 17.1.3\nexpect refused by 12.3.3""")
        assert result.outcomes[0].board == result.start

    def test_the_script_goes_on_but_the_scenario_fails(self):
        text = f'{GAMBLER}Ana attacks Ana with "Imp"\nAna attacks with "Imp"\nexpect Ben has hp 18'
        assert failed_lines(text) == ['Ana attacks Ana with "Imp"']

    def test_expect_refused_must_be_the_very_next_line(self):
        with pytest.raises(InputError, match="no line above"):
            result_of(f'{GAMBLER}Ana attacks Ana with "Imp"\nexpect Ben has hp 20\nexpect refused')

    def test_after_a_refused_choice_the_player_chooses_again(self):
        holds(f"""{SNIPER}Ana plays "Sniper"
              Ana chooses "Gambler"
              expect refused by 29.3.1
              Ana chooses "Ogre"
            expect "Ogre" has hp 4""")

    def test_after_a_refused_response_the_player_keeps_priority(self):
        holds(f"""{GAMBLER}Ana attacks with "Imp"
              in response, Ben plays "Again"
              expect refused
              in response, Ben plays "Brace"
            expect Ben has hp 19""")

    def test_lines_under_a_refused_action_are_skipped(self):
        holds(f"""{GAMBLER}Ana attacks Ana with "Gambler"
            expect refused by 17.1.5
              in response, Ben plays "Brace"
              roll 3
            expect "Brace" in Ben's hand and "Gambler" is ready""")


class TestLinesLeftWaitingAreRefused:
    def test_a_window_that_did_not_open(self):
        holds("""player Ana\nhand "Imp"\nplayer Ben\nhand "Hush"
            Ana plays "Imp"\nin response, Ben plays "Hush"\nexpect refused by 27.2.1""")

    def test_a_choice_by_the_wrong_player(self):
        holds("""card "Bell": kraver, hp 1\npermanent ethos: when a player draws, heal you by 1
            card "Gong": kraver, hp 1\npermanent ethos: when a player draws, you lose 1 hp
            player Ana\nhand "Bolt"\nplayer Ben\ngarrison "Bell", "Gong"
            Ana plays "Bolt"\nBen chooses order "Bell", "Gong"\nexpect refused by 28.6.6""")

    @pytest.mark.parametrize("line", ["roll 3", "Ana chooses yes", 'random pick "Imp"'])
    def test_none_is_dropped(self, line):
        assert failed_lines(f'{GAMBLER}Ana attacks with "Imp"\n{line}') == [line]


class TestUnknownCards:
    def test_they_are_drawn_moved_and_counted(self):
        rest = """player Ben\nAna plays "Test"
            expect Ana's hand has 1 card and Ana's discard has 5 cards and Ben has hp 5"""
        count = "the number of cards in your deck"
        holds(with_effect(f"draw 2; burn 3; discard 1; deal {count} damage to an opponent", rest))

    @pytest.mark.parametrize(
        "effect",
        [
            "search for a kraver",
            "draw 1; deploy a kraver in your hand",
            "draw the number of kravers in your deck",
            "reveal the top card of your deck; draw the cost of it",
        ],
    )
    def test_the_run_stops_when_it_needs_to_know(self, effect):
        with pytest.raises(InputError, match=r"unknown card.*Name"):
            result_of(with_effect(effect, 'player Ben\nAna plays "Test"'))


def test_when_the_game_ends_everything_stops():
    holds("""player Ana\nhand "Bolt", "Imp"\nplayer Ben\ncapital (hp 3)\ngarrison "Ogre"
        Ana plays "Bolt"
        expect Ana wins and Ana's deck has 20 cards
        Ana plays "Imp"
        expect refused
        expect Ben has hp 0 and "Ogre" in Ben's garrison and "Imp" in Ana's hand""")
