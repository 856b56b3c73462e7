"""A person at a terminal, for what a client shows only there."""

import os
import re
import signal
import time

import pexpect
import pyte

ROWS, COLUMNS, PATIENCE = 100, 200, 40
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][\d;]*[ $]?[^\d;hl]|\x1b[P_].*?\x1b\\")  # queries and keyboard modes
UNFINISHED = re.compile(rb"(\x1b(\[[^@-~]*)?)?\Z")


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *_, **__):
        """Colours do not matter here."""


class Terminal:
    def __init__(self, argv, cwd, env):
        env = {**env, "TERM": "xterm-256color"}
        self.client = pexpect.spawn(argv[0], argv[1:], cwd=cwd, env=env, dimensions=(ROWS, COLUMNS))
        self._screen = Screen(COLUMNS, ROWS)
        self._screen.write_process_input = self.client.send  # a client may ask where the cursor is
        self._stream, self._unread = pyte.ByteStream(self._screen), b""

    def look(self, seconds):
        """The screen, after that long."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if self.client.expect([r"(?s).+", pexpect.TIMEOUT, pexpect.EOF], timeout=0.1) == 0:
                self._unread += self.client.after
                whole = UNFINISHED.search(self._unread).start()
                self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", self._unread[:whole]))
                self._unread = self._unread[whole:]
        return "\n".join(line.rstrip() for line in self._screen.display if line.strip())


def converse(job, env):
    """Wait for each text, then press its keys. Gives a status, and the screens on which the texts were seen."""
    terminal, seen = Terminal(job["argv"], job["cwd"], env), []
    try:
        for text, *keys in job["keys"]:
            deadline = time.monotonic() + PATIENCE
            while text not in (screen := terminal.look(0.3)):
                if time.monotonic() > deadline or not terminal.client.isalive():
                    return 1, f"{text!r} was never shown:\n{screen}"
            seen.append(terminal.look(0.7))  # the text may show before the rest of its frame is drawn
            for key in keys:
                terminal.look(0.7)  # keys that come at once are taken for a paste, or dropped by a new dialog
                terminal.client.send(key)
        return 0, "\f".join(seen)
    finally:
        if terminal.client.isalive():
            os.killpg(terminal.client.pid, signal.SIGKILL)
