LIST = """Name,Type,Cost,HP,Attack,Text,Shelf
Marsh Hawk,Kraver,1,3,2,Deployment Ethos: Draw a card.,top
Ox,Kraver,4,9,1,,
Odd Relic,Action,1,,,Juggle target Kraver.,
"""


def test_importing_an_erratum_and_going_back_on_a_phone(
    tmp_path, page, sign_in, own_server, axe_violations
):
    def upload(text):
        file = {"name": f"{'long_name_' * 6}.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("Spreadsheet").set_input_files(file)
        page.get_by_role("button", name="Import").click()

    sign_in(page, own_server, tmp_path, "head-judge")
    page.get_by_role("link", name="Import a card list").click()
    page.locator("main").get_by_role("link", name="Kravestorm").click()
    upload(LIST)
    page.get_by_text("3 added").wait_for()
    upload(LIST.replace("a card", "two cards").replace("4,9", "4,nine"))
    page.get_by_text("1 changed, 0 removed, 1 bad row").wait_for()
    page.get_by_text("Unread (").click()
    assert "Juggle" in page.locator("mark").last.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not axe_violations(page)
    page.get_by_role("button", name="Go back").click()
    assert "Draw a card" in page.locator("ins").inner_text()
