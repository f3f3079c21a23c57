"""An invalid file is reported with its name, its line and the fix, before anything starts."""

import functools
import json
import operator
import os
import re
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from lab.core.errors import InputError
from lab.scenario.loader import MAX_STEPS, load
from lab.user_files import reader
from tests.driver import ONE_HOST, REPOSITORY, prepared

TOP = "format: 1\ntitle: T\nterraform: lab:nodes\n"


@pytest.fixture(autouse=True)
def _work_in_the_project_folder(project, monkeypatch):
    monkeypatch.chdir(project.folder)


def error_message(name="my.yml"):
    with pytest.raises(InputError) as raised:
        prepared(name)
    return str(raised.value)


def test_the_command_exits_2_and_starts_nothing(project):
    result = project.run(project.scenario("- apply:\n- aply:"), "--junit", "junit.xml")

    assert (result.code, result.err) == (
        2,
        'my.yml:6: unknown step "aply". Did you mean "apply"?\n',
    )
    assert result.document["error"] == result.err.strip()
    assert 'errors="1"' in (project.folder / "junit.xml").read_text()
    assert not (project.folder / ".lab").exists()


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("- apply", '5: write a step as its kind followed by a colon, like "- apply:".'),
        (
            "- apply:\n  expect: {}",
            '6: "expect" is at the same level as "apply". Indent it under apply.',
        ),
        ("- apply:\n    expct: {}", '6: unknown key "expct". Did you mean "expect"?'),
        ("- apply:\n    id: a\n    id: b", '7: "id" is given twice. Keep one.'),
        ("- apply: {id: a}\n- plan: {id: a}", '6: two steps have the id "a". Rename one.'),
        ("- apply:\n    expect: {}", "6: this checks nothing. Give one of: summary, resources"),
        ("- plan: {expect: {summary: {add: many}}}", '5: "add" must be a whole number.'),
        ("- plan: {expect: {summary: {add: true}}}", '5: "add" must be a whole number.'),
        (
            "- plan: {expect: {resources: {a.b: {action: replaec}}}}",
            "Choose from: create, update, replace",
        ),
        ("- plan: {expect: {resources: {a.b: {action: none, because: [x]}}}}", "does not go with"),
        ("- plan:\n    cases:\n      - when: {aws: 4.10}", "7: put this version in quotes"),
        ("- plan: {cases: [{when: {aws: new}}]}", '5: "new" is not a version range.'),
        ("- plan: {vars: {imgae: x}}", '5: tf has no variable "imgae".'),
        ("- apply: {plan: saved}", '5: no earlier plan step has the id "saved".'),
        (
            "- playbook: site.yml",
            "5: a step's fields must be a map. Write it like: playbook: {file: ",
        ),
        ("- playbook:", '5: "file" is missing. Add it.'),
        ("- playbook:\n    file: site.yml", "6: there is no playbook site.yml. Paths are relative"),
        ("- playbook: {file: 'lab:appconf.yml'}", 'Did you mean "lab:app_conf.yml"?'),
        (
            "- playbook: {file: 'lab:app_conf.yml', expect: {changed: x}}",
            "must be a count, or a map",
        ),
        (
            "- playbook: {file: 'lab:app_conf.yml', expect: {diff: {lacks: x}}}",
            "Add check: true or diff: true.",
        ),
        ("- probe:", "5: this checks nothing."),
        ("- probe:\n    files:\n      etc/x: absent", '7: a path on a host must begin with "/".'),
        ("- probe:\n    files:\n      /x: gone", "7: write present, absent, or a map"),
        ("- probe: {files: {/x: {mode: 644}}}", '5: "mode" must be text. Put it in quotes.'),
        ("- probe: {files: {/x: {matches: '('}}}", "5: this is not a valid regular expression"),
        ("- probe: {sockets: {'22': listening}}", "5: write a socket like tcp://22"),
        ("- inspect: {fields: {Id: {same_as: x}}}", '5: no earlier step has the id "x".'),
        ("- write: {file: ../x, content: ''}", "5: this must be a path inside the root module"),
        ("- write: {file: x.tf.json, content: ''}", "5: write cannot change x.tf.json."),
        ("- upgrade: {provider: docker}", '5: "docker" is not a provider version.'),
        ("- upgrade: {provider: aws@4.2.0}", '5: the configuration does not use "aws".'),
        ("- edit: {block: a.b}", "5: an edit needs exactly one of add, set and remove."),
        ("- edit: {block: docker_container.wbe, add: a = 1}", 'mean "docker_container.web"?'),
        ("- edit: {block: docker_container.web, add: 'a = '}", "5: this is not valid HCL."),
        ("- edit: {block: docker_container.web, add: name = 1}", "(tf/main.tf:14). Use set:."),
        (
            "- edit: {block: docker_container.web, set: env = 1}",
            'no "env" to set. Use add: to create it.',
        ),
        ("- edit: {block: docker_container.web, set: 'name = \"web\"'}", "changes nothing"),
        (
            "- &twice\n  edit: {block: docker_container.web, add: 'upload {}'}\n- *twice\n"
            "- edit: {block: docker_container.web, remove: upload}",
            '8: "upload" matches 2 times (tf/main.tf:20, tf/main.tf:21). Add containing:',
        ),
        ("- apply:\n\ttitle: x", "6: this is not valid YAML"),
        ("- apply: {title: 2026-01-01}", "5: YAML reads this as a date or a tag."),
        ("- apply:\n" * (MAX_STEPS + 1), f"may have {MAX_STEPS} steps at most"),
    ],
    ids=lambda value: value[:40],
)
def test_an_invalid_step_is_reported_at_its_line(project, steps, message):
    found = error_message(project.scenario(steps))

    assert found.startswith("my.yml:")
    assert message in found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "my.yml:1: a scenario must be a map"),
        (
            "# Soon\nformat: 2\nnew_key: 1",
            "my.yml:2: this version of the lab reads format 1, not 2.",
        ),
        (TOP, 'my.yml:1: "steps" is missing.'),
        (TOP + "steps: []", 'my.yml:4: "steps" is empty.'),
        (TOP.replace("lab:nodes", "nowhere") + "steps: [apply: ]", "my.yml:3: there is no folder"),
        (TOP.replace("lab:nodes", ".") + "steps: [apply: ]", "my.yml:3: . has no .tf file."),
        (TOP + "providers: {docker: 3.9}\nsteps: [apply: ]", "my.yml:4: write an exact version"),
        (TOP + "providers: {dokcer: 3.9.0}\nsteps: [apply: ]", 'Did you mean "docker"?'),
        (TOP + "vars:\n  node: []\nsteps: [apply: ]", "my.yml:5: "),
        ("#" * (reader.MAX_BYTES + 1), "this file is over 128 KB"),
        ("a: " + "[" * 5000, "levels deep"),
        ("a: &a [*a]", "my.yml:1"),
        (
            "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
            "with its YAML aliases expanded",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_an_invalid_file_is_reported(project, text, message):
    project.write("my.yml", text)

    assert message in error_message()


def test_text_in_another_encoding_is_refused_at_its_line(project):
    Path("my.yml").write_bytes("format: 1\ntitle: 実験\n".encode("shift_jis"))

    assert error_message() == "my.yml:2: this is not UTF-8. Save the file as UTF-8."


def test_invalid_hcl_is_reported_at_its_line(project):
    name = project.scenario("- apply:", main_tf=ONE_HOST.replace('name  = "web"', 'name "web"'))

    assert "tf/main.tf:14: this is not valid HCL." in error_message(name)


def test_a_variable_with_no_value_is_reported(project):
    name = project.scenario("- apply:", main_tf=ONE_HOST + 'variable "size" {}\n')

    assert 'tf/main.tf:21: the variable "size" has no value. Pass --var size=' in error_message(
        name
    )


def test_a_bom_and_crlf_change_nothing(project):
    name = project.scenario("- write:\n    file: 日本語\n    content: |\n      a\n      b")
    clean = load(Path(name)).entries
    Path(name).write_bytes(b"\xef\xbb\xbf" + Path(name).read_bytes().replace(b"\n", b"\r\n"))

    assert load(Path(name)).entries == clean
    assert clean[0].step.content == "a\nb\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a scenario"),
        (["uplaod"], 'Did you mean "upload"?'),
        (["upload", "--tool", "terraform@new"], "is not a version range"),
        (["upload", "--provider", "dokcer@3.0.2"], 'Did you mean "docker"?'),
        (["upload", "--var-file", "none.tfvars"], "there is no file none.tfvars"),
        (["upload", "--var", "nodes"], "NAME=VALUE"),
        (["upload", "--junit", "."], "cannot write ."),
    ],
)
def test_an_invalid_command_line_exits_2(project, arguments, message):
    result = project.run(*arguments)

    assert result.code == 2
    assert message in result.document["error"]
    assert project.run_ids == []


