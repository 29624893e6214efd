"""How much a client may ask, and that its neighbours at one address do not pay for it."""

import json
import random
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO

import pytest

from rules_text.errors import InputError
from rulesite import links
from rulesite.event.keys import Keyring, Role, key_link
from rulesite.event.log import link_allowance
from rulesite.event.log.log import Log
from rulesite.web import create_app
from rulesite.web.serving import clients
from rulesite.web.serving.clients import Allowance
from rulesite.web.serving.roles import COOKIE, WRONG_KEYS_A_MINUTE

RULES = "/api/v1/kravestorm/rules"
PHONE = {"User-Agent": "a phone"}


def test_an_allowance_comes_back_with_time_but_does_not_pile_up():
    now = 0
    allowance = Allowance(per_minute=60, at_once=2, clock=lambda: now)
    assert [allowance.spend("a") for _ in range(4)] == [0, 0, 1, 1]
    now = 1000
    assert [allowance.spend("a") for _ in range(3)] == [0, 0, 1]


def test_only_so_many_clients_are_tracked_and_a_busy_one_is_not_forgotten(monkeypatch):
    monkeypatch.setattr(clients, "MOST_TRACKED", 5)
    allowance = Allowance(per_minute=1, at_once=1, clock=lambda: 0)
    allowance.spend("busy")
    for number in range(50):
        assert not allowance.spend(str(number)) and allowance.spend("busy")
    assert len(allowance._buckets) == 5


def test_a_runaway_script_locks_out_nobody_else_at_its_address(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESITE_REQUESTS_PER_MINUTE", "1")
    app = create_app(tmp_path)
    script = app.test_client(use_cookies=False)
    assert [script.get(RULES).status_code for _ in range(6)] == [200] * 5 + [429]
    refused = script.get(RULES, headers={"X-Forwarded-For": "192.0.2.9"})
    assert refused.retry_after and "Too many" in refused.json["error"]["message"]
    assert script.get(RULES, headers=PHONE).status_code == 200
    look_alike = app.test_client()
    assert [look_alike.get(RULES).status_code for _ in range(7)] == [429] + [200] * 5 + [429]
    key, judge = Keyring(tmp_path).current()[Role.JUDGE], app.test_client()
    assert script.post("/keys", data={"pasted_key": key}).status_code == 303
    assert judge.get(key_link("", key)).status_code == 303
    assert {judge.get(RULES).status_code for _ in range(10)} == {200}


def test_wrong_keys_are_limited_at_every_door_and_the_right_one_still_opens(tmp_path):
    client = create_app(tmp_path).test_client()
    tried = [client.get(key_link("", "0")).status_code for _ in range(WRONG_KEYS_A_MINUTE + 10)]
    assert tried[:WRONG_KEYS_A_MINUTE] == [303] * WRONG_KEYS_A_MINUTE and 429 in tried
    for path in ("/keys", "/kravestorm/rulings"):
        form = {"pasted_key": "0", "answer": "What I typed"}
        refused = max((client.post(path, data=form) for _ in range(3)), key=lambda r: r.status)
        assert refused.status_code == 429 and refused.retry_after
    assert "What I typed" in refused.text
    link = key_link("", Keyring(tmp_path).current()[Role.JUDGE])
    assert "Signed in as a judge" in client.get(link, follow_redirects=True).text


def test_a_setting_that_is_no_number_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESITE_PROXIES", "yes")
    with pytest.raises(InputError, match="RULESITE_PROXIES"):
        create_app(tmp_path)


def long_text(worked, seed):
    return f"{worked}\n# {random.Random(seed).randbytes(3000).hex()}\n"


def stores(client, text, **more):
    return "?l=" in client.post("/kravestorm/judge", data={"scenario": text}, **more).text


def test_visitors_cannot_take_all_the_room_for_short_links(
    tmp_path, monkeypatch, worked, client_as
):
    one = len(long_text(worked, 0).encode())
    monkeypatch.setattr(link_allowance, "CLIENT_BYTES_A_DAY", one)
    monkeypatch.setattr(link_allowance, "ADDRESS_BYTES_A_DAY", 2 * one)
    monkeypatch.setattr(link_allowance, "BYTES_IN_ALL", 3 * one)
    texts = [long_text(worked, seed) for seed in range(4)]
    client = create_app(tmp_path).test_client()
    assert [stores(client, texts[n]) for n in (0, 0, 1)] == [True, True, False]
    assert stores(client, texts[1], headers=PHONE)
    assert not stores(client, texts[2], headers={"User-Agent": "a third"})
    assert stores(client, texts[2], environ_base={"REMOTE_ADDR": "192.0.2.1"})
    assert not stores(client, texts[3], environ_base={"REMOTE_ADDR": "192.0.2.2"})
    assert stores(client_as(tmp_path), texts[3])
    code = Log(tmp_path).store_link(texts[3])
    assert (
        f'data-copy="/kravestorm/judge?l={code}"' in client.get(f"/kravestorm/judge?l={code}").text
    )


@pytest.mark.parametrize("page", ["judge", "judge/qr"])
@pytest.mark.parametrize(
    "changed",
    [str, lambda text: text.replace("\n", "\r\n"), lambda text: text.replace('"', "”")],
    ids=["as it is", "line ends", "curly quotes"],
)
def test_following_a_long_link_stores_nothing(tmp_path, client_as, worked, page, changed):
    path = f"/kravestorm/{page}?s={links.encode(changed(long_text(worked, 0)))}"
    for client in (create_app(tmp_path).test_client(), client_as(tmp_path)):
        assert client.get(path).status_code == client.head(path).status_code == 200
    assert not (tmp_path / "log.sqlite3").exists()


def test_reading_a_long_logged_ruling_stores_no_link(tmp_path, client_as, worked):
    form = {"scenario": long_text(worked, 0), "question": "?", "answer": "!", "judge": "Ana"}
    saved = client_as(tmp_path).submit("/kravestorm/rulings", **form)
    page = create_app(tmp_path).test_client().get(saved.location).text
    assert "Open at the table" in page and "?l=" not in page


def test_no_keyless_get_of_any_route_stores_anything_but_derived_files(tmp_path, worked):
    app = create_app(tmp_path)
    token = links.encode(long_text(worked, 0).replace("\n", "\r\n"))
    client, given = app.test_client(), {"game": "kravestorm"}
    client.set_cookie(COOKIE, "0")
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and "in-action" not in rule.rule:  # That runs the whole library.
            path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: given.get(name[1], "1"), rule.rule)
            assert client.get(f"{path}?s={token}&key=0&code=0").status_code < 500
    assert {path.name for path in tmp_path.iterdir()} <= {"cache"}


