"""Terraform's JSON syntax: read as HCL for the lab's edits, and written back as JSON.

Only a provider's schema can tell a nested block from an object. So only the blocks that the lab
looks into become blocks, and the way back to JSON makes the difference vanish again.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_json
from tree_sitter import Language, Node, Parser

from lab.core.errors import InputError, Location
from lab.terraform import hcl

_LANGUAGE = Language(tree_sitter_json.language())
_MOST_DEPTH = 64
_CONDITIONS = {"precondition": 0, "postcondition": 0}
_IN_A_RESOURCE = {"lifecycle": 0, "connection": 0, "provisioner": 1, "dynamic": 1}
_IN_DOCKER = (
    *("build", "capabilities", "devices", "healthcheck", "host", "ipam_config", "labels"),
    *("mounts", "networks_advanced", "ports", "ulimit", "upload", "volumes"),
)
# For each kind of block, the blocks in it and how many labels they have.
_BLOCKS = {
    "": {
        **dict.fromkeys(("resource", "data", "ephemeral", "action"), 2),
        **dict.fromkeys(("variable", "output", "module", "provider", "check"), 1),
        **dict.fromkeys(("terraform", "locals", "moved", "removed", "import"), 0),
    },
    "terraform": {
        "required_providers": 0,
        "cloud": 0,
        "encryption": 0,
        "backend": 1,
        "state_store": 1,
    },
    "check": {"data": 2, "assert": 0},
    "variable": {"validation": 0},
    "output": _CONDITIONS,
    "lifecycle": _CONDITIONS,
    "provisioner": {"connection": 0},
    "dynamic": {"content": 0},
    **dict.fromkeys(("resource", "data", "ephemeral", "removed"), _IN_A_RESOURCE),
}
# The attributes in whose strings stands code, not a template.
_CODE = {
    **dict.fromkeys(("resource", "data", "ephemeral", "action"), ("provider", "depends_on")),
    **dict.fromkeys(("moved", "removed", "import"), ("from", "to", "provider")),
    "module": ("providers", "depends_on"),
    "output": ("depends_on",),
    "variable": ("type",),
    "lifecycle": ("ignore_changes", "replace_triggered_by"),
    "provisioner": ("when", "on_failure"),
    "dynamic": ("iterator",),
}
_LITERAL = {"variable": ("default", "description"), "output": ("description",)}


def as_hcl(source: bytes, file: Path) -> bytes:
    """Each line says in a comment which line of the JSON it comes from."""
    try:
        text = source.decode("utf-8-sig")
        json.loads(text)
    except (ValueError, RecursionError) as error:
        problem, line = (
            getattr(error, "msg", "it is not UTF-8, or too deep"),
            getattr(error, "lineno", 1),
        )
        raise InputError(f"this is not valid JSON: {problem}.", Location(file, line)) from None
    top = Parser(_LANGUAGE).parse(text.encode()).root_node.named_children[0]
    return "".join(_Reader(file).body(top, "", "")).encode()


def as_saved(source: bytes, file: Path) -> bytes:
    """HCL, in the syntax that the file's name asks for."""
    if file.suffix != ".json":
        return source
    return ("{\n" + _members(hcl.parse(source, file)) + "}\n").encode()


def original_line(written: bytes, line: int) -> int | None:
    """For a line of what `as_saved` wrote."""
    marks = re.findall(rb'(?m)^"//": "line (\d+)"', b"\n".join(written.splitlines()[:line]))
    return int(marks[-1]) if marks else None


