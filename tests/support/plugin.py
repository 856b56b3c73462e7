"""The plugin's files that follow from the template. `python -m tests.support.plugin` writes them again."""

import json
import tempfile
from pathlib import Path

from tests.support import TEMPLATE
from tests.support.pack import EVERYTHING, PATH, Pack, make_template

FOLDER = TEMPLATE / "_meta/hookpack_plugin"
CONFIG = ".claude/hooks/hookpack/config.json"


def derived(defaults, everything):
    """From two rendered packs. The plugin takes each event that any repository's answers could need."""
    hooks = everything.settings["hooks"]
    for event, (group,) in hooks.items():
        (handler,) = group["hooks"]
        handler["command"] = f'event={event}; . "$CLAUDE_PLUGIN_ROOT/_meta/hookpack_plugin/run.sh"'
    return {
        "hooks.json": json.dumps({"hooks": hooks}, indent=2) + "\n",
        f"defaults/{CONFIG}": defaults.read(CONFIG),
        "defaults/rules.md": defaults.read(".claude/rules/hookpack.md"),
    }


class Plugin(Pack):
    """A repository whose hooks are the plugin's, for a session that starts in `start`."""

    loaded = json.loads((FOLDER / "hooks.json").read_bytes())

    def __init__(self, path, data, start="."):
        super().__init__(path)
        Path(data).mkdir(exist_ok=True)
        self.env = {
            "CLAUDE_PLUGIN_ROOT": str(TEMPLATE),
            "CLAUDE_PLUGIN_DATA": str(data),
            "CLAUDE_PROJECT_DIR": str(self / start),
            "CLAUDE_CODE_SESSION_ID": "s1",
        }

    def fire(self, event, env=None, **options):
        return super().fire(event, env={**self.env, **(env or {})}, **options)

    def cli(self, *args, env=None, **options):
        return self.run(TEMPLATE / "bin/hookpack", *args, env={"PATH": PATH, **(env or {})}, **options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        template = make_template(Path(scratch, "template"))
        packs = [
            Pack(Path(scratch, name)).init().render(template, **answers)
            for name, answers in (("a", {}), ("b", EVERYTHING))
        ]
        Pack(FOLDER).write(derived(*packs))
