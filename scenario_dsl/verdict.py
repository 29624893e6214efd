"""The words that a judge reads out, and the few rules that decided them."""

from collections.abc import Collection, Sequence
from functools import cache

from engine.kernel import Step
from engine.kernel.trace import Assumption, Consequence, Refusal, Telling, listed, sentence

MOST_CLAUSES = 5
MOST_REFUSALS = 2
MOST_RULES = 5
_ENDS_GAME, _WORTH_SAYING = 0, 1


_KINDS = {Refusal: "refusal", Assumption: "assumption", Telling: "note", Consequence: "change"}


def kind(step: Step) -> str:
    return _kind_of(type(step.note.event))


@cache
def _kind_of(events: type) -> str:
    return next((name for base, name in _KINDS.items() if issubclass(events, base)), "routine")


def sentences(
    steps: Sequence[Step], changes: Sequence[tuple[int, str]], shared: Collection[str] | None
) -> str:
    """`shared` holds the clauses true of every outcome, if there are several to tell apart."""
    refusals = [step.text for step in steps if kind(step) == "refusal"]
    said = refusals[:MOST_REFUSALS]
    if more := len(refusals[MOST_REFUSALS:]):
        said.append(f"{more} more {'lines are' if more > 1 else 'line is'} refused.")
    telling = [] if shared is None else [c for rank, c in changes if rank and c not in shared]
    main = [clause for rank, clause in changes if rank == _WORTH_SAYING]
    minor = [clause for rank, clause in changes if rank > _WORTH_SAYING]
    wanted = list(dict.fromkeys(telling + main))
    notes = [step.text for step in steps if kind(step) == "note"]
    if not wanted and notes and not refusals:
        said.append(notes[0])  # Little happened, and this is why.
    wanted = wanted or minor
    clauses = [clause for _, clause in changes if clause in wanted[:MOST_CLAUSES]]
    if left_out := len(wanted) - len(clauses):
        clauses.append(
            f"there {'are' if left_out > 1 else 'is'} {left_out} more to see on the board"
        )
    if clauses:
        plain = len(clauses) < 3 and not any(" and " in clause for clause in clauses)
        said.append(sentence(listed(clauses) if plain else "; ".join(clauses)))
    said += [sentence(clause) for rank, clause in changes if rank == _ENDS_GAME]
    if not changes:
        said.append("The board is unchanged.")
    return " ".join(said)


def deciding_rules(steps: Sequence[Step]) -> list[str]:
    """Refusals count for most, then exceptions, then the latest changes; each by its first rule."""
    ranks = {"refusal": 0, "note": 1, "assumption": 1, "change": 2}
    ranked = [
        (ranks[kind(step)], -place, rule)
        for place, step in enumerate(steps)
        if kind(step) in ranks
        for rule in _leading(step)
    ]
    # The last change is how it all ended, which no number of exceptions should crowd out.
    last = [rule for rank, _, rule in sorted(ranked) if rank == ranks["change"]][:1]
    chosen = list(dict.fromkeys([*last, *(rule for _, _, rule in sorted(ranked))]))[:MOST_RULES]
    in_order = dict.fromkeys(rule for _, _, rule in ranked)
    return [rule for rule in in_order if rule in chosen]


def _leading(step: Step) -> list[str]:
    reasons = step.note.facts["reasons"] if kind(step) == "refusal" else [step.note]
    return [reason.rules[0] for reason in reasons if reason.rules]
