"""Makes abilities of a card's sections, and refuses what their words leave open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Ability,
    Apply,
    CardDefinition,
    CardType,
    Ethos,
    Happening,
    Instruction,
    Named,
    Noun,
    Phrase,
    Variable,
    Verb,
)
from scenario_dsl.games.kravestorm.printed import scopes
from scenario_dsl.games.kravestorm.printed.nouns import Heading, Section, is_or_more, is_plural
from scenario_dsl.games.kravestorm.printed.verbs import (
    ATTACK_ENDS,
    OWN_MOMENTS,
    InPlace,
    InTime,
    Unsaid,
)
from scenario_dsl.printed import ALL_MODES, Both, Misfit, trees

ONE_TIME = (CardType.ACTION, CardType.WHISPER)
_SOME_NUMBER = v.ValueOf(None, Phrase(Noun.KRAVER))
_FROM_OUT_OF_PLAY = (Verb.PLAY, Verb.REVEAL, Verb.LOOK)
_NEEDS_A_ZONE = (Verb.BURY, Verb.RETURN, Verb.CHOOSE, Verb.REMOVE)


class Keywords(Apply):
    """Keywords that stand alone, as in "Attack Ethos: Pierce"."""


def assembled(card: CardDefinition, sections: Sequence[Section], whole: bool) -> CardDefinition:
    """The card with what its sections give it. Unless it is `whole`, more text may yet follow."""
    abilities: list[Ability] = []
    for section in sections:
        if section.unread:
            abilities.append(section.unread)
        elif section.gives:
            card = _given(card, *section.gives)
        elif section.body.parts or (whole and section.costs):
            section = replace(section, body=scopes.without_needless_x(section.body))
            section = section if whole else _as_if_finished(section)
            section = replace(section, body=scopes.with_floors(section.body))
            card, section = _with_production(card, section)
            card, section = _with_soma(card, section)
            abilities += _abilities(card, section, whole)
    return replace(card, abilities=tuple(_numbered(card, abilities)))


def checked(card: CardDefinition, sections: Sequence[Section], whole: bool) -> CardDefinition:
    """As `assembled`, less what is unread, and validated."""
    card = assembled(card, sections, whole)
    understood = tuple(each for each in card.abilities if not isinstance(each, v.Unread))
    return v.validated(replace(card, abilities=understood))


def _given(card: CardDefinition, field: str, value: Any) -> CardDefinition:
    if field == "keywords":
        return replace(card, keywords=card.keywords | value)
    if field == "additional_costs":
        value = _finished(card, value, "cost", whole=True)
    earlier = getattr(card, field)
    if earlier and not getattr(earlier, "is_free", False) and earlier != v.Nekthar():
        raise Misfit("The card has already said this.")
    return replace(card, **{field: value})


def _as_if_finished(section: Section) -> Section:
    """With stand-ins for the X and the options that later sentences must give."""

    def finished(piece: Any) -> Any:
        if isinstance(piece, v.Modal) and len(piece.options) < max(2, piece.least):
            piece = replace(piece, options=(*piece.options, *(v.Do(Verb.DRAW) for _ in range(3))))
        if isinstance(piece, v.RollDie) and not piece.rows:
            piece = replace(piece, rows=(v.Row(1, 1, v.Nothing()),))
        if isinstance(piece, v.Costs | v.Let):
            return piece
        if isinstance(piece, Phrase) and piece.count is Variable.X:
            piece = replace(piece, count=2)
        return _SOME_NUMBER if piece is Variable.X else trees.with_children(piece, finished)

    return replace(section, body=finished(section.body))


def _numbered(card: CardDefinition, abilities: list[Ability]) -> Iterator[Ability]:
    """A Whisper's boxes are its modes (25.2.5). If it has not two, none is known by its number."""
    if card.type is CardType.WHISPER:
        abilities = _choice_as_boxes(abilities)
    boxes = [a for a in abilities if isinstance(a, v.Mode) or getattr(a, "mode", None)]
    for ability in abilities:
        number = boxes.index(ability) + 1 if ability in boxes else 0
        if isinstance(ability, v.Mode):
            yield replace(ability, number=number)
        elif isinstance(ability, v.Unread):
            yield replace(ability, mode=number if number and len(boxes) <= 2 else None)
        else:
            yield ability


