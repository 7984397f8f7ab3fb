"""Takes students' names and ids out of the words of their work."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from autograder.model.grade import Student
from autograder.model.recording import Event, Printed, Put, Recording, SetWindow
from autograder.model.result import Failure, Result

_HIDDEN = "[name]"
_LETTER = r"[^\W\d_]"


class Hider:
    def __init__(self, team: Sequence[Student], classmates: Sequence[Student]) -> None:
        """Of classmates, only whole names are hidden."""
        wholes = [whole for student in (*team, *classmates) for whole in _whole_names(student)]
        words = [word for student in team for parts in _spellings(student) for word in parts]
        for student in team:
            keys = student.email, student.id, student.lms_id, student.github, *student.other_ids
            # A short number, such as 200, is far more often the size of a window.
            wholes += [re.escape(key) for key in keys if len(key) > (5 if key.isdigit() else 2)]
        # In code a name counts only as it is spelt, so that Ada Green's "green" can still be read.
        spelt = [form for word in words for form in (word.capitalize(), word, word.upper())]
        self._in_code = _finder([*(f"(?i:{whole})" for whole in wholes), *spelt])
        self._in_prose = _finder([f"(?i:{pattern})" for pattern in [*wholes, *words]])

    def result(self, result: Result) -> Result:
        steps = [
            replace(step, failures=list(map(self._failure, step.failures))) for step in result.steps
        ]
        sources: dict[str, str] = {}
        for name, text in result.sources.items():
            twins = sum(other.startswith(self.words(name)) for other in sources)
            sources[self.words(name) + " " * twins] = self.code(text)
        return replace(
            result,
            steps=steps,
            problem=result.problem and self._failure(result.problem),
            crash=result.crash and self._failure(result.crash),
            notes=list(map(self.words, result.notes)),
            run_notes=list(map(self.words, result.run_notes)),
            sources=sources,
            replay=self._recording(result.replay),
        )

    def words(self, text: str) -> str:
        return self._in_prose.sub(_HIDDEN, text)

    def code(self, text: str) -> str:
        remark = r"(?s)#[^\n]*|\"\"\".*?\"\"\"|'''.*?'''"
        return self._in_code.sub(_HIDDEN, re.sub(remark, lambda found: self.words(found[0]), text))

    def _failure(self, failure: Failure) -> Failure:
        parts = ("message", "call", "hint", "general_help", "file")
        words = {part: self.words(getattr(failure, part)) for part in parts}
        recording = self._recording(failure.recording)
        source = self.code(failure.source)
        return replace(
            failure, source=source, excerpt=[], outranked_hint="", recording=recording, **words
        )

    def _recording(self, recording: Recording | None) -> Recording | None:
        return recording and Recording(list(map(self._event, recording.events)))

    def _event(self, event: Event) -> Event:
        if isinstance(event, SetWindow):
            return replace(event, title=self.words(event.title))
        if isinstance(event, Printed):
            return replace(event, text=self.words(event.text))
        if isinstance(event, Put) and event.item.text:
            return replace(event, item=replace(event.item, text=self.words(event.item.text)))
        return event


def _spellings(student: Student) -> list[list[str]]:
    """The words of their name, with its accents and without."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", student.name))
    return [re.findall(rf"{_LETTER}{{2,}}", name) for name in {student.name, bare}]


def _whole_names(student: Student) -> Iterator[str]:
    """Patterns for their name in either order, with or without spaces."""
    for parts in _spellings(student):
        choices = [parts] if len(parts) > 1 else []
        if len(parts) == 1:  # Canvas runs a name together, as in greenada
            choices = [[parts[0][:at], parts[0][at:]] for at in range(2, len(parts[0]) - 1)]
        for words in choices:
            for order in words, words[::-1], [*words[1:], words[0]], [words[0], words[-1]]:
                yield r"[\W_]{0,3}".join(order)


def _finder(patterns: list[str]) -> re.Pattern[str]:
    """Finds any of these as a whole word, but not as the name of something that is called."""
    choices = "|".join(dict.fromkeys(patterns)) or "(?!)"
    return re.compile(rf"(?<!{_LETTER})(?:{choices})(?!{_LETTER}|\()")
