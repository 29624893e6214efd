"""Targets (29.3.1): declared, chosen, and checked again as an effect resolves (28.2)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from engine.kernel import CannotRule, Divide, Note, Pick, Undetermined, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.queries import amounts, legality, matching, selection, values
from engine.kravestorm.state import Attack, Effect, Game, GameObject, PendingRoll, Player, Thing
from engine.kravestorm.vocabulary import KIT_NEKTHERIES, Decree, Ethos, Zone

Declared = Sequence[Thing] | None
_RELATIONS = {"<": "below", "<=": "at most", "=": "exactly", ">=": "at least", ">": "above"}
_EVENTS = (v.Noun.ATTACK, v.Noun.ROLL, v.Noun.EFFECT, v.Noun.EVENT)
_EFFECTS = (v.Noun.EFFECT, v.Noun.EVENT, v.Noun.ACTION, v.Noun.WHISPER)


@lru_cache(maxsize=1024)
def _slots(text: v.Instruction) -> tuple[v.Phrase, ...]:
    """The phrases that ask for targets, in the order of the text."""
    return tuple(
        part for part in parts_of(text) if isinstance(part, v.Phrase) and v.is_target(part)
    )


def illegal(game: Game, effect: Effect, slot: v.Phrase, thing: Thing) -> list[Note]:
    """Why something is not a legal target for one phrase."""
    if isinstance(thing, GameObject) and thing.became:
        return [Why.NEW_OBJECT("9.1.4", card=thing, zone=thing.zone)]
    if _is_gone(game, thing):
        return [Why.GONE("29.3.1", thing=thing)]
    if isinstance(thing, GameObject) and thing.zone is Zone.BURIED and slot.zone is not Zone.BURIED:
        return [Why.BURIED_TARGET("9.8.4 29.3.1", card=thing)]
    if not matching.matches(game, effect, slot, thing):
        attacker = game.attack.source if game.attack else None
        has_ethos = attacker and attacker.definition.ethos(Ethos.ATTACK)
        if slot.noun is v.Noun.EFFECT and attacker is thing and has_ethos:
            return [Why.ETHOS_HAS_RESOLVED("16.4.7 29.3.1 28.1.7", card=thing)]
        if isinstance(thing, GameObject) and matching.matches(
            game, effect, replace(slot, zone=None, whose=None), thing, anywhere=True
        ):
            where = {"player": thing.controller, "zone": thing.zone}
            return [
                Why.WRONG_ZONE("29.3.1 9.1.5", card=thing, wanted=describe(effect, slot), **where)
            ]
        rules = "29.3.1 " + _why_else(effect, slot, thing)
        return [Why.WRONG_TARGET(rules, thing=thing, wanted=describe(effect, slot))]
    if matching.out_of_reach(effect, slot, thing):
        wanted = f"{describe(effect, slot)} in this attack"
        return [Why.WRONG_TARGET("30.3.3 29.3.1", thing=thing, wanted=wanted)]
    if slot.zone is Zone.HAND and not selection.can_be_taken(game, None, thing):
        return legality.being_played(thing)
    subject = state.capital_for(thing)
    return values.forbidden(game, subject, Decree.CANNOT_BE_TARGETED, "29.3.1")


def _is_gone(game: Game, thing: Thing) -> bool:
    if isinstance(thing, Player):
        return thing.lost
    if isinstance(thing, GameObject):
        return thing.zone is Zone.GONE
    return thing.negated or thing not in game.pending_events


def _why_else(effect: Effect, slot: v.Phrase, thing: Thing) -> str:
    """The rules beyond 29.3.1 that make a target the wrong kind."""
    parts = parts_of(effect.then)
    if any(isinstance(p, v.Do) and p.verb is v.Verb.HIJACK and p.subject is slot for p in parts):
        return "29.2(hijack)"
    if isinstance(thing, GameObject) and thing.definition.type in KIT_NEKTHERIES:
        return {
            v.Noun.UPGRADE: "22.2.3",
            v.Noun.UPGRADE_NEKTHERY: "22.1.3",
            v.Noun.CAPITAL_NEKTHERY: "22.1.4",
            v.Noun.ALPHA_NEKTHERY: "22.1.2",
        }.get(slot.noun, "")
    if any(isinstance(part, v.Deal) and part.subject is slot for part in parts):
        at_capital = isinstance(thing, Player) or getattr(thing, "is_capital", False)
        return "20.2.3 20.3.7" if at_capital and slot.noun is v.Noun.KRAVER else "20.3.7"
    if slot.other and thing is effect.source:
        return "29.3.6(another-kraver)" if effect.source.is_kraver else "29.3.3(another)"
    if slot.side is v.Side.FRIENDLY and state.player_of(thing) is not effect.controller:
        return "29.3.6(friendly)"
    return "28.1.7" if slot.noun in _EVENTS else ""


def describe(effect: Effect, slot: v.Phrase) -> str:
    words = ("other" if slot.other else None, slot.side, slot.position, slot.species, slot.keyword)
    whose = "the named" if slot.whose else "a"
    if slot.whose is v.Named.YOU:
        whose = f"{effect.controller}'s"
    where = f" in {whose} {slot.zone}" if slot.zone else ""
    test = ""
    if slot.test:
        bound = slot.test.amount if isinstance(slot.test.amount, int) else "the amount stated"
        test = f" with {slot.test.stat} {_RELATIONS[slot.test.relation]} {bound}"
    named = f" named {slot.name}" if slot.name else ""
    return " ".join(word for word in (*words, slot.noun) if word) + named + where + test


def _legal(game: Game, effect: Effect, slot: v.Phrase) -> tuple[list[Thing], str | None]:
    found, unknown = matching.candidates(game, effect, slot)
    return [thing for thing in found if not illegal(game, effect, slot, thing)], unknown


def _wanted(game: Game, effect: Effect, slot: v.Phrase) -> tuple[int, int]:
    try:
        most = max(0, amounts.amount(game, effect, slot.count))
    except Undetermined:
        most = 0
    return (0 if slot.up_to else most, most)


def _assign(game: Game, effect: Effect, declared: Declared) -> list[Thing]:
    """Deal the declared targets out to the phrases that ask for them; return those left over."""
    effect.chosen.clear()
    named = {Attack: v.Named.THE_ATTACK, PendingRoll: v.Named.THE_ROLL}
    # Players name the attack or the roll as a target even where the text has no need of one.
    implied = tuple(kind for kind, words in named.items() if words in parts_of(effect.then))
    rest = [thing for thing in _by_source(game, effect, declared) if not isinstance(thing, implied)]
    wanted = _slots(effect.then)
    for place, slot in enumerate(wanted):
        least, most = _wanted(game, effect, slot)
        later = wanted[place + 1 :]
        taken: list[Thing] = []
        while rest and len(taken) < most:
            thing = _as_wanted(slot, rest[0])
            needed_later = sum(_wanted(game, effect, other)[0] for other in later)
            spare = len(rest) > needed_later and not illegal(game, effect, slot, thing)
            if len(taken) >= least and later and not spare:
                break
            taken.append(thing)
            del rest[0]
        if taken or (declared is not None and not least):
            effect.chosen[slot] = tuple(taken)
    return rest


def _as_wanted(slot: v.Phrase, thing: Thing) -> Thing:
    """People name a player for their Capital."""
    return thing.capital if isinstance(thing, Player) and slot.noun is v.Noun.CAPITAL else thing


def objections(game: Game, effect: Effect, declared: Declared = None) -> list[Note]:
    """Why an effect cannot have these targets, or any. Targets left out are chosen later."""
    extra = _assign(game, effect, declared)
    reasons = [Why.EXTRA_TARGET("29.3.1", effect=effect, things=extra)] if extra else []
    it = effect.it
    for slot in _slots(effect.then):
        given = effect.chosen.get(slot, ())
        for place, thing in enumerate(given):
            reasons += illegal(game, effect, slot, thing)
            if thing in given[:place]:
                reasons.append(Why.TARGET_TWICE("29.3.1", thing=thing))
        least, _ = _wanted(game, effect, slot)
        if len(given) < least:
            found, unknown = _legal(game, effect, slot)
            if len(found) < least and unknown:
                raise CannotRule(unknown)
            if len(found) < least:
                rules = "29.3.1 28.1.7" if slot.noun in _EVENTS else "29.3.1"
                event = Why.TOO_FEW_TARGETS if found else Why.NO_TARGET
                reasons.append(
                    event(rules, wanted=describe(effect, slot), count=least, found=len(found))
                )
        effect.it = given or effect.it
    effect.it = it
    return reasons


def _by_source(game: Game, effect: Effect, declared: Declared) -> list[Thing]:
    """Where the text wants a pending effect, a card that is named stands for its effect."""
    things, wanted = list(declared or ()), _slots(effect.then)
    if not any(slot.noun in _EFFECTS and not slot.zone for slot in wanted):
        return things
    newest = {e.source.card: e for e in (*game.waiting, *game.stack) if isinstance(e, Effect)}
    for place, thing in enumerate(things):
        slot = wanted[min(place, len(wanted) - 1)]
        if isinstance(thing, GameObject) and not slot.zone and slot.noun in (*_EVENTS, *_EFFECTS):
            things[place] = newest.get(thing.card, thing)
    return things


def choose(game: Game, effect: Effect, declared: Declared = None, rules: str = "") -> None:
    """Fix an effect's targets, given that it has no objections."""
    _assign(game, effect, declared)
    it = effect.it
    for slot in _slots(effect.then):
        given = effect.chosen.get(slot, ())
        least, most = _wanted(game, effect, slot)
        if slot not in effect.chosen or len(given) < least:
            given += _ask(game, effect, slot, given, least - len(given), most - len(given))
        effect.chosen[slot] = effect.it = given
        if slot.noun is v.Noun.OPPONENT and len(game.players) > 2:
            rules += " 30.2.2"
        rules += "".join(f" {_why_it_counts(slot, thing)}" for thing in given)
        if slot.up_to:
            rules += " 29.3.3(up-to)"
    effect.it = it
    if effect.chosen:
        things = [thing for _, thing in effect.targets]
        game.record(Flow.TARGETS("29.3.1", rules, effect=effect, things=things))
        _declare_division(game, effect)


