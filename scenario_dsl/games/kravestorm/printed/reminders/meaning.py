"""From a sentence's words to what it claims, in each way that it can be read.

A claim is its verb, with who does it, what it is done to, and every other phrase under its role.
"Bury it", "it is buried" and "you bury it" differ only in `who`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scenario_dsl.printed import Grammar, Node, Unreadable, Word, words_of

#: What a card does. With no object, the subject of these and of a player's verbs is the doer;
#: that of any other verb is what it happens to, as in "it moves".
CARD_VERBS = frozenset(
    """absorb attack be contain cost deal defend do gain have ignore include keep need occupy
    produce share skip take""".split()  # noqa: SIM905
)
_PLAYER_VERBS = frozenset(
    """burn choose control decline discard draw find look lose pay play respond reveal roll search
    shuffle spend target use win""".split()  # noqa: SIM905
)
#: Their object is a place, as in "it enters your Garrison".
_PLACE_ROLES = {"enter": "at", "hit": "at", "reach": "at", "leave": "from"}
_DAMAGE = ("damage", "attack_damage", "effect_damage", "recoil", "excess")
#: In the singular, these mean exactly one.
_COUNTED = ("card", "kraver", "nekthery", "slot", "ready_step", "step", "turn", "target")
_IRREGULAR = {
    "dealt": "deal", "paid": "pay", "lost": "lose", "spent": "spend", "drawn": "draw",
    "drew": "draw", "chosen": "choose", "chose": "choose", "taken": "take", "took": "take",
    "kept": "keep", "shown": "show", "found": "find", "seen": "see", "made": "make", "done": "do",
    "did": "do", "sent": "send", "given": "give", "got": "get", "came": "come", "went": "go",
    "held": "hold", "had": "have", "brought": "bring", "undone": "undo", "burnt": "burn",
    "struck": "strike", "withdrawn": "withdraw", "dying": "die",
}  # fmt: skip


class Term(NamedTuple):
    name: str
    parts: tuple["Term", ...] = ()

    def has(self, name: str) -> bool:
        return any(part.name == name for part in self.parts)

    def walk(self) -> Iterator["Term"]:
        """Itself and all that is in it, in the order said."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def __str__(self) -> str:
        return f"{self.name}({' '.join(map(str, self.parts))})" if self.parts else self.name


class Claim(NamedTuple):
    term: Term
    word: Word
    is_command: bool = False
    #: The term that it explains, as in "To Forecast 3, ...".
    heading: Term | None = None


NOT = Term("not")
#: The verb of a sentence that has none.
NO_VERB = "_"


class _Misparsed(Exception):
    """The grammar takes the words in this way, but English does not."""


@cache
def grammar() -> Grammar:
    return Grammar("reminders", sorted(Path(__file__).parent.glob("*.lark")), ["sentence"])


def readings(sentence: Sequence[Word]) -> list[tuple[Claim, ...]]:
    """All that the sentence can mean, each as the claims that it makes. There is at least one."""
    words = [piece for word in sentence for piece in _pieces(word)]
    found = []
    for parse in grammar().parses("sentence", words, _classes):
        with suppress(_Misparsed):
            found.append(tuple(_Reader(words).claims(parse)))
    if not found:
        stop = grammar().stopped_at("sentence", words, _classes) or sentence[0]
        raise Unreadable("These brackets may add to the card: they are not a known reminder.", stop)
    return list(dict.fromkeys(found))


def _classes(word: Word) -> list[str]:
    return [] if word.number is None else ["FIGURE"]


def _pieces(word: Word) -> list[Word]:
    """A quotation's own words, and a verb's ending as a word before it."""
    if word.is_quotation:
        inside = (word._replace(text=each.text) for each in words_of(word.text[1:-1]))
        return [piece for each in inside for piece in _pieces(each)]
    text, known = word.text, grammar().vocabulary
    ending = "ing" if text.endswith("ing") else "ed"
    if text not in known and (text.endswith(ending) or text in _IRREGULAR):
        root = text.removesuffix(ending)
        for verb in (_IRREGULAR.get(text), root + "e", root, root[:-1], root[:-1] + "y"):
            if verb and verb in known:
                return [word._replace(text=f"-{ending}"), word._replace(text=verb)]
    return [word]


def _role(name: str, filler: Term) -> Term:
    return Term(name, (filler,))


def _child(node: Node, *rules: str) -> Node | None:
    return next((child for child in node.children if child.rule in rules), None)


