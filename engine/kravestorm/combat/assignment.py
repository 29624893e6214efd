"""Assigning Attack Damage: steps 14 to 20 of 17.2.1, and 17.3."""

from engine.kernel import Note, Sum
from engine.kravestorm import vocabulary as v
from engine.kravestorm.combat import attack_damage, citations, keywords
from engine.kravestorm.combat.attack_damage import IncomingDamage
from engine.kravestorm.events import Aside, Change, Flow, Gap, Question
from engine.kravestorm.queries import attacks, explanations, occurrences, stats, values
from engine.kravestorm.rules import (
    Removal,
    damage,
    damage_modifiers,
    garrison,
    replacements,
    resolution,
    state_checks,
    triggers,
    zones,
)
from engine.kravestorm.state import Attack, Effect, EffectKind, Game, GameObject, HpLoss, Replacing
from engine.kravestorm.vocabulary import Damage, Ethos, Happening, Keyword, Stat, Zone


def assign(game: Game, attack: Attack) -> None:
    """Step 14: assignment begins, with the game as it now stands."""
    if attack.defender.lost:
        game.record(Aside.DEFENDER_ELIMINATED("30.4.4", player=attack.defender))
    if attack.defender.lost or not attack.goes_on:
        return
    attack.lasting += tuple(damage_modifiers.take_next_damage(attack.source))
    if attack.source.in_play:
        explanations.explain_inactive(game, attack.source, stats.changes_to(Stat.ATTACK))
        explanations.explain_inactive(game, attack.source, stats.changes_to_whole(Damage.ATTACK))
    explanations.explain_inactive(game, attack, stats.changes_to(Stat.DAMAGE))
    attack.assigning = True
    strength = attacks.strength(game, attack)
    attack_damage.note_setting(game, attack)
    attack_damage.note_lowering(game, attack)
    rules = f"17.2.1(14) 17.3.1 {citations.of_strength(attack, strength)}"
    with game.under(Flow.ASSIGNMENT(rules, sum=strength)):
        assignment = _Assignment(game, attack)
        assignment.deal()
        game.frozen = {}
        assignment.afterwards()


