"""Builds plans in the form that `terraform show -json` prints, for the tests of upgrades."""

from lab.terraform.plan import parse_plan

_ACTIONS = {"replace": ["delete", "create"], "none": ["no-op"]}


def change(action, before, after, causes=(), address="acme_box.a", entry=None, **detail):
    return {
        "address": address,
        "type": address.split("[")[0].split(".")[-2],
        "change": {
            "actions": _ACTIONS.get(action, action.split("+")),
            "before": before,
            "after": after,
            "replace_paths": [[name] for name in causes],
            **detail,
        },
        **(entry or {}),
    }


def plan(*changes, expressions=None):
    blocks = [{"address": a, "expressions": e} for a, e in (expressions or {}).items()]
    root = {"root_module": {"resources": blocks}}
    return parse_plan({"resource_changes": list(changes), "configuration": root})
