import pytest

from rules_text.store.rulebooks import Rulebooks
from rulesite.web.views.markdown import MAX_CHARACTERS, MAX_MARKS

REL = 'rel="nofollow noopener noreferrer"'


@pytest.fixture
def render(client, plain_data):
    book = Rulebooks(plain_data).book("kravestorm")
    app = client.application
    with app.test_request_context():
        template = app.jinja_env.from_string("{{ text | markdown(book) }}")
        yield lambda text: template.render(text=text, book=book)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**No.** It is *Wasted*.", "<p><strong>No.</strong> It is <em>Wasted</em>.</p>"),
        ("one\r\ntwo", "<p>one<br>\ntwo</p>"),
        ("3. third", '<ol start="3">\n<li>third</li>\n</ol>'),
        ("# Why *not*", "<p><strong>Why <em>not</em></strong></p>"),
        ("#3 was late", "<p>#3 was late</p>"),
        ("HP < 3 & <Ana> wins", "<p>HP &lt; 3 &amp; &lt;Ana&gt; wins</p>"),
        ("<script>go()</script>", "<p>&lt;script&gt;go()&lt;/script&gt;</p>"),
        ("![board](/a.png)", "<p>![board](/a.png)</p>"),
        ("[Ana]: passed", "<p>[Ana]: passed</p>"),
        ("```\n<b> 17.3.9\n```", "<pre><code>&lt;b&gt; 17.3.9\n</code></pre>"),
        ("[a](https://example.org)", f'<p><a href="https://example.org" {REL}>a</a></p>'),
    ],
)
def test_markdown_is_rendered_and_html_stays_text(render, typed, shown):
    assert render(typed) == shown


@pytest.mark.parametrize(
    "url", ["javascript:go()", "JaVa&#115;cript:go()", "data:text/html,x", "file:///x", "tel:1"]
)
def test_a_link_with_an_odd_scheme_leads_nowhere(render, url):
    assert render(f"[a]({url})") == f"<p><a {REL}>a</a></p>"


def test_rule_numbers_are_linked_but_not_in_code_or_links_or_when_unknown(render):
    shown = render("By 17.3.9, **15.1** and 5.1.3; not `6.1`, [6.2](/x) or 99.9.")
    cited = [part.partition('"')[0] for part in shown.split('href="/kravestorm/rules/')[1:]]
    assert cited == ["17.3.9", "15.1", "5.1.3"]
    assert "5.1.3</a>; not <code>6.1</code>" in shown


@pytest.mark.parametrize("filler", ["x" * MAX_CHARACTERS, "[" * MAX_MARKS], ids=["long", "marks"])
def test_past_a_limit_the_text_is_shown_as_typed(render, filler):
    assert render(f"*a* <b>\n{filler}") == f"<p>*a* &lt;b&gt;<br>{filler}</p>"


def test_lists_nested_without_end_lose_nothing(render):
    assert "deep" in render("- " * 2000 + "deep")
