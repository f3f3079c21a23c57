"""Each course from start to end, through a terminal, by a learner who makes mistakes.

With -s, this prints the figures from which docs/workshop.md gets its timings.
"""

import re
import time
import tomllib
from collections import Counter

import pytest

from lab.workshop.course import COURSES
from tests.driver import REPOSITORY, leftovers
from tests.live.solutions import SOLUTIONS, moved
from tests.terminal import Terminal

PHRASES = tomllib.loads((REPOSITORY / "lab/workshop/phrases.toml").read_text("utf-8"))
WORDS_A_MINUTE, JAPANESE_CHARACTERS_A_MINUTE = 150, 400
PREDICTION_MINUTES, EXERCISE_MINUTES, DISCUSSION_MINUTES = 1 / 3, 5, 2
# A line of checks or changes, and the words that would give away an untranslated one.
ENGLISH_CHECK = re.compile(
    r"(?m)^(?:✗ |  期待値: |  実際: | {6,8}(?:[-+/~>]+ \S+  |[^\s@].*\S  )).*"
    r"\b(?:present|absent|contains|lacks|matches|because of|same as|as at|exit code|in place"
    r"|invoked?|package|fails)\b.*"
    # The lines of a forecast's report.
    r"|^ +(?:Cause: |Warning: |Replaced or |Inspected |[✗✓] [A-Z]|\w+ +\d+ bytes  \S+  [a-z]).*"
)


class Learner:
    def __init__(self, project, course, language):
        self.project, self.language = project, language
        self.terminal = Terminal(project, "workshop", "--course", course, "--lang", language)
        # On a busy machine, a rehearsal can take minutes.
        self.terminal.child.timeout = 900
        self.screen = self.terminal.read_to()
        self.seen, self.seconds = "", 0
        # A course takes long, so it goes on after a fault, and the test fails at the end.
        self.faults = []

    def press(self, key=""):
        started = time.monotonic()
        self.screen = self.terminal.press(key)
        self.seconds += time.monotonic() - started
        self.seen += self.screen

    def count(self, phrase, text):
        """How often the text has the phrase. Wrapping may have broken it anywhere."""
        table, name = phrase.split(".")
        parts = re.split(r"{\w+}", "".join(PHRASES[table][name][self.language].split()))
        return len(re.findall(".{1,80}?".join(map(re.escape, parts)), "".join(text.split())))

    def sees(self, phrase):
        return self.count(phrase, self.screen) > 0

    def take_lesson(self, name):
        """Take the next lesson, always predicting the first choice, and count what it took."""
        self.seen, self.seconds = "", 0
        counts = Counter()
        self.press()
        while not self.sees("key.finish"):
            if self.sees("say.step-failed"):
                self.faults.append(self.screen)
                self.press("n")
            elif self.sees("key.check"):
                counts["exercises"] += 1
                if not self.solve(name):
                    self.press("n")
                    return counts
            else:
                is_question = "\n  1) " in self.screen
                counts["predictions"] += is_question
                self.press("1" if is_question else "")
        right, counts["wrong"] = (self.count(f"say.{v}", self.seen) for v in ("right", "wrong"))
        asked = counts["predictions"]
        score = PHRASES["say"]["score"][self.language].format(right=right, asked=asked)
        if asked and (right + counts["wrong"] != asked or score not in self.screen):
            self.faults.append(f"{name}: not every prediction was marked")
        if self.language == "ja":
            self.faults += ENGLISH_CHECK.findall(self.seen)
        counts["reading"] = reading_minutes(self.seen)
        self.press()
        counts["machine"] = self.seconds / 60
        return counts

    def solve(self, name):
        folder = self.project.folder / f"exercise-{name}"
        if name == "rescue-refactor":
            start = (folder / "main.tf").read_text()
            keys = (("osaka", "tokyo"), ("tokyo", "osaka"))
            wrong, right = ({"main.tf": start + moved(*order)} for order in keys)
        else:
            (wrong, _), right, _ = SOLUTIONS[name]
        for files, verdict in (({}, "say.not-yet"), (wrong, "say.not-yet"), (right, "say.solved")):
            self.press("h")
            for file, text in files.items():
                (folder / file).write_text(text)
            self.press()
            if not self.sees(verdict):
                self.faults.append(self.screen)
            if self.sees("say.solved"):
                return True
        return False


def reading_minutes(screen):
    """The time to read everything once, the tools' output included, but no menu or spinner."""
    text = re.sub(r"(?m)^(?:\[(?:Enter|\w|1-\d+)\]|[⠀-⣿]) .*", "", screen)
    words, japanese = re.findall(r"[!-~]*\w[!-~]*", text, re.ASCII), re.findall("[ぁ-鿿]", text)
    return len(words) / WORDS_A_MINUTE + len(japanese) / JAPANESE_CHARACTERS_A_MINUTE


def allowance(counts):
    return counts["predictions"] * PREDICTION_MINUTES + counts["exercises"] * EXERCISE_MINUTES


def report(name, counts, allowed):
    minutes = (counts["machine"], counts["reading"], allowed)
    figures = "machine {:4.1f}  reading {:4.1f}  allowance {:4.1f}".format(*minutes)
    print(f"{name:<20}{figures}  total {sum(minutes):4.1f} min", flush=True)


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("course", COURSES)
def test_a_whole_course(project, tmp_path, course, language):
    learner, whole, too_long = Learner(project, course, language), Counter(), []
    try:
        for chapter in COURSES[course].chapters:
            counts = Counter()
            for name in chapter.lessons:
                counts.update(lesson := learner.take_lesson(name))
                report(f"  {name}", lesson, allowance(lesson))
            report(chapter.key, counts, allowed := allowance(counts) + DISCUSSION_MINUTES)
            whole.update(counts)
            # The machine's time varies, so only the counted time is checked. The chapters'
            # lengths are rounded to five minutes.
            if counts["reading"] + allowed > chapter.minutes + 2.5:
                too_long.append(chapter.key)
    finally:
        (transcript := tmp_path / "transcript.txt").write_text(learner.terminal.transcript, "utf-8")
        print(f"What the learner saw: {transcript}")

    assert learner.faults == []
    assert learner.sees(f"course-done.{course}")
    assert learner.screen.count("✓") == len(COURSES[course].lessons)
    assert learner.terminal.leave("")[0] == 0
    assert 0 < whole["wrong"] < whole["predictions"]
    assert [left for run_id in project.run_ids for left in leftovers(run_id)] == []
    assert too_long == []
