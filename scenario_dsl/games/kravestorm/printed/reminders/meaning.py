"""Turns one parse of sentences.lark into claims: each a verb, with every phrase under its role."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scenario_dsl.games.kravestorm.printed.reminders import roles
from scenario_dsl.games.kravestorm.printed.reminders.terms import (
    CARD_VERBS,
    NOT,
    YOU,
    Claim,
    Misparsed,
    Term,
    role,
)
from scenario_dsl.printed import Node, Word

#: The verb of a sentence that has none.
NO_VERB = "_"
#: In the singular, these mean exactly one.
_COUNTED = ("card", "kraver", "nekthery", "slot", "ready_step", "step", "turn", "target", "brone")
_HEADS = ("pronoun", "indefinite", "noun", "dependent", "bare", "range")


class _Voice(NamedTuple):
    """What the words before a verb say."""

    moods: tuple[Term, ...] = ()
    passive: bool = False
    #: It has a modal, a tense or an ending, so it is no command.
    finite: bool = False


def _child(node: Node, *rules: str) -> Node | None:
    return next((child for child in node.children if child.rule in rules), None)


def _acts(clause: Node) -> list[Node]:
    verbs = _child(clause, "any_of", "all_of")
    return [each for each in (verbs or clause).children if each.rule in ("act", "later_act")]


def _sharing_the_object(acts: list[Node]) -> list[Node]:
    """In "cannot destroy, bury or return it", each verb has the last one's object."""
    *others, last = acts
    shared, ends = _child(last, "object"), [act.children[-1] for act in others]
    if not shared or any(end.rule != "verb" or end.name in CARD_VERBS for end in ends):
        return acts
    return [*(act._replace(children=(*act.children, shared)) for act in others), last]


def _states(node: Node) -> list[Term]:
    return [
        roles.settled(each.name, []) for each in node.children if each.rule in ("verb", "state")
    ]


