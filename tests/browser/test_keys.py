from rulesite.event.keys import Keyring


def test_a_link_signs_in_and_its_key_goes_no_further(page, live_server, plain_data, sign_in):
    sent = []
    page.on("request", lambda request: sent.append((request.url, request.headers.get("referer"))))
    sign_in(page, live_server, plain_data)
    assert page.url == f"{live_server}/keys"
    assert page.inner_text("h1") == "Signed in as a judge"
    assert page.evaluate("document.cookie") == ""
    page.get_by_role("button", name="Sign out").click()
    page.get_by_text("You are not signed in").wait_for()
    assert Keyring(plain_data).current()["judge"] not in str(sent[1:])


def test_a_refused_form_is_sent_again_with_a_pasted_key(
    page, own_server, tmp_path, sign_in, axe_violations
):
    keyring = Keyring(tmp_path)
    sign_in(page, own_server, tmp_path, "head-judge")
    for path in ("/keys", "/keys/import", "/keys/judge-link"):
        page.goto(own_server + path)
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    old = keyring.current()["judge"]
    keyring.renew("head-judge")
    page.get_by_text("Renew the key").click()
    page.get_by_role("button", name="Renew and sign").click()
    page.get_by_text("has been renewed").wait_for()
    assert axe_violations(page) == []
    assert keyring.current()["judge"] == old
    page.get_by_label("Head judge key").fill(keyring.current()["head-judge"])
    page.keyboard.press("Enter")
    page.get_by_text("The key is new").wait_for()
    assert keyring.current()["judge"] != old


def test_a_ruling_typed_as_the_key_is_renewed_is_not_lost(page, own_server, tmp_path, sign_in):
    sign_in(page, own_server, tmp_path)
    page.goto(f"{own_server}/kravestorm/judge?example=Spill-over through a Wasted defender")
    page.get_by_role("button", name="Save to the log").click()
    page.get_by_label("Answer").fill("**No**: see 17.3.10.\n\n<b>Ana</b> agreed.")
    page.get_by_label("Judge", exact=True).fill("Example judge")
    Keyring(tmp_path).renew("judge")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("has been renewed").wait_for()
    page.get_by_label("Judge key").fill(Keyring(tmp_path).current()["judge"])
    page.keyboard.press("Enter")
    page.wait_for_url("**/rulings/1*")
    assert page.locator(".log-answer").first.locator("p").all_inner_texts() == [
        "No: see 17.3.10.",
        "<b>Ana</b> agreed.",
    ]
