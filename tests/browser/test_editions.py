from rules_text.importing import import_files
from rules_text.store.documents import Document
from rules_text.store.rulebooks import Rulebooks


def test_removing_and_putting_back_on_a_phone(tmp_path, page, sign_in, own_server, axe_violations):
    for version, verb in [("1", "naps"), ("2", "hums"), ("3", "sighs")]:
        rules = (
            f"1.{n}. A guest {verb} for {n} minutes, or until tea is made." for n in range(1, 41)
        )
        text = "\n".join(["Tea Duel Core Rules", f"Version {version}", "1. Guests", *rules])
        (tmp_path / "book.txt").write_text(text, encoding="utf-8")
        import_files([tmp_path / "book.txt"], tmp_path, game="tea")
    sign_in(page, own_server, tmp_path, "head-judge")
    page.get_by_role("link", name="put back an edition").click()
    page.get_by_role("link", name="Remove 3").click()
    assert 'The current edition will be "2".' in page.inner_text("main")
    assert not axe_violations(page)
    page.get_by_role("button", name="Remove").dblclick()
    page.get_by_text("Removed. The current edition is “2”").wait_for()
    assert not axe_violations(page)
    page.get_by_role("link", name="Remove the game").click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Put back all").dblclick()
    page.get_by_text("Put back. The current").wait_for()
    page.get_by_role("button", name="Make current: 1").click()
    page.get_by_text("Done.").wait_for()
    assert sorted(each.label for each in Document(tmp_path, "tea").editions().values()) == [
        "1",
        "2",
    ]
    assert Rulebooks(tmp_path).book("tea").official.label == "1"
