"""Writes a generated configuration into a root module, which other cases may share."""

import os
import shutil
from collections import defaultdict
from pathlib import Path

from tests.refactors.catalogue import PLACEHOLDER, Block
from tests.refactors.syntax import Expression, Reference, Template, as_hcl, as_json, index


def write(configuration, root):
    """Replace the files of this case."""
    case = f"case_{configuration.number}"
    shutil.rmtree(root / case, ignore_errors=True)
    is_json = configuration.syntax == "json"
    for modules, blocks in _Writer(configuration).files().items():
        name = _folder(configuration, modules) / ("main" if modules else case)
        file = root / f"{name}.tf{'.json' * is_json}"
        file.parent.mkdir(parents=True, exist_ok=True)
        newline = "\r\n" if configuration.syntax == "crlf" else "\n"
        file.write_text(as_json(blocks) if is_json else as_hcl(blocks), "utf-8", newline=newline)


def _folder(configuration, modules):
    return Path(f"case_{configuration.number}", *(m.name for m in modules)) if modules else Path()


class _Writer:
    def __init__(self, configuration):
        self.configuration, self.name = configuration, configuration.name
        # The blocks of each module, by the path of calls that leads to it.
        self.blocks = defaultdict(lambda: defaultdict(dict))

    def files(self):
        self.blocks[()]["locals",] = {self.name("project"): f"shop{self.configuration.number}"}
        for group in self.configuration.groups:
            for resource in group.resources.values():
                self._calls(resource.modules)
                self._resource(group, resource)
        return self.blocks

    def _call(self, modules):
        return self.blocks[modules[:-1]]["module", self.name(modules[-1].name)]

    def _calls(self, modules):
        for depth in range(1, len(modules) + 1):
            inner, outer = modules[:depth], modules[: depth - 1]
            source = os.path.relpath(*(_folder(self.configuration, m) for m in (inner, outer)))
            self._call(inner).update(source=f"./{source}", **self._repeat(outer, inner[-1].repeat))

    def _resource(self, group, resource):
        blocks, label = self.blocks[resource.modules], self.name(resource.label)
        body = self._repeat(resource.modules, resource.repeat)
        body |= self._filled(resource.arguments, group, resource)
        if resource.release:
            release = f"{self.name(group.name)}_release"
            blocks["resource", "terraform_data", release] = {
                "input": f"{release}.{resource.release}"
            }
            body["lifecycle"] = Block(replace_triggered_by=[Reference(f"terraform_data.{release}")])
        blocks["resource", resource.role.type, label] = body

    def _repeat(self, modules, repeat):
        if not repeat:
            return {}
        if not repeat.over:
            key = self.configuration.key(repeat, None)
            return {"count": 1} if repeat.form == "count" else {"for_each": {key: True}}
        items = self.configuration.lists[repeat.over]
        if repeat.form == "count":
            return {"count": Expression(f"length({self._list(modules, repeat.over)})")}
        if repeat.keys == "*":
            return {"for_each": Expression(f"toset({self._list(modules, repeat.over)})")}
        return {"for_each": {self.configuration.key(repeat, item): item for item in items}}

    def _list(self, modules, over):
        name, items = self.name(f"{over}s"), self.configuration.lists[over]
        if self.configuration.lists_are_variables:
            self.blocks[modules]["variable", name] = {"default": items}
            return f"var.{name}"
        self.blocks[modules]["locals",][name] = items
        return f"local.{name}"

    def _filled(self, value, group, resource):
        match value:
            case dict():
                return type(value)({k: self._filled(v, group, resource) for k, v in value.items()})
            case list():
                return [self._filled(item, group, resource) for item in value]
            case "<number>":
                return 2048 + self.configuration.number
            case str():
                parts = []
                for position, text in enumerate(PLACEHOLDER.split(value)):
                    parts += self._placeholder(text, group, resource) if position % 2 else [text]
                return Template(filter(None, parts))
        return value

    def _placeholder(self, name, group, resource):
        if name == "path.root":
            return [Expression(name)]
        if name == "project":
            project = Expression(f"local.{self.name('project')}")
            return [self._passed_down("project", project, 0, resource.modules)]
        if name == "name":
            return [part for over in group.lists for part in ("-", self._item(over, resource))][1:]
        role, attribute = name.split(".")
        return [self._reference(group.resources[role], attribute, resource)]

    def _item(self, over, resource):
        for depth, repeat in enumerate(resource.repeats):
            if repeat and repeat.over == over:
                item = Expression("each.value")
                if repeat.form == "count":
                    item = Expression(f"{self._list(resource.modules[:depth], over)}[count.index]")
                return self._passed_down(over, item, depth, resource.modules)
        (only,) = self.configuration.lists[over]
        return only

    def _passed_down(self, variable, value, depth, modules):
        """`value` is an expression in the module at `depth`. Return it for the last module."""
        for end in range(depth + 1, len(modules) + 1):
            self._call(modules[:end])[variable] = value
            self.blocks[modules[:end]]["variable", variable] = {}
            value = Expression(f"var.{variable}")
        return value

    def _reference(self, target, attribute, resource):
        address = f"{target.role.type}.{self.name(target.label)}"
        form = target.repeat.form if target.repeat else None
        own_key = {None: "", "count": "[count.index]", "for_each": "[each.key]"}[form]
        if target.modules == resource.modules:
            return Expression(f"{address}{own_key}.{attribute}")
        value = {
            None: f"{address}.{attribute}",
            "count": f"{address}[*].{attribute}",
            "for_each": f"{{ for key, made in {address} : key => made.{attribute} }}",
        }[form]
        shared = max(
            depth
            for depth in range(len(target.modules) + 1)
            if target.modules[:depth] == resource.modules[:depth]
        )
        output = f"{target.role.type}_{target.label}_{attribute}"
        for end in range(len(target.modules), shared, -1):
            self.blocks[target.modules[:end]]["output", output] = {"value": Expression(value)}
            module = target.modules[end - 1]
            key = self.configuration.key(module.repeat, None) if module.repeat else None
            value = f"module.{self.name(module.name)}{index(key)}.{output}"
        passed = self._passed_down(output, Expression(value), shared, resource.modules)
        return Expression(passed + own_key)
