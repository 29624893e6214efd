"""The scripts and styles keep to what old phones have."""

import re
from pathlib import Path

import rulesite


def test_no_script_or_style_needs_more_than_safari_15():
    newer = re.compile(
        r"\.at\(|AbortSignal\.|structuredClone|\.findLast|Object\.(hasOwn|groupBy)|\(\?<[=!]|"
        r"\.to(Sorted|Reversed|Spliced)\(|requestSubmit|checkVisibility|withResolvers|\.inert\b"
    )
    needs_a_fallback = {
        r"([\w-]+): [^;{}]*dvh": r"{}: [^;{{}}]*\dvh",
        r"(?<!-)(user-select|appearance):": "-webkit-{}:",
        r'(content): "[^"]*" /': '{}: "[^"]*";',
    }
    package = Path(rulesite.__file__).parent
    for path in package.rglob("*.js"):
        assert not newer.findall(path.read_text(encoding="utf-8")), path
    for path in package.rglob("*.css"):
        for rule in path.read_text(encoding="utf-8").split("}"):
            assert not re.search(r"color-mix\(|light-dark\(|@layer|&|\(width *[<>]", rule), path
            for feature, fallback in needs_a_fallback.items():
                for name in re.findall(feature, rule):
                    assert re.search(fallback.format(name), rule), (path, rule)
