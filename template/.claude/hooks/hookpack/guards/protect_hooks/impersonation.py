"""Commands by which an agent would speak to the pack as the person, or as the client."""

from __future__ import annotations

from hookpack.shell import programs, spelling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Command

    Faults = Iterator[tuple[str, str]]  # a rule, and a message

DISPATCHER = "_dispatch.py"
PROMPT = "UserPromptSubmit"
HARMLESS_EVENTS = ("PreToolUse", "SubagentStop")  # what one guard is tried with by hand
LAST_SESSION = ("--continue", "--last", "latest")
# They show or store text, and hand it to no client.
INERT = ("builtins", "printers", "editors", "patchers", "git", "find", "fd", "wrappers", "windows")
TYPED = "an approval code counts only when the user types it"


def _holds_code(text: str) -> bool:
    words = [word.strip("`'\".,;:!()*{}[]") for word in text.lower().replace("\\n", " ").split()]
    return any(
        name.endswith("hookpack") and verb == "allow" and code and not code[:6].strip("0123456789abcdef\0")
        for name, verb, code in zip(words, words[1:], words[2:])
    )


def _to_the_pack(args: list[str], fed: str) -> Faults:
    """The event is named after the client, or else in the payload."""
    named = fed.partition("hook_event_name")[2].split('"')[2:3]
    for event in args[1:2] or named:
        if event == PROMPT:
            yield "approval", "only the client tells the pack what the user typed"
        elif event not in HARMLESS_EVENTS:
            yield "pack", "only the client tells the pack what has happened"


def _is_inert(program: str) -> bool:
    return program in (*programs.READERS, "gh", "tee", "hookpack") or programs.MODULES.get(program) in INERT


def faults(command: Command) -> Faults:
    """Of any command."""
    argv = command.argv
    names = [spelling.program(arg) for arg in argv]
    if DISPATCHER in names:
        at = names.index(DISPATCHER)
        if not at or programs.MODULES.get(programs.family(argv[0])) == "scripts" or argv[at - 1] == "run":
            yield from _to_the_pack(argv[at + 1 :], command.stdin())
    if not _is_inert(argv[0]) and _holds_code(" ".join(argv[1:])):
        yield "approval", TYPED


def _resumes(args: list[str], session: str) -> bool:
    short = any(flag == "-c" and "=" not in value for flag, value in zip(args, [*args[1:], ""]))  # else a setting
    return short or any(arg in LAST_SESSION or (session and arg.endswith(session)) for arg in args)


def client_faults(command: Command, session: str, *, is_own: bool) -> Faults:
    """Of a command that starts a client. `is_own`: the client of this session, in its project."""
    if _holds_code(command.stdin()):
        yield "approval", TYPED
    elif is_own and _resumes(command.argv[1:], session) and not _holds_code(" ".join(command.argv)):
        yield "approval", "a prompt sent to this very session would pass for the user's. Start a new session"