def _why_it_counts(slot: v.Phrase, thing: Thing) -> str:
    """The rule that makes a target legal where a player might doubt it."""
    if not isinstance(thing, GameObject) or not thing.in_play:
        return ""
    if thing.is_kraver:
        return "" if thing.is_ready else "19.1.12"
    if slot.noun is v.Noun.UPGRADE and thing.zone is Zone.NEKTHERIES:
        return "22.4.3"
    return "22.1.1" if slot.noun is v.Noun.NEKTHERY and not thing.is_upgrade else ""


def _ask(
    game: Game, effect: Effect, slot: v.Phrase, given: tuple[Thing, ...], least: int, most: int
) -> tuple[Thing, ...]:
    found, unknown = _legal(game, effect, slot)
    found = [thing for thing in found if thing not in given]
    if not found and not unknown:
        return ()
    about = Ask.TARGET("29.3.1", wanted=describe(effect, slot), effect=effect)
    decision = Pick(effect.controller, about, found, state.likeness)
    decision.least, decision.most = min(max(least, 0), len(found)), most
    decision.unknown, decision.followed = unknown, slot is not _slots(effect.then)[-1]
    decision.why_not = partial(illegal, game, effect, slot)
    if len(found) > decision.least:
        game.decisions += 1
    return game.ask(decision)


