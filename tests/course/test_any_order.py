"""Whatever the order of events, the grades are those of a clean run on the same facts."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from autograder.exchange.course_side import make_exchange
from autograder.exchange.student_side import send
from tests.course.graded import HALF, RIGHT, SmallCourse, moodle, run_until_killed
from tests.course.making import ME

SCORES = {1: 6, 2: 10, 3: 6}  # by the number of a sender's version
SENDERS = ("canvas-101", "canvas-102", "moodle-71", "moodle-72", "email-a", "email-b")
STUDENTS = ("s01", "s02", "s03", "s04", "s05", "s06", ME)
interruptions = st.none() | st.integers(0, 12)


def code_of(sender, version):
    return f"{RIGHT if SCORES[version] == 10 else HALF}# by {sender} as {version}\n"


class Term:
    """A course, and the commands that bring each kind of fact into it."""

    def __init__(self):
        self.top = Path(tempfile.mkdtemp(prefix="labkit-test-")).resolve()
        self.course = SmallCourse(self.top / "cs101")
        self.course.configure('exchange = "../exchange"')
        make_exchange(self.top / "exchange/cs101")

    def run(self, *arguments, killed_after=None):
        os.chdir(self.course.folder)
        if killed_after is not None:
            run_until_killed(arguments, killed_after)
        self.course.run(*arguments)

    def grade(self, *arguments, killed_after=None):
        self.run("grade", "sums", "--unconfined", *arguments, killed_after=killed_after)

    def write_roster(self, is_swapped, has_namesake):
        ids = (102, 101) if is_swapped else (101, 102)
        rows = [f"s01,Ann Uno,{ids[0]}", f"s02,Ben Dos,{ids[1]}", "s03,Same Name,"]
        rows += [f"s04,{'Same' if has_namesake else 'Other'} Name,", "s05,,", "s06,,", f"{ME},,"]
        (self.course.folder / "roster.csv").write_text("\n".join(["id,name,LMS id", *rows]))

    def receive(self, sender, version, killed_after=None):
        platform, _, number = sender.partition("-")
        code, options = code_of(sender, version), []
        if platform == "canvas":
            path = self.course.download({f"x_{number}_{version}{number}_sums.py": code})
        elif platform == "moodle":
            path = self.course.download({moodle("Same Name", number): code}, day=version)
        elif platform == "email":
            time = f"2030-01-0{version}T00:00:00Z"
            receipt = {"lab": "sums", "course": "", "time": time, "checksum": "", "files": []}
            files = {"sums.py": code, "handin.json": json.dumps(receipt)}
            path = self.course.download(files, "sums-handin.zip")
            options = ["--match", f"sums-handin={'s05' if number == 'a' else 's06'}"]
        else:
            send(self.top / "exchange/cs101", "sums", {"sums.py": code.encode()}, code)
            self.run("collect", "sums", killed_after=killed_after)
            return self.grade()
        self.grade(path, *options, killed_after=killed_after)

    def match(self, matches, killed_after=None):
        options = [f"--match={sender}={student}" for sender, student in matches.items()]
        self.grade(*options, killed_after=killed_after)


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.here, self.term = os.getcwd(), Term()
        self.roster, self.received, self.matches = (False, False), {}, {}
        self.marks = {}  # by sender: the version that was marked, and the mark

    def owner(self, sender):
        """Whose the work is, by the rules in docs/lms.md."""
        is_swapped, has_namesake = self.roster
        if sender.startswith("canvas"):
            return "s01" if (sender == "canvas-101") != is_swapped else "s02"
        if sender.startswith("moodle") and sender not in self.matches:
            is_alone = (
                not {"moodle-71", "moodle-72"} - self.matches.keys() - {sender}
                & self.received.keys()
            )
            is_free = "s03" not in self.matches.values()
            return "s03" if is_alone and is_free and not has_namesake else sender
        return self.matches.get(sender) or {"email-a": "s05", "email-b": "s06"}.get(sender, ME)

    def expected(self):
        owners = {self.owner(sender): sender for sender in self.received}
        has_strangers = not owners.keys() <= set(STUDENTS)
        totals = dict.fromkeys(STUDENTS, None if has_strangers else 0)
        for owner, sender in owners.items():
            version = max(self.received[sender])
            marked, mark = self.marks.get(sender, (version, SCORES[version] - 6))
            totals[owner] = 6 + mark if marked == version else None
        return totals

    @initialize(sender=st.sampled_from(SENDERS))
    def begin(self, sender):
        self.term.write_roster(*self.roster)
        self.download(sender, 1, None)

    @rule(
        sender=st.sampled_from(SENDERS), version=st.sampled_from(list(SCORES)), kill=interruptions
    )
    def download(self, sender, version, kill):
        self.received.setdefault(sender, set()).add(version)
        self.term.receive(sender, version, kill)

    @precondition(lambda self: len(self.received.get("exchange", ())) < len(SCORES))
    @rule(kill=interruptions)
    def hand_in(self, kill):
        self.download("exchange", len(self.received.get("exchange", ())) + 1, kill)

    @rule(is_swapped=st.booleans(), has_namesake=st.booleans(), kill=interruptions)
    def correct_the_roster(self, is_swapped, has_namesake, kill):
        self.roster = is_swapped, has_namesake
        self.term.write_roster(*self.roster)
        self.term.grade(killed_after=kill)

    @precondition(lambda self: any(sender.startswith("moodle") for sender in self.received))
    @rule(students=st.permutations(["s03", "s04"]), kill=interruptions)
    def match(self, students, kill):
        pairs = zip(["moodle-71", "moodle-72"], students, strict=True)
        self.matches = {sender: student for sender, student in pairs if sender in self.received}
        self.term.match(self.matches, kill)

    @rule(data=st.data(), mark=st.sampled_from([1, 2, 3]), kill=interruptions)
    def mark(self, data, mark, kill):
        sender = data.draw(st.sampled_from(sorted(self.received)))
        self.marks[sender] = max(self.received[sender]), mark
        self.term.course.mark(self.owner(sender), "negate", mark, comment=f"# by {sender} as 0")
        self.term.grade(killed_after=kill)

    @rule(
        pattern=st.sampled_from(["**/*", "*", "students/*", ".labkit/**/*"]), empties=st.booleans()
    )
    def lose_reports(self, pattern, empties):
        for path in filter(
            Path.is_file, list(self.term.course.folder.glob(f"reports/sums/{pattern}"))
        ):
            path.write_text("") if empties else path.unlink()
        self.term.grade()

    @invariant()
    def grades_are_right_and_pages_hold_their_own_code(self):
        course = self.term.course
        assert course.totals() == self.expected()
        counts = {self.owner(sender): (sender, max(sent)) for sender, sent in self.received.items()}
        for page in course.folder.glob("reports/sums/students/*"):
            shown = re.findall(r"# by (\S+) as (\d)", page.read_text())
            sender, version = counts.get(page.stem, (None, None))
            assert {who for who, _ in shown} == {sender} - {None}
            assert {number for _, number in shown} - {"0"} == ({str(version)} if sender else set())

    def teardown(self):
        clean = Term()
        try:
            clean.write_roster(*self.roster)
            for sender, sent in self.received.items():
                clean.receive(sender, self.marks[sender][0] if sender in self.marks else max(sent))
            if self.received:
                clean.match(self.matches)
                for sender, (version, mark) in self.marks.items():
                    clean.course.mark(self.owner(sender), "negate", mark)
                    if version != max(self.received[sender]):
                        clean.receive(sender, max(self.received[sender]))
                clean.grade()
                assert clean.course.totals() == self.term.course.totals()
        finally:
            os.chdir(self.here)
            for term in (clean, self.term):
                shutil.rmtree(term.top)


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(
    max_examples=int(os.environ.get("LABKIT_TEST_ORDERS", 6)),
    stateful_step_count=14,
    suppress_health_check=list(HealthCheck),
)
