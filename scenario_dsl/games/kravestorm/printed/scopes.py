"""Settles what each phrase of an ability ranges over, once its words have been read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeGuard

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Instruction, Phrase, Quantifier, That, Variable, Verb
from scenario_dsl.games.kravestorm.printed.nouns import is_plural
from scenario_dsl.games.kravestorm.printed.verbs import InPlace
from scenario_dsl.printed import Both, Misfit, trees
from scenario_dsl.syntax import MAX_NUMBER

#: The fields in which a phrase stands for one thing at a time.
_SINGULAR_FIELDS = ("player", "chooser", "source")


def in_turn(*parts: Instruction) -> Instruction:
    return v.in_sequence([step for part in parts for step in trees.steps_of(part)])


def once_each(tree: Any) -> Any:
    """A phrase that two verbs share is stated for the first, and referred back to by the rest."""
    seen: set[int] = set()

    def once(piece: Any) -> Any:
        if isinstance(piece, v.Granted):
            return piece
        if isinstance(piece, v.AnyOf) and isinstance(piece.parts[0], v.When):
            once(piece.parts[0])  # Each of these events will have an ability of its own.
            return piece
        if isinstance(piece, Phrase) and piece.label:
            if piece.label in seen:
                return That(piece.label)
            seen.add(piece.label)
        return trees.with_children(piece, once)

    return once(tree)


def _is(label: int, piece: object) -> bool:
    return isinstance(piece, Phrase | That) and piece.label == label


def _outside(phrase: Phrase, tree: object) -> list[object]:
    """The parts of a tree, less those inside one phrase of it."""
    inside = {id(part) for part in parts_of(phrase)[1:] if isinstance(part, Phrase | That)}
    return [part for part in parts_of(tree) if id(part) not in inside]


def _around(
    text: Instruction, phrase: Phrase, wrap: Callable[[Phrase, Instruction], Instruction]
) -> Instruction:
    """Wraps the smallest run of instructions that holds every word for the phrase."""

    def count(tree: object) -> int:
        return sum(_is(phrase.label, part) for part in _outside(phrase, tree))

    def inner(piece: Any) -> Any:
        if isinstance(piece, Instruction) and count(piece) == total:
            found.append(piece)
            return _around(piece, phrase, wrap)
        return trees.with_children(piece, inner) if type(piece) in (tuple, v.Row) else piece

    total = count(text)
    found: list[Instruction] = []
    deeper = trees.with_children(text, inner)
    if found:
        return deeper
    steps = trees.steps_of(text)
    places = [place for place, step in enumerate(steps) if count(step)]
    first, last = places[0], places[-1] + 1
    return in_turn(*steps[:first], wrap(phrase, in_turn(*steps[first:last])), *steps[last:])


def _free_phrases(text: Instruction) -> list[Phrase]:
    """Those that no event, count or "for each" has already bound."""
    bound = [part.things for part in trees.found_in(text, v.ForEach)]
    bound += [p for when in trees.found_in(text, v.When) for p in trees.found_in(when, Phrase)]
    bound += [part.subject for part in trees.found_in(text, v.ValueOf) if not part.stat]
    return [p for p in trees.found_in(text, Phrase) if p.label and p not in bound]


def _as_that(phrase: Phrase, text: Instruction) -> Instruction:
    return trees.swapped(text, lambda piece: piece is phrase, That(phrase.label))


def one_at_a_time(text: Instruction) -> Instruction:
    """ "Each opponent buries their rightmost Kraver" is carried out for each of them."""
    text = once_each(text)
    for label in [phrase.label for phrase in _free_phrases(text)]:
        phrase = next((p for p in _free_phrases(text) if p.label == label), None)
        if phrase and is_plural(phrase) and _is_taken_singly(phrase, text):
            text = _around(text, phrase, _for_each)
    return text


def _for_each(phrase: Phrase, run: Instruction) -> Instruction:
    steps = trees.steps_of(_as_that(phrase, run))
    needed = [s for s in steps if not (_is_choice(s) and _is(phrase.label, s.subject))]
    return v.ForEach(phrase, in_turn(*needed))


def _is_choice(text: object) -> TypeGuard[v.Do]:
    return isinstance(text, v.Do) and text.verb is Verb.CHOOSE


def _is_taken_singly(phrase: Phrase, text: Instruction) -> bool:
    for part in _outside(phrase, text):
        if any(_is(phrase.label, getattr(part, field, None)) for field in _SINGULAR_FIELDS):
            return True
        if isinstance(part, v.ValueOf | v.Fits | v.Is) and _refers_to(phrase, part.subject):
            return True
        if isinstance(part, Phrase) and _is(phrase.label, _player_in(part.whose)):
            return_each = isinstance(part.whose, That | v.PlayerOf)
            if return_each or part.quantifier not in (Quantifier.ALL, Quantifier.TOP):
                return True
        if (
            isinstance(part, v.Linked)
            and part.link is not v.Link.AMONG
            and _refers_to(phrase, part.other)
        ):
            return True
    return False


def _refers_to(phrase: Phrase, piece: object) -> bool:
    return isinstance(piece, That) and piece.label == phrase.label


def _player_in(whose: object) -> object:
    return whose.subject if isinstance(whose, v.PlayerOf) else whose


def named_first(text: Instruction) -> Instruction:
    """A phrase is chosen up front if it is referred to before it stands, or from another branch."""
    text = once_each(text)
    for label in [phrase.label for phrase in _free_phrases(text)]:
        phrase = next((p for p in _free_phrases(text) if p.label == label), None)
        if phrase and _comes_too_late(phrase, text):
            text = _around(text, phrase, _chosen_first)
    return text


def _chosen_first(phrase: Phrase, run: Instruction) -> Instruction:
    return in_turn(v.Do(Verb.CHOOSE, phrase), _as_that(phrase, run))


def _comes_too_late(phrase: Phrase, text: Instruction) -> bool:
    words = [part for part in _outside(phrase, text) if _is(phrase.label, part)]
    if words[0] is not phrase:
        return True
    for part in parts_of(text):
        branches = getattr(part, "rows", ()) or (part.options if isinstance(part, v.Either) else ())
        if isinstance(part, v.If) and part.otherwise:
            branches = (part.then, part.otherwise)
        using = [branch for branch in branches if any(word in parts_of(branch) for word in words)]
        if len(using) > 1 and any(phrase in parts_of(branch) for branch in using):
            return True
    return False


def each_in_turn(tree: Any) -> Any:
    """ "Destroy this and that" is an instruction for each, at once."""
    tree = trees.with_children(tree, each_in_turn)
    both = getattr(tree, "subject", None)
    if not isinstance(both, Both) or not issubclass(type(tree), Instruction):
        return tree
    parts = tuple(replace(tree, subject=one) for one in both.parts)
    return v.Group(parts, at_once=not isinstance(tree, v.Apply) and not _is_choice(tree))


def without_needless_x(tree: Any) -> Any:
    """An X that is used once, or only by what is always on, is put in its place."""
    tree = trees.with_children(tree, without_needless_x)
    if isinstance(tree, v.Group) and not tree.at_once:
        return v.Group(tuple(step for part in tree.parts for step in trees.steps_of(part)))
    if not isinstance(tree, v.Let):
        return tree
    uses = [part for part in parts_of(tree.then) if part is Variable.X]
    is_put_off = any(
        Variable.X in parts_of(p)
        for p in parts_of(tree.then)
        if isinstance(p, v.Later | v.Instead | v.Repeat | v.ForEach)
    )
    if (len(uses) > 1 or is_put_off) and not isinstance(tree.then, v.Apply):
        return tree
    return trees.swapped(tree.then, lambda piece: piece is Variable.X, tree.amount)


def with_floors(tree: Any) -> Any:
    """In "reduce it by 2, to a minimum of 1", the minimum is of what is left."""
    match tree:
        case v.Gets(_, v.Scaled(v.Limited(size, least, most), -1)) | v.Takes(
            _, v.Scaled(v.Limited(size, least, most), -1)
        ) if most == MAX_NUMBER:
            less = -size if isinstance(size, int) else v.Scaled(size, -1)
            return replace(tree, amount=less, least=least)
        case v.Alter(v.Total((whole, v.Scaled(v.Limited(size, least, most), -1)))) if (
            most == MAX_NUMBER
        ):
            return v.Alter(v.Limited(v.Total((whole, v.Scaled(size, -1))), least, most))
    return trees.with_children(tree, with_floors)


def keeping_the_events_amount(text: Instruction, has_x: bool) -> Instruction:
    """`that much` changes with each instruction, so an amount needed after the first is put by."""
    leaves = [
        p
        for p in trees.found_in(text, Instruction)
        if not hasattr(p, "then") and not isinstance(p, v.Group)
    ]
    is_needed_later = any(
        Variable.THAT_MUCH in parts_of(leaf) for leaf in leaves[1:] if not isinstance(leaf, v.Alter)
    )
    if not is_needed_later and Variable.THAT_MUCH not in parts_of(
        tuple(p.condition for p in trees.found_in(text, v.If)[1:])
    ):
        return text
    if has_x or trees.found_in(text, v.Let):
        raise Misfit("Rulesite cannot keep both X and the event's amount.")
    kept = trees.swapped(text, lambda piece: piece is Variable.THAT_MUCH, Variable.X)
    return v.Let(Variable.THAT_MUCH, kept)


def with_every_outcome(text: Instruction, whole: bool) -> Instruction:
    """A replacement's instructions. Where they say nothing of the event, it happens as it would."""
    if whole and not _has_an_outcome(text):
        raise Misfit("This does not say whether the event still happens (28.5.2).")
    if isinstance(text, v.Alter) and text.amount == 0:
        return v.Nothing()
    return _with_an_outcome(text)


