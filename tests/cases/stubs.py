from tests.cases import edits

BEFORE = """\
import typing
from typing import TYPE_CHECKING

# top


class Ledger:
    rows = []
"""
STUB = "if TYPE_CHECKING:\n    def settle(n: int) -> int: ...\n"
METHOD = "if typing.TYPE_CHECKING:\n        def close(self): ...\n"
BANK = "if TYPE_CHECKING:\n    class Bank(Payer):\n        def pay(self): ...\n"
TOP = "# top\n"

# fmt: off
CASES = edits(
    "no_type_checking_stub", "app/ledger.py", BEFORE,
    function=(TOP, STUB, "if TYPE_CHECKING:\n    from bank import settle\n", "`settle` is defined only"),
    no_else=(TOP, STUB + "else:\n    other = 1\n", STUB + "else:\n    settle = load()\n", "`settle`"),
    negated=(TOP, "if not TYPE_CHECKING:\n    a = 1\nelse:\n    async def pay(): ...\n",
             "if not TYPE_CHECKING:\n    async def pay(): ...\n", "`pay`"),
    method=("rows = []\n", METHOD, METHOD + "    def close(self):\n        return 1\n", "`close`"),
    protocol=(TOP, "if TYPE_CHECKING:\n    class Bank:\n        def pay(self): ...\n",
              "if TYPE_CHECKING:\n    class Bank(typing.Protocol):\n        def pay(self): ...\n", "`Bank`"),
    derived=(TOP, f"class Payer: ...\n{BANK}", f"class Payer(typing.Protocol): ...\n{BANK}", "`Bank`"),
    alias=(TOP, "from typing import TYPE_CHECKING as TC\nif TC:\n    def pay(): ...\n",
           "from flags import ON as TC\nif TC:\n    def pay(): ...\n", "`pay`"),
)
