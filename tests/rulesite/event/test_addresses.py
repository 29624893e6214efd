"""The address for phones, from invented interfaces. Nothing here listens beyond loopback."""

import io
import json
import os
import re
import shlex
import socket
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import click
import ifaddr
import pytest
import segno
from click.testing import CliRunner

from rulesite import links
from rulesite.cli import main
from rulesite.commands.serve_and_keys import _greeting, _qr_code
from rulesite.event.addresses import Listening
from rulesite.event.keys import Keyring
from rulesite.web import create_app
from rulesite.web.serving import roles
from rulesite.web.serving.site import site_of
from rulesite.web.views import sharing

EVERYWHERE = Listening("0.0.0.0", 8000)
VENUE = "http://192.168.1.20:8000/"
WIFI = ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz")
HOTSPOT = ("Local Area Connection* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2")
WSL = ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter")


@pytest.fixture
def interfaces(monkeypatch):
    """Each is its address, then its name and, on Windows, its description."""

    def have(*described):
        adapters = [
            ifaddr.Adapter(
                "id", names[-1], [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, names[0])]
            )
            for ip, *names in [("127.0.0.1", "lo"), *described]
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.delattr(socket, "socket", raising=False)  # So nothing can be sent.

    return have


def greeting(listening, data):
    return click.unstyle("\n".join(_greeting(listening, data, attended=True)))


@pytest.mark.parametrize(
    "virtual",
    [
        ("172.17.0.1", "docker0"),
        ("172.18.0.1", "br-0a1b2c3d4e5f"),
        ("10.0.3.1", "lxcbr0"),
        ("10.255.255.254", "lo"),
        ("10.8.0.6", "tap0"),
        ("192.168.64.1", "bridge100"),
        ("10.8.0.6", "utun4"),
        ("172.22.80.1", *WSL),
        ("192.168.56.1", "Ethernet 2", "VirtualBox Host-Only Ethernet Adapter"),
        ("192.168.80.1", "VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter"),
        ("10.8.0.6", "LAN-Verbindung", "TAP-Windows Adapter V9"),
        ("10.9.0.6", "Ethernet 3", "Cisco AnyConnect Secure Mobility Client Miniport"),
        ("100.101.102.103", "Tailscale", "Tailscale Tunnel"),
    ],
    ids=lambda virtual: virtual[-1],
)
def test_a_virtual_adapter_is_never_handed_out_unasked(interfaces, virtual):
    for real in (["eth0"], ["en0"], ["br0"], WIFI, ["Local Area Connection", "Realtek PCIe GbE"]):
        interfaces(virtual, ("192.168.1.20", *real))
        assert EVERYWHERE.address_for_phones() == VENUE
    interfaces(virtual)
    assert EVERYWHERE.address_for_phones() is None


def test_a_network_that_the_machine_has_joined_comes_before_one_of_its_own(interfaces):
    interfaces(("10.37.129.1", "unheard-of"), ("192.168.137.1", *HOTSPOT), ("192.168.1.20", "eth0"))
    assert EVERYWHERE.address_for_phones() == VENUE


@pytest.mark.parametrize("hotspot", [("192.168.137.1", *HOTSPOT), ("192.168.2.1", "bridge100")])
def test_a_hotspot_is_not_taken_for_virtual(interfaces, hotspot):
    interfaces(("172.22.80.1", *WSL), ("169.254.3.4", *WIFI), hotspot)
    assert EVERYWHERE.address_for_phones() == f"http://{hotspot[0]}:8000/"


def test_only_an_address_that_is_served_is_handed_out(interfaces):
    interfaces(("fd00::5", "eth1"), ("192.168.1.20", "wlan0"))
    assert Listening("::", 80).address_for_phones() == "http://[fd00::5]:80/"
    assert Listening("10.0.0.2", 80).address_for_phones() == "http://10.0.0.2:80/"
    assert Listening("127.0.0.1", 80).address_for_phones() is None


def test_serve_shows_the_venues_address_and_its_code_but_no_key(interfaces, tmp_path):
    interfaces(("172.22.80.1", *WSL), ("192.168.1.20", *WIFI))
    printed = greeting(EVERYWHERE, tmp_path)
    assert printed.startswith("Rulesite is at http://127.0.0.1:8000/")
    assert not [key for key in Keyring(tmp_path).current().values() if key in printed]
    drawn = [line for line in printed.splitlines() if line.startswith(("█", "▀"))]
    dark = [[mark in marks for mark in line] for line in drawn for marks in (" ▄", " ▀")]
    assert dark[:-1] == [list(map(bool, row)) for row in segno.make_qr(VENUE).matrix_iter()]
    assert re.search(r"--address 172\.22\.80\.1 +vEthernet", printed)


