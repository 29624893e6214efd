"""Settles what an instruction acts on, asking its controller or the dice where it must."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.kernel import CannotRule, Note, Pick, listed, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Question, Why
from engine.kravestorm.queries import amounts, legality, matching, qualities
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Selector, Side
from engine.kravestorm.vocabulary.trees import PlayerOf

_BY_PLACE = (v.Link.ADJACENT, v.Link.LEFT_OF, v.Link.RIGHT_OF, v.Link.ATTACHED_TO)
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
        with _meaning(effect, selector.subject, _picked(game, effect, selector.subject)):
            things = matching.matching(game, effect, selector)
    elif not isinstance(selector, Phrase) or selector in effect.chosen:
        things = matching.matching(game, effect, selector)
        source = effect.source
        if selector is Named.THIS and source.in_play and effect.controller.namesakes(source):
            game.record(Flow.ONLY_THIS("31.5.1 31.5.2", card=source))
    else:
        things = _from_phrase(game, effect, selector, optional, by_owner)
    _bind(game, effect, selector, things)
    if selector not in _LEAVE_IT_ALONE and not isinstance(selector, PlayerOf):
        effect.it, effect.has_named, effect.it_is_implied = tuple(things), True, False
    _note_bystanders(game, effect, things)
    return [now for thing in things if (now := _still_there(game, effect, thing))]


def _picked(game: Game, effect: Effect, selector: Selector) -> list[Thing]:
    """What words inside other words stand for, once any choice is made. `it` stays as it was."""
    if not isinstance(selector, Phrase) or selector in effect.chosen:
        return matching.matching(game, effect, selector)
    things = _from_phrase(game, effect, selector, optional=False, by_owner=False)
    _bind(game, effect, selector, things)
    return things


@contextmanager
def _meaning(effect: Effect, selector: Selector, things: Sequence[Thing]) -> Iterator[None]:
    """Fix a selector for a while, and not for the next time round."""
    before = effect.chosen
    effect.chosen = {**before, selector: tuple(things)}
    yield
    effect.chosen = before


def _bind(game: Game, effect: Effect, selector: Selector, things: list[Thing]) -> None:
    effect.bind(selector, things)
    if not isinstance(selector, Phrase):
        return
    whose = selector.whose
    # Those who turn out to have nothing were spoken of all the same.
    if isinstance(whose, Phrase) and whose.label:
        players = matching.matching(game, effect, whose)
        if whose.quantifier is not Quantifier.CHOSEN or len(players) == 1:
            effect.bind(whose, players)
    for quality in selector.qualities:
        note_undefined(game, effect, quality, things)
    if v.Stat.COST in parts_of(tuple(selector.requirements)):
        amounts.note_changed_cost(game, things)


def note_meaning(game: Game, effect: Effect, selector: Selector, things: list[Thing]) -> None:
    """After `if a friendly kraver is wasted`, `that kraver` is one of those that are."""
    if not isinstance(selector, Phrase) or selector in effect.chosen:
        return
    is_one = selector.quantifier is Quantifier.CHOSEN
    if is_one and len(things) > 1 and v.is_referred_to_later(selector, effect.then):
        about = Ask.WHICH("28.1.1", noun=listed(selector.nouns, "or"), effect=effect)
        things = list(game.pick(effect.controller, about, things))
    _bind(game, effect, selector, things)


def note_undefined(game: Game, effect: Effect, quality: v.Quality, things: list[Thing]) -> None:
    """Say how the words that the rulebook does not have are taken, once for each effect."""
    notes = []
    for piece in (place.piece for place in v.places(quality)):
        if piece is v.Role.DAMAGED and things:
            notes.append(Gap.DAMAGED("7.4.2 3.5.17"))
        elif isinstance(piece, v.Linked) and piece.link in _BY_PLACE:
            others = (
                t for t in matching.matching(game, effect, piece.other) if isinstance(t, GameObject)
            )
            left = (card for card in others if amounts.in_play_as(effect, card).last_garrison)
            notes += [_last_place(effect, card) for card in left]
        elif isinstance(piece, v.ThisWay):
            done = effect.deeds.get(piece.deed, ())
            notes.append(Flow.THIS_WAY("28.1.3", deed=piece.deed, cards=list(done)))
            if carried := [card for card in done if card in things and card.host in done]:
                notes.append(Gap.FOLLOWED_THIS_WAY("21.4.4", cards=carried, deed=piece.deed))
    for note in notes:
        if str(note) not in effect.said:
            effect.said |= {str(note)}
            game.record(note)


def _last_place(effect: Effect, card: GameObject) -> Note:
    line = card.last_garrison
    place = f"position {line.index(card) + 1}" if card in line else "on its host"
    return amounts.last_known(effect, card, "place", place)


def followed(effect: Viewpoint, thing: Thing) -> Thing:
    """What a card has become, as far as the effect saw it move."""
    return effect.forms_of(thing)[-1]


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
    whose = phrase.whose
    if phrase.quantifier is Quantifier.TOP:
        count = max(0, amounts.amount(game, effect, phrase.count))
        decks_of = map(state.player_of, select(game, effect, whose or Named.YOU))
        return [card for player in decks_of for card in game.top(player.deck, count)]
    is_one_pick = phrase.quantifier is Quantifier.CHOSEN and phrase.count == 1
    anyones = isinstance(whose, Phrase) and whose.quantifier is Quantifier.CHOSEN
    if whose is None or (anyones and is_one_pick and not by_owner and not phrase.chooser):
        return _one_choice(game, effect, phrase, optional, by_owner)
    if anyones:
        choose_whose(game, effect, phrase)
    owners = list(dict.fromkeys(map(state.player_of, matching.matching(game, effect, whose))))
    if phrase.quantifier is Quantifier.ALL or len(owners) < 2:
        effect.bind(whose, owners)
        return _one_choice(game, effect, phrase, optional, by_owner)
    things = []
    for owner in owners:  # "Each player discards a Kraver" is one Kraver for each (29.3.3).
        with _meaning(effect, whose, (owner,)), effect.binding(whose, owner):
            things += _one_choice(game, effect, phrase, optional, by_owner)
    return things


def _one_choice(
    game: Game, effect: Effect, phrase: Phrase, optional: bool, by_owner: bool
) -> list[Thing]:
    found, unknown = matching.candidates(game, effect, phrase)
    found = [thing for thing in found if can_be_taken(game, effect, thing)]
    reached = [thing for thing in found if not matching.out_of_reach(effect, phrase, thing)]
    _note_reach(game, effect, phrase, narrowed=reached != found)
    found = reached
    if unknown and phrase.quantifier is not Quantifier.CHOSEN:
        raise CannotRule(unknown)
    if phrase.quantifier is Quantifier.ALL:
        return found
    if phrase.quantifier in v.ENDS:
        return _of_one_garrison(game, effect, phrase, found)
    count = max(0, amounts.amount(game, effect, phrase.count))
    must_differ = v.Role.DIFFERENT_NAMES in phrase.qualities
    most = qualities.variety(effect, v.Trait.NAME, found) if must_differ else len(found)
    if most < count and not (phrase.up_to or optional or unknown):
        if phrase.exactly:
            game.record(Aside.NOT_EXACTLY("28.2.6 29.3.3(exactly)", count=count, found=most))
            return []
        if found:
            effect.fell_short = True
            game.record(Aside.AS_MANY("28.2.6", count=count, found=most))
    if phrase.quantifier is Quantifier.RANDOM:
        return at_random(game, effect, found, count)
    if not found and not unknown:
        return []
    about = Ask.WHICH("28.1.1", noun=listed(phrase.nouns, "or"), effect=effect)
    usual = state.player_of(found[0]) if by_owner and found else effect.controller
    picked: list[Thing] = []
    for chooser in choosers(game, effect, phrase, found) if phrase.chooser else [usual]:
        decision = (_PickByName if must_differ else Pick)(chooser, about, found, state.likeness)
        decision.most = min(count, most)
        decision.least = 0 if phrase.up_to or optional else decision.most
        decision.unknown = unknown
        decision.why_not = legality.being_played
        picked += game.ask(decision)
    return list(dict.fromkeys(picked))


class _PickByName(Pick[Thing]):
    """Cards of which no two have one name."""

    def options(self) -> Iterator[tuple[Thing, ...]]:
        return (cards for cards in super().options() if not self._namesakes(cards))

    def objections(self, answer: tuple[Thing, ...]) -> list[Note]:
        return super().objections(answer) or self._namesakes(answer)

    def _namesakes(self, things: tuple[Thing, ...]) -> list[Note]:
        names = Counter(qualities.card_of(thing).definition.name for thing in things)
        return [Why.NAMES_ALIKE("28.1.1", name=name) for name, count in names.items() if count > 1]


def choosers(game: Game, effect: Effect, phrase: Phrase, among: list[Thing]) -> list[Player]:
    """The players whom the text has choose. Each chooses among their own, if it is one for each."""
    chooser = phrase.chooser
    assert chooser is not None
    things = matching.matching(game, effect, chooser)
    players = [player for player in game.remaining if player in map(state.player_of, things)]
    if isinstance(chooser, Phrase) and chooser.quantifier is Quantifier.CHOSEN and players:
        about = Ask.WHO_CHOOSES("28.1.1", effect=effect)
        players = list(game.pick(effect.controller, about, players))
    effect.bind(chooser, players)
    owners = list(dict.fromkeys(map(state.player_of, among)))
    is_their_own = phrase.whose and len(owners) == 1 and owners[0] in players
    return owners if is_their_own else players


def _of_one_garrison(game: Game, effect: Effect, phrase: Phrase, found: list[Thing]) -> list[Thing]:
    """Where the words fit the end of several Garrisons, the effect's controller says which."""
    if not found:
        return []
    inward = reversed(found) if phrase.quantifier is Quantifier.LEFTMOST else found
    ends = {state.player_of(kraver): kraver for kraver in inward}.values()
    about = Ask.WHICH("28.1.1", noun=phrase.noun, effect=effect)
    (end,) = game.ask(Pick(effect.controller, about, [k for k in found if k in ends]))
    return [kraver for kraver in found if state.player_of(kraver) is state.player_of(end)]


def choose_whose(game: Game, effect: Effect, phrase: Phrase) -> None:
    """Settle who is meant by `an opponent's` or `a player's`."""
    if phrase.whose and len(players := matching.possible_owners(game, effect, phrase)) > 1:
        about = Ask.WHOSE("28.1.1", zone=phrase.zone or "cards", effect=effect)
        effect.chosen[phrase.whose] = game.pick(effect.controller, about, players)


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