def _choice_as_boxes(abilities: list[Ability]) -> list[Ability]:
    """A Whisper that says "choose one" of two says only what every Whisper does."""
    modes = [each for each in abilities if isinstance(each, v.Mode)]
    match modes:
        case [v.Mode(v.Modal((one, other), 1, 1, None))]:
            return [*(each for each in abilities if each not in modes), v.Mode(one), v.Mode(other)]
    return abilities


def _with_production(card: CardDefinition, section: Section) -> tuple[CardDefinition, Section]:
    """A Nekthery's "↶: Produce" is no ability (12.2.5), and what follows it is a trigger."""
    only_exhausts = section.costs is None or vars(section.costs) == vars(v.Costs(exhaust=True))
    steps = section.body.parts
    if card.type not in v.NEKTHERIES or not trees.found_in(steps, v.Produce):
        return card, section
    is_a_trigger = section.costs is None and not isinstance(steps[0], v.Produce)
    if is_a_trigger or (card.produces.total and not only_exhausts):
        return card, section
    if not only_exhausts or section.limit:
        raise Misfit("Rulesite's Nektheries produce for no cost but being Exhausted.")
    steps = tuple(part for step in steps for part in _usual_amount_first(step))
    made = [step for step in steps if isinstance(step, v.Produce) and isinstance(step.amount, int)]
    amounts = tuple((p.kind, p.amount) for p in made if isinstance(p.amount, int))
    card = _given(card, "produces", v.Nekthar(amounts))
    others = [step for step in steps if step not in made]
    more = [_as_more_production(card, s) for s in others if trees.found_in(s, v.Produce)]
    rest = [step for step in others if not trees.found_in(step, v.Produce)]
    when = v.When(Happening.PRODUCES, Named.YOU, by=Named.THIS)
    riders = (v.Later(when, v.in_sequence(rest)),) if rest else ()
    return card, replace(section, costs=None, body=v.Group((*more, *riders)))


def _usual_amount_first(text: Instruction) -> tuple[Instruction, ...]:
    """ "Produce 1. If ..., produce 2 instead" is 1, and then 1 more."""
    match text:
        case v.If(condition, v.Produce(int(more), kind), v.Produce(int(usual)) as first) if (
            kind == first.kind
        ):
            return first, v.If(condition, v.Produce(more - usual, kind))
    return (text,)


def _as_more_production(card: CardDefinition, text: Instruction) -> Instruction:
    kinds = [kind for kind, _ in card.produces.amounts]
    match text:
        case v.Produce(amount, kind) if [kind] == kinds:
            return Apply(Named.THIS, (v.Gets(v.Stat.PRODUCTION, amount),))
        case v.If(condition, then, None) if condition:
            return v.If(condition, _as_more_production(card, then))
    raise Misfit("Rulesite cannot work out how much this Nekthery produces before it is used.")


def _with_soma(card: CardDefinition, section: Section) -> tuple[CardDefinition, Section]:
    if card.type is not CardType.KRAVER or section.heading is not Heading.UNLABELLED:
        return card, section
    lists = [step for step in section.body.parts if isinstance(step, Keywords)]
    keywords = frozenset(each for step in lists for each in step.modifiers)
    rest = tuple(step for step in section.body.parts if step not in lists)
    return _given(card, "keywords", keywords), replace(section, body=v.Group(rest))


