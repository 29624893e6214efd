"""The arithmetic of an attack: what a share of its damage does to a Kraver."""

from bisect import bisect_left

from engine.kernel import CannotRule, Sum, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Gap, Question
from engine.kravestorm.queries import attacks, stats, values
from engine.kravestorm.rules import damage, damage_modifiers, replacements
from engine.kravestorm.state import Attack, Game, GameObject, InForce, Occurrence, Replacing
from engine.kravestorm.vocabulary import Damage, Keyword, Stat


def note_setting(game: Game, attack: Attack) -> None:
    """Say so if the damage comes from a value that has been set, which no sum would show."""
    card, stat = attack.source, Stat.ATTACK
    if by := attacks.changes_to(game, attack)[0]:
        game.record(Aside.VALUE_SET("2.1", card=attack, stat="damage", amount=by.amount, source=by))
    elif card.in_play and (by := stats.changes(game, card, stat)[0]):
        game.record(Aside.VALUE_SET("2.1", card=card, stat=stat, amount=by.amount, source=by))


def note_lowering(game: Game, attack: Attack) -> None:
    """Say so if damage that cannot be prevented is lowered before it is on its way."""
    lowering = [change for change in attacks.changes_to(game, attack)[1] if change.amount < 0]
    if lowering and damage_modifiers.unpreventable(game, attack):
        game.record(Gap.LOWERED_NOT_PREVENTED("20.1.7 2.2.1", attack=attack, effect=lowering[0]))


def defenders(game: Game, attack: Attack) -> list[GameObject]:
    """The Kravers that the damage can reach, from the left."""
    line = attack.defender.garrison
    return [kraver for kraver in line if not values.decreed(game, kraver, v.Decree.DOES_NOT_DEFEND)]


class IncomingDamage:
    """Attack Damage on its way to one Kraver (17.2.1(17))."""

    def __init__(
        self,
        game: Game,
        kraver: GameObject,
        available: int | None = None,
        *,
        has_its_bonus: bool = False,
    ) -> None:
        """Without the damage `available`, it is a preview, which leaves no trace."""
        self._game = game
        self.kraver = kraver
        self.hardened = not kraver.is_ready and values.has(game, kraver, Keyword.HARDENED)
        self.bonus = 0 if self.hardened or has_its_bonus else kraver.position.quarter_turns
        self.effects = damage_modifiers.modifiers(game, kraver, Damage.ATTACK)
        contested = bool(self.bonus and self.effects)
        self._bonus_last = contested and game.reads_otherwise(Question.MODIFIER_ORDER)
        self.stubborn_at_zero = not kraver.hp and values.has(game, kraver, Keyword.STUBBORN)
        self.never_lethal = self.stubborn_at_zero and game.reads_otherwise(
            Question.STUBBORN_AT_ZERO
        )
        if available is not None:
            amount = self.needed(available) + (0 if self._bonus_last else self.bonus)
            self.effects = damage_modifiers.modifiers(game, kraver, Damage.ATTACK, amount)

    def modified(self, assigned: int) -> damage_modifiers.Modified:
        if not self._bonus_last:
            return damage_modifiers.modified(assigned + self.bonus, self.effects)
        before_bonus = damage_modifiers.modified(assigned, self.effects)
        return damage_modifiers.Modified(before_bonus.amount + self.bonus, before_bonus.terms)

    def needed(self, available: int, chain: list[Replacing] | None = None) -> int:
        """The least that is lethal, and at least 1; all that is available if that is not enough.

        `chain` has the replacements that have been chosen; without it, all that could apply do.
        """
        if self.never_lethal or not available:
            return available
        shares, hp = range(1, available + 1), self.kraver.hp
        if replacements.any_for(self._game, self.events(available)):
            return next((n for n in shares if self.dealt_by(n, chain) >= max(1, hp)), available)
        lethal = bisect_left(shares, hp, key=lambda share: self.modified(share).amount)
        return min(available, lethal + 1)

    def events(self, assigned: int) -> list[Occurrence]:
        lethal = self.modified(assigned).amount >= self.kraver.hp and not self.never_lethal
        amount = assigned + self.bonus
        return damage.about_to_be_dealt(
            self._game, self.kraver, amount, Damage.ATTACK, lethal=lethal
        )

    def dealt_by(self, assigned: int, chain: list[Replacing] | None = None) -> int:
        """What a share would deal to the Kraver, once replacements and modifiers have applied."""
        if chain is None:
            chain = replacements.applicable(self._game, self.events(assigned))
        if not chain:
            return self.modified(assigned).amount
        if self.holds_back_bonus(chain[0]):
            left = replacements.left_by(self._game, chain, assigned)
            return self.modified(left).amount if left else 0
        left = replacements.left_by(self._game, chain, assigned + self.bonus)
        return damage_modifiers.modified(left, self.effects).amount

    def holds_back_bonus(self, replacing: Replacing) -> bool:
        """Whether the status adds only to what a replacement leaves. It never moves (17.3.10)."""
        words = parts_of(replacing.effect.then)
        if not self.bonus or any(isinstance(word, v.Redirect) for word in words):
            return True
        alters = any(isinstance(word, v.Alter) and word.amount != 0 for word in words)
        return alters and self._game.reads_otherwise(Question.MODIFIER_ORDER)

    def arithmetic(self, assigned: int) -> Sum:
        result = self.modified(assigned)
        bonus = [(self.bonus, self.kraver.position)] if self.bonus else []
        terms = [*result.terms, *bonus] if self._bonus_last else [*bonus, *result.terms]
        return Sum(assigned, "assigned", terms, result.amount)


class Snapshot:
    """What continuous abilities do to an attack as its damage begins (assignment-snapshot)."""

    def __init__(self, game: Game, attack: Attack) -> None:
        self._game = game
        subjects: list[values.Subject] = [attack, attack.source, attack.defender.capital]
        subjects += attack.defender.garrison
        taken = ((subject, self._now(subject)) for subject in subjects if game.continuous)
        self._taken = {subject: effects for subject, effects in taken if effects is not None}

    def _now(self, subject: values.Subject) -> list[InForce] | None:
        try:
            effects = values.in_force(self._game, subject, values.bears_on_damage)
        except CannotRule:
            return None  # It reads unknown cards, which stops the ruling only if it is needed.
        return [effect for effect in effects if effect.continuous]

    def hold(self) -> None:
        """On the "frozen" reading, put the snapshot in force once the game differs from it."""
        changed = any(
            _contributions(self._now(subject) or []) != _contributions(effects)
            for subject, effects in self._taken.items()
            if not isinstance(subject, GameObject) or subject.in_play
        )
        if changed and self._game.reads_otherwise(Question.ASSIGNMENT_SNAPSHOT):
            self._game.frozen = self._taken


def _contributions(effects: list[InForce]) -> list[tuple[object, ...]]:
    return [(effect.view.source, effect.modifier, effect.amount) for effect in effects]