def recheck(game: Game, effect: Effect) -> bool:
    """Drop the targets that have become illegal. False if the effect then does nothing at all."""
    before, it = len(effect.targets), effect.it
    lost: list[Note] = []
    for slot in _slots(effect.then):
        given = effect.chosen.get(slot, ())
        reasons = {thing: illegal(game, effect, slot, thing) for thing in given}
        lost += [why[0] for why in reasons.values() if why]
        effect.chosen[slot] = tuple(thing for thing in given if not reasons[thing])
        effect.it = given
    effect.it = it
    if not lost:
        return True
    if len(lost) < before:
        rules = "27.5.2 28.2.3" if effect.response else "28.2.3"
        game.record(Aside.SOME_TARGETS_LOST(rules, "28.2.1", effect=effect, reasons=lost))
    elif effect.response and not all(slot.up_to for slot in _slots(effect.then)):
        game.record(Aside.RESPONSE_WITHOUT_TARGETS("27.5.1 28.2.1", effect=effect, reasons=lost))
        return False
    else:
        game.record(Aside.ALL_TARGETS_LOST("28.2.2 28.2.1", effect=effect, reasons=lost))
        if any(isinstance(part, v.Group) and len(part.parts) > 1 for part in parts_of(effect.then)):
            game.record(Gap.UNTARGETED("28.2.2 28.2.4 27.5.3", effect=effect))
    return True


# Damage "divided among" several cards


def _declare_division(game: Game, effect: Effect) -> None:
    """Divide among targets as they are chosen (13.3.1(2)), if the amount is known by then."""
    for text in parts_of(effect.then):
        if not (isinstance(text, v.Deal) and text.divided and text.subject in effect.chosen):
            continue
        if isinstance(text.amount, int) or (text.amount is v.Variable.X and effect.x is not None):
            things = (state.capital_for(t) for t in effect.chosen[text.subject])
            cards = [thing for thing in things if isinstance(thing, GameObject)]
            amount = max(0, amounts.amount(game, effect, text.amount))
            changes = [e for e in effect.source.lasting if isinstance(e.modifier, v.NextDamage)]
            if amount:
                amount = max(0, amount + sum(change.amount for change in changes))
            effect.divisions[text] = _ask_shares(game, effect, amount, cards, "13.3.1(2)")


def shares(
    game: Game, effect: Effect, text: v.Deal, amount: int, cards: Sequence[GameObject]
) -> dict[GameObject, int]:
    """What each card is dealt. The share of a target that has been lost is lost with it."""
    declared = effect.divisions.get(text, {})
    if sum(declared.values()) != amount:
        return _ask_shares(game, effect, amount, cards, "20.4.1")
    return {card: share for card, share in declared.items() if card in cards}


def _ask_shares(
    game: Game, effect: Effect, amount: int, cards: Sequence[GameObject], rule: str
) -> dict[GameObject, int]:
    if len(cards) < 2:
        return dict.fromkeys(cards, amount)
    decision = Divide(effect.controller, Ask.DIVIDE(rule, count=amount, effect=effect), cards)
    decision.total = decision.least = amount
    decision.caps = [amount] * len(cards)
    return {card: share for card, share in game.ask(decision) if share}
