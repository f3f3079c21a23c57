"""Tests of the workshop's text and questions that do not run any scenario."""

import re
import tomllib
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies
from rich.cells import cell_len

from lab.cli.workshop import CourseName
from lab.report.formats.console import console
from lab.run.run import Skipped
from lab.scenario import catalogue
from lab.steps import KINDS
from lab.workshop.course import COURSES, take_course
from lab.workshop.display import Display
from lab.workshop.excerpt import forecast_excerpt
from lab.workshop.lesson import first_shown
from lab.workshop.pauses import Quit
from lab.workshop.predictions import questions
from lab.workshop.prose import wrapped
from tests.driver import REPOSITORY, prepared

FILES = catalogue.with_course()
CHAPTERS = [chapter for course in COURSES.values() for chapter in course.chapters]
LESSONS = [name for chapter in CHAPTERS for name in chapter.lessons]
PHRASES = tomllib.loads((REPOSITORY / "lab/workshop/phrases.toml").read_text("utf-8"))
KANA = re.compile("[ぁ-ヶ]")


@pytest.mark.parametrize("name", FILES)
def test_every_scenario_is_a_lesson_in_both_languages(name):
    scenario = prepared(FILES[name]).scenario
    steps = [entry.step for entry in scenario.entries]
    hints = [hint for step in steps for hint in getattr(step, "hints", ())]

    for text in (
        *dict(scenario.header.lesson).values(),
        *(s.lesson for s in steps if s.lesson),
        *hints,
    ):
        assert not KANA.search(text.en)
        assert KANA.search(text.ja)
    assert hints or any(step.predict for step in steps)
    for question in questions(scenario.entries).values():
        assert question.kind in PHRASES["question"]
        assert set(question.choices) <= PHRASES["choice"].keys()


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_of_a_course_has_its_own_text(name):
    entries = prepared(FILES[name]).scenario.entries
    shown = entries[first_shown(entries) - 1 :]

    assert [e.number for e in shown if not (e.step.lesson and e.step.lesson.en)] == []
    assert [e.number for e in shown if not e.step.lesson.ja] == []


@pytest.mark.parametrize("name", FILES)
def test_the_table_of_hosts_has_japanese_for_each_probes_id(name):
    entries = prepared(FILES[name]).scenario.entries
    ids = {e.step.id for e in entries if e.kind == "probe" and e.step.id and e.step.files}

    assert ids - PHRASES["table"].keys() == set()


def test_every_phrase_has_the_same_placeholders_in_both_languages():
    assert all(step.default_lesson.en and step.default_lesson.ja for step in KINDS.values())
    for phrase in (phrase for table in PHRASES.values() for phrase in table.values()):
        english, japanese = (set(re.findall(r"{\w+}", phrase[lang])) for lang in ("en", "ja"))
        assert english == japanese, phrase


def test_the_teachers_guide_has_the_same_chapters_and_minutes():
    guide = (REPOSITORY / "docs/workshop.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (\d+) \| (.*?) \| (.*?) \|", guide)

    assert all(f"| {course.minutes} |" in guide for course in COURSES.values())
    assert set(LESSONS) <= FILES.keys()
    assert [(int(n), title, tuple(re.findall("`(.*?)`", names))) for n, title, names in rows] == [
        (minutes, PHRASES["chapter"][key]["en"], names) for key, minutes, names in CHAPTERS
    ]


def test_every_course_can_be_chosen_and_has_its_texts():
    assert (
        list(CourseName) == list(COURSES) == list(PHRASES["course"]) == list(PHRASES["course-done"])
    )


def test_a_course_goes_on_past_a_lesson_that_the_versions_cannot_run(tmp_path, capsys):
    taught = []

    def teach(scenario):
        if scenario.name == "action-heal":
            raise Skipped("it needs terraform >=1.14")
        taught.append(scenario.name)

    keys, course = iter(["11", "", "q"]), COURSES["handoff"]
    keyboard = SimpleNamespace(is_interactive=True, read_key=lambda _: next(keys))
    with pytest.raises(Quit):
        take_course(course, teach, tmp_path, Display(console(), "en"), keyboard)
    keyboard.is_interactive = False
    take_course(course, teach, tmp_path, Display(console(), "en"), keyboard)

    shown = capsys.readouterr().out
    assert (shown.count("without this lesson: it needs"), taught[-1]) == (2, "action-failure")
    assert "- 11) " in shown
    assert "$ lab workshop --course lifecycle" in shown


def test_a_lesson_shows_the_last_forecast_and_keeps_the_verdict():
    rows = "".join(f"  lost /{number}\n" for number in range(50))
    log = "".join(f"$ lab forecast\n{host}\n{rows}\nAt risk\n\n" for host in ("first", "second"))

    lines = forecast_excerpt(log)

    assert (lines[0], lines[12], lines[-1], len(lines)) == ("second", "...", "At risk", 25)
    assert forecast_excerpt("$ terraform plan\n\nNo changes.\n") == []


def test_a_lesson_shows_the_cause_of_a_loss_and_not_its_fix():
    log = "$ lab forecast\nhost\n  Cause: x\n\nHow to keep them\n\n  moved {\n  }\n\nAt risk\n"

    assert forecast_excerpt(log) == ["host", "  Cause: x", "", "...", "", "At risk"]


@given(strategies.text("ab あン漢、。「」", max_size=300), strategies.integers(4, 80))
def test_prose_fits_its_width_and_loses_nothing(prose, width):
    lines = list(wrapped(prose, width))

    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == prose.replace(" ", "")


def test_a_line_break_before_a_latin_word_is_a_space_and_code_keeps_its_lines():
    prose = "copy と\nsetup です。\nplan を見ます\n\n  a:\n    b: 1"

    assert list(wrapped(prose, 80)) == ["copy と setup です。plan を見ます", "", "  a:", "    b: 1"]


def test_japanese_text_is_not_wrapped_before_a_full_stop_or_inside_a_latin_word():
    assert list(wrapped("これは\nテストです。plan を見ます", 16)) == [
        "これはテストで",
        "す。plan を見ま",
        "す",
    ]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("exec: {command: ls, predict: true}", "predict: there is nothing to ask about here."),
        (
            "probe: {files: {/etc/a: absent}, predict: /etc/b}",
            'predict: the step cannot ask about "/etc/b"',
        ),
        (
            "forecast: {files: {/etc/a: lost}, predict: /etc/b}",
            'predict: the step cannot ask about "/etc/b"',
        ),
        ('playbook: {file: "lab:app_conf.yml", predict: Why}', "predict: a playbook step asks"),
        ("plan: {predict: 3}", "predict must be true, or"),
        ("plan: {lesson: {jp: text}}", 'unknown key "jp"'),
    ],
)
def test_wrong_lesson_text_is_refused_before_anything_starts(project, step, message):
    result = project.lab("workshop", project.scenario(f"- apply:\n- {step}"))

    assert (result.code, project.run_ids) == (2, [])
    assert result.err.startswith(f"my.yml:6: {message}")
