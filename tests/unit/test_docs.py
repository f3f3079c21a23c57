"""What is published agrees with the code."""

import json
import re

import jsonschema
import pytest

from docs.generate import generated
from lab.scenario import catalogue
from lab.scenario.loader import load
from lab.scenario.schema import published_schema
from lab.user_files import reader
from tests.driver import REPOSITORY, prepared

PAGES = [*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")]


def test_the_generated_pages_are_up_to_date():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]

    assert stale == [], "run: make docs"


def test_every_link_leads_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    ]

    assert len(links) > 40
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_heading_finds_it():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text())
    ]

    assert len(links) > 40
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def test_every_bundled_scenario_is_listed_and_fit_to_run(project):
    listed = json.loads(project.lab("list", "--json", "-").out)
    schema = jsonschema.Draft202012Validator(published_schema("scenario"))

    assert len(listed["scenarios"]) == len(list((REPOSITORY / "scenarios").glob("*.yml")))
    for entry in listed["scenarios"]:
        file = catalogue.locate(entry["name"])
        assert prepared(file).scenario.header.title == entry["title"]
        schema.validate(reader.read_yaml(file).value)


@pytest.mark.parametrize("step", [{"aply": None}, {"probe": {"files": {"/x": "gone"}}}, "apply"])
def test_the_schema_refuses_a_wrong_step(step):
    scenario = {"format": 1, "title": "T", "terraform": "lab:nodes", "steps": [step]}

    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(scenario, published_schema("scenario"))


def test_the_guides_snippets_are_valid_steps(project):
    guide = (REPOSITORY / "docs/writing.md").read_text()
    snippets = re.findall(r"(?s)```yaml\n(- (?!hosts:).*?)```", guide)

    counts = [len(load(project.folder / project.scenario(s)).entries) for s in snippets]

    assert counts == [6, 5, 2]


def test_new_overwrites_nothing(project):
    mine = project.write("mine/playbook.yml", "mine")

    assert project.lab("new", "mine").code == 2
    assert [(file, file.read_text()) for file in mine.parent.iterdir()] == [(mine, "mine")]