class _Assignment:
    """One attack's damage on its way along the defending Garrison."""

    def __init__(self, game: Game, attack: Attack) -> None:
        self.game = game
        self.attack = attack
        self.keywords = keywords.at_damage(game, attack)
        self.spent = 0
        #: The Kravers whose Defense Ethos has had its chance, and those assigned damage.
        self.reached: list[GameObject] = []
        self.assigned_to: list[GameObject] = []
        self.defenders_at_first = list(self.line)
        self.destroyed: list[GameObject] = []
        self.overwhelmed = False
        #: Why nothing goes on past a Kraver that has been assigned its share.
        self.stopped: list[Note] = []
        self.held = triggers.held(game)
        self.snapshot = attack_damage.Snapshot(game, attack)

    @property
    def line(self) -> list[GameObject]:
        return attack_damage.defenders(self.game, self.attack)

    @property
    def remaining(self) -> int:
        attack = self.attack
        if not attack.goes_on or attack.defender.lost:
            return 0
        return max(0, attacks.strength(self.game, attack).total - self.spent)

    def deal(self) -> None:
        game = self.game
        if not self.remaining:
            self._no_damage()
        elif Keyword.PIERCE in self.keywords:
            game.record(Aside.PIERCES("29.2(pierce)", card=self.attack.source))
            self._note_bypassed()
            self._note_walls(Keyword.PIERCE)
            self._assign_to_capital("29.2(pierce)")
        else:
            self._note_bystanders()
            if Keyword.PRECISION in self.keywords:
                self._note_walls(Keyword.PRECISION)
                self._by_precision()
            self._left_to_right()
            self._on_to_the_capital()

    def _no_damage(self) -> None:
        reached = self.line and Keyword.PIERCE not in self.keywords
        if reached and self.game.reads_otherwise(Question.ZERO_DAMAGE_STATUS):
            first = self.line[0]
            self._defense_ethos(first, 0)
            if first.in_play:
                self._assign_to(first, 0)
        else:
            self.game.record(Aside.NO_DAMAGE("17.3.13"))

    def _note_bystanders(self) -> None:
        for kraver in self.attack.defender.garrison:
            explanations.explain_lack(self.game, kraver, v.Decree.DOES_NOT_DEFEND)
            if reasons := values.forbidden(self.game, kraver, v.Decree.DOES_NOT_DEFEND):
                self.game.record(Aside.PASSED_BY("17.3.3 21.2.3", card=kraver, reasons=reasons))

    def _note_walls(self, keyword: Keyword) -> None:
        for kraver in self.line:
            if reasons := values.forbidden(self.game, kraver, v.Decree.STOPS_ATTACK_DAMAGE):
                self.game.record(Gap.AROUND_A_WALL("17.3.13", keyword=keyword, reasons=reasons))

    def _note_bypassed(self) -> None:
        for kraver in self.line:
            if values.ethos(self.game, kraver, Ethos.DEFENSE) and kraver not in self.reached:
                self.game.record(Aside.NOT_REACHED("17.4.1", card=kraver))

    def _by_precision(self) -> None:
        if self.attack.split is None:
            keywords.precision_split(self.game, self.attack)
        for kraver, share in (self.attack.split or {}).items():
            if self.overwhelmed or not self.remaining:
                return
            with self.game.under(
                Flow.NEXT_DEFENDER(keywords.PRECISION_RULE, card=kraver, left=share)
            ):
                if kraver in self.line:
                    self._defense_ethos(kraver, min(share, self.remaining))
                if kraver not in self.line:
                    self.spent += share
                    self.game.record(
                        Aside.SHARE_LOST(keywords.PRECISION_RULE, card=kraver, share=share)
                    )
                elif self.remaining:
                    self._assign_to(kraver, min(share, self.remaining))
        # Unused shares are then assigned from the left, so a survivor may be reached again.
        self.assigned_to = [kraver for kraver in self.assigned_to if not kraver.hp]

    def _next(self) -> GameObject | None:
        return next((kraver for kraver in self.line if kraver not in self.assigned_to), None)

    def _left_to_right(self) -> None:
        """Steps 15 and 19: the leftmost Kraver, then each that the remaining damage reaches."""
        while not self.overwhelmed and (left := self.remaining) and (kraver := self._next()):
            if self.stopped:
                return
            rules = "17.2.1(19) 17.3.13" if self.assigned_to else "17.2.1(15) 17.3.2"
            rules += "" if kraver.is_ready else " 17.3.5"
            with self.game.under(Flow.NEXT_DEFENDER(rules, card=kraver, left=left)):
                self._defense_ethos(kraver, left)
                if kraver is self._next() and self.remaining:
                    self._assign_to(kraver, self.remaining)

    def _defense_ethos(self, kraver: GameObject, available: int) -> None:
        """Step 16: its Defense Ethos, just before damage would be assigned to it."""
        if self._defend(kraver, available):
            self._between_defenders()

    def _defend(self, kraver: GameObject, available: int) -> bool:
        """Resolve a Kraver's Defense Ethos, and say whether it had one to resolve."""
        game, texts = self.game, values.ethos(self.game, kraver, Ethos.DEFENSE)
        if kraver in self.reached and not values.inactive(game, kraver):
            game.record(Gap.DEFENDS_ONCE("16.5.1", card=kraver))
        if kraver in self.reached or not texts:
            return False
        self.reached.append(kraver)
        explanations.explain_lack(game, self.attack.source, v.Decree.IGNORES_DEFENSE)
        if why := keywords.no_defense(game, self.attack, kraver):
            game.record(Aside.NO_DEFENSE_ETHOS("16.5.1", card=kraver, why=why))
            return False
        preview = IncomingDamage(game, kraver)
        amount = preview.needed(available)
        rules = "16.5.1 16.5.2 17.4.2 17.2.1(16)" + (" 17.4.5 17.3.12" if self.assigned_to else "")
        rules += " 16.5.4 17.4.3" if preview.modified(amount).amount >= kraver.hp else ""
        for text in texts:
            effect = Effect(EffectKind.DEFENSE_ETHOS, kraver, kraver.controller, text.then)
            effect.incoming, effect.it = amount, (kraver,)
            effect.threatened = preview.modified(amount).amount
            if why := occurrences.used_up(game, kraver, text):
                game.record(Aside.NO_DEFENSE_ETHOS("16.5.1", card=kraver, why=why))
                continue
            triggers.use(game, text, effect)
            resolution.resolve_at_once(game, effect, rules)
        if self.attack.negated:
            game.record(Aside.ATTACK_NEGATED("16.5.5 3.5.19"))
        return True

    def _assign_to(self, kraver: GameObject, available: int) -> None:
        """Steps 17 and 18: apply the modifiers, and assign only what is lethal."""
        if not kraver.is_ready:
            explanations.explain_lack(self.game, kraver, Keyword.HARDENED)
        incoming = IncomingDamage(self.game, kraver, available)
        assigned = incoming.needed(available)
        instead, assigned = self._replacement(incoming, assigned, available)
        leftmost = kraver is self.attack.defender.garrison[0]
        self.spent += assigned
        self.assigned_to.append(kraver)
        explanations.explain_lack(self.game, kraver, v.Decree.STOPS_ATTACK_DAMAGE)
        self.stopped += values.forbidden(self.game, kraver, v.Decree.STOPS_ATTACK_DAMAGE)
        self._deal_or_replace(incoming, assigned, instead, "17.3.9 17.2.1(18)")
        if incoming.bonus and (left := self.remaining):
            facts = {"bonus": incoming.bonus, "position": kraver.position, "left": left}
            self.game.record(Aside.BONUS_IS_FREE("17.3.10", **facts))
        if Keyword.OVERWHELM in self.keywords and leftmost and kraver in self.destroyed:
            self.overwhelmed = True
        elif Keyword.OVERWHELM in self.keywords and not kraver.in_play:
            self.game.record(Aside.NO_OVERWHELM("29.2(overwhelm)", card=kraver))
        self._between_defenders()

    def _replacement(
        self, incoming: IncomingDamage, foreseen: int, available: int
    ) -> tuple[Replacing | None, int]:
        """What replaces the damage to a Kraver, and the share that this choice calls for."""
        game, kraver, assigned = self.game, incoming.kraver, foreseen
        possible = replacements.applicable(game, incoming.events(foreseen))
        instead = replacements.find(game, incoming.events(foreseen))
        chain = [instead, *instead.rest] if instead else []
        if len(possible) > 1 or len(chain) < len(possible):
            assigned = incoming.needed(available, chain)
        if instead and assigned > kraver.hp and not incoming.dealt_by(assigned, chain):
            game.record(Gap.REPLACED_SHARE("17.3.9 28.5.1", card=kraver, amount=assigned))
        return instead, assigned

    def _deal_or_replace(
        self, incoming: IncomingDamage, assigned: int, instead: Replacing | None, rules: str
    ) -> None:
        kraver = incoming.kraver
        if not instead:
            self._deal_to_kraver(incoming, assigned, rules)
            return
        has_its_bonus = not incoming.holds_back_bonus(instead)
        instead.event.amount = assigned + incoming.bonus if has_its_bonus else assigned
        if has_its_bonus:
            facts = {"amount": assigned, "bonus": incoming.bonus, "total": instead.event.amount}
            self.game.record(
                Flow.WITH_STATUS("17.3.7", card=kraver, position=kraver.position, **facts)
            )

        def go_on(card: GameObject, amount: int) -> None:
            if card is not kraver:
                self._redirect(card, amount, "28.5.5")
            elif kraver.in_play:
                self._send(kraver, amount, rules, has_its_bonus=has_its_bonus or not incoming.bonus)

        replacements.apply(self.game, instead, go_on)

    def _send(self, kraver: GameObject, amount: int, rules: str, *, has_its_bonus: bool) -> None:
        """Damage to a Kraver whose amount is settled, and is not assigned anew."""
        incoming = IncomingDamage(self.game, kraver, amount, has_its_bonus=has_its_bonus)
        instead = replacements.find(self.game, incoming.events(amount))
        self._deal_or_replace(incoming, amount, instead, rules)

    def _redirect(self, card: GameObject, amount: int, rules: str) -> None:
        """It is still Attack Damage, so a Kraver's Defense Ethos and status count (16.5.1)."""
        if card.is_kraver and card.in_play:
            self._defend(card, amount)
        if not card.in_play or not card.has_hp or not self.attack.goes_on:
            return
        if card.is_kraver:
            self._send(card, amount, rules, has_its_bonus=False)
        else:
            self._deal_plainly(card, amount, rules)

    def _deal_to_kraver(self, incoming: IncomingDamage, assigned: int, rules: str) -> None:
        game, kraver = self.game, incoming.kraver
        if incoming.hardened:
            own = f"15.9.1 17.3.8 {garrison.despite_status(kraver)}"
            game.record(Aside.HARDENED(own, card=kraver, position=kraver.position))
        result, before = incoming.modified(assigned), kraver.hp
        arithmetic, dealt = incoming.arithmetic(assigned), min(result.amount, before)
        redirected = damage_modifiers.use_up_shields(kraver, result)
        lethal = dealt == before and not incoming.never_lethal
        damage.reduce_hp(game, kraver, dealt, HpLoss("17.3.11", lethal, Damage.ATTACK))
        rules = citations.of_kraver_damage(incoming, result, rules)
        rules += " 17.3.8" if result.amount > before else ""
        event = Change.ATTACK_DAMAGE_CAPPED if assigned > dealt else Change.ATTACK_DAMAGE
        if arithmetic.terms:
            event = Change.ATTACK_DAMAGE_MODIFIED
        facts = {"sum": arithmetic, "dealt": dealt, "before": before, "after": kraver.hp}
        game.record(event(rules, card=kraver, **facts))
        if incoming.stubborn_at_zero:
            at_zero = Aside.STUBBORN_WALL if incoming.never_lethal else Aside.STUBBORN_MORTAL
            game.record(at_zero("15.12.1 17.3.9", card=kraver))
        self._after_damage(kraver, dealt, redirected)
        if lethal and kraver.in_play and self._destroy(kraver):
            self.destroyed.append(kraver)
        kraver.hp_loss = HpLoss("17.3.11", damage=Damage.ATTACK)
        kraver.stays_at_zero = lethal and not kraver.hp

    def _destroy(self, kraver: GameObject) -> bool:
        """Lethal Attack Damage (17.3.11). True if the Kraver was in fact destroyed."""
        if keywords.martyrs(self.game, kraver, self.attack):
            return False
        stubborn = values.has(self.game, kraver, Keyword.STUBBORN)
        rules = "17.3.11 17.3.16 15.12.1" if stubborn else "17.3.11"
        return bool(zones.remove(self.game, [kraver], Removal.DESTROYED, rules))

    def _after_damage(
        self, card: GameObject, dealt: int, redirected: list[tuple[GameObject, int]]
    ) -> None:
        if dealt:
            self.attack.dealt.append((card, dealt))
        damage.note_dealt(self.game, card, dealt, Damage.ATTACK)
        for other, share in redirected:
            self.game.record(Aside.REDIRECTED("20.1.7", amount=share, card=card, other=other))
            self._redirect(other, share, "20.1.7")

    def _between_defenders(self) -> None:
        game = self.game
        state_checks.check_state(game)
        new = [effect for effect in game.waiting if effect not in self.held]
        if new and self.remaining:
            if game.reads_otherwise(Question.MID_ATTACK_TRIGGERS):
                resolution.process_triggers(game, self.held)
            else:
                game.record(Aside.WAITS_FOR_DAMAGE("28.3.2", effects=new))
                self.held += new
        self.snapshot.hold()

    def _on_to_the_capital(self) -> None:
        """Step 20: with no defending Kraver left, the Capital is dealt what remains."""
        game, left = self.game, self.remaining
        self._note_bypassed()
        if not left:
            return
        if self.stopped:
            game.record(Aside.GOES_NO_FURTHER("2.1 17.3.13", left=left, reasons=self.stopped))
            return
        precise = self.attack.split is not None
        all_destroyed = all(
            k.became and k.became.zone is Zone.DISCARD for k in self.defenders_at_first
        )
        if self.overwhelmed:
            game.record(Aside.OVERWHELMS("29.2(overwhelm)", card=self.attack.source, left=left))
            self._assign_to_capital("29.2(overwhelm)")
        elif self.line:
            game.record(
                Aside.DEFENDERS_REMAIN("17.3.14 17.2.1(20)", left=left, cards=list(self.line))
            )
        elif (
            precise
            and not all_destroyed
            and game.reads_otherwise(Question.PRECISION_BURIED_DEFENDER)
        ):
            game.record(Aside.STRANDED(keywords.PRECISION_RULE, left=left))
        else:
            was_defended = self.assigned_to or self.reached or precise
            self._assign_to_capital("17.3.14" if was_defended else "17.3.4", "17.2.1(20)")

    def _assign_to_capital(self, rule: str, step: str = "") -> None:
        self._deal_plainly(self.attack.defender.capital, self.remaining, f"{rule} 17.3.15 {step}")
        state_checks.check_state(self.game)

    def _deal_plainly(self, card: GameObject, amount: int, rules: str) -> None:
        """Attack Damage to something that has no status and takes the whole amount."""
        game, before = self.game, card.hp

        def go_on(to: GameObject, changed: int) -> None:
            self._redirect(to, changed, rules if to is card else "28.5.5")

        events = damage.about_to_be_dealt(game, card, amount, Damage.ATTACK)
        if replacements.replaced(game, events, go_on):
            return
        result = damage_modifiers.modified(
            amount, damage_modifiers.modifiers(game, card, Damage.ATTACK, amount)
        )
        redirected = damage_modifiers.use_up_shields(card, result)
        overkill = result.amount > before
        dealt = result.amount if card.is_capital else min(result.amount, before)
        damage.reduce_hp(game, card, dealt, HpLoss("20.7.3", damage=Damage.ATTACK))
        rules += " 20.7.2" if card.is_upgrade else ""
        rules += f" {citations.of_modifiers(result, before_kraver=False)}"
        rules += " 20.1.9 7.4.4" if overkill else ""
        event = Change.CAPITAL_DAMAGE if dealt == amount else Change.ATTACK_DAMAGE_CAPPED
        if result.terms:
            event = Change.ATTACK_DAMAGE_MODIFIED
        arithmetic = Sum(amount, "remaining", result.terms, result.amount)
        game.record(
            event(rules, card=card, sum=arithmetic, dealt=dealt, before=before, after=card.hp)
        )
        counts = dealt > before and (Keyword.LIFESTEAL in self.keywords or len(game.remaining) > 2)
        capped = counts and game.reads_otherwise(Question.CAPITAL_OVERKILL)
        self._after_damage(card, before if capped else dealt, redirected)

    def afterwards(self) -> None:
        """What the attacker's keywords, and others' triggers, make of the damage dealt."""
        game, attack = self.game, self.attack
        if attack.controller.lost:
            return
        shares = [amount for _, amount in attack.dealt]
        total = sum(shares)
        separately = (
            len(shares) > 1
            and triggers.awaited(game, Happening.DEALS_ATTACK_DAMAGE)
            and game.reads_otherwise(Question.ATTACK_DAMAGE_TRIGGERS)
        )
        if total:
            for amount in shares if separately else [total]:
                triggers.notice(game, Happening.DEALS_ATTACK_DAMAGE, attack.source, amount)
        if Keyword.LIFESTEAL in self.keywords:
            self._lifesteal(total)
        if Keyword.PIERCE in self.keywords and not attack.negated:
            keywords.waste_after_damage(game, attack, Keyword.PIERCE)

    def _lifesteal(self, total: int) -> None:
        game, attack, rule = self.game, self.attack, "29.2(lifesteal)"
        if not total:
            game.record(Aside.NO_LIFESTEAL(rule, card=attack.source))
            return
        parts = [Flow.SHARE(share=amount, card=card) for card, amount in attack.dealt]
        outlives = "" if attack.source.in_play else "16.4.9 16.6.5"
        with game.under(Aside.LIFESTEAL(rule, outlives, total=total, shares=parts)):
            damage.heal(game, attack.controller.capital, total, rule)
            keywords.waste_after_damage(game, attack, Keyword.LIFESTEAL)
