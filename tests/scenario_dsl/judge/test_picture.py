from scenario_dsl.judge.picture import picture
from scenario_dsl.table.picture import BoardView, CardView, PlayerView, ZoneView


def board(field=(), bench=(), pending=()):
    zones = ZoneView("Field", tuple(field), in_play=True), ZoneView("Bench", tuple(bench))
    return BoardView("Round 1", "Ana", (PlayerView("Ana", {}, zones),), tuple(pending))


def zones(now, earlier):
    return picture(now, earlier).seats[0][1]


def test_a_picture_says_in_words_what_changed_on_a_card():
    before = CardView(1, "Ox", {"life": 3, "max life": 3, "might": 2}, "Up", notes=("calm",))
    after = CardView(1, "Ox", {"life": 1, "max life": 3, "might": 2}, "Down", 90, ("angry",))
    [ox] = zones(board([after]), board([before]))[0].pieces
    assert [(f.name, f.value, f.was) for f in ox.figures] == [
        ("life", "1/3", "3/3"),
        ("might", "2", None),
    ]
    assert (ox.marks, ox.notes) == (("was Up", "no longer calm"), (("angry", True),))


def test_a_card_that_moves_is_marked_at_both_ends_and_its_neighbour_is_not():
    ox, elk = CardView(1, "Ox", {}), CardView(2, "Elk", {})
    field, bench = zones(board([elk], [ox]), board([ox, elk]))
    assert (field.gone, field.pieces[0].changed) == (((0, "Ox"),), False)
    assert zones(board([ox], [elk]), board([ox, elk]))[0].gone == ((1, "Elk"),)
    assert bench.pieces[0].marks == ("from Field",)
    assert zones(board([elk, ox]), board([ox, elk]))[0].pieces[0].marks == ("moved",)


def test_the_stack_has_the_newest_on_top_even_among_namesakes():
    stack = picture(board(pending="ABB"), board(pending="AB")).stack
    assert stack.pending == (("B", True), ("B", False), ("A", False))
    assert picture(board(pending="A"), board(pending="AB")).stack.gone == ("B",)