class Reader:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words

    # Sentences

    def claims(self, sentence: Node) -> Iterator[Claim]:
        joiner, heading, last = "", None, None
        subjects: list[Term] = []
        for node in sentence.children:
            word = self._words[node.start]
            extra = [Term("afterward")] if joiner == "afterward" else []
            extra += [Term("can")] if heading and heading.has("can") else []
            match node.rule:
                case "joiner":
                    joiner = node.name
                    if joiner == "which" and last:  # It is about the last thing named.
                        subjects = [part.parts[0] for part in last.parts if part.parts][-1:]
                case "heading":
                    term, *rest = node.children
                    heading = Term(term.name, tuple(self._all_modifiers(rest)))
                case "fragment":
                    yield Claim(self._fragment(node, extra), word, heading=heading)
                case "progression":
                    for old, new in pairwise(_states(node)):
                        yield Claim(Term("step", (role("from", old), role("at", new))), word)
                case "bounds":
                    figures = " ".join(each.name for each in self._all_modifiers(node.children))
                    yield Claim(Term("bounds", (Term(figures),)), word)
                case "deed":
                    yield Claim(self._act(node, _Voice(), None, []), word, True, heading)
                case "clause" if _child(node, "so_does"):
                    yield Claim(self._likewise(node), word, heading=heading)
                case "clause":
                    subjects, is_command = self._subjects(node, subjects, joiner, last)
                    terms = self._clause(node, subjects, extra)
                    before: Sequence[Term] = last.parts if last and joiner != "apart" else ()
                    carried = tuple(part for part in before if part.name in ("when", "after"))
                    last = terms[-1].plus(*carried)
                    yield from (Claim(term, word, is_command, heading, carried) for term in terms)

    def _subjects(
        self, clause: Node, earlier: list[Term], joiner: str, last: Term | None
    ) -> tuple[list[Term], bool]:
        """Its own or, failing that, those of the clause before; and whether it is a command."""
        if subject := _child(clause, "subject"):
            return self._fillers(subject), False
        act = _acts(clause)[0]
        forbids = self._words[act.start].text == "do" and not (earlier and joiner == "and")
        if self._voice(act).finite and not forbids:
            return earlier or [Term("pronoun")], False
        if not earlier or joiner != "and" or _child(clause, "mid_adverb"):
            return [], True
        # A bare verb after "it cannot ..." or "you may ..." shares that, so it starts no clause.
        is_singular = any(each.name != "you" and not each.has("plural") for each in earlier)
        if is_singular or (last and last.has("can") and not last.has("not")):
            raise Misparsed
        return earlier, False

    def _likewise(self, node: Node) -> Term:
        """ "If it leaves play, so does this card." """
        subject = _child(node, "subject")
        assert subject
        whats = [role("what", each) for each in self._fillers(subject)]
        return Term("likewise", (*self._adjuncts(node), *whats))

    def _fragment(self, node: Node, extra: list[Term]) -> Term:
        objects = _child(node, "object")
        parts = [role("what", each) for each in self._fillers(objects)] if objects else []
        negation = [NOT] if _child(node, "negation") else []
        return roles.settled(NO_VERB, [*extra, *negation, *parts, *self._adjuncts(node)])

    # Clauses

    def _clause(
        self, node: Node, subjects: Sequence[Term], extra: Sequence[Term] = ()
    ) -> list[Term]:
        """One term for each of its subjects and each of its verbs."""
        acts = _acts(node)
        first = self._voice(acts[0])
        if len(acts) > 1 and NOT in first.moods and _child(node, "all_of"):
            raise Misparsed  # "They cannot attack and take more damage" has two clauses.
        if len(acts) > 1 and node.rule == "clause" and not (first.moods or first.passive):
            raise Misparsed  # Only "cannot", "may" or "is" makes one list of several verbs.
        shared = [*extra, *self._adjuncts(node)]
        voices = [first, *(self._shared_voice(first, act) for act in acts[1:])]
        acts = acts if first.passive else _sharing_the_object(acts)
        return [
            self._act(act, voice, subject, shared)
            for subject in list[Term | None](subjects) or [None]
            for act, voice in zip(acts, voices, strict=True)
        ]

    def _voice(self, act: Node) -> _Voice:
        copula = _child(act, "copula")
        helpers = (copula or act).children
        rules = {each.rule for each in helpers}
        is_passive = "passive" in rules
        if is_passive and not rules & {"ed", "state", "placed"}:
            raise Misparsed
        if not is_passive and "placed" in rules:
            raise Misparsed
        if not is_passive and "state" in rules and rules & {"modal", "auxiliary"}:
            raise Misparsed
        moods = [Term(each.name) for each in helpers if each.rule == "modal"]
        moods += [NOT for each in helpers if each.rule == "negation"]
        verb = _child(act, "verb")
        word = self._words[verb.start] if verb else None
        is_marked = copula or rules & {"passive", "modal", "auxiliary", "ed", "state"}
        return _Voice(
            tuple(moods), is_passive, bool(is_marked or (word and word.text != word.stem))
        )

    def _shared_voice(self, first: _Voice, act: Node) -> _Voice:
        """Of a later verb in a list, as in "cannot be destroyed or buried"."""
        own, is_participle = self._voice(act), bool(_child(act, "ed", "state"))
        if first.moods and own.finite and not is_participle:
            raise Misparsed
        return _Voice(first.moods, own.passive or (is_participle and first.passive), True)

    def _act(self, act: Node, voice: _Voice, subject: Term | None, shared: Sequence[Term]) -> Term:
        word = _child(act, "verb", "state", "placed")
        if word and _child(word, "object") and _child(act, "object"):
            raise Misparsed
        verb = word.name if word else "be" if _child(act, "copula") else "do"
        objects = self._fillers(_child(act, "object") or (word and _child(word, "object")) or act)
        rest = [*voice.moods, *self._adjuncts(act)]
        if caused := _child(act, "caused"):  # "Effects cannot make it leave."
            rest += [role("because", subject)] if subject else []
            (subject,) = self._fillers(caused)
        is_state = word is not None and word.rule == "state"
        if is_state and not _child(act, "modal", "auxiliary"):
            rest.append(Term("being"))  # "It is not Ready" is not "it does not become Ready".
        is_passive = voice.passive or is_state
        build = roles.passive if is_passive else roles.active
        term = build(verb, subject, objects, rest)
        return roles.settled(term.name, [*shared, *term.parts])

    def _inner(self, node: Node) -> list[Term]:
        """A clause within another. With no subject, a participle is passive: "if negated"."""
        if subject := _child(node, "subject"):
            return self._clause(node, self._fillers(subject))
        acts = _acts(node)
        if all(_child(act, "ed", "state") for act in acts):
            voice = self._voice(acts[0])._replace(passive=True)
            return [self._act(act, voice, None, self._adjuncts(node)) for act in acts]
        return self._clause(node, [])

    def _doing(self, node: Node) -> list[Term]:
        if _child(node, "deed"):
            return [self._act(deed, _Voice(), None, []) for deed in node.children]
        if undergoing := _child(node, "undergoing"):
            return [self._act(undergoing, _Voice(passive=True), None, [])]
        moods = [NOT] if _child(node, "negation") else []
        return [roles.settled(state.name, [*state.parts, *moods]) for state in _states(node)]

    def _purpose(self, node: Node) -> list[Term]:
        is_plain = not self._voice(_acts(node)[0]).finite
        if not (is_plain or self._words[node.start].text in ("be", "become", "get")):
            raise Misparsed
        return self._clause(node, [])

    def _adjuncts(self, node: Node) -> list[Term]:
        return [term for child in node.children for term in self._adjunct(child)]

    def _adjunct(self, node: Node) -> list[Term]:
        match node.rule:
            case "adverb" | "mid_adverb" | "period" | "before_object":
                return [Term(node.name)]
            case "measure":
                return [role("by", each) for each in self._things(node)]
            case "preposed" | "copula":
                return self._adjuncts(node)
            case "manner":
                return [role("as", state) for state in _states(node)]
            case "thereby":
                return [role("thereby", self._act(node, _Voice(), None, []))]
            case "phrase" | "subordinate" | "after_that":
                return [role(node.children[0].name, each) for each in self._fillers(node)]
        return []

    def _fillers(self, node: Node) -> list[Term]:
        """The things, deeds or clauses that are directly in a node."""
        readers = {
            "thing": self._things,
            "carrier": self._things,
            "doing": self._doing,
            "inner": self._inner,
            "inner_act": self._purpose,
            "inner_state": _states,
            "inner_phrase": self._adjuncts,
        }
        fillers = (child for child in node.children if child.rule in readers)
        return [term for child in fillers for term in readers[child.rule](child)]

    # Noun phrases

    def _things(self, thing: Node) -> list[Term]:
        """One term or, for "Exhausted or Wasted Kravers", one for each."""
        choices = [child for child in thing.children if child.rule == "choice"]
        if len(choices) > 1:
            raise Misparsed
        term = self._thing(thing)
        options = map(self._modifiers, choices[0].children) if choices else [[]]
        return [term.plus(*option) for option in options]

    def _thing(self, thing: Node) -> Term:
        head = _child(thing, *_HEADS)
        assert head
        parts = self._all_modifiers(
            [c for c in thing.children if c.rule not in (*_HEADS, "choice")]
        )
        name = "amount" if head.rule == "bare" else head.name
        if name == "keyword":
            name = head.children[0].name
        else:
            parts += self._all_modifiers(head.children)
        if name.startswith("no_"):
            name, parts = name.removeprefix("no_"), [Term("no"), *parts]
        if name == "they" or (
            head.rule in ("noun", "dependent") and self._words[head.end - 1].inflected
        ):
            parts.append(Term("plural"))
        elif name in _COUNTED and not _child(thing, "quantity") and Term("a") not in parts:
            parts.append(Term("a"))
        return Term(name, tuple(parts))

    def _all_modifiers(self, nodes: Sequence[Node]) -> list[Term]:
        return [term for node in nodes for term in self._modifiers(node)]

    def _modifiers(self, node: Node) -> list[Term]:
        match node.rule, node.name:
            case "figure", _:
                return [Term(str(self._words[node.start].number))]
            case _, "single":
                return [Term("1")]
            case "quantity" | "adjective", "number" | "same_as":
                return self._all_modifiers(node.children)
            case "quantity", _:
                return [Term(node.name), *self._all_modifiers(node.children)]
            case "done", _:
                return [Term(node.children[1].name)]
            case "of" | "belonging", _:
                possessive = _child(node, "possessive")
                owners = [Term(possessive.name)] if possessive else self._fillers(node)
                return [role("of", YOU if each == Term("yours") else each) for each in owners]
            case "which", _:
                return [role("which", each) for each in self._relative(node)]
        return [Term(node.name)]

    def _relative(self, node: Node) -> list[Term]:
        if reduced := _child(node, "reduced"):
            voice = self._voice(reduced)._replace(passive=bool(_child(reduced, "ed")))
            return [self._act(reduced, voice, None, [])]
        if gapped := _child(node, "gapped"):
            name, parts = self._act(gapped, self._voice(gapped), self._thing(node.children[0]), [])
            if not _child(gapped, "passive"):  # Its object is the noun that it describes.
                parts = tuple(p._replace(name="who") if p.name == "what" else p for p in parts)
            return [Term(name, parts)]
        return self._clause(node, [])
