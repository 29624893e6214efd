"""Compression, and what browsers and shared caches may keep."""

import gzip
import re

import pytest

from rulesite.web import create_app
from rulesite.web.serving import responses

RULE = "/kravestorm/rules/1.1"
GZIP = {"Accept-Encoding": "gzip"}


def script_of(client):
    return re.search(r'src="(/static/\w+/site.js)"', client.get(RULE).text)[1]


@pytest.mark.parametrize(
    "path", [RULE, "/static/site.css", "/api/v1/kravestorm/rules", "/kravestorm/offline"]
)
def test_text_is_compressed_only_for_those_who_ask(client, path):
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data
    assert "Accept-Encoding" in plain.vary and "Accept-Encoding" in packed.vary


def test_only_the_present_version_of_a_static_file_is_kept(client):
    assert client.get(script_of(client)).cache_control.immutable
    for path in ("/static/site.js", "/static/0123456789/site.js", "/static/0123456789/none.js"):
        assert client.get(path).cache_control.no_cache


def test_a_change_to_an_imported_script_changes_its_importers_address(client, monkeypatch):
    before, files = script_of(client), responses._files()
    monkeypatch.setattr(responses, "_files", lambda: files | {"peek.js": b""})
    monkeypatch.setattr(responses, "_version", responses._version.__wrapped__)
    assert script_of(client) != before


def test_a_page_is_revalidated_and_never_stale_after_an_import(tmp_path, import_wording):
    client = create_app(tmp_path).test_client()
    held = GZIP | {"If-None-Match": client.get(RULE, headers=GZIP).headers["ETag"]}
    again = client.get(RULE, headers=held)
    assert (again.status_code, again.data, again.content_encoding) == (304, b"", None)
    assert again.cache_control.no_cache
    import_wording("Shuffle the moon.")
    assert b"Shuffle the moon." in gzip.decompress(client.get(RULE, headers=held).data)


def test_nothing_that_a_judge_sees_is_public(client_as, tmp_path):
    head = client_as(tmp_path, "head-judge")
    for path in ("/keys", "/keys/judge-link"):
        assert head.get(path).cache_control.no_store and "ETag" not in head.get(path).headers
    page = head.get("/kravestorm/questions")
    assert head.token in page.text
    assert page.cache_control.private and "Cookie" in page.vary


def test_a_page_with_a_token_is_compressed_only_if_this_site_asked_for_it(client_as, tmp_path):
    head = client_as(tmp_path, "head-judge")

    def compressed(headers, path="/kravestorm/questions"):
        return bool(head.get(path, headers=GZIP | headers).content_encoding)

    strangers = [{}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]
    strangers += [{"Sec-Fetch-Site": "same-site"}, {"Referer": "http://localhost:81/"}]
    strangers += [{"Referer": "http://localhost.other.example/"}]
    strangers += [{"Referer": "http://other.example/http://localhost/"}]
    assert list(filter(compressed, strangers)) == []
    assert compressed({"Referer": "http://localhost/kravestorm/"})
    assert compressed({"Sec-Fetch-Site": "same-origin"})
    assert compressed({}, "/static/site.css")


def test_controls_in_any_other_text_reach_no_page(client):
    page = client.get("/kravestorm/search", query_string={"q": "\u202eward\x1b"})
    assert not re.search("[\u202e\x1b]", page.text)