def _abilities(card: CardDefinition, section: Section, whole: bool) -> Iterator[Ability]:
    heading, steps = section.heading, list(section.body.parts)
    if section.condition and not section.costs and heading is not Heading.GAMMA:
        raise Misfit("Only an ability that is activated can be restricted in this way.")
    if isinstance(heading, Ethos) or section.is_standing:
        category = heading if isinstance(heading, Ethos) else Ethos.PERMANENT
        for step in [each for each in steps if _is_its_ethos(each, category)]:
            steps.remove(step)
            yield from (v.EthosKeyword(category, word) for word in trees.found_in(step, v.Keyword))
    if section.is_standing:
        yield from _standing(card, section, steps, whole)
        return
    for step in [s for s in steps if _is_about_being_played(card, s)]:
        if card.type is CardType.WHISPER and len(steps) > 1:
            raise Misfit("Rulesite cannot say this of just one of a Whisper's boxes.")
        if (
            heading is Ethos.DEPLOYMENT
            and len(steps) > 1
            and v.Decree.ENTERS_EXHAUSTED in parts_of(step)
        ):
            raise Misfit("A Kraver that enters Exhausted has no Deployment Ethos then (21.5.5).")
        steps.remove(step)
        yield from _continuous(step, None)
    if not steps and not section.costs:
        return
    if not steps:
        raise Misfit("Nothing follows this cost.")
    yield _with_limit(_one_ability(card, section, v.in_sequence(steps), whole), section)


def _is_its_ethos(text: Instruction, category: Ethos) -> bool:
    """ "Attack Ethos: Pierce", or "Attack Ethos: This Kraver has Pierce"."""
    if not isinstance(text, Apply) or text.subject is not Named.THIS or text.states_a_duration:
        return False
    are_ethos = all(isinstance(each, v.Keyword) and each not in v.SOMA for each in text.modifiers)
    return isinstance(text, Keywords) or (are_ethos and category in (Ethos.ATTACK, Ethos.DEFENSE))


def _one_ability(card: CardDefinition, section: Section, text: Instruction, whole: bool) -> Ability:
    heading = section.heading
    if heading is Heading.GAMMA or section.costs:
        if heading not in (Heading.GAMMA, Heading.STANDING, Heading.UNLABELLED):
            raise Misfit("Only a Permanent Ethos, an Upgrade or a Gamma is activated (16.3.2).")
        both = _finished(card, v.Group((section.costs or v.Costs(), text)), heading, whole)
        costs, *rest = trees.steps_of(both)
        if not isinstance(costs, v.Costs):
            raise Misfit("Rulesite cannot settle what this cost is paid with.")
        is_gamma = heading is Heading.GAMMA
        return v.Activated(costs, v.in_sequence(rest), is_gamma, condition=section.condition)
    then = _finished(card, text, heading, whole)
    if isinstance(heading, Ethos):
        return v.EthosText(heading, then)
    return v.SideEffect(then) if heading is Heading.SIDE_EFFECT else v.Mode(then)


def _with_limit(ability: Any, section: Section) -> Ability:
    if section.limit and not hasattr(ability, "limit"):
        raise Misfit("This kind of ability cannot be limited in that way.")
    limited: Ability = replace(ability, limit=section.limit) if section.limit else ability
    return limited


def _is_about_being_played(card: CardDefinition, text: Instruction) -> bool:
    """Such text works before the card resolves, so it is no part of the effect."""
    applied = trees.trail(text)[-1]
    if not isinstance(applied, Apply) or applied.subject is not Named.THIS:
        return False
    if not isinstance(text, Apply | v.If) or applied.this_turn or applied.until:
        return False
    return card.type in ONE_TIME or all(map(v.object_kinds.is_before_play, applied.modifiers))


# Standing abilities


def _standing(
    card: CardDefinition, section: Section, steps: list[Instruction], whole: bool
) -> Iterator[Ability]:
    waits = [step for step in steps if isinstance(step, v.Later | v.Instead)]
    if section.limit and steps and not waits:
        yield _with_limit(_at_will(card, section, steps, whole), section)
        return
    for step in steps:
        if not isinstance(step, v.Later | v.Instead):
            yield from _continuous(_with_earlier_subjects(step, steps), None)
            continue
        whens = step.when.parts if isinstance(step.when, v.AnyOf) else (step.when,)
        if step.this_turn or step.until or (section.limit and len(whens) + len(waits) > 2):
            raise Misfit("Rulesite cannot make a standing ability of this.")
        for when in whens:
            ability: Any = _waiting(card, section, replace(step, when=when), whole)
            yield _with_limit(
                replace(ability, zone=section.zone) if section.zone else ability, section
            )