class _Reader:
    def __init__(self, file: Path) -> None:
        self._file = file

    def body(self, node: Node, kind: str, indent: str, is_docker: bool = False) -> Iterator[str]:
        blocks = _BLOCKS.get(kind, {}) | dict.fromkeys(_IN_DOCKER if is_docker else (), 0)
        for name, value in self._pairs(node):
            if name in blocks:
                yield from self._blocks(value, name, (), blocks[name], indent)
            elif not kind or not re.fullmatch(r"[^\W\d][\w-]*", name):
                raise self._mistake(value, f'Terraform has nothing named "{name}" here. Check it.')
            else:
                code = self._value(value, _reading(kind, name), 0)
                yield f"{indent}{name} = {code}{_mark(value)}"

    def _blocks(
        self, node: Node, kind: str, labels: tuple[str, ...], wanted: int, indent: str
    ) -> Iterator[str]:
        for part in node.named_children if node.type == "array" else [node]:
            if len(labels) < wanted:
                for label, value in self._pairs(part):
                    yield from self._blocks(value, kind, (*labels, label), wanted, indent)
            elif part.type != "null":
                is_docker = kind == "resource" and labels[0].startswith("docker_")
                yield f"{indent}{' '.join([kind, *map(hcl.quoted, labels)])} {{{_mark(part)}"
                yield from self.body(part, kind, indent + "  ", is_docker)
                yield f"{indent}}}\n"

    def _pairs(self, node: Node, comments: bool = False) -> Iterator[tuple[str, Node]]:
        if node.type != "object":
            raise self._mistake(node, "this must be an object, like {...}.")
        for key, value in (pair.named_children for pair in node.named_children):
            if (name := json.loads(_text(key))) != "//" or comments:
                yield name, value

    def _value(self, node: Node, reading: str, depth: int) -> str:
        if depth > _MOST_DEPTH:
            raise self._mistake(node, f"this is nested over {_MOST_DEPTH} levels deep. Flatten it.")
        if node.type == "array":
            return f"[{', '.join(self._value(n, reading, depth + 1) for n in node.named_children)}]"
        if node.type == "object":
            entries = (
                f"{_string(key, reading, is_key=True)} = {self._value(value, reading, depth + 1)}"
                for key, value in self._pairs(node, comments=True)
            )
            return f"{{ {', '.join(entries)} }}"
        return _string(json.loads(_text(node)), reading) if node.type == "string" else _text(node)

    def _mistake(self, node: Node, message: str) -> InputError:
        return InputError(message, Location(self._file, node.start_point[0] + 1))


def _reading(kind: str, name: str) -> str:
    if name in _CODE.get(kind, ()):
        return "code"
    return "literal" if name in _LITERAL.get(kind, ()) else "template"


def _string(text: str, reading: str, is_key: bool = False) -> str:
    if reading != "template":
        return text if reading == "code" else hcl.quoted(text)
    parts = list(_template_parts(text))
    if len(parts) == 3 and not (parts[0] or parts[2] or is_key) and parts[1].startswith("${"):
        code = parts[1][2:-1].strip("~ ")
        return f"({code})" if "\n" in code else code
    parts[::2] = map(hcl.escaped, parts[::2])
    return f'"{"".join(parts)}"'


def _template_parts(text: str) -> Iterator[str]:
    """Plain text and ${code} or %{code} in turns, beginning and ending with plain text."""
    start, inside = 0, list[str]()
    for token in re.finditer(r'\$\$\{|%%\{|[$%]\{|\\[\\"]|["{}]', text):
        is_code = inside[-1:] == ["{"]
        if token[0] in ("${", "%{") or (is_code and token[0] in '{"'):
            if not inside:
                yield text[start : (start := token.start())]
            inside.append(token[0][-1])
        elif inside and token[0] == ("}" if is_code else '"'):
            inside.pop()
            if not inside:
                yield text[start : (start := token.end())]
    yield text[start:]


def _mark(node: Node) -> str:
    return f"{hcl.LINE_MARK}{node.start_point[0] + 1}\n"


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _members(block: hcl.Block) -> str:
    """A key may come twice in Terraform's JSON, and one named // is a comment."""
    members = []
    for item in sorted((*block.attributes, *block.blocks), key=lambda item: item.start):
        if isinstance(item, hcl.Block):
            opening = "".join(f"{{{json.dumps(label)}: " for label in item.labels)
            value = f"{opening}{{\n{_members(item)}}}{'}' * len(item.labels)}"
        elif isinstance(item, hcl.Attribute):
            try:
                value = json.dumps(_json(item.value, _reading(block.name, item.name)))
            except ValueError:
                fix = "Write it as a plain value, or put it in a .tf file."
                raise InputError(
                    f'JSON cannot hold this "{item.name}". {fix}', item.location
                ) from None
        members.append(f'"//": "line {item.location.line}", {json.dumps(item.name)}: {value}')
    return ",\n".join(members) + "\n"


def _json(code: str, reading: str, is_key: bool = False) -> object:
    kind, parts = hcl.collection(code)
    if kind == "tuple":
        return [_json(part, reading) for part in parts]
    if kind == "object":
        keys = (_json(key, reading, is_key=True) for key in parts[::2])
        return dict(zip(keys, (_json(part, reading) for part in parts[1::2]), strict=True))
    if reading == "code" or (is_key and re.fullmatch(r"[\w-]+", code)):
        return code
    if re.fullmatch(
        r'true|false|null|0|-?[1-9]\d{0,14}|"(?:[^"\\$%]|\\[^U]|\$\$\{|%%\{|[$%](?!\{))*"', code
    ):
        value = json.loads(code, strict=False)
        return (
            re.sub(r"([$%])\1\{", r"\1{", value)
            if reading == "literal" and code[0] == '"'
            else value
        )
    if reading == "literal":
        return json.loads(code)
    return f"${{{code}\n}}" if "\n" in code else f"${{{code}}}"
