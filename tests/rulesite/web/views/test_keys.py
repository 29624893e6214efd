"""The keys, signing in, and the guard on forms."""

import html
import json
import os
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from click.testing import CliRunner
from flask import request

from rulesite.cli import main
from rulesite.event.keys import Keyring, Role
from rulesite.web import create_app
from rulesite.web.serving.roles import COOKIE, requires

TYPED = "\n</textarea><b>Ana’s</b> & Ben’s\nsecond line"
OWN_PAGE = {"Origin": "http://localhost"}


@pytest.fixture
def keys(tmp_path):
    return Keyring(tmp_path).current()


@pytest.fixture
def written():
    return []


@pytest.fixture
def visitor(tmp_path, written):
    """A browser with no key, on a site with a form for each role at /write/ROLE."""
    app = create_app(tmp_path)

    def write():
        written.append(request.form["answer"])
        return "saved"

    for role in Role:
        app.add_url_rule(f"/write/{role}", role, requires(role)(write), methods=["POST"])
    return app.test_client()


def open_link(client, key):
    """Gives the token of the browser's forms."""
    page = client.get(f"/keys/open?key={key}", follow_redirects=True)
    return re.search(r'name="csrf_token" value="(\w+)"', page.text)[1]


def heading(client):
    return re.search("<h1>(.*)</h1>", client.get("/keys").text)[1]


def given_back(response):
    return [html.unescape(t) for t in re.findall(r"(?s)<textarea[^>]*>\n(.*?)</", response.text)]


def run_keys(data, *args):
    return CliRunner().invoke(main, ["keys", "--data", str(data), *args], catch_exceptions=False)


def test_workers_that_start_together_agree_on_the_keys(tmp_path):
    together = Barrier(8)

    def start(_):
        together.wait()
        return Keyring(tmp_path / "new").current()

    with ThreadPoolExecutor(8) as workers:
        first, *others = workers.map(start, range(8))
    assert others == [first] * 7
    assert len(set(first.values())) == 2


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_only_the_owner_can_read_the_keys(keys, tmp_path):
    assert (tmp_path / "keys.sqlite3").stat().st_mode & 0o777 == 0o600


def test_format_1_opens_and_a_newer_format_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "keys.sqlite3")) as database:
        database.executescript(
            "CREATE TABLE keys (role TEXT PRIMARY KEY, key TEXT); PRAGMA user_version = 1;"
            "INSERT INTO keys VALUES ('judge', 'aa'), ('head-judge', 'bb');"
        )
        assert Keyring(tmp_path).current() == {"judge": "aa", "head-judge": "bb"}
        database.execute("PRAGMA user_version = 2")
        result = run_keys(tmp_path, "--renew", "judge")
        assert (result.exit_code, "A newer Rulesite" in result.stderr) == (2, True)
        assert database.execute("SELECT min(key) FROM keys").fetchone() == ("aa",)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "keys.sqlite3").write_text("not a database at all", encoding="utf-8")
    result = run_keys(tmp_path)
    assert result.exit_code == 2
    assert "keys.sqlite3: Cannot use the file of keys" in result.stderr


def test_a_link_signs_in_and_leaves_the_key_nowhere(visitor, keys):
    response = visitor.get(f"/keys/open?key={keys['judge']}")
    assert (response.status_code, response.location) == (303, "/keys")
    assert response.cache_control.no_store
    assert keys["judge"] not in f"{response.headers}{response.text}{visitor.get('/keys').text}"
    cookie = visitor.get_cookie(COOKIE)
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert heading(visitor) == "Signed in as a judge"


def test_over_https_the_cookie_is_secure(visitor, keys):
    visitor.get(f"/keys/open?key={keys['judge']}", base_url="https://localhost")
    assert visitor.get_cookie(COOKIE).secure


@pytest.mark.parametrize("key", ["", "0" * 32, "ключ"])
def test_a_wrong_link_says_so(visitor, key):
    page = visitor.get("/keys/open", query_string={"key": key}, follow_redirects=True)
    assert "not one of this site’s keys" in page.text
    assert "key=" not in page.request.url
    assert visitor.get_cookie(COOKIE) is None


@pytest.mark.parametrize("form", ["{}", " {} \n", "http://hall:8000/keys/open?key={}"])
def test_a_key_or_its_link_can_be_pasted(visitor, keys, form):
    visitor.post("/keys", data={"pasted_key": form.format(keys["head-judge"])})
    assert heading(visitor) == "Signed in as the head judge"


