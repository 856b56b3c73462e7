"""An agent() call in a Workflow script has no literal model.

A script can start many agents, and each would inherit its parent's model.
"""

from __future__ import annotations

from hookpack.code import languages
from hookpack.guards.workflow_agent_sizing_gate import MODELS, calls, model_of
from hookpack.model import Comments, Finding
from hookpack.model.examples import Example

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hookpack.model import Script

ID = "workflow_agent_sizing_gate/no-model"
SEVERITY = "block"
FAILS = [Example(tool=("Workflow", {"script": "await agent('Find the callers.')"}))]
PASSES = [Example(tool=("Workflow", {"script": "await agent('Find the callers.', { model: 'haiku' })"}))]


def check(script: Script) -> Iterator[Finding]:
    source, path = languages.parse("javascript", script.text, jsx=False), script.path or "script"
    message, comments = f"agent() has no literal `model` of {', '.join(MODELS)}", Comments(source.comments)
    for call in calls(source):
        if not model_of(call):
            span = source.lines(call.start, call.next.end)
            yield Finding(ID, path, source.line(call.start), message, span=span, comments=comments)
