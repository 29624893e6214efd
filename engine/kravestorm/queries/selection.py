"""Settles what an instruction acts on, asking its controller or the dice where it must."""

from dataclasses import replace

from engine.kernel import CannotRule, Pick
from engine.kravestorm import state
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Question
from engine.kravestorm.queries import amounts, legality, matching
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Selector, Side
from engine.kravestorm.vocabulary.trees import PlayerOf

_LEAVE_IT_ALONE = (Named.YOU, Named.YOUR_CAPITAL, Named.ITS_CONTROLLER, Named.ITS_OWNER)


def select(
    game: Game,
    effect: Effect,
    selector: Selector,
    *,
    optional: bool = False,
    by_owner: bool = False,
) -> list[Thing]:
    """The things that a selector stands for and that still exist. They become `it`."""
    if isinstance(selector, PlayerOf):
        _settle(game, effect, selector.subject)
    if not isinstance(selector, Phrase) or selector in effect.chosen:
        things = matching.matching(game, effect, selector)
        source = effect.source
        if selector is Named.THIS and source.in_play and effect.controller.namesakes(source):
            game.record(Flow.ONLY_THIS("31.5.1 31.5.2", card=source))
    else:
        things = _from_phrase(game, effect, selector, optional, by_owner)
    effect.bind(selector, things)
    if selector not in _LEAVE_IT_ALONE and not isinstance(selector, PlayerOf):
        effect.it, effect.has_named, effect.it_is_implied = tuple(things), True, False
    _note_bystanders(game, effect, things)
    return [now for thing in things if (now := _still_there(game, effect, thing))]


def _settle(game: Game, effect: Effect, selector: Selector) -> None:
    """Make any choice that a phrase inside other words calls for."""
    if isinstance(selector, Phrase) and selector not in effect.chosen:
        effect.chosen[selector] = tuple(select(game, effect, selector))


def followed(effect: Viewpoint, thing: Thing) -> Thing:
    """What a card has become, as far as the effect saw it move."""
    while isinstance(thing, GameObject) and thing.became and thing in effect.saw_move:
        thing = thing.became
    return thing


def _still_there(game: Game, effect: Effect, thing: Thing) -> Thing | None:
    thing = followed(effect, thing)
    if isinstance(thing, Player):
        return None if thing.lost else thing
    if not isinstance(thing, GameObject):
        return thing if thing in game.pending_events else None
    if thing.became:
        game.record(Aside.NEW_OBJECT("9.1.4 9.1.5", card=thing, zone=thing.zone))
    return None if thing.became else thing


def _from_phrase(
    game: Game, effect: Effect, phrase: Phrase, optional: bool, by_owner: bool
) -> list[Thing]:
    anyones = isinstance(phrase.whose, Phrase) and phrase.whose.quantifier is Quantifier.CHOSEN
    one_card = phrase.quantifier is Quantifier.CHOSEN and phrase.count == 1 and not by_owner
    if anyones and not one_card and phrase.quantifier is not Quantifier.TOP:
        choose_whose(game, effect, phrase)
    if phrase.whose and not anyones and phrase.quantifier in (Quantifier.CHOSEN, Quantifier.RANDOM):
        owners = matching.matching(game, effect, phrase.whose)
        if len(owners) > 1:  # "Each player discards a Kraver" is one Kraver for each (29.3.3).
            theirs = (_of_one_player(effect, phrase, owner) for owner in owners)
            return [
                t for own in theirs for t in _from_phrase(game, effect, own, optional, by_owner)
            ]
    if phrase.quantifier is Quantifier.TOP:
        count = max(0, amounts.amount(game, effect, phrase.count))
        decks_of = map(state.player_of, select(game, effect, phrase.whose or Named.YOU))
        return [card for player in decks_of for card in game.top(player.deck, count)]
    found, unknown = matching.candidates(game, effect, phrase)
    found = [thing for thing in found if can_be_taken(game, effect, thing)]
    reached = [thing for thing in found if not matching.out_of_reach(effect, phrase, thing)]
    _note_reach(game, effect, phrase, narrowed=reached != found)
    found = reached
    if unknown and phrase.quantifier is not Quantifier.CHOSEN:
        raise CannotRule(unknown)
    if phrase.quantifier is Quantifier.ALL:
        return found
    count = max(0, amounts.amount(game, effect, phrase.count))
    if len(found) < count and not (phrase.up_to or optional or unknown):
        if phrase.exactly:
            game.record(Aside.NOT_EXACTLY("28.2.6 29.3.3(exactly)", count=count, found=len(found)))
            return []
        if found:
            effect.fell_short = True
            game.record(Aside.AS_MANY("28.2.6", count=count, found=len(found)))
    if phrase.quantifier is Quantifier.RANDOM:
        return at_random(game, effect, found, count)
    if not found and not unknown:
        return []
    about = Ask.WHICH("28.1.1", noun=phrase.noun, effect=effect)
    chooser = state.player_of(found[0]) if by_owner and found else effect.controller
    decision = Pick(chooser, about, found, state.likeness)
    decision.most = min(count, len(found))
    decision.least = 0 if phrase.up_to or optional else decision.most
    decision.unknown = unknown
    decision.why_not = legality.being_played
    return list(game.ask(decision))


