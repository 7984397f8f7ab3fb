"""Dialog boxes. Each is printed as a question, and the next typed line answers it."""

from collections.abc import Callable
from typing import Any

from autograder.screen.console import keyboard
from autograder.screen.tk import tcl
from autograder.screen.tk.colours import colour


def _ask(title: object, question: object) -> str | None:
    """None means that the dialog was cancelled, because input has ended."""
    print(f"[{tcl.text(title or 'Dialog')}] {tcl.text(question or '')} ", end="")
    return keyboard.next_line()


def _tell(title: object = None, message: object = None, **options: object) -> str:
    print(f"[{tcl.text(title or 'Message')}] {tcl.text(message or '')}")
    return "ok"


def _question(answers: dict[str, object]) -> Callable[..., object]:
    """The last answer is the one that closing the box gives."""

    def ask(title: object = None, message: object = None, **options: object) -> object:
        choices = dict.fromkeys(("y", "yes"), next(iter(answers.values())))
        choices |= dict.fromkeys(("n", "no"), list(answers.values())[1])
        choices |= answers | {word[0]: value for word, value in answers.items()}
        while (line := _ask(title, f"{tcl.text(message or '')} ({'/'.join(answers)})")) is not None:
            # Enter presses the default button, which is the first.
            if (word := line.strip().lower() or "y") in choices:
                return choices[word]
        return list(answers.values())[-1]

    return ask


def _value(convert: Callable[[str], Any]) -> Callable[..., object]:
    def ask(title: object, prompt: object, **options: Any) -> object:
        low, high, initial = map(options.get, ("minvalue", "maxvalue", "initialvalue"))
        while (line := _ask(title, prompt)) is not None:
            try:
                value = convert(line or ("" if initial is None else tcl.text(initial)))
            except ValueError:
                continue
            if (low is None or value >= low) and (high is None or value <= high):
                return value
        return None

    return ask


def _open_name(**options: object) -> str:
    return _ask(options.get("title") or "Open", "File name:") or ""


def _open_names(**options: object) -> tuple[str, ...] | str:
    return (name,) if (name := _open_name(**options)) else ""


def _save_name(**options: object) -> str:
    name = _ask(options.get("title") or "Save As", "File name:") or ""
    return (
        name + tcl.text(options.get("defaultextension", "")) if name and "." not in name else name
    )


def _open_file(mode: str = "r", **options: object) -> object:
    return open(name, mode) if (name := _open_name(**options)) else None


def _save_file(mode: str = "w", **options: object) -> object:
    return open(name, mode) if (name := _save_name(**options)) else None


def _colour(color: object = None, **options: object) -> tuple[object, object]:
    while line := _ask(options.get("title") or "Color", "Colour:"):
        try:
            value = colour(line)
        except tcl.TclError:
            continue
        return tuple(bytes.fromhex(value[1:])), value
    return None, None


_WORDS = "error info question warning abortretryignore ok okcancel retrycancel yesno yesnocancel"
MEMBERS: dict[str, dict[str, object]] = {
    "tkinter.messagebox": {
        **{word.upper(): word for word in f"{_WORDS} abort retry ignore cancel yes no".split()},
        **dict.fromkeys(("showinfo", "showwarning", "showerror"), _tell),
        "askquestion": _question({"yes": "yes", "no": "no"}),
        "askyesno": _question({"yes": True, "no": False}),
        "askyesnocancel": _question({"yes": True, "no": False, "cancel": None}),
        "askokcancel": _question({"ok": True, "cancel": False}),
        "askretrycancel": _question({"retry": True, "cancel": False}),
    },
    "tkinter.simpledialog": {
        "askstring": _value(str),
        "askinteger": _value(int),
        "askfloat": _value(float),
    },
    "tkinter.filedialog": {
        "askopenfilename": _open_name,
        "askopenfilenames": _open_names,
        "askdirectory": _open_name,
        "asksaveasfilename": _save_name,
        "askopenfile": _open_file,
        "asksaveasfile": _save_file,
    },
    "tkinter.colorchooser": {"askcolor": _colour},
}
