import random
from pathlib import Path

from scenario_dsl import InputError, decklists

SAMPLE = Path(__file__).parents[1] / "scenario_dsl/decklists/sample-deck.txt"
KIT = "\nCapital Kit\n1 Mirefall\n2 Capital–Nekthery\n1 Mirefall Alpha Nekthery\n"


def test_nothing_but_an_input_error_comes_out():
    dice, lines = random.Random(5), (SAMPLE.read_text(encoding="utf-8") + KIT).split("\n")
    pieces = [*'\n\t ,;|:()[]"x×#-0129²٣\x00\ud800{}', "SB:", " is a ", "No ", "Qty,Name", *lines]
    reports = 0
    for _ in range(500):
        some = dice.sample(lines, dice.randrange(8))
        for _ in range(dice.randrange(3)):
            some.insert(
                dice.randint(0, len(some)), "".join(dice.choices(pieces, k=dice.randrange(6)))
            )
        try:
            reports += bool(decklists.check("kravestorm", "\n".join(some)).verdict)
        except InputError as error:
            assert str(error)
    assert reports > 100
