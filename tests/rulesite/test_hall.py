"""The hall's address, from invented interfaces. Nothing here listens beyond loopback."""

import click
import ifaddr
import pytest
import segno

from rulesite._hall import Listening
from rulesite._keyring import Keyring
from rulesite.commands.serve import _greeting

EVERYWHERE = Listening("0.0.0.0", 8000)


@pytest.fixture
def interfaces(monkeypatch):
    def have(**addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name)])
            for name, ip in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return have


def greeting(listening, data):
    return click.unstyle("\n".join(_greeting(listening, data)))


def test_the_halls_network_comes_before_virtual_ones(interfaces):
    interfaces(docker0="172.17.0.1", eth0="169.254.3.4", eth1="fd00::5", wlan0="192.168.1.20")
    assert EVERYWHERE.hall_addresses() == ["http://192.168.1.20:8000/", "http://172.17.0.1:8000/"]
    assert Listening("::", 80).hall_addresses() == ["http://[fd00::5]:80/"]
    assert Listening("10.0.0.2", 80).hall_addresses() == ["http://10.0.0.2:80/"]
    assert Listening("127.0.0.1", 80).hall_addresses() == []


def test_serve_prints_the_halls_address_its_code_and_the_links(interfaces, tmp_path):
    interfaces(wlan0="192.168.1.20")
    printed = greeting(EVERYWHERE, tmp_path)
    assert printed.startswith("Rulesite is at http://127.0.0.1:8000/")
    for key in Keyring(tmp_path).current().values():
        assert f"http://192.168.1.20:8000/keys/open?key={key}" in printed
    drawn = [line for line in printed.splitlines() if line.startswith(("█", "▀"))]
    dark = [[mark in marks for mark in line] for line in drawn for marks in (" ▄", " ▀")]
    players_code = segno.make_qr("http://192.168.1.20:8000/")
    assert dark[:-1] == [list(map(bool, row)) for row in players_code.matrix_iter()]


def test_serve_says_when_there_is_no_network(interfaces, tmp_path):
    interfaces()
    printed = greeting(EVERYWHERE, tmp_path)
    assert "no network address" in printed
    assert "█" not in printed


def test_a_head_judge_at_the_server_hands_out_the_halls_address(interfaces, client_as, tmp_path):
    interfaces(wlan0="192.168.1.20")
    head = client_as(tmp_path, "head-judge")
    assert "own machine alone" in head.get("/keys/judge-link").text
    head.application.config["LISTENING"] = EVERYWHERE
    page = head.get("/keys/judge-link").text
    assert "http://192.168.1.20:8000/keys/open?key=" in page
    assert "own machine alone" not in page
