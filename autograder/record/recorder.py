"""Runs any program from its first line until it ends, or until there is no more to see."""

import math
from collections import Counter, deque
from collections.abc import Sequence

from msgspec.structs import replace

from autograder.checks import wording
from autograder.checks.failure import CheckFailed
from autograder.model.limits import Limits
from autograder.model.program import Program, as_shown
from autograder.model.recording import SLEEP, Event, Frame, Recording
from autograder.model.result import Failure
from autograder.report.recorded import Run, RunStatus
from autograder.report.text import counted
from autograder.runner import protocol as wire
from autograder.runner.endless import is_animation
from autograder.runner.made_up import may_be_from_answers
from autograder.runner.runner import Runner
from autograder.runner.script import Cue, Script, action_in_words
from autograder.runner.session import Halt, Session
from autograder.runner.visitor import Follower, Improviser, open_window, text_boxes
from autograder.submissions import names

LIMITS = Limits(
    drawing_calls=600_000, memory_mb=768, cpu_seconds=20, reply_mb=128, wall_seconds=300
)
MOST_FRAMES = 20_000
QUIET_SECONDS = 300  # of waiting with no change on the screen
_EXCERPT_FRAMES, _EXCERPT_EVENTS = 600, 40_000
_BEFORE_GIVEN_POLL, _BEFORE_DEFAULT_POLL = 1, 5  # seconds


Given = list[tuple[int, str]]  # the moment of each input, and its action in words


def record(runner: Runner, program: Program, script: Script | None, seed: int = 0) -> Run:
    """With no script, input is made up."""
    return record_with_input(runner, program, script, seed)[0]


def record_with_input(
    runner: Runner, program: Program, script: Script | None, seed: int = 0
) -> tuple[Run, Given]:
    """As `record`, and also tell what input the program took."""
    if script is None:
        improviser = Improviser()
        take = _Take(runner, program, seed, (), improviser, _BEFORE_DEFAULT_POLL)
        run = take.run()
        if improviser.given:
            run.notes.insert(0, improviser.in_words())
        if take.raised and may_be_from_answers(take.raised, improviser.answers, run.sources):
            run.excuse = "made-up"
        return run, take.given
    follower = Follower(script.queued)
    take = _Take(runner, program, seed, script.cues, follower, math.inf)
    run = take.run()
    if run.status == "waiting" and any(follower.left[kind] for kind in take.polled):
        # No getMouse or getKey ever came for this input, so its polls may have it.
        follower = Follower(script.queued)
        take = _Take(runner, program, seed, script.cues, follower, _BEFORE_GIVEN_POLL)
        run = take.run()
    unused = Counter({kind: len(queue) for kind, queue in follower.left.items() if queue})
    if unused:
        run.notes.append(f"The program never asked for {_count(unused)} of those given.")
    return run, take.given


def _count(inputs: Counter[str]) -> str:
    return ", ".join(counted(count, kind) for kind, count in inputs.items())


