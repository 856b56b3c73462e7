"""Inputs for the benchmarks, of any size."""

PLAIN = "git status --short && grep -rn total src | head -20"
COMMAND = "cd src && python -m pytest -q tests/test_cart.py -k 'total and not slow' 2>&1 | tail -20"
TEAM_RULES = [
    {"id": f"rule-{n}-{len(rule)}{next(iter(rule))}", "say": "Not here.", **rule}
    for n in range(17)
    for rule in (
        {"command": f"tool{n} install*"},
        {"files": f"api/v{n}/**"},
        {"files": "**/*.py", "adds": rf"\blegacy_{n}\("},
    )
][:50]
# Ten lines each. N becomes a serial number.
BLOCKS = {
    ("source", "py"): '''\
def price_N(cart, rate=0.2):
    """The cart's price, with tax."""
    try:
        total = sum(item["cents"] for item in cart.items)  # before tax
    except KeyError as error:
        raise ValueError(f"cart N has no price: {error}") from None
    log.info("priced %s", cart.id)
    return round(total * rate) + N


''',
    ("test", "py"): """\
@pytest.mark.parametrize("count", [1, 2, 3])
def test_price_N(shop, count):
    cart = shop.cart({"name": "tea", "cents": 250}, count)  # one item
    assert cart.count == count
    with pytest.raises(KeyError, match="missing"):
        cart.remove("coffee")
    assert cart.names == ["tea"]
    assert cart.total() == 250 * count + N


""",
    ("source", "ts"): """\
/** The cart's price, with tax. */
export function price_N(cart: Cart, rate = 0.2): number {
  try {
    log.info(`pricing ${cart.id}`)
  } catch (error) {
    throw new Error('cart N has no id', { cause: error })
  }
  return Math.round(sum(cart.items.map((item) => item.cents)) * rate) + N
}

""",
    ("test", "ts"): """\
describe('cart N', () => {
  it('has a price', async () => {
    const cart = await shop.cart({ name: 'tea', cents: 250 }) // one item
    expect(cart.count).toBe(1)
    expect(() => cart.remove('coffee')).toThrow(/missing/)
    expect(cart.names).toEqual(['tea'])
    expect(cart.total() - 250).toBe(0 + N)
  })
})

""",
}
NAMES = {"source": "src/cart.{}", "test": "tests/cart_test.{}"}


def text(kind, suffix, size):
    return "".join(BLOCKS[kind, suffix].replace("N", str(1_000_000 + n)) for n in range(size // 10))


def edit(kind, suffix, size):
    """A file's name and text, and an honest edit in its middle: in a test, to an assertion."""
    name, old = NAMES[kind].format(suffix), f"+ {1_000_000 + size // 20}"
    return name, text(kind, suffix, size), {"file_path": name, "old_string": old, "new_string": f"{old} + fee"}


def one_edit(kind, suffix):
    def make(size):
        name, content, fields = edit(kind, suffix, size)
        return {name: content}, "Edit", fields

    return 5000, make


def rewrite(kind, suffix, old, new):
    def make(size):
        name, content, _ = edit(kind, suffix, size)
        return {name: content}, "Write", {"file_path": name, "content": content.replace(old, new)}

    return 2000, make


def command(size, make):
    return size, lambda size: ({}, "Bash", {"command": make(size)})


def written(size, name, make):
    return size, lambda size: ({name: "\n"}, "Write", {"file_path": name, "content": make(size)})


# The usual large size of each, and how to make it.
GROWING = {
    "one edit, 5,000-line Python test": one_edit("test", "py"),
    "one edit, 5,000-line TypeScript test": one_edit("test", "ts"),
    "every test changed, 2,000 lines": rewrite("test", "ts", "250", "300"),
    "every test renamed, 2,000 lines": rewrite("test", "py", "t_price_", "t_cost_"),
    "every test loses a check, 2,000 lines": rewrite("test", "py", "assert cart.count", "cart.count"),
    "every handler emptied, 2,000 lines": rewrite("source", "ts", "throw new", "// throw new"),
    "1,000 Pester pipes": written(1000, "a.Tests.ps1", lambda size: f"It 'a' {{ $a{' | Should -Be 1' * size} }}"),
    "2,000 blocks after a catch": written(2000, "ATest.java", lambda size: "void a() { catch (E e" + "){}" * size),
    "a list of 100,000 numbers": written(100_000, "test_a.py", lambda size: f"A = [{'1, ' * size}]"),
    "600 commands": command(600, lambda size: "\n".join(f"echo {n} > out/{n}.txt" for n in range(size))),
    "1,900 arguments": command(1900, lambda size: "rm " + " ".join(f"out/{n}.txt" for n in range(size))),
    "5,000-line heredoc": command(5000, lambda size: f"cat > a.py <<'END'\n{text('source', 'py', size)}END"),
    "5 MB data file": (5, lambda size: ({}, "Write", {"file_path": "a.csv", "content": "1,2,3,4,5\n" * size * 10**5})),
}


def pytest_output(lines, failures=0):
    """What `pytest -v` prints."""
    tests = [f"tests/test_cart.py::test_price_{number}" for number in range(lines)]
    listed = [f"{test} {'FAILED' if at < failures else 'PASSED'}    [ 50%]" for at, test in enumerate(tests)]
    recap = [f"FAILED {test} - assert 2 == 3" for test in tests[:failures]]
    tally = f"{failures} failed, " * bool(failures) + f"{lines - failures} passed"
    return "\n".join([*listed, *recap, f"===== {tally} in 1.23s ====="])