def test_a_terminal_without_block_characters_still_gets_the_code(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "cp1252")
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", terminal)
    dark = [[code == "40" for code in re.findall(r"\[(\d+)m  ", row)] for row in _qr_code(VENUE)]
    assert dark == [list(map(bool, row)) for row in segno.make_qr(VENUE).matrix_iter()]


@pytest.mark.skipif(os.name != "posix", reason="the quoting is a POSIX shell's")
def test_the_command_that_serve_prints_gives_links_to_the_chosen_address(interfaces, tmp_path):
    interfaces(("10.1.1.7", "eth0"), ("192.168.1.20", "wlan0"))
    data = tmp_path / "Ana’s event"
    printed = greeting(Listening("0.0.0.0", 8123, chosen="10.1.1.7"), data)
    assert "open http://10.1.1.7:8123/" in printed
    words = shlex.split(printed.splitlines()[-1])
    shown = CliRunner().invoke(main, [*words[words.index("keys") :], "--json"])
    assert [entry["link"] for entry in json.loads(shown.stdout)["keys"]] == [
        f"http://10.1.1.7:8123/keys/open?key={key}" for key in Keyring(data).current().values()
    ]


@pytest.mark.parametrize(
    ("address", "said"), [("192.168.1.20", "Add --host 0.0.0.0"), (VENUE, "bare address")]
)
def test_an_address_that_cannot_work_is_refused(tmp_path, address, said):
    options = ["--port", "0", "--address", address, "--data", str(tmp_path)]
    refused = CliRunner().invoke(main, ["serve", *options])
    assert refused.exit_code == 2 and said in refused.stderr


def test_serve_says_when_there_is_no_network(interfaces, tmp_path):
    interfaces()
    printed = greeting(EVERYWHERE, tmp_path)
    assert "no network address" in printed
    assert "█" not in printed


def test_a_head_judge_at_the_server_hands_out_the_venues_address(client_as, interfaces, tmp_path):
    head = client_as(tmp_path, "head-judge")
    interfaces(("10.1.1.7", "eth0"), ("192.168.1.20", "wlan0"))
    assert "own machine alone" in head.get("/keys/judge-link").text
    site_of(head.application).listening = EVERYWHERE
    page = head.get("/keys/judge-link").text
    assert f"{VENUE}keys/open?key=" in page
    assert "own machine alone" not in page
    other = re.search(r'href="([^"]*)">10\.1\.1\.7 \(eth0\)', page)[1]
    assert "http://10.1.1.7:8000/keys/open?key=" in head.get(other).text
    assert f"{VENUE}keys/open?key=" in head.get("/keys/judge-link?at=other.example").text


def test_a_rulings_code_holds_an_address_that_a_phone_can_open(
    interfaces, tmp_path, worked, monkeypatch
):
    app, drawn = create_app(tmp_path), []
    interfaces(("192.168.1.20", "wlan0"))
    site_of(app).listening = EVERYWHERE
    monkeypatch.setattr(sharing, "_picture", lambda link: drawn.append(link) or "drawn")
    token = links.encode(worked)
    for host in ("127.0.0.1:8000", "hall.test:8000"):
        page = app.test_client().get(f"/kravestorm/judge/qr?s={token}", headers={"Host": host})
        assert "No phone can open this" not in page.text
    assert drawn == [f"{at}kravestorm/judge?s={token}" for at in (VENUE, "http://hall.test:8000/")]


def test_a_code_signs_in_once_and_not_for_long(tmp_path, monkeypatch):
    app = create_app(tmp_path)

    def signs_in(code):
        page = app.test_client().get(f"/keys/start?code={code}", follow_redirects=True)
        return "Signed in as the head judge" in page.text

    code = roles.one_time_code(app)
    assert [signs_in(each) for each in ("", "0" * 32, code, code)] == [
        False,
        False,
        True,
        False,
    ]
    monkeypatch.setattr(roles, "CODE_SECONDS", 0)
    assert not signs_in(roles.one_time_code(app))


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_enter_signs_the_head_judge_in_and_no_key_is_ever_on_the_screen(tmp_path):
    keyboard, terminal = os.openpty()
    # In place of a browser, a program that puts its address on the screen.
    environment = {**os.environ, "BROWSER": "echo %s", "RULESITE_RUNNERS": "0"}
    command = [sys.executable, "-m", "rulesite", "serve", "--port", "0", "--data", tmp_path]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen(command, env=environment, **streams) as server:
        os.close(terminal)
        try:
            os.write(keyboard, b"\n")
            screen = ""
            while not (link := re.search(r"http://127\.0\.0\.1:\d+/keys/\S+(?=\s)", screen)):
                screen += os.read(keyboard, 4096).decode()
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            with browser.open(link[0]) as page:
                assert "Signed in as the head judge" in page.read().decode()
        finally:
            server.terminate()
            os.close(keyboard)
    assert "press Enter" in screen
    assert not [key for key in Keyring(tmp_path).current().values() if key in screen]
