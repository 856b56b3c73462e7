"""An agent() call in a Workflow script has no literal model."""

from __future__ import annotations

ID = "workflow_agent_sizing_gate/no-model"
SEVERITY = "block"
