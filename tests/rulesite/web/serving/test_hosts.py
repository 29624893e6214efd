"""The names that the site answers under. They are only headers here: nothing is looked up."""

import socket

import pytest

from rules_text.errors import InputError
from rulesite import links
from rulesite.event.keys import Keyring, Role, key_link
from rulesite.web import create_app
from rulesite.web.serving import hosts as _hosts


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Judges-Laptop")
    monkeypatch.setattr(_hosts, "_full_name", lambda: "judges-laptop.club.example")

    def started(hosts="", proxies=""):
        monkeypatch.setenv("RULESITE_HOSTS", hosts)
        monkeypatch.setenv("RULESITE_PROXIES", proxies)
        return create_app(tmp_path).test_client()

    return started


def served(client, host, **headers):
    status = client.get("/healthz", environ_overrides={"HTTP_HOST": host, **headers}).status_code
    assert status in (200, 400)
    return status == 200


def test_numeric_addresses_and_the_machines_own_names_are_served(site):
    client = site()
    numeric = ["127.0.0.1:8000", "192.168.1.20:8000", "10.0.0.2", "[::1]:8000", "[fd00::5]"]
    named = ["localhost", "LOCALHOST.:80", "event.localhost", "judges-laptop:8000"]
    named += ["Judges-Laptop.local", "judges-laptop.lan", "judges-laptop.club.example"]
    assert [host for host in numeric + named if not served(client, host)] == []


def test_any_other_name_is_refused(site):
    client = site()
    foreign = ["other.example", "other.example:8000", "other.test", "other.local", "other", ""]
    foreign += ["localhost.other.example", "127.0.0.1.other.example", "notlocalhost"]
    foreign += ["judges-laptop.other.example", "other.example@localhost", "other.example/localhost"]
    assert [host for host in foreign if served(client, host)] == []
    assert not served(client, "other.example", HTTP_X_FORWARDED_HOST="localhost")


def test_a_refusal_says_what_to_do_and_gives_nothing_else(site, tmp_path):
    client, key = site(), Keyring(tmp_path).current()[Role.JUDGE]
    for path in (
        "/",
        "/kravestorm/rulings",
        "/static/site.css",
        "/no/such/page",
        key_link("", key),
    ):
        refused = client.get(path, headers={"Host": "other.example"})
        assert (refused.status_code, refused.mimetype) == (400, "text/plain")
        assert "RULESITE_HOSTS" in refused.text and "Set-Cookie" not in refused.headers
    refused = client.post("/api/v1/run", headers={"Host": "other.example"})
    assert "RULESITE_HOSTS" in refused.json["error"]["message"]


def test_more_names_can_be_set(site):
    client = site("Rules.example.org, hall.test:8000")
    assert served(client, "rules.example.org:8443") and served(client, "hall.test")
    assert served(client, "localhost") and not served(client, "other.example")
    assert served(site("*"), "other.example")
    with pytest.raises(InputError, match="whole names"):
        site("https://rules.example.org/")


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "rules.example.org"])
def test_a_proxy_chooses_the_names(site, host):
    forwarded = {"HTTP_X_FORWARDED_HOST": "rules.example.org"}
    assert served(site(proxies="1"), host, **forwarded)
    assert not served(site(proxies="1"), "other.example")


@pytest.mark.parametrize(
    ("proxies", "root"), [("", "http://localhost"), ("1", "https://rules.example.org/event")]
)
def test_forwarded_headers_are_believed_only_when_told(
    tmp_path, monkeypatch, worked, proxies, root
):
    forwarded = {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "rules.example.org",
        "X-Forwarded-Prefix": "/event",
    }
    monkeypatch.setenv("RULESITE_PROXIES", proxies)
    client = create_app(tmp_path).test_client()
    path = f"/kravestorm/judge?s={links.encode(worked)}"
    assert f"Link: {root}{path}" in client.get(path, headers=forwarded).text
    opened = client.get(key_link("", Keyring(tmp_path).current()[Role.JUDGE]), headers=forwarded)
    cookie = opened.headers["Set-Cookie"]
    assert ("Secure" in cookie, "Path=/event" in cookie) == (bool(proxies),) * 2
