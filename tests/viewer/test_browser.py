import json
import shutil

import pytest

from spacy_san_wsd import render
from spacy_san_wsd.cli import app

pytestmark = pytest.mark.heavy

TEXT = "She ate ice cream on the bank of the river."
MARKUP = "</p></main><img src=x onerror='document.title=1'><script>document.title=1</script>\"&lt;"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser(require):
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    require(path, "needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens some HTML, which must ask for nothing else and log no error."""
    page, file, problems = browser.new_page(), tmp_path / "page.html", []
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request))
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))

    def show(html):
        file.write_text(html, "utf-8")
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert problems == []


def test_the_keyboard_reaches_each_word_and_its_candidates(show, explain):
    doc, explanation = explain(TEXT, "bank")
    page = show(render(doc))
    heading = page.locator("#panel h2")
    for key, word in [
        ("Tab", "ate"),
        ("Tab", "ice cream"),
        ("End", "river"),
        ("ArrowLeft", "bank"),
    ]:
        page.keyboard.press(key)
        assert heading.inner_text() == word
    candidates = explanation.candidates
    assert page.locator("#panel code").all_inner_texts() == [c.sense for c in candidates]
    assert page.locator("#panel li p").all_inner_texts() == [
        c.synset.definition for c in candidates
    ]


def test_users_text_ids_and_senses_stay_text(show, tmp_path):
    text = f"{MARKUP}\n A kubelet runs."
    sense = {"id": "<i>'\"", "lemmas": ["kubelet"], "pos": "NOUN", "definition": MARKUP}
    (tmp_path / "senses.jsonl").write_text(json.dumps(sense))
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": MARKUP, "text": text}))
    options = ["-o", f"{tmp_path}/out.html", "--extra-senses", f"{tmp_path}/senses.jsonl"]
    for command in (["annotate", f"{tmp_path}/in.jsonl"], ["explain", text, "kubelet"]):
        app([*command, *options], standalone_mode=False)
        page = show((tmp_path / "out.html").read_text("utf-8"))
        page.get_by_role("button", name="kubelet", exact=True).click()
        assert page.locator(".text").text_content() == text
        assert page.locator("#panel li p").inner_text() == MARKUP
        assert page.locator("#panel code").inner_text() == sense["id"]
        assert (page.locator("img, i").count(), page.locator("script").count()) == (0, 1)
        assert page.title() == "Word senses"


def test_an_explanation_opens_on_its_word_and_draws_the_network(show, explain):
    page = show(render(*explain(TEXT, "bank")))
    assert page.locator("#panel h2").inner_text() == "bank"
    assert "river" in page.locator(".node-word text").all_text_contents()
    assert page.locator(".node-winner").is_visible()


def test_it_works_inside_a_notebooks_frame(show, explain):
    doc, _ = explain(TEXT, "bank")
    frame = show(render(doc)._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="river").click()
    assert frame.locator("#panel code").inner_text() == "river%1:17:00::"
