"""Formats the results as text, and checks them against the limits for wrong answers."""

from collections import Counter

FALSE_ALARM_LIMIT = 0.02
UNKNOWN_LIMIT = 0.03

_WRONG = {"wrongly_safe": "wrongly safe", "false_alarms": "false alarm"}
_DOUBTFUL = {"unknown": "unknown", "on_unchanged": "row on an unchanged path"}
_WRONG_RESTORE = {
    "unnamed": "different, not named",
    "wrongly_named": "back, named as not back",
    "wrongly_saved": "wrongly saved",
}


def totals(results):
    scores = [outcome.score for outcome in results.outcomes if outcome.score]
    return {
        "pairs": len(results.outcomes),
        "failed applies": sum(bool(outcome.failed_apply) for outcome in results.outcomes),
        "no forecast": sum(bool(outcome.no_forecast) for outcome in results.outcomes),
        "changed": sum(score.changed for score in scores),
        "harmed": sum(score.harmed for score in scores),
        "wrongly safe": sum(len(score.wrongly_safe) for score in scores),
        "false alarms": sum(len(score.false_alarms) for score in scores),
        "unknown": sum(len(score.unknown) for score in scores),
        "rows on unchanged paths": sum(len(score.on_unchanged) for score in scores),
        "side effects": len(results.side_effects),
        **_restore_totals(results.outcomes),
    }


def _restore_totals(outcomes):
    scores = [outcome.restore for outcome in outcomes if outcome.restore]
    failed = sum(bool(outcome.no_restore) for outcome in outcomes)
    if not (scores or failed):
        return {}
    named = sum((score.named for score in scores), Counter())
    return {
        "no restore": failed,
        "saved": sum(score.saved for score in scores),
        "brought back": sum(score.brought_back for score in scores),
        **{f"named: {outcome}": count for outcome, count in named.most_common()},
        **{
            title: sum(len(getattr(score, attribute)) for score in scores)
            for attribute, title in _WRONG_RESTORE.items()
        },
    }


def exceeded_limits(results):
    counts = totals(results)
    limits = dict.fromkeys(("failed applies", "no forecast", "wrongly safe", "side effects"), 0)
    limits["false alarms"] = int(FALSE_ALARM_LIMIT * counts["changed"])
    limits["unknown"] = int(UNKNOWN_LIMIT * counts["changed"])
    if "no restore" in counts:
        limits |= dict.fromkeys(("no restore", *_WRONG_RESTORE.values()), 0)
    return [
        f"{name}: {counts[name]} (the limit is {limit})"
        for name, limit in limits.items()
        if counts[name] > limit
    ]


def text(results, everything=False):
    kinds = _WRONG | _DOUBTFUL if everything else _WRONG
    lines = [line for outcome in results.outcomes for line in _lines(outcome, kinds)]
    lines += [line for outcome in results.outcomes for line in _restore_lines(outcome, everything)]
    lines += results.side_effects
    lines += [f"{stray} appeared during a forecast, and is still there" for stray in results.strays]
    counts = totals(results)
    lines += ["", f"Engine {results.engine}, {results.seconds:.0f} s"]
    for name, count in counts.items():
        is_share = name in ("false alarms", "unknown") and counts["changed"]
        share = f"  {count / counts['changed']:.1%} of changed" if is_share else ""
        lines.append(f"  {name:24}{count:6}{share}")
    if results.kept:
        lines.append(f"Kept: {results.kept}")
    return "\n".join(lines)


def _about(pair):
    plan = "saved plan" if pair.tools.saved_plan else "own plan"
    changes = "; ".join(pair.changes) or "no change"
    return f"pair {pair.number} [{changes}] (docker {pair.tools.provider}, {plan})"


def _restore_lines(outcome, everything):
    if outcome.no_restore:
        yield f"no restore: {_about(outcome.pair)}: {' '.join(outcome.no_restore.split())}"
    kinds = _WRONG_RESTORE | {"failures_named": "named"} if everything else _WRONG_RESTORE
    for attribute, title in kinds.items() if outcome.restore else ():
        for sentence in getattr(outcome.restore, attribute):
            yield f"{title}: {_about(outcome.pair)} {sentence}"


def _lines(outcome, kinds):
    pair, about = outcome.pair, _about(outcome.pair)
    if outcome.score is None:
        what = "failed apply" if outcome.failed_apply else "no forecast"
        yield f"{what}: {about}: {' '.join((outcome.failed_apply or outcome.no_forecast).split())}"
        return
    for attribute, title in kinds.items():
        for finding in getattr(outcome.score, attribute):
            seen = finding.observation
            yield (
                f"{title}: {about} {seen.subject.split(f'-{pair.label}-')[-1]} {seen.path!r}: "
                f"before {seen.before or 'absent'}, after {seen.after or 'absent'}; "
                f"forecast {finding.fate}: {finding.reason}"
            )
