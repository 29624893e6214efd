"""Every part of every parse is taken by a method, so none can be passed over."""

import inspect
from functools import cache

from scenario_dsl.games.kravestorm.printed.reading import Reader

PRODUCTIONS = Reader.grammar.productions


@cache
def inlined(rule):
    """The runs of parts that a rule which starts with an underscore can stand for."""
    own = [each for each in PRODUCTIONS if each.origin == rule]
    plain = {run for each in own if rule not in each.rules for run in runs_of(each)}
    return plain | {run * 2 for run in plain if any(rule in each.rules for each in own)}


def runs_of(production):
    runs = {()}
    for is_terminal, name in production.symbols:
        if is_terminal:
            more = {(name.lower(),) if name.isupper() else ()}
        else:
            more = inlined(name) if name.startswith("_") else {(name,)}
        runs = {run + each for run in runs for each in more}
    return runs


def faults():
    for production in PRODUCTIONS:
        name = production.alias or production.origin
        method = getattr(Reader, name, None)
        for run in runs_of(production) if name[0] != "_" and name != "aside" else ():
            if method is None:
                if len(run) > 1:
                    yield f"{name} has no method for {run}"
                continue
            try:
                signature = inspect.signature(method)
                if any(p.kind is p.VAR_POSITIONAL for p in signature.parameters.values()):
                    continue
                assert len(set(run)) == len(run), "a part is repeated"
                signature.bind(None, **dict.fromkeys(run))
            except (TypeError, AssertionError) as error:
                yield f"{name}{run}: {error}"


def test_each_rule_s_method_takes_all_of_its_parts():
    assert sorted(set(faults())) == []
