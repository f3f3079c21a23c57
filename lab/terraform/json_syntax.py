"""Converts Terraform's JSON syntax to HCL so that the lab can edit it, and back to JSON.

Only the blocks that the lab inspects become HCL blocks. All other nested blocks become attributes,
because in JSON only a provider's schema can tell a block from an object attribute. This is
harmless: a block and an attribute look the same once they are converted back to JSON.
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
_MAX_DEPTH = 64
_CONDITION_BLOCKS = {"precondition": 0, "postcondition": 0}
_RESOURCE_BLOCKS = {"lifecycle": 0, "connection": 0, "provisioner": 1, "dynamic": 1}
_DOCKER_BLOCKS = (
    *("build", "capabilities", "devices", "healthcheck", "host", "ipam_config", "labels"),
    *("mounts", "networks_advanced", "ports", "ulimit", "upload", "volumes"),
)
# For each block type: the block types that it can contain, and the number of labels of each.
_NESTED_BLOCKS = {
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
    "output": _CONDITION_BLOCKS,
    "lifecycle": _CONDITION_BLOCKS,
    "provisioner": {"connection": 0},
    "dynamic": {"content": 0},
    **dict.fromkeys(("resource", "data", "ephemeral", "removed"), _RESOURCE_BLOCKS),
}
# Attributes whose JSON strings are expressions, such as references, instead of string templates.
_CODE_ATTRIBUTES = {
    **dict.fromkeys(("resource", "data", "ephemeral", "action"), ("provider", "depends_on")),
    **dict.fromkeys(("moved", "removed", "import"), ("from", "to", "provider")),
    "module": ("providers", "depends_on"),
    "output": ("depends_on",),
    "variable": ("type",),
    "lifecycle": ("ignore_changes", "replace_triggered_by"),
    "provisioner": ("when", "on_failure"),
    "dynamic": ("iterator",),
}
_LITERAL_ATTRIBUTES = {"variable": ("default", "description"), "output": ("description",)}


def as_hcl(source: bytes, file: Path) -> bytes:
    """Convert JSON to HCL. A comment on each line gives the JSON line that it came from."""
    try:
        text = source.decode("utf-8-sig")
        json.loads(text)
    except (ValueError, RecursionError) as error:
        problem, line = (
            getattr(error, "msg", "it is not UTF-8, or is nested too deeply"),
            getattr(error, "lineno", 1),
        )
        raise InputError(f"this is not valid JSON: {problem}.", Location(file, line)) from None
    top = Parser(_LANGUAGE).parse(text.encode()).root_node.named_children[0]
    return "".join(_JsonToHcl(file).body(top, "", "")).encode()


def in_file_syntax(source: bytes, file: Path) -> bytes:
    """The bytes to write to disk: the HCL converted to JSON for a .json file, else unchanged."""
    if file.suffix != ".json":
        return source
    return ("{\n" + _members(hcl.parse(source, file)) + "}\n").encode()


def original_line(written: bytes, line: int) -> int | None:
    """Map a line of the JSON that `in_file_syntax` wrote to the line in the user's file."""
    marks = re.findall(rb'(?m)^"//": "line (\d+)"', b"\n".join(written.splitlines()[:line]))
    return int(marks[-1]) if marks else None


