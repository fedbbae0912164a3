import json
import shutil

import pytest

from spacy_san_wsd import render
from spacy_san_wsd.cli import app

pytestmark = pytest.mark.heavy

TEXT = "She ate ice cream on the bank of the river."
LOANS = "The bank raised the interest on its loans and mortgages."
MARKUP = "</p></main><img src=x onerror='document.title=1'><script>document.title=1</script>\"&lt;"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser(require):
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    require(path, "needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(params=[1280, 390])
def show(request, browser, tmp_path):
    """Opens some HTML, which must ask for nothing else and log no error."""
    page = browser.new_page(viewport={"width": request.param, "height": 800})
    file, problems = tmp_path / "page.html", []
    page.on("request", lambda asked: asked.url == file.as_uri() or problems.append(asked))
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))

    def show(html):
        file.write_text(html, "utf-8")
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert problems == []


def is_in_view(locator):
    """Whether its middle is on the screen, with nothing on top of it."""
    return locator.evaluate(
        """(node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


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
    focused = page.locator(":focus")
    for key, candidate in zip(
        ["Enter", *["ArrowDown"] * len(candidates)], candidates, strict=False
    ):
        page.keyboard.press(key)
        assert focused.locator("code").inner_text() == candidate.sense
        assert is_in_view(focused)
    assert is_in_view(page.locator("#key"))
    page.keyboard.press("Escape")
    assert focused.inner_text() == "bank"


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
        assert page.title().startswith(("Word senses: “</p>", "“kubelet” explained"))


@pytest.mark.parametrize("method", ["san", "san_paper", "irad"])
def test_an_explanation_is_legible_and_whole(show, explain, method):
    doc, explanation = explain(LOANS, "raised", method=method)
    page = show(render(doc, explanation))
    assert page.locator("#summary").inner_text() == explanation.summary
    assert is_in_view(page.locator("#summary"))
    assert page.locator(".sentence").inner_text() == LOANS
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    illegible = page.evaluate(
        """() => [...document.querySelectorAll("#explanation *")].filter((node) => {
            const { left, right } = node.getBoundingClientRect();
            const size = parseFloat(getComputedStyle(node).fontSize);
            const isCut = node.clientWidth && node.scrollWidth > node.clientWidth + 1;
            return size < 12 || left < 0 || right > innerWidth || isCut;
        }).map((node) => node.outerHTML)"""
    )
    assert illegible == []
    ends = page.locator(".path li:last-child code").all_inner_texts()
    assert ends == [each.sense for each in explanation.compared for _ in each.paths]
    assert bool(ends) == (method != "irad")


def test_the_bars_point_to_the_sense_that_they_favour_and_add_up(show, explain):
    doc, explanation = explain(LOANS, "raised")
    page = show(render(doc, explanation))
    track = page.locator(".track").first.bounding_box()
    middle = track["x"] + track["width"] / 2
    boxes = [bar.bounding_box() for bar in page.locator(".track span").all()]
    *lengths, total = [2 * (box["x"] - middle) + box["width"] for box in boxes]
    assert min(lengths) < 0 < total
    assert sum(lengths) == pytest.approx(total, abs=2)
    sides = page.locator(".side code").all_inner_texts()
    assert sides == [each.sense for each in explanation.candidates[:2]]


def test_the_explained_word_stays_marked(show, explain):
    page = show(render(*explain(TEXT, "bank")))
    page.get_by_role("button", name="river").click()
    assert page.locator("#panel h2").inner_text() == "river"
    assert page.locator(".explained").all_inner_texts() == ["bank"]


def test_under_min_score_nothing_is_painted_as_the_winner(show, explain):
    def colour(**config):
        page = show(render(*explain(LOANS, "raised", **config)))
        assert page.locator(".explained").inner_text() == "raised"
        return page.locator(".side.for b").evaluate("(node) => getComputedStyle(node).color")

    assert colour(min_score=1.0) != colour()


def test_a_split_verb_is_shown_whole(show, explain):
    doc, explanation = explain("She turned the lamp off. He turned the radio off.", "off")
    page = show(render(doc, explanation))
    assert page.locator(".explained").all_inner_texts() == ["turned", "off"]
    page.get_by_role("button", name="off").last.click()
    assert page.locator("#panel h2").inner_text() == "turned off"
    assert page.locator("[aria-current]:not(.explained)").all_inner_texts() == ["turned", "off"]
    assert page.locator("[aria-current]").count() == 2


def test_several_documents_have_a_list_and_a_title(show, tmp_path):
    texts = {"long": f"{TEXT}\n\n" * 40, "last": LOANS}
    lines = [json.dumps({"id": name, "text": text}) for name, text in texts.items()]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    app(["annotate", f"{tmp_path}/in.jsonl", "-o", f"{tmp_path}/out.html"], standalone_mode=False)
    page = show((tmp_path / "out.html").read_text("utf-8"))
    assert page.title().startswith(f"Word senses: “{TEXT}")
    assert page.title().endswith(" and 1 more")
    assert page.locator("nav a").count() == 2
    page.get_by_role("link", name=f"last: {LOANS}").click()
    assert is_in_view(page.get_by_role("button", name="mortgages"))
    assert is_in_view(page.locator("#key"))


def test_a_right_to_left_paragraph_runs_right_to_left(show, explain):
    doc, _ = explain("A river.\n\nשלום לכם, she sat.\n\nA lake.", "river")
    page = show(render(doc))
    text = page.locator(".text").bounding_box()
    on_the_right = [
        page.get_by_role("button", name=word).bounding_box()["x"] > text["x"] + text["width"] / 2
        for word in ("river", "sat", "lake")
    ]
    assert on_the_right == [False, True, False]


def test_hard_wrapped_lines_reflow(show, explain):
    text = "They sat for the whole afternoon on the muddy\nbank.\n\n- apples\n- pears"
    page = show(render(explain(text, "bank")[0]))
    muddy, bank, apples, pears = (
        page.get_by_role("button", name=word).bounding_box()["y"]
        for word in ("muddy", "bank", "apples", "pears")
    )
    assert muddy == bank < apples < pears
    assert page.locator(".text").text_content() == text


def test_it_works_inside_a_notebooks_frame(show, explain):
    doc, _ = explain(TEXT, "bank")
    frame = show(render(doc)._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="river").click()
    assert frame.locator("#panel code").inner_text() == "river%1:17:00::"
