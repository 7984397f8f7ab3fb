"""Writes a draft lab's own files: lab.toml, the checks, the handout and pictures.py."""

import ast
import io
import json
import re
import textwrap
import tokenize
from dataclasses import dataclass

from autograder.drafting.demands import tell_input, tell_window
from autograder.drafting.plan import Check, Example, Step
from autograder.drafting.script_checks import ScriptPlan
from autograder.drafting.source import Source
from autograder.runner.starting import names_in

_WIDTH = 100


@dataclass
class Draft:
    name: str
    source: Source
    steps: list[Step]
    script: ScriptPlan | None = None

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def checks(self) -> list[tuple[Step, Check]]:
        return [(step, check) for step in self.steps for check in step.checks]


def lab_toml(draft: Draft) -> str:
    lines = ["format = 1", f'name = "{draft.name}"', f'title = "{draft.title}"']
    if draft.source.given:
        lines.append(f"given = {json.dumps(sorted(draft.source.given), ensure_ascii=False)}")
    for step in draft.steps:
        lines += ["", "[[steps]]", f'name = "{step.name}"']
        if step.why_by_eye:
            lines.append(f"# A person marks this, because it {step.why_by_eye}.")
            lines.append(f'rubric = {{ "Does what the handout says" = {step.points} }}')
    return "\n".join(lines) + "\n"


def public_checks(draft: Draft) -> str:
    blocks = []
    for step, check in draft.checks:
        keywords = [f"{name}={code}" for name, code in next(iter(check.cases), {}).items()]
        head = f'@step("{step.name}", points={check.points})\n'
        blocks.append(head + _function(_name_of(check), keywords, check.body))
        if check.cases[1:]:
            blocks.append(_more_inputs(_name_of(check), "again", check.cases[1:]))
    if draft.script and draft.script.is_replayable:
        body = ["student.start_program()", "student.give(INPUT)"]
        blocks.append("@whole_program\n" + _function("test_the_whole_program", [], body))
    code = "\n\n\n".join(blocks)
    used = [
        name
        for name in ("expect", "more_inputs", "step", "whole_program")
        if name in names_in(ast.parse(code))
    ]
    head = f'"""The public checks of {draft.title}."""\n\n'
    head += f"from autograder.checks import {', '.join(used)}\n"
    return f"{head}{_input_for(draft, code)}\n\n{code}\n"


def hidden_checks(draft: Draft) -> str:
    """Empty if there are no other inputs."""
    blocks = []
    for _, check in draft.checks:
        if check.hidden:
            blocks.append(_more_inputs(f"public.{_name_of(check)}", "hidden", check.hidden))
    head = '"""The public checks again, on other inputs."""\n\n'
    head += f"import test_{draft.name} as public\n\nfrom autograder.checks import more_inputs\n\n"
    return head + "\n".join(blocks) + "\n" if blocks else ""


def pictures_script(draft: Draft) -> str:
    """Empty if the handout has no picture."""
    blocks = []
    for step in draft.steps:
        for example in step.examples:
            if example.picture:
                blocks.append(_function(_picture_name(step, example), [], example.picture))
    code = "\n\n\n".join(blocks)
    head = '"""The handout\'s pictures: return a window for a PNG, or a run for a GIF."""\n'
    return f"{head}{_input_for(draft, code)}\n\n{code}\n" if blocks else ""


def handout(draft: Draft) -> str:
    files = " and ".join(f"`{file}`" for file in draft.source.code)
    parts = [f"# {draft.title}", f"Write your code in {files}, and run `check.py` to check it."]
    if any(example.picture for step in draft.steps for example in step.examples):
        parts.append(
            "Places are in pixels from the window's top left corner, and may be 2 pixels out. "
            "Draw no other shapes. The wording of prompts is up to you."
        )
    for step in draft.steps:
        if draft.script and step is draft.script.steps[0]:
            parts += _about_the_program(draft.script)
        definition = _definition_of(step.name, draft.source)
        parts.append(f"## `{step.name}`" if definition else f"## {step.name.capitalize()}")
        marking = " A person marks it." if step.why_by_eye else ""
        parts.append(f"It is worth {step.points} point{'s' * (step.points != 1)}.{marking}")
        parts += [textwrap.indent(definition, "    ")] if definition else []
        for example in step.examples:
            parts.append(example.words)
            if example.picture:
                file = _picture_name(step, example) + (".gif" if example.is_moving else ".png")
                parts.append(f"![{step.name}](pictures/{file})")
    return "\n\n".join([*filter(None, parts), "## Hand in", "Run `handin.py`."]) + "\n"


def _about_the_program(script: ScriptPlan) -> list[str]:
    sentences = []
    if script.window:
        sentences.append(f"Its window is {tell_window(script.window)}.")
    if script.input:
        sentences.append(f"It takes input such as {', '.join(map(tell_input, script.input))}.")
    return ["## The program", " ".join(sentences)] if sentences else []


def _definition_of(name: str, source: Source) -> str:
    """Its `def` line and docstring, or those of a class and its methods."""
    for text in source.code.values():
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
                return _outline(node)
    return ""


def _outline(node: ast.FunctionDef | ast.ClassDef) -> str:
    inside = [ast.get_docstring(node) or ""]
    if isinstance(node, ast.FunctionDef):
        head = f"{node.name}({ast.unparse(node.args)})"
    else:
        head = f"class {node.name}"
        methods = [part for part in node.body if isinstance(part, ast.FunctionDef)]
        inside += [
            _outline(method) for method in methods if not re.fullmatch("_.*[^_]", method.name)
        ]
    return "\n".join([head, *(textwrap.indent(text, "    ") for text in inside if text)])


def _function(name: str, keywords: list[str], body: list[str]) -> str:
    head = _wrapped(f"def {name}(", ["student", *keywords], "):")
    return "\n".join([head, *(f"    {line}" for line in body)])


def _more_inputs(check: str, suffix: str, cases: list[dict[str, str]]) -> str:
    name, arguments = f"{check.removeprefix('public.')}_{suffix}", []
    for case in cases:
        arguments.append("{" + ", ".join(f'"{key}": {code}' for key, code in case.items()) + "}")
    return _wrapped(f"{name} = more_inputs(", [check, *arguments], ")")


def _input_for(draft: Draft, code: str) -> str:
    if not draft.script or "INPUT" not in names_in(ast.parse(code)):
        return ""
    return "\n" + _wrapped("INPUT = [", list(map(repr, draft.script.input)), "]") + "\n"


def _wrapped(opening: str, items: list[str], closing: str) -> str:
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([opening, *(f"    {item}," for item in items), closing])


def with_double_quotes(code: str) -> str:
    """Python's `repr` writes 'red', and the rest of a lab has "red"."""
    lines = code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.STRING and re.fullmatch("'[^\"']*'", token.string):
            (row, start), (_, end) = token.start, token.end
            line = lines[row - 1]
            lines[row - 1] = f'{line[:start]}"{token.string[1:-1]}"{line[end:]}'
    return "\n".join(lines)


def _name_of(check: Check) -> str:
    return "test_" + re.sub(r"\W+", "_", check.name).strip("_")


def _picture_name(step: Step, example: Example) -> str:
    number = [other for other in step.examples if other.picture].index(example) + 1
    return f"{step.name.replace(' ', '_')}_picture" + (f"_{number}" if number > 1 else "")
