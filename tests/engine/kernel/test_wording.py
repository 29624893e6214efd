from engine.kernel.wording import plural, quantity, so_many_counters


def test_only_one_is_singular():
    assert [quantity(count, "card") for count in (0, 1, 2)] == ["0 cards", "1 card", "2 cards"]
    assert [plural(count, "copy", "copies") for count in (1, 2)] == ["copy", "copies"]


def test_a_count_is_kept_apart_from_a_signed_kind_of_counter():
    assert so_many_counters(2, "steam") == "2 steam counters"
    assert so_many_counters(1, "-1 defense") == "1 × -1 defense counter"