class _JsonToHcl:
    def __init__(self, file: Path) -> None:
        self._file = file

    def body(self, node: Node, kind: str, indent: str, is_docker: bool = False) -> Iterator[str]:
        blocks = _NESTED_BLOCKS.get(kind, {}) | dict.fromkeys(
            _DOCKER_BLOCKS if is_docker else (), 0
        )
        for name, value in self._pairs(node):
            if name in blocks:
                yield from self._blocks(value, name, (), blocks[name], indent)
            elif not kind or not re.fullmatch(r"[^\W\d][\w-]*", name):
                raise self._error(value, f'"{name}" is not valid here. Check the name.')
            else:
                code = self._value(value, _string_mode(kind, name), 0)
                yield f"{indent}{name} = {code}{_line_mark(value)}"

    def _blocks(
        self, node: Node, kind: str, labels: tuple[str, ...], label_count: int, indent: str
    ) -> Iterator[str]:
        for part in node.named_children if node.type == "array" else [node]:
            if len(labels) < label_count:
                for label, value in self._pairs(part):
                    yield from self._blocks(value, kind, (*labels, label), label_count, indent)
            elif part.type != "null":
                is_docker = kind == "resource" and labels[0].startswith("docker_")
                yield f"{indent}{' '.join([kind, *map(hcl.quoted, labels)])} {{{_line_mark(part)}"
                yield from self.body(part, kind, indent + "  ", is_docker)
                yield f"{indent}}}\n"

    def _pairs(self, node: Node, comments: bool = False) -> Iterator[tuple[str, Node]]:
        if node.type != "object":
            raise self._error(node, "this must be an object, like {...}.")
        for key, value in (pair.named_children for pair in node.named_children):
            if (name := json.loads(_text(key))) != "//" or comments:
                yield name, value

    def _value(self, node: Node, mode: str, depth: int) -> str:
        if depth > _MAX_DEPTH:
            raise self._error(node, f"this is nested over {_MAX_DEPTH} levels deep. Flatten it.")
        if node.type == "array":
            return f"[{', '.join(self._value(n, mode, depth + 1) for n in node.named_children)}]"
        if node.type == "object":
            entries = (
                f"{_string(key, mode, is_key=True)} = {self._value(value, mode, depth + 1)}"
                for key, value in self._pairs(node, comments=True)
            )
            return f"{{ {', '.join(entries)} }}"
        return _string(json.loads(_text(node)), mode) if node.type == "string" else _text(node)

    def _error(self, node: Node, message: str) -> InputError:
        return InputError(message, Location(self._file, node.start_point[0] + 1))


def _string_mode(kind: str, name: str) -> str:
    """How Terraform interprets this attribute's JSON strings: as code, literal or template."""
    if name in _CODE_ATTRIBUTES.get(kind, ()):
        return "code"
    return "literal" if name in _LITERAL_ATTRIBUTES.get(kind, ()) else "template"


def _string(text: str, mode: str, is_key: bool = False) -> str:
    if mode != "template":
        return text if mode == "code" else hcl.quoted(text)
    parts = list(_template_parts(text))
    if len(parts) == 3 and not (parts[0] or parts[2] or is_key) and parts[1].startswith("${"):
        code = parts[1][2:-1].strip("~ ")
        return f"({code})" if "\n" in code else code
    parts[::2] = map(hcl.escaped, parts[::2])
    return f'"{"".join(parts)}"'


def _template_parts(text: str) -> Iterator[str]:
    """Split a template into alternating plain text and ${...} or %{...}, with text at both ends."""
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


def _line_mark(node: Node) -> str:
    return f"{hcl.LINE_MARK}{node.start_point[0] + 1}\n"


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _members(block: hcl.Block) -> str:
    """A block's body as JSON members. Terraform allows duplicate keys, and ignores "//" keys."""
    members = []
    for item in sorted((*block.attributes, *block.blocks), key=lambda item: item.start):
        if isinstance(item, hcl.Block):
            opening = "".join(f"{{{json.dumps(label)}: " for label in item.labels)
            value = f"{opening}{{\n{_members(item)}}}{'}' * len(item.labels)}"
        elif isinstance(item, hcl.Attribute):
            try:
                value = json.dumps(_json(item.value, _string_mode(block.name, item.name)))
            except ValueError:
                fix = "Write it as a plain value, or put it in a .tf file."
                raise InputError(
                    f'this value of "{item.name}" cannot be written as JSON. {fix}', item.location
                ) from None
        members.append(f'"//": "line {item.location.line}", {json.dumps(item.name)}: {value}')
    return ",\n".join(members) + "\n"


def _json(code: str, mode: str, is_key: bool = False) -> object:
    kind, parts = hcl.collection(code)
    if kind == "tuple":
        return [_json(part, mode) for part in parts]
    if kind == "object":
        keys = (_json(key, mode, is_key=True) for key in parts[::2])
        return dict(zip(keys, (_json(part, mode) for part in parts[1::2]), strict=True))
    if mode == "code" or (is_key and re.fullmatch(r"[\w-]+", code)):
        return code
    if re.fullmatch(
        r'true|false|null|0|-?[1-9]\d{0,14}|"(?:[^"\\$%]|\\[^U]|\$\$\{|%%\{|[$%](?!\{))*"', code
    ):
        value = json.loads(code, strict=False)
        return (
            re.sub(r"([$%])\1\{", r"\1{", value) if mode == "literal" and code[0] == '"' else value
        )
    if mode == "literal":
        return json.loads(code)
    return f"${{{code}\n}}" if "\n" in code else f"${{{code}}}"