class _Voice(NamedTuple):
    """What the words before a verb say."""

    moods: tuple[Term, ...] = ()
    passive: bool = False
    #: It has a modal, a tense or an ending, so it is no command.
    finite: bool = False


class _Reader:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words

    # Sentences

    def claims(self, sentence: Node) -> Iterator[Claim]:
        joiner, heading, last = "", None, None
        subjects: list[Term] = []
        for node in sentence.children:
            word = self._words[node.start]
            if node.rule == "joiner":
                joiner = node.name
            elif node.rule == "heading":
                heading = self._heading(node)
            else:
                extra = [Term("afterward")] if joiner == "afterward" else []
                if heading and heading.has("can"):
                    extra.append(Term("can"))
                if node.rule == "fragment":
                    yield from (Claim(t, word, False, heading) for t in self._fragment(node, extra))
                    continue
                subjects, is_command = self._subjects(node, subjects, joiner, last)
                terms = self._clause(node, subjects, extra)
                last = terms[-1]
                yield from (Claim(term, word, is_command, heading) for term in terms)

    def _heading(self, node: Node) -> Term:
        term, *rest = node.children
        return Term(term.name, tuple(part for each in rest for part in self._modifiers(each)))

    def _subjects(
        self, clause: Node, earlier: list[Term], joiner: str, last: Term | None
    ) -> tuple[list[Term], bool]:
        """Its own or, failing that, those of the clause before; and whether it is a command."""
        if subject := _child(clause, "subject"):
            return self._fillers(subject), False
        act = self._acts(clause)[0]
        voice = self._voice(act)
        if voice.finite and not self._starts_with_do_not(act):
            return earlier or [Term("pronoun")], False
        if earlier and joiner == "and" and not _child(clause, "mid_adverb"):
            if any(each.name != "you" and not each.has("plural") for each in earlier):
                raise _Misparsed  # A bare verb after "it cannot ..." shares the "cannot".
            if last and last.has("can") and not last.has("not"):
                raise _Misparsed
            return earlier, False
        return [], True

    def _starts_with_do_not(self, act: Node) -> bool:
        return self._words[act.start].text == "do"

    def _fragment(self, node: Node, extra: list[Term]) -> list[Term]:
        parts = [
            *extra,
            *self._adjuncts(node),
            *(NOT for c in node.children if c.rule == "negation"),
        ]
        objects = _child(node, "object")
        parts += [_role("what", each) for each in self._fillers(objects)] if objects else []
        return [_settled(NO_VERB, parts)]

    # Clauses

    def _acts(self, clause: Node) -> list[Node]:
        found = _child(clause, "act", "any_of", "all_of")
        assert found
        return [found] if found.rule == "act" else list(found.children)

    def _clause(
        self, node: Node, subjects: Sequence[Term], extra: Sequence[Term] = ()
    ) -> list[Term]:
        """One term for each of its subjects and each of its verbs."""
        acts = self._acts(node)
        first = self._voice(acts[0])
        if len(acts) > 1 and NOT in first.moods and _child(node, "all_of"):
            raise _Misparsed
        if len(acts) > 1 and node.rule == "clause" and not (first.moods or first.passive):
            raise _Misparsed  # Only "cannot", "may" or "is" makes one list of several verbs.
        shared = [*extra, *self._adjuncts(node)]
        voices = [first, *(self._shared_voice(first, act) for act in acts[1:])]
        acts = acts if first.passive else _sharing_the_object(acts)
        return [
            self._act(act, voice, subject, shared)
            for subject in subjects or [None]
            for act, voice in zip(acts, voices, strict=True)
        ]

    def _voice(self, act: Node) -> _Voice:
        copula = _child(act, "copula")
        helpers = (copula or act).children
        moods = tuple(
            NOT if each.rule == "negation" else Term(each.name)
            for each in helpers
            if each.rule in ("negation", "modal") or (copula and each.rule == "mid_adverb")
        )
        rules = {each.rule for each in helpers}
        is_participle = bool(rules & {"ed", "state"})
        if "passive" in rules and not is_participle and "ing" not in rules:
            raise _Misparsed
        if "state" in rules and "passive" not in rules and rules & {"modal", "auxiliary"}:
            raise _Misparsed
        verb = _child(act, "verb")
        inflected = (
            verb is not None and self._words[verb.start].text != self._words[verb.start].stem
        )
        finite = inflected or bool(
            copula or rules & {"passive", "modal", "auxiliary", "ed", "state"}
        )
        return _Voice(moods, is_participle and "passive" in rules, finite)

    def _shared_voice(self, first: _Voice, act: Node) -> _Voice:
        """Of a later verb in a list, as in "cannot be destroyed or buried"."""
        own = self._voice(act)
        is_participle = _child(act, "ed", "state") is not None
        if own.moods or (first.moods and own.finite and not is_participle):
            raise _Misparsed
        return _Voice(first.moods, own.passive or (is_participle and first.passive), True)

    def _act(self, act: Node, voice: _Voice, subject: Term | None, shared: Sequence[Term]) -> Term:
        word = _child(act, "verb", "state")
        verb = word.name if word else "be"
        objects = self._fillers(_child(act, "object") or act)
        adjuncts = self._adjuncts(act)
        passive = voice.passive or (word is not None and word.rule == "state")
        root = verb.removeprefix("not_")
        subject_role, object_role = _roles(root, subject, objects, passive)
        if passive:
            adjuncts = [_as_doer(root, each) for each in adjuncts]
        if (
            root == "take"
            and not passive
            and all(each.name in (*_DAMAGE, "amount") for each in objects)
            and not (objects and objects[0].has("of") and objects[0].name == "amount")
        ):
            verb, subject_role = "deal", "at"
        parts = [*shared, *([_role(subject_role, subject)] if subject else []), *voice.moods]
        return _settled(verb, [*parts, *(_role(object_role, each) for each in objects), *adjuncts])

    def _inner(self, node: Node) -> list[Term]:
        """A clause within another. With no subject, a participle is passive: "if negated"."""
        if subject := _child(node, "subject"):
            return self._clause(node, self._fillers(subject))
        acts = self._acts(node)
        if all(_child(act, "ed", "state") for act in acts):
            voice = self._voice(acts[0])._replace(passive=True)
            return [self._act(act, voice, None, self._adjuncts(node)) for act in acts]
        return self._clause(node, [])

    def _doing(self, node: Node) -> list[Term]:
        if not _child(node, "deed"):
            moods = [NOT] if _child(node, "negation") else []
            return [_settled(state.name, [*state.parts, *moods]) for state in self._states(node)]
        return [self._act(deed, _Voice(), None, []) for deed in node.children]

    def _adjuncts(self, node: Node) -> list[Term]:
        return [term for child in node.children for term in self._adjunct(child)]

    def _adjunct(self, node: Node) -> list[Term]:
        match node.rule:
            case "adverb" | "mid_adverb":
                return [Term(node.name)]
            case "period":
                return [Term(node.name)]
            case "preposed":
                return self._adjuncts(node)
            case "manner":
                return [_role("as", state) for state in self._states(node)]
            case "subordinate" if node.children[0].rule == "ing_clause":
                _, verb, objects = node.children[0].children
                whats = [_role("what", each) for each in self._fillers(objects)]
                return [_role("by", _settled(verb.name, whats))]
            case "phrase" | "subordinate":
                return [_role(node.children[0].name, each) for each in self._fillers(node)]
        return []

    def _states(self, node: Node) -> list[Term]:
        return [_settled(each.name, []) for each in node.children if each.rule in ("verb", "state")]

    def _fillers(self, node: Node) -> list[Term]:
        """The things, deeds or clauses that are directly in a node."""
        found = []
        for child in node.children:
            match child.rule:
                case "thing":
                    found += self._things(child)
                case "doing":
                    found += self._doing(child)
                case "inner":
                    found += self._inner(child)
                case "inner_act":
                    is_plain = not self._voice(self._acts(child)[0]).finite
                    if not (is_plain or self._words[child.start].text in ("be", "become", "get")):
                        raise _Misparsed
                    found += self._clause(child, [])
                case "inner_state":
                    found += self._states(child)
                case "phrase" if node.rule == "subordinate":
                    found += self._adjunct(child)
        return found

    # Noun phrases

    def _things(self, thing: Node) -> list[Term]:
        """One term or, for "Exhausted or Wasted Kravers", one for each."""
        head = _child(thing, "pronoun", "indefinite", "noun", "bare", "range")
        assert head
        name = {"bare": "amount"}.get(head.rule, head.name)
        if name == "keyword":
            name = head.children[0].name
        parts = [part for child in thing.children for part in self._modifiers(child)]
        if head.rule in ("bare", "range"):
            parts += [part for child in head.children for part in self._modifiers(child)]
        if name.startswith("no_"):
            name, parts = name.removeprefix("no_"), [Term("no"), *parts]
        if name == "they" or (head.rule == "noun" and self._words[head.end - 1].inflected):
            parts.append(Term("plural"))
        elif name in _COUNTED and not any(
            part.name.isdigit() or part.name == "a" for part in parts
        ):
            parts.append(Term("a"))
        choice = _child(thing, "choice")
        options = [self._modifiers(each) for each in choice.children] if choice else [[]]
        if sum(child.rule == "choice" for child in thing.children) > 1:
            raise _Misparsed
        return [Term(name, (*option, *parts)) for option in options]

    def _modifiers(self, node: Node) -> list[Term]:
        match node.rule, node.name:
            case "figure", _:
                return [Term(str(self._words[node.start].number))]
            case _, "single":
                return [Term("1")]
            case "quantity" | "adjective", "number" | "same_as":
                return self._modifiers(node.children[0])
            case "quantity", "plus" | "up_to" | "at_least" | "fewer_than":
                name = "extra" if node.name == "plus" else node.name
                return [Term(name), *self._modifiers(node.children[0])]
            case "done", _:
                return [Term(node.children[1].name)]
            case "of" | "belonging", _:
                possessive = _child(node, "possessive")
                owners = [Term(possessive.name)] if possessive else self._fillers(node)
                return [_role("of", each) for each in owners]
            case "which", _:
                return [_role("which", each) for each in self._relative(node)]
            case "pronoun" | "indefinite" | "noun" | "bare" | "range" | "choice", _:
                return []
        return [Term(node.name)]

    def _relative(self, node: Node) -> list[Term]:
        if reduced := _child(node, "reduced"):
            passive = _child(reduced, "ed") is not None
            return [self._act(reduced, self._voice(reduced)._replace(passive=passive), None, [])]
        if gapped := _child(node, "gapped"):
            (doer,) = self._things(node.children[0])
            act = self._act(gapped, self._voice(gapped), doer, [])
            # Its object is the noun that it describes, so its subject is the doer.
            is_active = not _child(gapped, "passive")
            return [
                act._replace(parts=tuple(_as_subject(p) if is_active else p for p in act.parts))
            ]
        return self._clause(node, [])