def test_no_docker_exits_3_and_says_what_to_do(project):
    nowhere = {"DOCKER_HOST": f"unix:///tmp/no-such-engine-{os.getpid()}.sock"}

    run, doctor = project.run("upload", env=nowhere), project.lab("doctor", env=nowhere)

    assert (run.code, doctor.code) == (3, 3)
    assert "Install and start Docker" in run.document["error"]
    assert "Install and start Docker" in doctor.out
    assert project.lab("clean", env=nowhere).code == 0


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)
_SAMPLE = (REPOSITORY / "tests/samples/format-1/scenario.yml").read_text("utf-8")


def loads_or_fails_with_a_line_number(file, text):
    file.write_text(text, "utf-8")
    try:
        prepared(file)
    except InputError as error:
        return bool(re.match(rf"{re.escape(str(file))}:\d+: \S", str(error)))
    return True


@settings(max_examples=60, phases=[Phase.generate])
@given(st.data(), _VALUES)
def test_any_value_anywhere_loads_or_fails_with_a_line_number(tmp_path_factory, data, value):
    source = reader.read_yaml(REPOSITORY / "tests/samples/format-1/scenario.yml")
    *above, key = data.draw(st.sampled_from(list(source.lines)))
    functools.reduce(operator.getitem, above, source.value)[key] = value

    file = tmp_path_factory.mktemp("any") / "my.yml"
    assert loads_or_fails_with_a_line_number(file, json.dumps(source.value, indent=1))


