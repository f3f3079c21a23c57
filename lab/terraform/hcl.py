"""Parses HCL into blocks and attributes with byte offsets, so that edits keep all other text."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import tree_sitter_hcl
from tree_sitter import Language, Node, Parser, Tree

from lab.core.errors import InputError, Location

# In HCL that was converted from JSON, a line ends with this marker and the number of the JSON line
# that it came from.
LINE_MARK = " #json:"

_LANGUAGE = Language(tree_sitter_hcl.language())

# The grammar cannot parse a number such as 1e3, so the parser gets plain digits of the same length
# instead. The digits never reach the result, because text is read from the original source.
_EXPONENT = re.compile(rb"(?<![\w.])\d+[eE][+-]?\d+\b")


@dataclass(frozen=True)
class Splice:
    """An edit that replaces the bytes from `start` to `end` with `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Item:
    """An attribute or a block."""

    source: bytes
    location: Location
    name: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source[self.start : self.end].decode()

    @property
    def indent(self) -> str:
        line = self.source[_line_start(self.source, self.start) : self.start]
        return line[: len(line) - len(line.lstrip())].decode()

    def removal(self) -> Splice:
        """Remove the item, and also its lines if nothing else is on them."""
        start = _line_start(self.source, self.start)
        rest = re.compile(rb"[ \t]*\r?\n").match(self.source, self.end)
        if not rest or self.source[start : self.start].strip():
            return Splice(self.start, self.end, "")
        return Splice(start, rest.end(), "")

    def replacement(self, text: str) -> Splice:
        return Splice(self.start, self.end, indented(text, self.indent).strip())


@dataclass(frozen=True)
class Attribute(Item):
    value_start: int
    # The entries of an object, such as { source = "..." }.
    entries: tuple["Attribute", ...]

    @property
    def value(self) -> str:
        return self.source[self.value_start : self.end].decode()

    @property
    def literal(self) -> str | None:
        """The value, if it is a plain string."""
        plain = re.fullmatch(r'"((?:[^"\\$%]|[$%](?!\{))*)"', self.value)
        return plain[1] if plain else None

    def assignment(self, value: str) -> Splice:
        return Splice(self.value_start, self.end, value)


@dataclass(frozen=True)
class Block(Item):
    labels: tuple[str, ...]
    body_start: int
    attributes: tuple[Attribute, ...]
    blocks: tuple["Block", ...]

    @property
    def address(self) -> str:
        return ".".join(self.labels if self.name == "resource" else (self.name, *self.labels))

    def attribute(self, name: str) -> Attribute | None:
        return next((item for item in self.attributes if item.name == name), None)

    def nested(self, name: str) -> list["Block"]:
        """The nested blocks of one type. For a dynamic block, this returns its `content`.

        A dynamic block can have no elements, so a result does not prove that such a block exists.
        """
        found = []
        for block in self.blocks:
            if block.name == name:
                found.append(block)
            elif block.name == "dynamic" and block.labels == (name,):
                found += block.nested("content")
        return found

    def written(self, name: str) -> list["Block"]:
        """The nested blocks of one type as they are written: a dynamic block is returned whole."""
        return [b for b in self.blocks if (b.name, *b.labels) in ((name,), ("dynamic", name))]

    def descendants(self) -> Iterator["Block"]:
        for block in self.blocks:
            yield block
            yield from block.descendants()

    def insertion(self, text: str, *, after: Item | None = None) -> list[Splice]:
        """Insert lines after the given item, or else at the end of the block."""
        siblings = [item for item in (*self.attributes, *self.blocks) if item.indent != self.indent]
        inner = siblings[0].indent if siblings else self.indent + "  "
        lines = indented(text, inner) + "\n"
        brace = self.end - 1
        inside = self.source[self.body_start : brace]
        if self.source[_line_start(self.source, brace) : brace].strip():
            # A one-line block can have only one attribute, so split it over several lines.
            gap = self.body_start + len(inside) - len(inside.lstrip(b" \t"))
            opening = [Splice(self.body_start, gap, f"\n{inner}")] if inside.strip() else []
            tail = self.body_start + len(inside.rstrip(b" \t"))
            return [*opening, Splice(tail, brace, f"\n{lines}{self.indent}")]
        at = _line_start(self.source, brace)
        if after and (rest := _REST_OF_LINE.match(self.source, after.end)):
            at = rest.end()
        gap_line = "\n" if inside.strip() and text.rstrip().endswith("\n}") else ""
        return [Splice(at, at, gap_line + lines)]

    def setting(self, name: str, value: str) -> list[Splice]:
        """Set an attribute to this value, adding the attribute if it is missing."""
        if attribute := self.attribute(name):
            return [attribute.assignment(value)]
        return self.insertion(f"{name} = {value}")


_REST_OF_LINE = re.compile(rb"[ \t]*((#|//)[^\n]*)?\r?\n")


@lru_cache(maxsize=512)
def parse(source: bytes, file: Path) -> Block:
    """Parse a file. The result is a nameless block that contains the top-level items."""
    try:
        source.decode()
    except UnicodeDecodeError as error:
        location = Location(file, source.count(b"\n", 0, error.start) + 1)
        raise InputError("this is not UTF-8. Save the file as UTF-8.", location) from None
    tree = _tree(source)
    if tree.root_node.has_error:
        raise InputError(
            "this is not valid HCL. Look for a missing quote, bracket or = here or just above.",
            _location(_innermost_error(tree.root_node), source, file),
        )
    try:
        attributes, blocks = _body(tree.root_node, source, file)
    except RecursionError:
        raise InputError("this is nested too deeply. Flatten it.", Location(file)) from None
    return Block(source, Location(file), "", 0, len(source), (), 0, attributes, blocks)


def collection(code: str) -> tuple[str, list[str]]:
    """Return an expression's node type and the source code of its parts.

    The parts of a tuple are its elements. The parts of an object are its keys and values,
    alternating.
    """
    source = f"x = {code}\n".encode()
    node = _tree(source).root_node.named_children[0].named_children[0].named_children[-1]
    while node.type in ("expression", "collection_value") and node.child_count == 1:
        node = node.children[0]
    parents = [c for c in node.children if c.type == "object_elem"] or [node]
    parts = [part for parent in parents for part in parent.children if part.type == "expression"]
    return node.type, [source[part.start_byte : part.end_byte].decode() for part in parts]


def calls(source: bytes, function: str) -> Iterator[tuple[int, int]]:
    """Where each call of a function starts and ends."""
    for node in _nodes(source, "function_call") if function.encode() in source else ():
        if _unquoted(node.children[0], source) == function:
            yield node.start_byte, node.end_byte


def functions(source: bytes) -> Iterator[tuple[int, int]]:
    """Where the name starts and ends in each call of a function that a provider defines."""
    for node in _nodes(source, "function_call") if b"provider::" in source else ():
        if source.startswith(b"provider::", node.start_byte):
            yield node.start_byte, source.index(b"(", node.start_byte)


def references(source: bytes) -> Iterator[tuple[int, int]]:
    """Where each reference starts and ends. It includes its attributes, up to the first index."""
    for node in _nodes(source, "variable_expr"):
        last = node
        while (following := last.next_sibling) and following.type == "get_attr":
            last = following
        yield node.start_byte, last.end_byte


def _nodes(source: bytes, kind: str) -> Iterator[Node]:
    nodes = [_tree(source).root_node]
    for node in nodes:
        nodes += node.named_children
        if node.type == kind:
            yield node


def spliced(source: bytes, splices: Iterable[Splice]) -> bytes:
    """Apply splices, which must not overlap. New text gets the file's line endings."""
    newline = "\r\n" if b"\r\n" in source else "\n"
    parts, position = [], 0
    for splice in sorted(splices, key=lambda s: (s.start, s.end)):
        parts += [source[position : splice.start], re.sub(r"\r?\n", newline, splice.text).encode()]
        position = max(position, splice.end)
    return b"".join([*parts, source[position:]])


def quoted(text: str) -> str:
    """An HCL string literal for exactly this text, with ${ and %{ escaped."""
    return f'"{escaped(text)}"'.replace("${", "$${").replace("%{", "%%{")


def escaped(text: str) -> str:
    """Escape text for an HCL string. HCL has the same escapes as JSON, except \\b and \\f."""
    return "".join(
        f"\\u{ord(char):04x}" if char in "\b\f" else json.dumps(char, ensure_ascii=False)[1:-1]
        for char in text
    )


def _body(node: Node, source: bytes, file: Path) -> tuple[tuple[Attribute, ...], tuple[Block, ...]]:
    items = [item for body in node.children if body.type == "body" for item in body.children]
    return (
        tuple(_attribute(item, source, file) for item in items if item.type == "attribute"),
        tuple(_block(item, source, file) for item in items if item.type == "block"),
    )


def _block(node: Node, source: bytes, file: Path) -> Block:
    words = [_unquoted(c, source) for c in node.children if c.type in ("identifier", "string_lit")]
    brace = next(child for child in node.children if child.type == "block_start")
    location = _location(node, source, file)
    span = (node.start_byte, node.end_byte)
    attributes, blocks = _body(node, source, file)
    labels = tuple(words[1:])
    return Block(source, location, words[0], *span, labels, brace.end_byte, attributes, blocks)


def _attribute(node: Node, source: bytes, file: Path) -> Attribute:
    value = [child for child in node.children if child.type == "expression"][-1]
    entries = tuple(
        _attribute(entry, source, file)
        for collection in value.children
        for literal in collection.children
        if literal.type == "object"
        for entry in literal.children
        if entry.type == "object_elem"
    )
    location = _location(node, source, file)
    name = _unquoted(node.children[0], source)
    return Attribute(
        source, location, name, node.start_byte, value.end_byte, value.start_byte, entries
    )


def _unquoted(node: Node, source: bytes) -> str:
    return source[node.start_byte : node.end_byte].decode().strip('"')


def _innermost_error(node: Node) -> Node:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    return node


def _location(node: Node, source: bytes, file: Path) -> Location:
    if file.suffix != ".json":
        return Location(file, node.start_point[0] + 1)
    # A line that an edit added has no mark, so use the closest mark before it.
    mark = source.rfind(LINE_MARK.encode(), 0, source.find(b"\n", node.start_byte))
    line = re.compile(rb"\d+").match(source, mark + len(LINE_MARK))
    return Location(file, int(line[0]) if line and mark >= 0 else None)


def _tree(source: bytes) -> Tree:
    return Parser(_LANGUAGE).parse(_EXPONENT.sub(lambda m: b"1" * len(m[0]), source))


def _line_start(source: bytes, offset: int) -> int:
    return source.rfind(b"\n", 0, offset) + 1


def indented(text: str, indent: str) -> str:
    """Indent code, except for the body of a `<<EOT` heredoc, where spaces are part of the value."""
    parts = re.split(r"(?ms)(?<=<<)((\w+)\r?\n.*?^[ \t]*\2$)", text.strip("\r\n"))
    del parts[2::3]
    parts[::2] = [re.sub(r"\n(?=[^\r\n])", "\n" + indent, code) for code in parts[::2]]
    return indent + "".join(parts)