def _at_will(
    card: CardDefinition, section: Section, steps: list[Instruction], whole: bool
) -> Ability:
    """ "Once per turn, you may pay 1 to ..." is an ability to activate."""
    first, *rest = steps
    if not isinstance(first, v.May):
        raise Misfit("This does not say when it happens.")
    if isinstance(first.then, v.Costs) and len(rest) == 1 and isinstance(rest[0], v.If):
        if rest[0].condition or rest[0].otherwise:
            raise Misfit("This does not say when it happens.")
        return _one_ability(card, replace(section, costs=first.then), rest[0].then, whole)
    text = scopes.in_turn(first.then, *rest)
    return _one_ability(card, replace(section, costs=v.Costs()), text, whole)


def _waiting(card: CardDefinition, section: Section, text: Any, whole: bool) -> Ability:
    when = text.when
    is_unlabelled_ethos = card.type is CardType.KRAVER and section.heading is Heading.UNLABELLED
    if is_unlabelled_ethos and vars(when) == vars(v.When(when.happening, Named.THIS)):
        for category, happenings in OWN_MOMENTS.items():
            is_that_ethos = when.happening in happenings and isinstance(text, v.Later)
            if is_that_ethos and isinstance(category, Ethos):
                return v.EthosText(category, _finished(card, text.then, category, whole))
    if trees.found_in(text, InTime):
        return _before_the_event(card, text)
    done = _finished(card, text, section.heading, whole)
    if not isinstance(done, v.Later | v.Instead):
        raise Misfit("An event cannot choose what it happens to.")
    kind = v.Triggered if isinstance(done, v.Later) else v.Replacement
    return kind(done.when, done.then)


def _before_the_event(card: CardDefinition, text: v.Later) -> Ability:
    (moving,) = trees.found_in(text, InTime)
    others = trees.found_in(text.then, v.Do) + trees.found_in(text.then, v.Deal)
    if any(each not in parts_of(tuple(trees.found_in(text, v.Costs))) for each in others):
        raise Misfit("Rulesite cannot do some of this before the event, and some after.")
    attaches = v.Attach(moving.subject, moving.host)
    then = trees.swapped(text.then, lambda piece: piece is moving, attaches)
    return v.Replacement(text.when, scopes.in_turn(then, v.Proceed()))


def _with_earlier_subjects(text: Instruction, steps: list[Instruction]) -> Instruction:
    """Each continuous ability stands alone, so "they" is spelt out again."""
    own = {phrase.label for phrase in trees.found_in(text, Phrase)}
    for phrase in trees.found_in(tuple(steps), Phrase):
        is_earlier = phrase.label and phrase.label not in own
        if is_earlier and isinstance(text, Apply) and _label_of(text.subject) == phrase.label:
            text = replace(text, subject=phrase)
    return text


def _continuous(text: Instruction, condition: v.Condition | None) -> Iterator[Ability]:
    def also(more: v.Condition | None) -> v.Condition | None:
        return v.AllOf((condition, more)) if condition and more else condition or more

    match scopes.each_in_turn(text):
        case v.Group(parts):
            for part in parts:
                yield from _continuous(_with_earlier_subjects(part, list(parts)), condition)
        case v.If(held, then, otherwise) if held:
            yield from _continuous(then, also(held))
            yield from _continuous(otherwise or v.Group(()), also(v.Not(held)))
        case v.ForEach(things, Apply(v.That()) as applied):
            yield from _continuous(replace(applied, subject=things), condition)
        case Apply(subject, modifiers, False, held, False, until, False) if _is_always(until):
            if _needs_itself_unready(also(held)):
                raise Misfit("This text is inactive while its card is not Ready (16.1.4).")
            for modifier in modifiers:
                ability = v.Continuous(subject, modifier, also(held))
                _check(ability)
                yield ability
        case _:
            raise Misfit("This does not say when it happens.")


