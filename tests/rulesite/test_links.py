import base64
import re
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesite.links import decode, encode
from scenario_dsl import InputError

# People hold links like these. Add to them; never change or remove one.
ATTACK = (
    "1PDNFLDBRB3BDAEAE7N54KKTVBIFGR2HQJ5HOMZCHEG3HK5YB6F5REQJC2KWWMR4TPAJIZSSPGGXTUUL"
    "EXWRQWNJB5DWNEXN7U73MQDMXD3WM44OEPFP3DGXDITW4C32R3QFBHECYOWYFV7SDTMI2JEGPLJLHLD5"
    "UZQTLJEA7WBK4G27QPREHYAFMPU4WI"
)
RELEASED = {
    "1PDNEWT6MJVK4QLSKFRFS2LWJF7FOKAQAGSNQMEY": "game kravestorm\n",
    "1PDNACNYAZD7WOYLNMUQGW4TBOZSXG5DPOJWQ2CRDEDRIBHC2N7B2XYUATUQPBH4CUEE5BMWQX3ILJUFQBJYGYYLZMVZCB"
    "ZU5RYFLM5Q2LA": "game kravestorm\r\n# “Zoë” 🂡\tвода\nplayer 李\n",
    ATTACK: """game kravestorm
card "Bog Brute": kraver, hp 5, attack 4, attack cost 0
player Ana
  garrison "Bog Brute"
player Ben
turn Ana, attack phase
Ana attacks Ben with "Bog Brute"
""",
}


def token_of(data):
    """Made as docs/interfaces.md says."""
    return "1" + base64.b32encode(zlib.compress(data)).decode().rstrip("=")


@pytest.mark.parametrize("token", RELEASED)
def test_released_links_still_open(token):
    assert decode(token) == RELEASED[token]


def test_a_released_link_still_gives_its_ruling(client):
    page = client.get(f"/kravestorm/judge?s={ATTACK}")
    assert page.status_code == 200
    assert "20 to 16 HP" in page.text


@settings(derandomize=True, max_examples=60, database=None)
@given(st.text())
def test_any_text_comes_back_from_capitals_and_digits(text):
    token = encode(text)
    assert re.fullmatch("1[A-Z2-7]+", token)
    assert decode(token) == text


@pytest.mark.parametrize(
    "pasted", [ATTACK.lower(), f"{ATTACK}).", f"{ATTACK}>", f"{ATTACK[:70]}\r\n {ATTACK[70:]}"]
)
def test_a_link_survives_the_message_round_it(pasted):
    assert decode(pasted) == RELEASED[ATTACK]


def test_a_link_cut_anywhere_says_so():
    for length in range(len(ATTACK)):
        with pytest.raises(InputError, match="cut short"):
            decode(ATTACK[:length])


def test_no_changed_character_opens_another_scenario():
    for place, was in enumerate(ATTACK):
        changed = ATTACK[:place] + ("B" if was == "7" else "7") + ATTACK[place + 1 :]
        with suppress(InputError):  # A few bits are padding, and change nothing.
            assert decode(changed) == RELEASED[ATTACK]


@pytest.mark.parametrize("token", ["hello", "1é", "1PDN0189", token_of(b"\xff\xfe")])
def test_what_is_no_link_is_called_damaged(token):
    with pytest.raises(InputError, match="is damaged"):
        decode(token)


def test_a_later_version_is_named():
    with pytest.raises(InputError, match="later release"):
        decode("2" + ATTACK[1:])


def test_the_limit_is_the_same_both_ways():
    assert decode(encode("é" * 100_000)) == "é" * 100_000
    with pytest.raises(InputError, match="200,000 bytes"):
        encode("é" * 100_000 + "x")


def test_expansion_stops_at_the_limit():
    token = token_of(b" " * 20_000_000)
    tracemalloc.start()
    with pytest.raises(InputError, match="200,000 bytes"):
        decode(token)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000