def _has_an_outcome(text: object) -> bool:
    return any(isinstance(part, InPlace | v.Alter | v.Redirect) for part in parts_of(text))


def _with_an_outcome(text: Instruction) -> Instruction:
    if not _has_an_outcome(text):
        return in_turn(
            *(s for s in trees.steps_of(text) if not isinstance(s, v.Nothing)), v.Proceed()
        )
    match text:
        case InPlace(then):
            return then
        case v.If(_, then, otherwise):
            rest = _with_an_outcome(otherwise or v.Nothing())
            return replace(text, then=_with_an_outcome(then), otherwise=rest)
        case v.RollDie(rows):
            listed = [
                replace(row, then=_with_an_outcome(row.then))
                for row in rows
                if isinstance(row.then, Instruction)
            ]
            return replace(text, rows=(*listed, *(v.Row(*gap, v.Proceed()) for gap in gaps(rows))))
        case v.May(then) | v.Let(_, then):
            return replace(text, then=_with_an_outcome(then))
        case v.Group(parts):
            return in_turn(*(_with_an_outcome(p) if _has_an_outcome(p) else p for p in parts))
    return text


def gaps(rows: Sequence[v.Row]) -> list[tuple[int | None, int | None]]:
    """The ranges of a d20's results that no row covers. Those at its ends are open (28.10.3)."""
    runs = groupby(range(1, 21), lambda face: any(row.covers(face) for row in rows))
    missing = [list(faces) for is_covered, faces in runs if not is_covered]
    return [(None if f[0] == 1 else f[0], None if f[-1] == 20 else f[-1]) for f in missing]