def _sharing_the_object(acts: list[Node]) -> list[Node]:
    """In "cannot destroy, bury or return it", each verb has the last one's object."""
    *others, last = acts
    shared, ends = _child(last, "object"), [act.children[-1] for act in others]
    if not shared or any(end.rule != "verb" or end.name in CARD_VERBS for end in ends):
        return acts
    return [*(act._replace(children=(*act.children, shared)) for act in others), last]


def _roles(
    verb: str, subject: Term | None, objects: Sequence[Term], passive: bool
) -> tuple[str, str]:
    """Those of the subject and of the object."""
    if passive:
        if objects and verb != "deal":
            return "what", "as"
        return ("at" if objects or verb == "hit" else "what"), "what"
    if verb in _PLACE_ROLES:
        return "what", _PLACE_ROLES[verb]
    is_player = subject is not None and subject.name == "you"
    is_doer = bool(objects) or is_player or verb in CARD_VERBS | _PLAYER_VERBS
    return ("who" if is_doer else "what"), "what"


def _as_subject(part: Term) -> Term:
    return part._replace(name="who") if part.name == "what" else part


def _as_doer(verb: str, adjunct: Term) -> Term:
    """After a passive, "by" names the doer, unless it gives an amount."""
    if adjunct.name != "by" or adjunct.parts[0].name == "amount":
        return adjunct
    return adjunct._replace(name="what" if verb == "hit" else "who")


def _settled(verb: str, parts: Sequence[Term]) -> Term:
    """With one `not` for any negation, be it in the verb or in "no Kraver"; and `only` likewise."""
    settled = []
    for part in parts:
        if part.name in ("who", "what", "at") and part.parts[0].has("no"):
            filler = part.parts[0]
            rest = tuple(each for each in filler.parts if each.name != "no")
            settled += [NOT, _role(part.name, filler._replace(parts=rest))]
        else:
            settled.append(part)
    if settled.count(NOT) > 1:
        raise _Misparsed
    if verb.startswith("not_"):
        settled = [part for part in settled if part != NOT] if NOT in settled else [*settled, NOT]
    return Term(verb.removeprefix("not_"), tuple(settled))