def _needs_itself_unready(condition: v.Condition | None) -> bool:
    match condition:
        case v.AllOf(parts):
            return any(map(_needs_itself_unready, parts))
        case v.Fits(Named.THIS, v.Position() as position):
            return position is not v.Position.READY
    return False


def _is_always(until: object) -> bool:
    """A standing ability ends as its card leaves play, whether or not it says so."""
    leaves = v.When(Happening.LEAVES, Named.THIS)
    return until is None or (isinstance(until, v.When) and vars(until) == vars(leaves))


# Instructions


def _finished(card: CardDefinition, text: Instruction, heading: object, whole: bool) -> Any:
    def settled(piece: Any) -> Any:
        piece = trees.with_children(piece, settled)
        match piece:
            case Keywords(subject, modifiers):
                is_the_attacks = heading is Ethos.ATTACK and subject is Named.THIS
                if heading is Ethos.DEFENSE:
                    return Apply(subject, modifiers, until=ATTACK_ENDS)
                return Apply(Named.THE_ATTACK if is_the_attacks else subject, modifiers)
            case v.Modal(options, _, most) if most == ALL_MODES:
                return replace(piece, most=len(options))
            case v.Later(_, then):
                return replace(piece, then=scopes.keeping_the_events_amount(then, card.has_x))
            case v.Instead(_, then):
                then = scopes.with_every_outcome(then, whole)
                return replace(piece, then=scopes.keeping_the_events_amount(then, card.has_x))
            case v.RollDie() if heading is Heading.SIDE_EFFECT:
                return _as_status_roll(piece)
        return piece

    text = scopes.with_searches_whole(scopes.named_first(scopes.each_in_turn(settled(text))))
    _check(text)
    if whole:
        _check_whole(card, text, heading)
    return text


def _as_status_roll(roll: v.RollDie) -> v.RollDie:
    """One whose rows only give the attacker a status (18.3.1)."""
    turns = [row.then for row in roll.rows if isinstance(row.then, v.Turn)]
    if not turns or len(turns) < len(roll.rows) or any(t.subject is not Named.THIS for t in turns):
        return roll
    rows = tuple(
        replace(row, then=turn.position) for row, turn in zip(roll.rows, turns, strict=True)
    )
    return replace(roll, rows=rows, status=True)


def _check(tree: object) -> None:
    for part in parts_of(tree):
        match part:
            case Both() | v.AnyOf((v.When(), *_)):
                raise Misfit("Rulesite cannot make one instruction of these.")
            case v.Limited(int()):
                raise Misfit("Rulesite cannot limit the value that this leaves.")
            case InPlace():
                raise Misfit("It is not clear what this “instead” replaces.")
            case Unsaid():
                raise Misfit("This does not say what is dealt the damage.")
            case Phrase() if is_or_more(part):
                raise Misfit("Rulesite cannot choose “one or more”.")
            case v.Deploy(Phrase() as cards) if not _is_placed(cards):
                raise Misfit("This does not say from which zone.")
            case v.Do(verb, Phrase() as cards) if _needs_a_zone(verb, cards):
                raise Misfit("This does not say from which zone.")
            case v.Move(Phrase(Noun.CARD) as cards) if not _is_placed(cards):
                raise Misfit("This does not say from which zone.")
            case v.Instead(_, then) if any(map(_changes_later_damage, trees.found_in(then, Apply))):
                raise Misfit("Rulesite cannot tell whether this is for that damage, or for later.")


def _changes_later_damage(text: Apply) -> bool:
    changes = any(isinstance(each, v.Takes | v.Deals | v.Shield) for each in text.modifiers)
    return changes and not text.states_a_duration


