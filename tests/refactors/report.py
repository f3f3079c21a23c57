"""The figures of a run, and the limits that they must stay within."""

from collections import Counter

KEPT_SHARE = 0.95
RIGHT_CAUSES_SHARE = 0.95


def totals(results):
    counts = Counter()
    for result in results:
        verdict, kind = result.verdict, "pure" if result.case.is_pure else "mixed"
        is_kept = not (verdict.lost or verdict.wrong_moves or verdict.failures)
        counts.update(
            {
                "cases": 1,
                kind: 1,
                f"{kind} kept": is_kept,
                "twins": "rename twins" in result.case.changes,
                "lookalikes": any(text.startswith("lookalike") for text in result.case.changes),
                "objects": len(result.case.old.addresses()),
                "failures": len(verdict.failures),
                "wrong moves": len(verdict.wrong_moves),
                "false proofs": len(verdict.false_proofs),
                "fixes": verdict.fixes,
                "proven": verdict.proven,
                "causes": verdict.causes,
                "wrong causes": len(verdict.wrong_causes),
            }
        )
    return counts


def exceeded_limits(results):
    counts = totals(results)
    exceeded = [name for name in ("failures", "wrong moves", "false proofs") if counts[name]]
    if counts["pure kept"] < KEPT_SHARE * counts["pure"]:
        exceeded.append("pure refactors that still destroy something")
    if counts["wrong causes"] > (1 - RIGHT_CAUSES_SHARE) * counts["causes"]:
        exceeded.append("wrong causes")
    return exceeded


def faults(result):
    if not result.verdict.faults:
        return ""
    title = f"Case {result.case.number} ({'; '.join(result.case.changes)}), in {result.folder}"
    return "".join([f"{title}\n", *(f"  {fault}\n" for fault in result.verdict.faults)])


def figures(results):
    counts = totals(results)

    def share(part, whole):
        return f"{part} of {counts[whole]} ({part / max(counts[whole], 1):.1%})"

    rows = {
        "Cases": f"{counts['cases']}, with {counts['objects']} objects",
        "No forecast, or a fix that Terraform refuses": counts["failures"],
        "Objects moved to a wrong address": counts["wrong moves"],
        "Objects that a proven fix does not keep": counts["false proofs"],
        "Pure refactors that end with nothing destroyed": share(counts["pure kept"], "pure"),
        "Mixed cases that keep all that can be kept": share(counts["mixed kept"], "mixed"),
        "Mixed cases with twins, which must not be moved": counts["twins"],
        "Mixed cases with an unrelated lookalike": counts["lookalikes"],
        "Fixes that are called proven": share(counts["proven"], "fixes"),
        "Right causes": share(counts["causes"] - counts["wrong causes"], "causes"),
    }
    return "\n".join(f"{name:<50}{value}" for name, value in rows.items())


def text(results):
    return "".join(map(faults, results)) + figures(results)