def test_a_body_of_unknown_length_is_refused_and_not_cut_short(client, worked):
    response = client.post(
        "/api/v1/run",
        input_stream=BytesIO(worked.encode() + b"#" * 200_000),
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert response.status_code == 411 and "Content-Length" in response.json["error"]["message"]


def connect(address):
    return closing(HTTPConnection(address.removeprefix("http://"), timeout=60))


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/api/v1/run", {"Content-Length": "11000000"}, 413),
        ("/api/v1/run", {"Content-Length": "many"}, 400),
        (f"/api/v1/run?{'x' * 70_000}", {}, 414),
        ("/api/v1/run", {"Padding": "x" * 262_144}, 431),
    ],
    ids=["body", "length", "address", "headers"],
)
def test_the_server_refuses_in_json_before_any_body_is_sent(live_server, path, headers, status):
    with connect(live_server) as connection:
        connection.request("POST", path, headers=headers)
        response = connection.getresponse()
        assert response.status == status
        assert json.load(response)["error"].keys() >= {"message", "line", "column"}


def test_only_the_head_judges_key_lets_a_large_upload_start(live_server, plain_data, client_as):
    judge, head = (client_as(plain_data, role).get_cookie(COOKIE).value for role in Role)
    for cookie in ("", f"{COOKIE}=0", f"{COOKIE}={judge}", f"not_{COOKIE}={head}"):
        with connect(live_server) as connection:
            headers = {"Content-Length": "11000000", "Cookie": cookie}
            connection.request("POST", "/keys/import", headers=headers)
            assert connection.getresponse().status == 413
    with connect(live_server) as connection:
        headers = {"Cookie": f"theme=dark; {COOKIE}={head}"}
        connection.request("POST", "/keys/import", b"x" * 11_000_000, headers)
        assert "This form is out of date" in connection.getresponse().read().decode()


def test_under_any_server_a_large_upload_without_that_key_is_not_read(tmp_path, client_as):
    for client in (create_app(tmp_path).test_client(), client_as(tmp_path, "judge")):
        body = BytesIO(b"x" * 3_000_000)
        kind = "multipart/form-data; boundary=b"
        refused = client.post("/keys/import", input_stream=body, content_type=kind)
        assert (refused.status_code, body.tell()) == (403, 0)
        assert "needs the head judge key" in refused.text


def test_a_hall_of_idle_connections_keeps_nobody_out(live_server):
    port = int(live_server.rpartition(":")[2])
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(200)
        ]
        for each in (idle[-1], idle[0]):  # The first must not have been dropped to make room.
            each.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            assert b" 200 " in each.recv(100)


def test_a_judges_save_waits_for_no_other_request(tmp_path, client_as, monkeypatch, worked):
    judge, waits = client_as(tmp_path), []
    working = judge.application.extensions["working threads"]
    monkeypatch.setattr(working, "acquire", lambda timeout: waits.append(timeout))
    form = {"scenario": worked, "question": "?", "answer": "!", "judge": "Ana"}
    assert judge.submit("/kravestorm/rulings", **form).status_code == 303
    assert not waits
    judge.application.test_client().post("/kravestorm/rulings/new", data=form)
    assert waits