def choose_whose(game: Game, effect: Effect, phrase: Phrase) -> None:
    """Settle who is meant by `an opponent's` or `a player's`."""
    if phrase.whose and len(players := matching.possible_owners(game, effect, phrase)) > 1:
        about = Ask.WHOSE("28.1.1", zone=phrase.zone, effect=effect)
        effect.chosen[phrase.whose] = game.pick(effect.controller, about, players)


def _of_one_player(effect: Effect, phrase: Phrase, player: Thing) -> Phrase:
    whose = Phrase(Noun.PLAYER)
    effect.chosen[whose] = (player,)
    return replace(phrase, whose=whose)


def _note_reach(game: Game, effect: Effect, phrase: Phrase, *, narrowed: bool) -> None:
    """With several opponents, say which of them a phrase reaches."""
    if len(game.players) < 3:
        return
    if phrase.noun is Noun.OPPONENT and phrase.quantifier is Quantifier.ALL:
        event = Gap.EACH_OPPONENT if effect.confined_to else Flow.EACH_OPPONENT
        rules = "30.2.3 30.3.3" if effect.confined_to else "30.2.3 30.2.1"
        game.record(event(rules, players=game.opponents(effect.controller)))
    elif effect.confined_to and (
        narrowed or phrase.side is Side.ENEMY or phrase.noun is Noun.OPPONENT
    ):
        game.record(Aside.CONFINED("30.3.3", effect=effect, player=effect.confined_to))
    elif effect.kind is EffectKind.DEFENSE_ETHOS and phrase.side is Side.ENEMY:
        game.record(Gap.DEFENDERS_ENEMIES("30.3.3 30.2.1", effect=effect))


def _note_bystanders(game: Game, effect: Effect, things: list[Thing]) -> None:
    attack = game.attack
    if attack and effect.response and effect.controller is attack.controller:
        parties = (attack.controller, attack.defender)
        if any(state.player_of(thing) not in parties for thing in things):
            game.record(Gap.RESPONSE_IN_ATTACK("30.3.3", effect=effect))


def at_random(game: Game, effect: Effect, found: list[Thing], count: int) -> list[Thing]:
    picked: list[Thing] = []
    while found and len(picked) < count:
        about = Ask.AT_RANDOM("31.6.1", effect=effect)
        if len(found) > 1:
            game.decisions += 1
        picked.append(game.at_random(about, found))
        rules = "31.6.1 29.3.8(random)"
        game.record(Flow.PICKED_AT_RANDOM(rules, thing=picked[-1], count=len(found)))
        found = [thing for thing in found if thing is not picked[-1]]
    return picked


def can_be_taken(game: Game, effect: Effect | None, thing: Thing) -> bool:
    """False for a played card that is in the Hand only for the purposes of the rules."""
    if not isinstance(thing, GameObject) or not thing.pending:
        return True
    if any(isinstance(e, Effect) and e.source is thing and e.resolving for e in game.stack):
        return False
    if game.reads_otherwise(Question.PENDING_CARD_IN_HAND):
        return True
    if effect:
        game.record(Aside.RESERVED("13.3.5 13.3.1(5)", card=thing, zone=thing.zone))
    return False
