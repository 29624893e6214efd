import pytest

from scenario_dsl import editing

GAME = "kravestorm"
BOARD = """game kravestorm
player Ana
  garrison "Ox" (kraver, hp 5, attack 4)
player Ben
"""


@pytest.mark.parametrize(
    ("line", "prefix", "option"),
    [
        ("  Ana att", "att", "attacks"),
        ('  Ana attacks Ben with "O', '"O', '"Ox"'),
        ("  Ana attacks ", "", "Ben"),
        ("  expect Ben's garr", "garr", "garrison"),
        ("  defense eth", "eth", "ethos"),
        ("  defense ethos: deal 1 damage to the att", "att", "attacker"),
        ("reading max", "max", "max-hp-gain"),
    ],
)
def test_completion(line, prefix, option):
    found = editing.completions(GAME, BOARD, line)
    assert (found.prefix, option in found.options) == (prefix, True)


def test_nothing_is_completed_in_a_comment_or_after_a_mistake():
    assert editing.completions(GAME, BOARD, "player Ana # gar").options == []
    assert editing.completions(GAME, BOARD, "Ana zzz with ").options == []