def with_searches_whole(tree: Any) -> Any:
    """What is found and put into the Hand is a plain search, which also shuffles (29.3.8)."""
    tree = trees.with_children(tree, with_searches_whole)
    if not isinstance(tree, v.Group):
        return tree
    steps = list(tree.parts)
    for find in [s for s in steps if isinstance(s, v.Do) and s.verb is Verb.FIND]:
        assert isinstance(find.subject, Phrase)
        cards, after = find.subject, steps[steps.index(find) + 1 :]
        if cards.zone is v.Zone.DECK:
            steps = [s for s in steps if not (s in after and _shuffles(s, cards))]
        if to_hand := next((s for s in after if _takes_to_hand(s, cards)), None):
            steps[steps.index(find)] = replace(find, verb=Verb.SEARCH)
            steps.remove(to_hand)
    return replace(tree, parts=tuple(steps)) if len(steps) > 1 else in_turn(*steps)


def _shuffles(text: Instruction, cards: Phrase) -> bool:
    if not isinstance(text, v.Do) or text.verb is not Verb.SHUFFLE:
        return False
    return text.subject is cards.whose or _is(getattr(cards.whose, "label", -1), text.subject)


def _takes_to_hand(text: Instruction, cards: Phrase) -> bool:
    is_move = isinstance(text, v.Move) and text.zone is v.Zone.HAND
    is_return = isinstance(text, v.Do) and text.verb is Verb.RETURN
    is_yours = cards.whose is v.Named.YOU
    return is_yours and (is_move or is_return) and _is(cards.label, getattr(text, "subject", None))
