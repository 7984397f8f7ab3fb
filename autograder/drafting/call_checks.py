"""Turns the calls that the solution made into the checks of a function or a class.

Each call is made again on its own. One that then behaves differently is left out.
"""

import ast
import keyword
import re
from dataclasses import dataclass, field

from autograder.checks import CheckFailed, Run, Student
from autograder.checks.pictures.changes import NO_WINDOW, Change, Rules, change_since, marked_clicks
from autograder.drafting import demands
from autograder.drafting.calls import Call
from autograder.drafting.demands import as_code
from autograder.drafting.plan import Check, Example, Step
from autograder.drafting.trial import Trial, run_lines
from autograder.runner.session import Halt
from autograder.runner.starting import names_in

_MOST_CASES, _MOST_DRAWINGS, _MOST_CHECKS = 20, 5, 2  # for each function or method
_TAKEN = {
    "student",
    "expect",
    "step",
    "request",
    "case",
    "run",
    "result",
    "window",
    "actions",
    "answer",
}
_POINT = re.compile(r"student\.point(\([^()]*\))")
_DEPENDS = "behaves differently when it is called alone, as when it uses a global variable"


class Unsafe(Exception):
    """Why a call cannot be checked."""


@dataclass
class _Case:
    """The code of one call. Plain values are keywords, so that like calls share one check."""

    call: Call
    setup: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)  # the code for each parameter
    owner: str = ""  # the variable that holds a method's object
    demands: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # the same demands, for the handout
    window: str = ""  # the code for the window that it draws in

    def keyword(self, name: str, code: str) -> str:
        """Make a plain value or a Point a keyword of the check, and give the code that uses it."""
        name = self.unused(name)
        if _POINT.fullmatch(code):
            self.values[name] = code.removeprefix("student.point")
            return f"student.point(*{name})"
        if "student." in code or not _is_literal(code):
            return code
        self.values[name] = code
        return name

    def argument(self, parameter: str, code: str) -> str:
        """As `keyword`, but any other object gets a variable."""
        used = self.keyword(parameter, code)
        if used != code or code == "window":
            return used
        name = self.unused(parameter)
        self.setup.append(f"{name} = {code}")
        return name

    def unused(self, name: str) -> str:
        taken = {*self.values, self.owner, *(line.partition(" = ")[0] for line in self.setup)}
        while name in taken or name in _TAKEN or keyword.iskeyword(name):
            name += "_"
        return name

    def calling(self, as_run: bool) -> list[str]:
        """The lines that make the call, and leave its `result`."""
        call, arguments = self.call, list(self.variables.values())
        name = call.story[0].removeprefix("student.") if call.method == "__init__" else call.step
        if not as_run:
            target = f"{self.owner}.{call.method}" if self.owner else f"student.{name}"
            return [f"result = {target}({', '.join(arguments)})"]
        if self.owner:
            lines = [
                f"run = student.begin({', '.join([self.owner, repr(call.method), *arguments])})"
            ]
        else:
            lines = [f"run = student.start({', '.join([repr(name), *arguments])})"]
        if call.input:
            lines.append(f"student.give({self.keyword_for_input()})")
        return [*lines, "result = run.finish()"]

    def keyword_for_input(self) -> str:
        self.values["actions"] = repr(self.call.input)
        return "actions"

    @property
    def until_result(self) -> list[str]:
        as_run = bool(self.call.input) or any(re.search(r"\(run\b", line) for line in self.demands)
        return [*self.setup, *self.calling(as_run)]

    @property
    def body(self) -> list[str]:
        lines = self.until_result
        if not any(re.search(r"\bresult\b", line) for line in self.demands):
            lines[-1] = lines[-1].removeprefix("result = ")
        return [*lines, *self.demands]


