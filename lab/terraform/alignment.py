"""Aligns the equals signs of a file's attributes, as `terraform fmt` does."""

from collections.abc import Iterator

from lab.terraform.hcl import Attribute, Block, Splice


def corrections(file: Block) -> list[Splice]:
    """The changes of spacing that the file needs. There are none if it is aligned."""
    found = []
    for block in (file, *file.descendants()):
        for group in _groups(block):
            width = max(len(attribute.name) for attribute in group)
            for attribute in group:
                start = attribute.start + len(attribute.name.encode())
                end = file.source.index(b"=", start)
                spaces = " " * (width - len(attribute.name) + 1)
                if (gap := file.source[start:end]) != spaces.encode() and not gap.strip():
                    found.append(Splice(start, end, spaces))
    return found


def _groups(block: Block) -> Iterator[list[Attribute]]:
    """Attributes on consecutive lines. One whose brackets span several lines stands alone."""
    group: list[Attribute] = []
    for attribute in block.attributes:
        if group and not (
            block.source.count(b"\n", group[-1].end, attribute.start) == 1
            and _is_one_line(group[-1])
            and _is_one_line(attribute)
        ):
            yield group
            group = []
        group.append(attribute)
    if group:
        yield group


def _is_one_line(attribute: Attribute) -> bool:
    # A heredoc counts as part of the line on which it starts.
    return "\n" not in attribute.value or attribute.value.startswith("<<")