class _Take:
    def __init__(
        self,
        runner: Runner,
        program: Program,
        seed: int,
        cues: Sequence[Cue],
        visitor: Follower | Improviser,
        before_poll: float,
    ) -> None:
        self._runner, self._program, self._cues = runner, program, deque(cues)
        self._visitor, self._before_poll = visitor, before_poll
        self._session = runner.start(program, LIMITS, seed)
        self._notes: list[str] = []
        self._frames, self._frame_time = 0, 0.0
        self._last_input = 0  # a moment
        self._wants_input = deque([False], maxlen=2)  # a wait shows at every other pause
        self._is_animation = False
        self.raised: wire.Raised | None = None  # the error that ended it
        self.polled: list[str] = []
        self.given: Given = []

    def run(self) -> Run:
        try:
            status, failed = self._play(self._session)
        except Halt as halt:
            status, failed = self._halted(halt)
        self._runner.stop()
        self._notes += wording.missing_module_notes(self._session.missing_modules)
        main, files = self._program.main, self._program.files
        shown = [name for name in files if names.is_python(name) and not names.is_library(name)]
        sources = {name: as_shown(files[name]) for name in [main, *shown[:20]]}
        return Run(
            title=main,
            status=status,
            recording=self._session.recording,
            sources=sources,
            error=_failure(failed, sources) if failed else None,
            notes=self._notes,
            excuse="endless" if status == "limit" and self._is_animation else "",
        )

    def _play(self, session: Session) -> tuple[RunStatus, CheckFailed | None]:
        outline = session.request(wire.Survey()).outcome
        if isinstance(outline, wire.Raised):
            return "error", wording.explain_syntax(outline)
        request: wire.Request = wire.RunFile(self._next_pause(0))
        changed_at, poll_at = 0.0, self._before_poll
        while isinstance((reply := session.request(request)).outcome, wire.Paused):
            wanted, now = reply.outcome.wanted, session.now
            self.polled = list(reply.polled)
            self._wants_input.append(wanted != "time" or bool(reply.polled))
            self._count_frames(reply.events)
            inputs = self._due(now)
            if inputs is None:
                self._notes.append("The script stopped the recording.")
                self._is_animation = is_animation(session.recording, "virtual_seconds")
                return "waiting" if any(self._wants_input) else "limit", None
            if not inputs and wanted != "time":
                kinds = ["click", "key"] if wanted == "event" else [wanted]
                inputs = self._visitor.answer(kinds, session)
                poll_at = now + self._before_poll
            elif not inputs and reply.polled and now >= poll_at:
                inputs = self._visitor.answer(reply.polled, session)
            if inputs:
                self._last_input = len(session.recording.events)
                self.given += [(self._last_input, self._in_words(given)) for given in inputs]
            if inputs or reply.events:
                changed_at = now
            is_quiet = self._wants_input[-1] and now - changed_at > QUIET_SECONDS
            if not inputs and not self._cues and (wanted == "line" or is_quiet):
                return "waiting", None
            if self._frames > MOST_FRAMES:
                message = f"Your program was still going after {MOST_FRAMES:,} frames."
                self._is_animation = is_animation(session.recording, "virtual_seconds")
                return self._endless(CheckFailed("Never ends", f"{message} That is the limit."))
            patient = wanted != "time" and not inputs  # timers may still draw while it waits
            request = wire.Resume(inputs, self._next_pause(now - changed_at), patient)
        if isinstance(reply.outcome, wire.Raised):
            self.raised = reply.outcome
            return "error", wording.explain(reply.outcome)
        session.check_scratch()
        return "finished", None

    def _in_words(self, given: wire.Input) -> str:
        if given.kind == "fill":
            boxes = [box.id for box in text_boxes(open_window(self._session.scene))]
            given = replace(given, item=boxes.index(given.item) + 1)
        return action_in_words(given)

    def _next_pause(self, quiet: float) -> float:
        stride = self._session.now + min(max(1, quiet / 2), 60)
        return min(stride, self._cues[0].time) if self._cues else stride

    def _due(self, now: float) -> list[wire.Input] | None:
        """The script's next input if its time has come, or None at its `stop`."""
        inputs: list[wire.Input] = []
        while self._cues and self._cues[0].time <= now:
            time, action = self._cues.popleft()
            if action is None:
                if not inputs:
                    return None
                self._cues.appendleft(Cue(now + 0.2, None))  # once these have had their effect
            elif action.kind != "fill":
                inputs.append(action)
            elif boxes := text_boxes(open_window(self._session.scene))[action.item - 1 :]:
                inputs.append(wire.Input("fill", text=action.text, item=boxes[0].id))
            else:
                self._notes.append(f"At {time:g} s there was no text box {action.item} to fill.")
        return inputs

    def _count_frames(self, events: list[Event]) -> None:
        for event in events:
            if type(event) is Frame:
                self._frames += event.time - self._frame_time > SLEEP
                self._frame_time = event.time

    def _halted(self, halt: Halt) -> tuple[RunStatus, CheckFailed | None]:
        if (halt.reason.cause, halt.reason.detail) == ("exit", "0"):
            return "finished", None
        failed = wording.explain_halt(halt, LIMITS)
        self._is_animation = is_animation(self._session.recording, halt.reason.cause)
        is_endless = halt.reason.cause in ("drawing_calls", "virtual_seconds", "output_characters")
        if is_endless or self._is_animation:
            return self._endless(failed)
        return "error" if halt.reason.cause in ("exit", "crash", "garbage") else "limit", failed

    def _endless(self, failed: CheckFailed) -> tuple[RunStatus, CheckFailed | None]:
        """Hours of a bouncing ball, squeezed into one replay, would show nothing."""
        recording = self._session.recording
        end = _end_of_excerpt(recording.events, self._last_input)
        if end and _item_count(recording, None) <= 1.5 * _item_count(recording, end) + 10:
            del recording.events[end:]
            self._notes.append("The program did not end, so this shows only how it began.")
        else:
            self._notes.append("The program did not end, so I stopped it.")
        return ("waiting", None) if any(self._wants_input) else ("limit", failed)


def _end_of_excerpt(events: list[Event], start: int) -> int | None:
    """The moment of a finished frame some way after `start`, if the events go on past it."""
    frames, moment, time, finished = 0, 0, math.inf, 0
    for at, event in enumerate(events[start : start + _EXCERPT_EVENTS], start + 1):
        if type(event) is Frame:
            if event.time - time > SLEEP:
                frames, finished = frames + 1, moment
                if frames == _EXCERPT_FRAMES:
                    return finished
            moment, time = at, event.time
    if len(events) <= start + _EXCERPT_EVENTS:
        return None
    return finished if frames > 10 else moment


def _item_count(recording: Recording, moment: int | None) -> int:
    return sum(len(window.items) for window in recording.scene(moment).windows.values())


def _failure(failed: CheckFailed, sources: dict[str, str]) -> Failure:
    lines = sources.get(failed.file, "").split("\n")
    return Failure(
        kind=failed.kind,
        message=failed.message,
        hint=failed.hint,
        file=failed.file,
        line=failed.line,
        source=lines[failed.line - 1].strip() if 0 < failed.line <= len(lines) else "",
    )