def step_for(name: str, calls: list[Call], trial: Trial) -> Step:
    """The step of a function or a class, with a check for each method that shows anything."""
    step, reasons = Step(name), []
    for method in dict.fromkeys(call.method for call in calls):
        if method.startswith("_") and method != "__init__":
            continue
        cases: list[_Case] = []
        for call in _varied([call for call in calls if call.method == method])[:_MOST_CASES]:
            try:
                if sum(bool(case.window) for case in cases) < _MOST_DRAWINGS:
                    cases.append(_case_for(call, trial))
            except Unsafe as reason:
                reasons.append(str(reason))
        title = "_".join(filter(None, [name.lower(), method.strip("_")]))
        _add_checks(step, title, cases)
    for check in step.checks:
        check.points = 2 if len(step.checks) == 1 else 1
    if not step.checks:
        reasons.sort(key=lambda reason: reason == demands.ONLY_WORDS)  # any other says more
        step.why_by_eye = reasons[0] if reasons else "was never called with this input"
    return step


def _varied(calls: list[Call]) -> list[Call]:
    """First one call for each different result, so that no fixed answer passes."""
    firsts = {call.result: call for call in reversed(calls)}
    return sorted(calls, key=lambda call: (firsts[call.result] is not call, call.number))


def _add_checks(step: Step, title: str, cases: list[_Case]) -> None:
    groups: dict[str, list[_Case]] = {}
    for case in cases:
        groups.setdefault(repr([case.body, list(case.values)]), []).append(case)
    for number, group in enumerate(list(groups.values())[:_MOST_CHECKS], 1):
        name = title if number == 1 else f"{title}_{number}"
        values = [case.values for case in group]
        step.checks.append(Check(name, group[0].body, values[:2], hidden=values[2:]))
        step.examples.append(_example(group[0]))


def _case_for(call: Call, trial: Trial) -> _Case:
    """Raises Unsafe if the call cannot be checked."""
    if call.trouble or not call.result:
        raise Unsafe(call.trouble or "raised an error, or had not returned when the input ran out")
    case = _set_up(call, trial)
    try:
        with trial.student() as student:
            variables = run_lines(student, [*case.setup, *case.calling(as_run=True)], case.values)
            run = variables["run"]
            if student.chances:
                raise Unsafe(demands.RANDOM)
            if demands.is_animation(run.recording.events):
                raise Unsafe(demands.MOVING)
            _demand_result(case)
            if call.is_undrawn and call.window:
                variables["result"].draw(variables["window"])
                case.demands.append("result.draw(window)")
            _demand_picture(case, student, run, variables)
            _demand_answers(case, run, trial.strings)
        with trial.student() as student:
            run_lines(student, case.body, case.values)
    except (CheckFailed, Halt, AssertionError):
        raise Unsafe(_DEPENDS) from None
    if not case.demands:
        raise Unsafe(demands.ONLY_WORDS)
    return case