@settings(max_examples=60, phases=[Phase.generate])
@given(
    st.integers(0, len(_SAMPLE)),
    st.integers(0, 30),
    st.text("-:[]{}&*!|>'\"#?%@\n\t a1<", max_size=4),
)
def test_any_typo_loads_or_fails_with_a_line_number(tmp_path_factory, at, cut, typed):
    file = tmp_path_factory.mktemp("any") / "my.yml"

    assert loads_or_fails_with_a_line_number(file, _SAMPLE[:at] + typed + _SAMPLE[at + cut :])


def test_every_invalid_field_and_step_is_reported_at_once(project):
    steps = "- aply:\n- playbook: {file: none.yml, check: 3}\n- plan:"
    name = project.scenario(steps, header="vars: []\n")

    with pytest.raises(InputError) as error:
        prepared(project.folder / name)

    assert re.findall(r"my.yml:(\d+): ", str(error.value)) == ["4", "6", "7", "7"]


def test_a_run_of_brackets_is_refused_without_being_parsed(project, monkeypatch):
    monkeypatch.setattr(YAML, "load", lambda *_: pytest.fail("the parser is slow on this"))

    with pytest.raises(InputError, match=r"deep.yml:2: this is nested over"):
        prepared(project.write("deep.yml", "a:\n  " + "[" * 50_000 + "]" * 50_000))
