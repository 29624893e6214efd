"""Random sentences of a game's own grammar, so that a new form of words is tried without being
listed anywhere.
"""

from functools import cache

from lark import Lark

from scenario_dsl.table.registry import dialect

#: What the terminals that are not keywords stand for, unless a game says otherwise.
WORDS = {
    "NUMBER": ["1", "2", "3"],
    "STRING": ['"Imp"'],
    "WORD": ["Brone"],
    "PLAYER_NAME": ["Ben"],
    "CITATION": ["1.1"],
}
#: How much less likely a form is for each word beyond the fewest, so that most lines are short.
BREVITY = 0.8


@cache
def _grammar(game):
    # Earley builds no tables, and only the rules are wanted.
    lark = Lark(dialect(game).parser.grammar, parser="earley", lexer="basic")
    forms = {}
    for rule in lark.rules:
        forms.setdefault(rule.origin.name, []).append(rule)
    return forms, {terminal.name: terminal.pattern.value for terminal in lark.terminals}


class Sentences:
    def __init__(self, game, words=None, without=(), weights=None):
        """`words` gives the texts to use for a terminal or a whole rule. `without` names rules
        and aliases to leave out. `weights` makes a form, named by its alias or first part, more
        or less likely than 1.
        """
        self._weights = weights or {}
        if "pin" not in (words or {}):  # Only `by hand:` can name a card or a player.
            without = (*without, "pin", "pinned_in_color")
        forms, keywords = _grammar(game)
        self._words = {name: [text] for name, text in keywords.items()} | WORDS | (words or {})
        self._forms = {
            name: [rule for rule in rules if rule.alias not in without]
            for name, rules in forms.items()
            if name not in without and name not in self._words
        }
        self._fewest = self._fewest_words()
        self._usable, self._weight = cache(self._usable), cache(self._weight)
        #: The forms that `draw` has used so far.
        self.used = set()

    def _fewest_words(self):
        fewest = dict.fromkeys(self._words, 1)
        while True:
            before = dict(fewest)
            for name, rules in self._forms.items():
                if lengths := [n for rule in rules if (n := _length(rule, fewest)) is not None]:
                    fewest[name] = min(lengths)
            if fewest == before:
                return fewest

    def _usable(self, name):
        return [rule for rule in self._forms[name] if _length(rule, self._fewest) is not None]

    def draw(self, rng, name="ability", depth=6):
        """A sentence of the rule `name`. Past `depth` rules deep it takes the shortest way out."""
        return " ".join(self._expand(rng, name, depth))

    def _expand(self, rng, name, depth):
        if name in self._words:
            return [rng.choice(self._words[name])]
        rules = self._usable(name)
        (rule,) = rng.choices(rules, [self._weight(rule, depth > 0) for rule in rules])
        self.used.add(rule)
        # A rule that only stands for another makes the sentence no deeper.
        deeper = depth - (len(rule.expansion) > 1)
        return [word for part in rule.expansion for word in self._expand(rng, part.name, deeper)]

    def _weight(self, rule, may_grow):
        extra = _length(rule, self._fewest) - self._fewest[rule.origin.name]
        if extra and not may_grow:
            return 0
        first = rule.expansion[0].name if rule.expansion else None
        return BREVITY**extra * self._weights.get(rule.alias or first, 1)

    def unused(self, name="ability"):
        """The forms under the rule `name` that no sentence has had yet."""
        seen, todo = set(), [name]
        while todo:
            if (name := todo.pop()) in self._forms and name not in seen:
                seen.add(name)
                todo += [part.name for rule in self._usable(name) for part in rule.expansion]
        return {rule for name in seen for rule in self._usable(name)} - self.used


def _length(rule, fewest):
    lengths = [fewest.get(part.name) for part in rule.expansion]
    return None if None in lengths else sum(lengths)