def _set_up(call: Call, trial: Trial) -> _Case:
    case = _Case(call)
    code = [*call.arguments.values(), *call.story]
    uses_window = any("window" in names_in(ast.parse(part)) for part in code)
    if call.window and (uses_window or call.is_undrawn):
        case.setup.append(f"window = {call.window}")
        case.window = "window"
    if call.method not in ("", "__init__"):
        case.owner = case.unused(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", call.step).lower())
        case.setup.append(f"{case.owner} = {_with_keywords(case, call.story[0], trial)}")
        case.setup += [f"{case.owner}.{earlier}" for earlier in call.story[1:]]
    for parameter, value in call.arguments.items():
        case.variables[parameter] = case.argument(parameter, value)
    return case


def _with_keywords(case: _Case, making: str, trial: Trial) -> str:
    """The code that makes an object, with its plain arguments as keywords of the check."""
    made = ast.parse(making, mode="eval").body
    assert isinstance(made, ast.Call)
    maker = ast.unparse(made.func)
    names = trial.parameters_of(maker.removeprefix("student.") + ".__init__")[1:]
    arguments = []
    for at, value in enumerate(made.args):
        name = names[at] if at < len(names) else "value"  # the constructor may be inherited
        arguments.append(case.argument(name, ast.unparse(value)))
    return f"{maker}({', '.join(arguments)})"


def _demand_result(case: _Case) -> None:
    call = case.call
    if call.result == "...":
        case.demands.append(f"expect(result).to_be_a({call.result_class!r})")
        case.words.append(f"It returns an object of the class `{call.result_class}`.")
    elif call.result != "None":
        case.demands.append(f"expect(result).to_be_like({case.keyword('expected', call.result)})")
        case.words.append(f"It returns {_as_students_code(call.result)}.")
    else:
        # With a result, a change to an argument may be only a means to it.
        for parameter, value in call.changed.items():
            if value.startswith(("[", "{")):
                variable, after = (
                    case.variables[parameter],
                    case.keyword(f"{parameter}_after", value),
                )
                case.demands.append(f"expect({variable}, {parameter!r}).to_be_like({after})")
                case.words.append(f"It changes `{parameter}` to {_as_students_code(value)}.")


def _demand_picture(case: _Case, student: Student, run: Run, variables: dict[str, object]) -> None:
    if not student.windows:
        return
    shown = case.window or "run.window"
    window_id = getattr(variables.get("window"), "id", None) or student.windows[-1].id
    whole = change_since(run, window_id, student.recording)
    code = repr([case.call.arguments, case.call.story])
    texts = [figure.text for figure in whole.added if figure.kind == "text"]
    own_words = [words for words in texts if words not in code]
    is_worded = any(demands.is_prompt(words) or demands.has_digits(words) for words in own_words)
    has_text_box = any(figure.kind == "window" for figure in whole.added)
    rules = Rules(
        texts=not (is_worded or has_text_box or (own_words and case.call.input)),
        colours=demands.has_colours(whole),
    )
    change = whole.under(rules, marked_clicks(student.recording.events, whole.after, rules))
    _demand_window(case, shown, whole)
    if not change.is_empty:
        options = [f", {name}=False" for name in ("texts", "colours") if not getattr(rules, name)]
        case.demands.append(f"student.draws_like_solution({shown}{''.join(options)})")
        case.words.append("\n\n" + demands.tell_change(change, rules.colours) + "\n\n")
        case.window = shown


def _demand_window(case: _Case, shown: str, change: Change) -> None:
    size = change.after.width, change.after.height
    if change.before is NO_WINDOW and case.call.result_class == "GraphWin":
        case.demands.append(f"expect((result.width, result.height), 'its size').to_equal({size})")
        case.words.append(f"The window is {size[0]} by {size[1]} pixels.")
    elif change.after.closed and shown == "window":
        case.demands.append("assert window.closed, 'I expected it to close the window.'")
        case.words.append("It closes the window.")


def _demand_answers(case: _Case, run: Run, strings: list[str]) -> None:
    given = [action.split(maxsplit=1 + action.startswith("fill"))[-1] for action in case.call.input]
    for code in case.call.arguments.values():
        if _is_literal(code) and type(ast.literal_eval(code)) in (str, int, float):
            given.append(str(ast.literal_eval(code)))
    answers = demands.answers_in(run.recording.events, strings, given)
    if answers:
        case.demands += demands.reporting(case.keyword("answers", repr(answers)))
        case.words.append(demands.tell_answers(answers))


def _example(case: _Case) -> Example:
    call = case.call
    name = call.method if case.owner else call.step
    if call.method == "__init__":
        name = call.story[0]
    made = _as_students_code(f"{name}({', '.join(call.arguments.values())})")
    words = f"Take {made}"
    if case.owner:
        words += f", after {', then '.join(map(_as_students_code, call.story))}"
    if case.window == "window":
        words += f", in a window of {demands.tell_window(call.window)}"
    if call.input:
        words += f", with {', '.join(map(demands.tell_input, call.input))}"
    example = Example(re.sub(r" *\n\n *", "\n\n", " ".join([f"{words}.", *case.words])).strip())
    if any("draws_like_solution" in line for line in case.demands):
        settings = [f"{name} = {code}" for name, code in case.values.items()]
        drawing = ["result.draw(window)"] if call.is_undrawn else []
        example.picture = [*settings, *case.until_result, *drawing, f"return {case.window}"]
    return example


def _as_students_code(code: str) -> str:
    code = re.sub(r"student\.make\('(\w+)', ", r"\1(", code)
    return as_code(code.replace("student.point(", "Point(").replace("student.", ""))


def _is_literal(code: str) -> bool:
    try:
        ast.literal_eval(code)
    except ValueError:
        return False
    return True