def _is_placed(cards: Phrase) -> bool:
    is_among = any(getattr(each, "link", None) is v.Link.AMONG for each in cards.qualities)
    return bool(cards.zone or is_among or trees.found_in(cards.qualities, v.ThisWay))


def _needs_a_zone(verb: Verb, cards: Phrase) -> bool:
    is_any_card = cards.noun is Noun.CARD and not (cards.side or cards.whose)
    needs_one = verb in _FROM_OUT_OF_PLAY or (verb in _NEEDS_A_ZONE and is_any_card)
    return needs_one and not _is_placed(cards)


def _check_whole(card: CardDefinition, text: Instruction, heading: object) -> None:
    parts = parts_of(text)
    pays_x = any(costs.has_x for costs in trees.found_in(text, v.Costs))
    unbound = trees.swapped(text, lambda piece: isinstance(piece, v.Let), v.Nothing())
    if Variable.X in parts_of(unbound) and not (card.has_x or pays_x):
        raise Misfit("Nothing gives X a value. If the card's cost has an X, give that cost.")
    at_once = trees.swapped(text, lambda piece: isinstance(piece, v.Later | v.Instead), v.Nothing())
    is_before_damage = heading in (Ethos.ATTACK, Heading.SIDE_EFFECT)
    if is_before_damage and any(
        each.this_attack for each in trees.found_in(at_once, v.Occurrences)
    ):
        raise Misfit("This is not known until the attack is over.")
    rolls = trees.found_in(text, v.RollDie)
    if any(not roll.rows for roll in rolls) and Variable.RESULT not in parts:
        raise Misfit("Nothing says what the roll's result does.")
    if Variable.RESULT in parts and not rolls:
        raise Misfit("Nothing before this is rolled.")
    if any(len(modal.options) < max(2, modal.least) for modal in trees.found_in(text, v.Modal)):
        raise Misfit("The options to choose from are missing.")
    looped = {part.things.label for part in trees.found_in(text, v.ForEach)}
    plural = {p.label for p in trees.found_in(text, Phrase) if is_plural(p)} - looped
    for value in trees.found_in(text, v.ValueOf):
        is_of_several = value.stat and _label_of(value.subject) in plural
        if is_of_several and not _is_within_its_phrase(value, text):
            raise Misfit("This could mean each one's value, or their total.")
    _check_discards(text)
    for find in (p for p in trees.found_in(text, v.Do) if p.verb is Verb.FIND):
        moves = [p for p in parts if isinstance(p, v.Move | v.Deploy | v.Do) and p is not find]
        moved = [m for m in moves if getattr(m, "verb", None) not in (Verb.REVEAL, Verb.SHUFFLE)]
        if not any(v.refers_to(move, find.subject) for move in moved):
            raise Misfit("This does not say what becomes of the card that is found.")


def _check_discards(text: Instruction) -> None:
    phrases = {phrase.label: phrase for phrase in trees.found_in(text, Phrase)}
    for do in trees.found_in(text, v.Do):
        among = [each.other for each in trees.found_in(do, v.Linked) if each.link is v.Link.AMONG]
        cards = (phrases.get(_label_of(each) or -1) for each in (do.subject, *among))
        if do.verb is Verb.DISCARD and any(each and _is_out_of_hand(each) for each in cards):
            raise Misfit("Only a card in a Hand can be discarded (3.5.10).")


def _is_out_of_hand(cards: Phrase) -> bool:
    is_in_play = cards.noun not in (Noun.PLAYER, Noun.OPPONENT) and not _is_placed(cards)
    return is_in_play or cards.zone not in (None, v.Zone.HAND)


def _is_within_its_phrase(value: v.ValueOf, text: Instruction) -> bool:
    owners = (p for p in trees.found_in(text, Phrase) if p.label == _label_of(value.subject))
    return any(value in parts_of(phrase) for phrase in owners)


def _label_of(selector: v.Selector) -> int | None:
    """Of the phrase that it refers back to."""
    return selector.label if isinstance(selector, v.That) else None
