"""The pages in a real browser: offline, on a phone, and on paper."""

import pytest

from tests.browser.samples import HOSTILE, TAMED, container, pages

pytestmark = pytest.mark.browser

PHONE, PROJECTOR = 360, 1920
UNBROKEN = "w" * 150
ON_PAPER = {
    "run": ["failed", "GONE", container("実験", 2)[:8], "expected 実験", "+実験", 'nodes["実験"]'],
    "crowd": ["30 of 30 hosts", "/etc/app/19.conf", "node29", "+ upload {}"],
    "long": [container("web", life)[:8] for life in range(9)],
    "matrix": ["7 of 14 runs passed", "docker@3.6.0", "/etc/app.conf", "+ upload {}"],
    "upgrade": ["docker 3.0.2", "perpetual", '"OLD=1"', '"実験"', "because: [env]"],
    "atlas": ["4.6.0", "update silent", "実験 in 4.0.0 is unknown"],
    "forecast": ["41 lost", "/opt/app/ (40 paths)", "-by hand", "python3 rescue/restore.py"],
    "error": ["ended in an error 実験"],
}
every_page = pytest.mark.parametrize("kind", ON_PAPER)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folders = {}

    def file(kind, words):
        if words not in folders:
            folders[words] = tmp_path_factory.mktemp("pages")
            for name, source in pages(words).items():
                (folders[words] / f"{name}.html").write_text(source, "utf-8")
        return folders[words] / f"{kind}.html"

    return file


def overflow(browser):
    return browser.ask(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )


@every_page
def test_hostile_text_stays_text_and_nothing_is_fetched(browser, page, kind):
    browser.open(file := page(kind, HOSTILE))
    browser.unfold()

    assert TAMED in browser.ask("document.body.innerText")
    assert browser.all("img, script") == []
    assert browser.requests() == [file.as_uri()]
    assert browser.complaints() == []


def test_the_policy_would_stop_markup_that_slipped_through(browser, page, tmp_path):
    source = page("run", "plain").read_text("utf-8")
    slipped = source.replace("<main>", "<main><script>document.title = 'ran'</script>")
    (file := tmp_path / "slipped.html").write_text(slipped, "utf-8")

    browser.open(file)

    assert "Content Security Policy" in "".join(browser.complaints())
    assert browser.driver.title != "ran"


@every_page
def test_a_phone_never_scrolls_sideways(browser, page, kind):
    browser.open(page(kind, UNBROKEN), PHONE)
    browser.unfold()

    assert overflow(browser) == 0


@every_page
def test_a_projector_gets_large_type(browser, page, kind):
    browser.open(page(kind, "plain"), PROJECTOR)

    assert browser.ask("parseFloat(getComputedStyle(document.body).fontSize)") >= 24
    assert overflow(browser) == 0


@pytest.mark.parametrize(
    ("kind", "fold", "words"),
    [
        ("run", "Diff", "+plain"),
        ("run", "Plan", 'docker_container.nodes["plain"]'),
        ("run", "Log", "logged plain"),
        ("crowd", "29 more hosts", container("node29", 2)[:8]),
        ("upgrade", "Log", "logged plain"),
        ("forecast", "Diff", "-by hand"),
    ],
)
def test_a_fold_opens_on_a_click(browser, page, kind, fold, words):
    browser.open(page(kind, "plain"))
    assert words not in browser.ask("document.body.innerText")

    next(found for found in browser.all("summary") if found.text.startswith(fold)).click()

    assert words in browser.ask("document.body.innerText")


def test_a_cell_of_the_matrix_opens_its_run(browser, page):
    browser.open(page("matrix", "plain"))
    assert "/etc/app.conf" not in browser.ask("document.body.innerText")

    browser.all("td a")[0].click()

    assert "/etc/app.conf" in browser.ask("document.body.innerText")


@every_page
def test_paper_holds_the_key_facts_though_their_folds_are_shut(browser, page, kind):
    browser.open(page(kind, "実験"))

    # A PDF's spaces are guessed from gaps, and a change of font makes one.
    text = browser.printed().replace(" ", "")

    assert [fact for fact in ON_PAPER[kind] if fact.replace(" ", "") not in text] == []
    assert "logged" not in text


def test_the_real_experiment_is_seen_at_a_glance(browser, project):
    result = project.run("upload", "--html", "report.html")
    assert result.code == 0, result.err
    file = project.folder / "report.html"
    ids = {seen["container"][:8] for step in result.run["steps"] for seen in step["hosts"]}

    for width in (PHONE, 1280):
        browser.open(file, width)
        assert browser.requests() == [file.as_uri()]
        assert {found.text for found in browser.all(".life code")} == ids
        lanes = browser.all(".lane")
        assert [lane.text.count("because of upload") for lane in lanes] == [1, 1, 1]
        for lane in lanes:
            old, cut, new, gone = (
                lane.find_element("css selector", part).rect
                for part in (".life", ".broken", ".replacement", ".gone")
            )
            assert old["y"] == new["y"]
            assert old["x"] < cut["x"] < new["x"] == pytest.approx(gone["x"], abs=1)
    assert gone["y"] + gone["height"] < 720

    text = browser.printed()
    assert len(ids) == 6
    assert all(fact in text for fact in (*ids, "GONE", "+ upload {", "4 to destroy"))
    browser.open(file, PHONE)
    browser.unfold()
    assert overflow(browser) == 0
    assert "Apply complete!" in browser.ask("document.body.innerText")
    assert "PRIVATE KEY" not in file.read_text("utf-8")
