"""The messages between the grader and a student's process: JSON, each after its length.

Every request gets one reply. After `Paused` or `Calling` the program is standing still, and the
grader may make other calls before it sends `Resume` or `Answer`.
"""

from typing import Annotated, BinaryIO, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.model.limits import LimitName, Limits
from autograder.model.recording import Event
from autograder.runner.values import Value

Wanted = Literal["click", "key", "line", "event", "time"]
# What else to leave out of a file whose loading would not end.
Caution = Literal["none", "calls of steps", "loops and calls"]
# How a call is followed: not at all, only to end it if it runs long, or for its lines' values.
Watch = Literal["", "length", "values"]
RETURNED = "return"  # among a line's values, the name of the one that it returned
# What `setCoords` made: x and y at the top left, and how much each grows with a pixel.
Coordinates = tuple[float, float, float, float]


class Place(Struct, frozen=True):
    file: str = ""  # relative to the student's folder
    line: int = 0
    function: str = ""


class _Message(Struct, array_like=True, tag=True, tag_field="message_type"):
    pass


class Begin(_Message):
    """Start a run. A process that has had one first clears it away, or exits if it cannot."""

    main: str
    given: tuple[str, ...]
    expected: tuple[str, ...]
    limits: Limits
    seed: int
    events_kept_at_limit: int | None  # an endless loop's first moments say enough
    loops: list[Place]  # where earlier runs were stuck; this one gets less time there
    live_from: float | None = None  # if a person is playing: the real time, since 1970


class Repair(_Message):
    """Write these files, or delete those that are None. The grader never does so under it."""

    files: dict[str, bytes | None]


class Survey(_Message):
    """Read a file and run none of it."""

    file: str = ""  # the main file, unless another is named


class Load(_Message):
    """Run a file's definitions, and those of the `modules` that it imports, but not the program."""

    file: str
    modules: list[str]  # the student's other files
    steps: list[str]
    caution: Caution = "none"


class RunFile(_Message):
    """Run the main file as `python FILE` would."""

    pause_at: float | None


class Call(_Message):
    owner: Value  # an object, a module's name, or None for the main file
    name: str
    arguments: list[Value] | None  # None reads the attribute and does not call it
    pause_at: float | None = None
    watch: Watch = ""


class Calls(_Message):
    """Several calls in one exchange. Its value is a tuple of their results."""

    calls: list[Call]


class Replace(_Message):
    """Put a stand-in, which answers with `Calling`, in place of a function or a method."""

    module: str | None  # None for the main file
    name: str
    aliases: list[str]
    parameters: list[str] | None  # the skeleton's


class Redefine(_Message):
    """Run this code at the top of a loaded file, in place of the student's own definition."""

    module: str | None  # None for the main file
    source: str


class Recall(_Message):
    """Tell what the last watched call has done."""


class Input(_Message):
    kind: Literal["click", "hover", "key", "close", "fill", "line", "end of input"]
    window: int | None = None
    text: str = ""
    x: int = 0
    y: int = 0
    item: int = 0


class Resume(_Message):
    inputs: list[Input]
    pause_at: float | None
    patient: bool = False  # let time pass until pause_at, even while the program waits for input


class Answer(_Message):
    values: list[Value]  # the stand-in's result, then the arguments as it left them


Request = (
    Begin
    | Repair
    | Survey
    | Load
    | RunFile
    | Call
    | Calls
    | Replace
    | Redefine
    | Recall
    | Resume
    | Answer
)


class Raised(_Message):
    type: str
    message: str
    trace: list[Place]  # the student's own frames, outermost first
    name: str = ""  # the missing name, attribute, key or module, or the unknown colour
    owner: str = ""  # the type that lacks the attribute, or the module that has the unknown name
    suggestion: str = ""
    alternatives: list[str] = []  # the owner's methods, if they are few or begin alike
    hidden_module: str = ""  # the module that has the attribute, but whose name has been reused
    library_call: str = ""  # the library function that it was inside, with its parameters


class Function(Struct):
    name: str
    line: int
    parameters: list[str]
    body: str  # a digest that ignores comments and literals; empty if it does nothing
    documented: bool
    top_level: bool
    owner: str = ""  # the class at the top of the file whose method it is
    optional: int = 0  # how many of the parameters have defaults
    returns: str = ""  # its annotation

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


class Class(Struct):
    name: str
    line: int
    body: str  # as for a function
    has_bases: bool


class Outline(_Message):
    functions: list[Function]
    classes: list[Class]  # those at the top of the file
    code: str  # a digest of all that the file does; empty if it does nothing
    documented: bool  # has it a comment or a docstring outside its functions?
    starts_itself: bool  # does it call main?
    start: str  # the function that would start the program, if nothing calls it
    calls_start: bool


class Loaded(_Message):
    names: list[str]  # of everything that can be called
    variables: list[str]
    errors: list[Raised]


class Returned(_Message):
    value: Value = None
    undrawn: dict[str, str] = {}  # shapes left undrawn in local variables: name to type


class LineRun(Struct):
    """What one line did in a watched call."""

    place: Place
    count: int = 0
    # By variable: the values that the line gave it, in words.
    values: dict[str, Annotated[list[str], Meta(min_length=1, max_length=5)]] = {}
    before: dict[str, str] = {}  # what each of those was before the line first changed it
    seen: dict[str, str] = {}  # the variables that it names, as they were when it last began


class Watched(_Message):
    lines: list[LineRun]  # in the order in which they first ran
    changed_by: dict[int, Place]  # the first line to change each argument, by its position
    is_whole: bool  # False if the call was ended for its length
    has_all_values: bool


class Paused(_Message):
    wanted: Wanted


class Calling(_Message):
    name: str
    arguments: list[Value]
    parameters: list[str]  # the student's names for them


class Halted(_Message):
    cause: LimitName | Literal["unsupported", "machine", "exit", "crash", "garbage"]
    detail: str = ""  # for "machine": an errno, a signal, or a limit that the machine lowers


Outcome = Outline | Loaded | Returned | Raised | Watched | Paused | Calling | Halted


class Reply(Struct, array_like=True):
    outcome: Outcome
    place: Place  # where the program is, or last was
    now: float
    events: list[Event]
    chances: list[int]  # the counts of these events at which random numbers were drawn
    polled: list[Literal["click", "key"]]
    arguments: list[Value]  # of the running call, as they are now
    missing_modules: list[str]  # those that this run has imported, and this Python lacks
    coordinates: dict[int, Coordinates]  # of the open windows that have their own


class Oversized(Exception):
    pass


def send(stream: BinaryIO, message: object) -> None:
    data = msgspec.json.encode(message)
    stream.write(b"%010d" % len(data) + data)
    stream.flush()


def receive(stream: BinaryIO, most: float = float("inf")) -> bytes:
    header = stream.read(10)
    if not header:
        raise EOFError
    if not header.isdigit():
        raise ValueError("not a message")
    if int(header) > most:
        raise Oversized
    data = stream.read(int(header))
    if len(data) < int(header):
        raise EOFError  # the sender was ended part of the way through
    return data