def test_the_judges_link_does_not_demote_the_head_judge(visitor, keys):
    open_link(visitor, keys["head-judge"])
    open_link(visitor, keys["judge"])
    assert heading(visitor) == "Signed in as the head judge"


def test_signing_out_needs_the_token(client_as, tmp_path):
    judge = client_as(tmp_path)
    assert judge.post("/keys/sign-out").status_code == 403
    assert heading(judge) == "Signed in as a judge"
    judge.submit("/keys/sign-out")
    assert judge.get_cookie(COOKIE) is None


@pytest.mark.parametrize(
    ("held", "needed"), [("judge", "judge"), ("head-judge", "judge"), ("head-judge", "head-judge")]
)
def test_a_key_writes_up_to_its_role(visitor, keys, written, held, needed):
    token = open_link(visitor, keys[held])
    visitor.post(f"/write/{needed}", data={"csrf_token": token, "answer": TYPED})
    assert written == [TYPED]


@pytest.mark.parametrize(
    ("held", "needed", "fields", "said"),
    [
        (None, "judge", {}, "sent no key"),
        (None, "judge", {"pasted_key": "guess"}, "not one of this site’s keys"),
        ("judge", "head-judge", {}, "only the head judge"),
        ("judge", "judge", {"csrf_token": ""}, "out of date"),
        ("judge", "judge", {"csrf_token": "é"}, "out of date"),
    ],
)
def test_a_refusal_says_why_and_gives_the_text_back(
    visitor, keys, written, held, needed, fields, said
):
    token = open_link(visitor, keys[held]) if held else ""
    form = {"csrf_token": token, "answer": TYPED, **fields}
    response = visitor.post(f"/write/{needed}", data=form, headers=OWN_PAGE)
    assert (response.status_code, written) == (403, [])
    assert said in response.text
    assert given_back(response) == [TYPED]


def test_a_refused_form_goes_through_with_a_pasted_key_of_the_right_role(visitor, keys, written):
    visitor.post("/write/head-judge", data={"pasted_key": keys["judge"], "answer": "first"})
    visitor.post("/write/head-judge", data={"pasted_key": keys["head-judge"], "answer": "second"})
    assert written == ["second"]
    assert heading(visitor) == "Signed in as the head judge"


def test_only_the_sites_own_form_is_offered_for_sending_again(visitor, keys):
    open_link(visitor, keys["judge"])
    for origin, offered in [("http://localhost", True), ("http://localhost:81", False)]:
        page = visitor.post("/write/judge", data={"answer": "x"}, headers={"Origin": origin})
        assert ("csrf_token" in page.text) == offered


def test_an_oversized_form_is_refused_with_its_limit(visitor):
    response = visitor.post("/write/judge", data={"answer": "x" * 2_500_001})
    assert (response.status_code, "at most 2.5 MB" in response.text) == (413, True)


@pytest.mark.parametrize("renewed", ["judge", "head-judge"])
def test_renewing_signs_out_that_keys_holders_alone(client_as, keys, tmp_path, renewed):
    holders = {role: client_as(tmp_path, role) for role in Role}
    for entry in json.loads(run_keys(tmp_path, "--renew", renewed, "--json").stdout)["keys"]:
        role = entry["role"]
        assert entry["link"] == f"http://127.0.0.1:8000/keys/open?key={entry['key']}"
        assert (entry["key"] != keys[role]) == entry["renewed"] == (role == renewed)
        assert ("Signed in" in heading(holders[role])) == (role != renewed)
    assert "has been renewed" in holders[renewed].submit("/keys/sign-out").text


def test_the_head_judge_alone_shows_and_renews_the_judges_link(client_as, keys, tmp_path):
    judge, head = client_as(tmp_path), client_as(tmp_path, "head-judge")
    assert judge.get("/keys/judge-link").status_code == 403
    assert judge.submit("/keys/judge-link").status_code == 403
    shown = head.get("/keys/judge-link").text
    assert keys["judge"] in shown
    assert keys["head-judge"] not in shown
    head.submit("/keys/judge-link")
    assert keys["judge"] not in head.get("/keys/judge-link").text
    assert "Signed in" not in heading(judge)
