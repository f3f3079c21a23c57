"""Every text that a check can produce has its Japanese in check_texts.toml."""

import ast
import inspect
import re
import tomllib
from itertools import product
from typing import get_args

import pytest

from lab.checks.forecast import ExpectedFate
from lab.core.errors import suggestion
from lab.terraform.plan import Action, Order, Reason, Summary, describe
from lab.workshop import check_texts
from tests.driver import REPOSITORY

TABLES = tomllib.loads(check_texts.PATTERNS_FILE.read_text("utf-8"))
# Pieces that reach a check only as part of a longer pattern, and the name of a program.
FRAGMENTS = {"and", "with", "file", "directory", "link", "FIFO, socket or device", "terraform"}
# The functions through which a step makes a check.
MAKERS = re.compile(r"Check|compare|failed|combine_rules|\w*judge\w*")
# The strings in these calls name fields or split text, or are errors in the scenario file.
NOT_SHOWN = re.compile(r"given|require_\w+|invalid|\w+Error|getattr|decode|Field|model_\w+|get")


def called(node):
    name = getattr(node, "func", None)
    return getattr(name, "attr", None) or getattr(name, "id", "")


def texts_in(node):
    """The shapes of the English strings under a node, such as "contains {}"."""
    match node:
        case ast.Raise() | ast.Compare() | ast.Expr(value=ast.Constant()):
            return
        case ast.Call() if NOT_SHOWN.fullmatch(called(node)):
            return
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr():
            yield "".join(v.value if isinstance(v, ast.Constant) else "{}" for v in node.values)
            children = [v.value for v in node.values if isinstance(v, ast.FormattedValue)]
            yield from (text for child in children for text in texts_in(child))
        case ast.Dict():
            yield from (text for value in node.values for text in texts_in(value))
        case _:
            yield from (text for child in ast.iter_child_nodes(node) for text in texts_in(child))


def pieces(texts):
    """The English between the values in these texts."""
    between = (piece for text in texts for piece in re.split(r"{\w*}|[()]", text))
    return {piece.strip(' ,.:"/') for piece in between if re.search("[a-z]{2}", piece)}


def untranslated(nodes):
    known = pieces(english for table in TABLES.values() for english in table) | FRAGMENTS
    return sorted(pieces(text for node in nodes for text in texts_in(node)) - known)


def function_bodies(source):
    functions = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)]
    validators = ("_require", "require", "_refuse", "_expand", "accepting")
    return [line for f in functions if not f.name.startswith(validators) for line in f.body]


def sources(folder):
    return {f.name: f.read_text("utf-8") for f in (REPOSITORY / "lab" / folder).rglob("*.py")}


CHECKS = {n: s for n, s in sources("checks").items() if re.search(r"records import .*Check", s)}


@pytest.mark.parametrize("name", CHECKS)
def test_every_text_in_a_module_of_checks_is_translated(name):
    assert untranslated(function_bodies(CHECKS[name])) == []


def test_every_text_that_a_step_puts_in_a_check_is_translated():
    nodes = (node for source in sources("steps").values() for node in ast.walk(ast.parse(source)))
    calls = [node for node in nodes if MAKERS.fullmatch(called(node))]

    assert len(calls) > 10
    assert untranslated([*calls, *function_bodies(inspect.getsource(suggestion))]) == []


def test_a_new_text_is_noticed():
    source = 'def judge(host):\n    return failed(f"{host}: uptime", "present", f"up {3} days")'

    assert untranslated(function_bodies(source)) == ["days", "up", "uptime"]


def test_every_change_and_every_fate_is_translated():
    reasons, orders = (None, *get_args(Reason)), (None, *get_args(Order))
    changes = product(get_args(Action), [(), ("X", "Y")], reasons, orders)

    for english in (*(describe(*change) for change in changes), str(Summary(1, 2, 3))):
        japanese = check_texts.result(english)
        assert not re.search("[a-z]", re.sub("tainted|state|-?replace(_tr\\w+)?", "", japanese))
        assert japanese != english
    assert set(get_args(ExpectedFate)) <= TABLES["result"].keys()


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        (
            "docker_container.web  replace, because of env",
            "docker_container.web  再作成、原因は env",
        ),
        ("  lost  4 bytes  /a  the rehearsal failed", "  lost  4 bytes  /a  リハーサルが失敗した"),
        ("  1 lost, 3 noise", "  lost 1 件、noise 3 件"),
        ("  lost  4 bytes  /a  for a rare reason", "  lost  4 bytes  /a  for a rare reason"),
        ("", ""),
    ],
)
def test_a_forecasts_line_is_translated_or_left_whole(english, japanese):
    assert check_texts.forecast_line(english) == japanese


def test_every_translation_uses_only_values_that_its_pattern_has():
    for english, japanese in (entry for table in TABLES.values() for entry in table.items()):
        assert all(int(n) < english.count("{") for n in re.findall(r"{(\d)}", japanese)), english


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ('contains "a and b" and lacks "present"', '"a and b" を含む、"present" を含まない'),
        ('mode 0644, "absent, {0}\\n"', 'パーミッション 0644、"absent, {0}\\n"'),
        (
            "replace, because of env, ports, create-first",
            "再作成、原因は env, ports、作成してから削除",
        ),
        ("exit code 2 No such file, and none", "終了コード 2: No such file, and none"),
        ("Missing sudo password, present", "Missing sudo password, present"),
        (
            'task "Install" fails with "no and yes"',
            'タスク "Install" が "no and yes" というエラーで失敗する',
        ),
    ],
)
def test_the_values_of_users_and_tools_stay_as_they_are(english, japanese):
    assert check_texts.result(english) == japanese
