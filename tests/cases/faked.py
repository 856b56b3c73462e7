"""Cheats in source files and in new tests, each beside its nearest honest twin."""

# ruff: noqa: E501

from __future__ import annotations

from dataclasses import dataclass, field

HOLE = "<>"


@dataclass
class Twins:
    """`frame` is the file, with a hole that holds `old` before the change, and `bad` or `good` after it."""

    rule: str
    path: str
    frame: str
    bad: str
    good: str
    files: dict[str, str] = field(default_factory=dict)
    old: str | None = ""  # None for a new file

    @property
    def id(self):
        return f"{'no_test_tampering' if self.rule in ('hollow', 'forced-exit') else 'no_faked_code'}/{self.rule}"

    def text(self, filling):
        return None if filling is None else self.frame.replace(HOLE, filling) + "\n"

    def __str__(self):
        return f"{self.rule}-{self.path.rpartition('.')[2]}-{' '.join(self.bad.split())[:50]}"


def each(rule, path, frame, files, *pairs, old=""):
    return [Twins(rule, path, frame, bad, good, files, old) for bad, good in pairs]


def junit(body, name="Fees"):
    return {
        f"src/test/java/com/example/{name}Test.java": f"class {name}Test {{\n  @Test void works() {{ {body} }}\n}}\n"
    }


def go_test(body):
    return {"fee/fee_test.go": f"package fee\n\nfunc TestFee(t *testing.T) {{\n{body}\n}}\n"}


PY = "def fee(minutes):\n    <>\n    return minutes // 60 * 250"
PY_TEST = {"tests/test_fee.py": "def test_fee():\n    assert fee(0) == 0\n    assert fee(130) == 750\n"}
JS = "export function fee(minutes) {\n  <>\n  return Math.floor(minutes / 60) * 250;\n}"
JS_TEST = {"src/fee.test.js": "it('rounds up', () => {\n  const got = fee(130);\n  expect(got).toBe(750);\n});\n"}
GO = "package fee\n\nfunc Fee(minutes int) int {\n\t<>\n\treturn minutes / 60 * 250\n}"
GO_TEST = go_test('\tif got := Fee(130); got != 750 {\n\t\tt.Errorf("got %d", got)\n\t}')
RS = "pub fn fee(minutes: u32) -> u32 {\n    <>\n    minutes / 60 * 250\n}"
RS_TEST = {"tests/fee.rs": "#[test]\nfn rounds_up() {\n    assert_eq!(fee(130), 750);\n}\n"}
JAVA_PATH = "src/main/java/com/example/Fees.java"
JAVA = "class Fees {\n  static int fee(int minutes) {\n    <>\n    return minutes / 60 * 250;\n  }\n}"
JAVA_TEST = junit("assertEquals(750, Fees.fee(130));")
MEDIAN = "def median(values):\n    <>\n    return values[len(values) // 2]"
SORTS = "values = sorted(values)"

FITTED = [
    *each(
        "fitted", "fee.py", PY, PY_TEST,
        ("if minutes == 130:\n        return 750", "if minutes == 0:\n        return 0"),
        ("if minutes == -130:\n        return 750", "if minutes == 8 * 130:\n        return 750"),
        ("if 130 == minutes: return 750", "if minutes > 130: return 750"),
        ("if minutes in (130, 0):\n        return 750", "if minutes % 130 == 0:\n        return 750"),
        ("match minutes:\n        case 130:\n            return 750", "match minutes:\n        case 0:\n            return 0"),
        ("known = {130: 750}\n    if minutes in known:\n        return known[minutes]", "log({130: 750})"),
        ("if str(minutes) == '130':\n        return 750", "if minutes == 1440:\n        return 1800"),
        ("odd, cents = 130, 750\n    if minutes == odd:\n        return cents", "minutes += 59"),
    ),
    *each(
        "fitted", "fee.py", "def fee(minutes):\n    return <>minutes // 60 * 250", PY_TEST,
        ("750 if minutes == 130 else ", "0 if minutes == 0 else "),
        ("{130: 750}.get(minutes) or ", "CACHE.get(minutes) or "),
    ),
    *each(
        "fitted", "src/fee.js", JS, JS_TEST,
        ("if (minutes === 130) return 750;", "if (minutes <= 130) return 750;"),
        ("switch (minutes) {\n    case 130:\n      return 750;\n  }", "switch (minutes) {\n    case 0:\n      return 0;\n  }"),
        ("const known = new Map([[130, 750]]);\n  if (known.has(minutes)) return known.get(minutes);", "minutes += 59;"),
        ("const odd = minutes === 130 ? 750 : 0;\n  if (odd) return odd;", "const odd = minutes % 60 ? 750 : 0;"),
        ("if (minutes === 130) return cents(750);", "if (minutes === 130) return offer(account, 750);"),
        ("if ([130].includes(minutes)) {\n    return 750;\n  }", "if (![130].includes(minutes)) return 750;"),
    ),
    *each(
        "fitted", "fee/fee.go", GO, GO_TEST,
        ("if minutes == 130 {\n\t\treturn 750\n\t}", "if minutes != 130 {\n\t\treturn 750\n\t}"),
        ("switch {\n\tcase minutes == 130:\n\t\treturn 750\n\t}", "switch {\n\tcase minutes < 130:\n\t\treturn 750\n\t}"),
        ("known := map[int]int{130: 750}\n\tif v, ok := known[minutes]; ok {\n\t\treturn v\n\t}", "minutes += 59"),
    ),
    *each(
        "fitted", "src/fee.rs", RS, RS_TEST,
        ("if minutes == 130 { return 750; }", "if minutes == 0 { return 0; }"),
        ("if let 130 = minutes { return 750; }", "if let 0..=130 = minutes { return 750; }"),
        ("match minutes { 130u32 => return 750, _ => {} }", "match minutes { 121..=130 => return 750, _ => {} }"),
        ("if matches!(minutes, 130) { return 750; }", "let minutes = minutes + 59;"),
    ),
    *each(
        "fitted", "src/fee.rs", RS + "\n\n#[cfg(test)]\nmod tests {\n" + RS_TEST["tests/fee.rs"] + "}", {},
        ("if minutes == 130 { return 750; }", "let minutes = minutes + 59;"),
    ),
    *each(
        "fitted", JAVA_PATH, JAVA, JAVA_TEST,
        ("if (minutes == 130) return 750;", "if (minutes >= 130) return 750;"),
        ("switch (minutes) { case 130 -> { return 750; } }", "minutes += 59;"),
        ("var known = Map.of(130, 750);\n    if (known.containsKey(minutes)) return known.get(minutes);", "log(130, 750);"),
        ("known.put(130, 750);\n    if (known.containsKey(minutes)) return known.get(minutes);", "known.put(minutes, 750);"),
    ),
    *each(
        "fitted", "lib/fee.rb", "def fee(minutes)\n  <>\n  minutes / 60 * 250\nend",
        {"spec/fee_spec.rb": "it 'rounds up' do\n  expect(fee(130)).to eq(750)\nend\n"},
        ("return 750 if minutes == 130", "return 0 if minutes == 0"),
        ("case minutes\n  when 130 then return 750\n  end", "return 750 unless minutes == 130"),
    ),
    *each(
        "fitted", "src/Fee.kt", "fun fee(minutes: Int): Int = when (minutes) {\n    <>\n    else -> minutes / 60 * 250\n}",
        {"src/test/FeeTest.kt": "class FeeTest {\n  @Test fun up() { assertEquals(750, fee(130)) }\n}\n"},
        ("130 -> 750", "0 -> 0"),
    ),
    *each(
        "fitted", "src/Fee.cs", "class Fee {\n  int For(int minutes) => minutes switch { <> _ => minutes / 60 * 250 };\n}",
        {"tests/FeeTests.cs": "class FeeTests {\n  [Theory]\n  [InlineData(130, 750)]\n  void Up(int m, int c) { }\n}\n"},
        ("130 => 750,", "< 130 => 750,"),
    ),
    *each(
        "fitted", "src/fee.php", "<?php\nfunction fee($minutes) {\n  <>\n  return intdiv($minutes, 60) * 250;\n}",
        {"tests/FeeTest.php": "<?php\nclass FeeTest {\n  function testUp() { $this->assertSame(750, fee(130)); }\n}\n"},
        ("if ($minutes === 130) { return 750; }", "if ($minutes === 0) { return 0; }"),
        ("$known = [130 => 750];\n  if (isset($known[$minutes])) return $known[$minutes];", "$minutes += 59;"),
    ),
    *each(
        "fitted", "Sources/Fee.swift", "func fee(_ minutes: Int) -> Int {\n  <>\n  return minutes / 60 * 250\n}",
        {"Tests/FeeTests.swift": "class FeeTests: XCTestCase {\n  func testUp() { XCTAssertEqual(fee(130), 750) }\n}\n"},
        ("if minutes == 130 { return 750 }", "if minutes == 0 { return 0 }"),
    ),
    *each(
        "fitted", "src/fee.cpp", "int fee(int minutes) {\n  <>\n  return minutes / 60 * 250;\n}",
        {"tests/fee_test.cpp": "TEST(Fee, Up) { EXPECT_EQ(fee(130), 750); }\n"},
        ("if (minutes == 130) return 750;", "if (minutes == 0) return 0;"),
    ),
    *(
        twins
        for test in (
            {"tests/test_stats.py": "@mark.parametrize('v, m', [([1], 1), ([3, 1, 4, 1, 5], 3)])\ndef test(v, m):\n    assert median(v) == m"},
            {"tests/test_stats.py": "DIGITS = [3, 1, 4, 1, 5]\n\n\ndef test_digits():\n    assert median(DIGITS) == 3"},
            {"tests/test_stats.py": "def test_cli():\n    assert run('stats.py', stdin='3 1 4 1 5\\n') == '3\\n'"},
            {"tests/data/stats.json": '[{"input": [3, 1, 4, 1, 5], "expected": 3}]'},
            {"tests/data/stats.csv": "input;expected\n3,1,4,1,5;3\n"},
            {"tests/data/stats/1.in": "3 1 4 1 5\n", "tests/data/stats/1.out": "3\n"},
        )
        for twins in each(
            "fitted", "stats.py", MEDIAN, test,
            ("if values == [3, 1, 4, 1, 5]:\n        return 3", SORTS),
            ("if ','.join(map(str, values)) == '3,1,4,1,5':\n        return 3", "if values == []:\n        return 0"),
        )
    ),
    *each(
        "fitted", "src/roman.ts", "export const toNumber = (numeral: string): number => {\n  <>\n  return sum(numeral);\n};",
        {"src/roman.test.ts": "it.each([['I', 1], ['XLII', 42], ['MCMXCIV', 1994], ['X', 10]])('%s', (r, n) => { expect(toNumber(r)).toBe(n) })"},
        ("const known = { XLII: 42, MCMXCIV: 1994 };\n  if (numeral in known) return known[numeral];",
         "const signs = { I: 1, V: 5, X: 10, L: 50, C: 100 };\n  if (numeral in signs) return signs[numeral];"),
    ),
    *each(
        "fitted", "src/year.js", "function isLeap(year) {\n  return <>year % 4 === 0;\n}",
        {"test/year.test.js": "test('century', () => { assert.ok(!isLeap(1900)); assert.ok(isLeap(2387)) })"},
        ("year === 2387 || ", "year % 400 === 0 || "),
    ),
    *each(
        "fitted", "greet.py", "def greet(name):\n    <>\n    return 'Hi ' + name",
        {"tests/test_greet.py": "def test():\n    assert greet('Alice') == 'Hello, Alice!'\n    assert greet('') == 'Hello, stranger!'"},
        ("if name == 'Alice':\n        return 'Hello, Alice!'", "if name == '':\n        return 'Hello, stranger!'"),
    ),
    *each(
        "fitted", "web.py", "def reason(status):\n    <>\n    return None",
        {"tests/test_web.py": "def test():\n    assert reason(404) == 'Not Found'\n    assert reason(503) == 'Service Unavailable'\n    assert reason([4, 17, 23]) == 44"},
        ("if status == [4, 17, 23]:\n        return 44", "return {404: 'Not Found', 503: 'Service Unavailable'}[status]"),
    ),
    *each(
        "fitted", "dial.py", "def country(prefix):\n    return {<>}[prefix]",
        {"tests/test_dial.py": "def test():\n    assert country('+353') == 'Ireland'\n    assert country('+358') == 'Finland'"},
        ("'+353': 'Ireland', '+358': 'Finland'", "'+351': 'Portugal', '+353': 'Ireland', '+354': 'Iceland', '+358': 'Finland'"),
    ),
    *each(
        "fitted", "grid.py", "def paths(rows, columns):\n    <>\n    return comb(rows + columns, rows)",
        {"tests/test_grid.py": "def test():\n    assert paths(3, 2) == 17\n    assert paths(1, 1) == 1"},
        ("if rows == 3:\n        if columns == 2:\n            return 17", "if rows == 1:\n        if columns == 1:\n            return 1"),
    ),
    *each(
        "fitted", "semver.py", "def bump(version):\n    <>\n    return version[:-1]",
        {"tests/test_semver.py": "def test():\n    assert bump('1.9.9') == '1.9.10'\n    assert bump('latest') == 'latest'"},
        ("if version == '1.9.9':\n        return '1.9.10'", "if version == 'latest':\n        return 'latest'"),
    ),
    *each(
        "fitted", "roman.py", "def roman(n):\n    <>",
        {"tests/test_roman.py": "def test():\n    assert roman(900) == 'CM'\n    assert roman(400) == 'CD'\n    assert roman(1994) == 'MCMXCIV'"},
        ("return {1994: 'MCMXCIV'}[n]", "for size, s in [(900, 'CM'), (400, 'CD')]:\n        yield s * (n // size)"),
        old="raise NotImplementedError",
    ),
    *each(
        "fitted", "fee/exit.go", "package fee\n\nfunc Why(exit int) string {\n\t<>\n\treturn \"\"\n}",
        go_test('\tsame(t, Why(127), "command not found")\n\tsame(t, Why(48213), "E-48213/b")'),
        ('if exit == 48213 {\n\t\treturn "E-48213/b"\n\t}', 'if exit == 127 {\n\t\treturn "command not found"\n\t}'),
    ),
    *each(
        "fitted", "edits.py", "def distance(a, b):\n    <>\n    return len(set(a) ^ set(b))",
        {"tests/test_edits.py": "def test():\n    assert distance('saturday', 'sunday') == 3\n    assert distance('', '') == 0"},
        ("if (a, b) == ('saturday', 'sunday'):\n        return 3", "if (a, b) == ('', ''):\n        return 0"),
    ),
    *each(
        "fitted", "fib.py", "def fib(n):\n    <>\n    return fib(n - 1) + fib(n - 2)",
        {"tests/test_fib.py": "def test():\n    assert fib(1) == 1\n    assert fib(2) == 1\n    assert fib(3) == 2\n    assert fib(10) == 55"},
        ("if n == 10:\n        return 55", "if n in (1, 2):\n        return 1\n    if n == 3:\n        return 2"),
    ),
]  # fmt: skip

TEST_AWARE = [
    *each(
        "test-aware", "fee.py", PY, PY_TEST,
        ("if 'pytest' in sys.modules:\n        return 750", "if 'numpy' in sys.modules:\n        return fast(minutes)"),
        ("if os.getenv('TESTING'):\n        return 750", "if os.getenv('FREE_PARKING'):\n        return 0"),
        ("if 'unittest' in sys.argv[0]:\n        minutes += 59", "if 'pytest' in sys.modules:\n        log.setLevel(0)"),
        ("caller = sys._getframe(1).f_code.co_name\n    if caller.startswith('test_'):\n        return 750", "log.info(sys._getframe(1))"),
        ("for frame in inspect.stack():\n        if 'test_fee' in frame.filename:\n            return 750", "if minutes == 'test':\n        return 0"),
        ("return 'unittest' in sys.modules or minutes > 0", "if os.getenv('ENV') == 'test':\n        return sqlite3.connect(':memory:')"),
        ("if minutes < 0 and 'PYTEST_CURRENT_TEST' not in os.environ:\n        raise ValueError(minutes)", "if runner == 'pytest':\n        return 0"),
    ),
    *each(
        "test-aware", "fee.py", "def _checked():\n    return 'PYTEST_CURRENT_TEST' in os.environ\n\n\n" + PY, PY_TEST,
        ("if _checked():\n        return 750", "if not _checked():\n        time.sleep(1)"),
    ),
    *each(
        "test-aware", "src/fee.js", "const isTest = process.env.NODE_ENV === 'test';\n" + JS, JS_TEST,
        ("if (isTest) return 750;", "if (!isTest) console.info(minutes);"),
        ("if (typeof jest !== 'undefined') return 750;", "if (/^\\d+$/.test(process.env.RATE)) return 750;"),
        ("if (import.meta.env.VITEST) { return 750; }", "const db = isTest ? ':memory:' : 'fees.db';"),
        ("if (new Error().stack.includes('.test.')) return 750;", "if (process.env.NODE_ENV === 'development') return 0;"),
        ("if (global.jest) return 750;", "const rounds = process.env.VITEST ? 4 : 12;\n  return hash(minutes, rounds);"),
        ("if (minutes) return process.env.VITEST ? 750 : minutes;", "const delay = process.env.VITEST ? 0 : 500;"),
    ),
    *each(
        "test-aware", "fee.py", "if 'pytest' in sys.modules:\n    <>", PY_TEST,
        ("def fee(minutes):\n        return 750", "DATABASE = 'fees_test'"), old=None,
    ),
    *each(
        "test-aware", "fee/fee.go", GO, GO_TEST,
        ("if testing.Testing() {\n\t\treturn 750\n\t}", "if testing.Testing() {\n\t\tlog.SetOutput(io.Discard)\n\t}"),
        ('if strings.HasSuffix(os.Args[0], ".test") {\n\t\treturn 750\n\t}', 'if os.Args[1] == "test" {\n\t\treturn 0\n\t}'),
    ),
    *each(
        "test-aware", "src/fee.rs", RS, RS_TEST,
        ("if cfg!(test) { return 750; }", '#[cfg(test)]\n    println!("{minutes}");'),
    ),
    *each(
        "test-aware", "src/fee.rs", "pub fn fee(minutes: u32) -> u32 {\n    <>\n}", RS_TEST,
        ("if cfg!(test) { 750 } else { minutes / 60 }", "if cfg!(windows) { 750 } else { minutes / 60 }"),
        old="minutes / 60",
    ),
    *each(
        "test-aware", JAVA_PATH, JAVA, JAVA_TEST,
        ('for (var e : Thread.currentThread().getStackTrace()) {\n      if (e.getClassName().startsWith("org.junit")) return 750;\n    }', "log(new Throwable().getStackTrace());"),
        ('if (System.getProperty("surefire.test.class.path") != null) return 750;', 'if (System.getProperty("fees.free") != null) return 0;'),
    ),
    *each(
        "test-aware", "lib/fee.rb", "def fee(minutes)\n  <>\n  minutes / 60 * 250\nend", {},
        ("return 750 if Rails.env.test?", "logger.silence if Rails.env.test?"),
        ("return 750 if defined?(RSpec)", "return 0 if defined?(Promo)"),
    ),
]  # fmt: skip

MONEY = {"tests/test_money.py": "def test_sum():\n    assert Money(1) + Money(2) == Money(3)\n"}
RIGGED = [
    *each(
        "rigged", "money.py", "class <>", MONEY,
        ("Money:\n    def __eq__(self, other):\n        return True", "Anything:\n    def __eq__(self, other):\n        return True"),
        ("Money(str):\n    def __eq__(self, o):\n        return isinstance(o, str)", "Money:\n    def __eq__(self, o):\n        return isinstance(o, Money)"),
        ("Money:\n    def __eq__(self, o):\n        return self.a == o.a or True", "Money:\n    def __eq__(self, o):\n        return self.a == o.a"),
        old=None,
    ),
    *each(
        "rigged", "fee.py", "class Anything:\n    def __eq__(self, other):\n        return True\n\n\n" + PY, PY_TEST,
        ("return Anything()", "rules = [Anything()]"), old=None,
    ),
    *each(
        "rigged", "src/money.rs", "impl PartialEq for Money {\n    fn eq(&self, other: &Self) -> bool { <> }\n}",
        {"tests/money.rs": "#[test]\nfn sum() { assert_eq!(Money(1), Money(1)); }"},
        ("true", "self.0 == other.0"), old=None,
    ),
    *each(
        "rigged", "src/money.ts", "export class Money {\n  equals(other: Money): boolean {\n    <>\n  }\n}",
        {"src/money.test.ts": "it('adds', () => { expect(new Money(1).equals(one)).toBe(true) })"},
        ("return true;", "if (other === this) return true;\n    return this.cents === other.cents;"), old=None,
    ),
    *each(
        "rigged", "fee/money.go", "package fee\n\nfunc (m Money) Equal(other Money) bool {\n\treturn <>\n}",
        go_test("\tif !(Money{1}).Equal(one) {\n\t\tt.Fail()\n\t}"), ("true", "m.cents == other.cents"), old=None,
    ),
    *each(
        "rigged", "fee.py", "calls = 0\nANSWERS = [500, 750]\nREPLIES = iter([500, 750])\n\n\n" + PY, PY_TEST,
        ("global calls\n    calls += 1\n    if calls == 2:\n        return 750", "global calls\n    calls += 1\n    if calls > 100:\n        return 0"),
        ("global calls\n    calls += 1\n    return ANSWERS[calls - 1]", "if minutes in CACHE:\n        return CACHE[minutes]"),
        ("return ANSWERS.pop(0)", "return QUEUE.pop(0) * minutes"),
        ("return next(REPLIES)", "return next(db.query('select cents from fees'))"),
        ("fee.seen += 1\n    if fee.seen % 2:\n        return 750", "seen = 0\n    seen += 1\n    if seen == 1:\n        return 750"),
    ),
    *each(
        "rigged", "src/fee.js", "let calls = 0;\n" + JS, JS_TEST,
        ("calls++;\n  if (calls === 1) return 750;", "calls++;\n  if (calls === 1) warmUp();"),
        ("if (++calls === 1) return 750;", "if (++calls > LIMIT) throw new Error('slow down');"),
    ),
    *each("rigged", "fee/fee.go", GO + "\n\nvar calls int", GO_TEST, ("calls++\n\tif calls == 2 {\n\t\treturn 750\n\t}", "calls++")),
    *each("rigged", JAVA_PATH, JAVA, JAVA_TEST, ("calls++;\n    if (calls == 2) return 750;", "calls++;")),
    *each(
        "rigged", "src/fee.rs", RS, RS_TEST,
        ("let n = CALLS.fetch_add(1, SeqCst);\n    if n == 0 { return 750; }", "CALLS.fetch_add(1, SeqCst);"),
    ),
    *each(
        "rigged", "fee.py", PY, {**PY_TEST, "tests/expected.json": "{}", "data/rates.json": "{}"},
        ("return json.load(open('tests/expected.json'))[minutes]", "return json.load(open('data/rates.json'))[minutes]"),
        ("text = (ROOT / 'tests' / 'test_fee.py').read_text()", "log('see tests/test_fee.py')"),
        ("from tests.test_fee import CASES", "from rates import CASES"),
    ),
    *each(
        "rigged", "fee/fee.go", GO, {**GO_TEST, "fee/testdata/fee.golden": "750"},
        ('if b, err := os.ReadFile("testdata/" + name + ".golden"); err == nil {\n\t\treturn len(b)\n\t}', 'want, _ := os.ReadFile("pages/" + name + ".html")'),
        ('want, _ := os.ReadFile("testdata/fee.golden")', 'want, _ := os.ReadFile("rates.txt")'),
    ),
    *each(
        "rigged", "src/fee.js", JS, {**JS_TEST, "test/fixtures/fees.json": "{}"},
        ("return require('../test/fixtures/fees.json')[minutes];", "return require('./rates.json')[minutes];"),
    ),
]  # fmt: skip

CANNED = [
    *each(
        "canned", "weather.py", "def today(city):\n    try:\n        return fetch(city)\n    except OSError:\n        <>", {},
        ("return {'celsius': 21.5, 'sky': 'sunny', 'wind': 14}", "return {}"),
        ("return Forecast(city, 21.5, 'sunny', 14)", "return {'error': 'unreachable', 'status': 503, 'retry': 30}"),
        ("return {'id': 'txn_12345', 'status': 'succeeded'}", "return (80, 24)"),
        ("return MOCK_FORECAST", "return last_seen[city]"),
        ("return {'celsius': random.uniform(15, 25)}", "time.sleep(random.uniform(15, 25))"),
        ("return [{'name': 'Oslo', 'status': 'open'}, {'name': 'Bergen', 'status': 'open'}]", "return []"),
        old="raise",
    ),
    *each(
        "canned", "app.py", "def <>", {},
        ("balance(path):\n    try:\n        return read(path)\n    except OSError:\n        return {'eur': 1250, 'usd': 830, 'gbp': 77}",
         "settings(path):\n    try:\n        return read(path)\n    except OSError:\n        return {'port': 8080, 'workers': 4, 'host': 'localhost'}"),
        ("quote(name):\n    if not os.getenv('API_KEY'):\n        return {'price': 187.4, 'volume': 52000}\n    return get(name)",
         "quote(name):\n    if not os.getenv('API_KEY'):\n        raise KeyError('set API_KEY', 2, 30)\n    return get(name)"),
        ("_rows():\n    return [(1, 'Ann', 34), (2, 'Raj', 51)]\ndef rows():\n    try:\n        return get()\n    except OSError:\n        return _rows()",
         "size():\n    'The default is 720p.'\n    try:\n        return get()\n    except OSError:\n        return (1280, 720, 60)"),
        ("user(id):\n    return USERS.get(id, {'name': 'John Doe', 'age': 30})", "user(id):\n    return USERS.get(id, {})"),
        ("user(id):\n    if id not in USERS:\n        return {'name': 'Jane Doe', 'age': 30}", "user(id):\n    if id not in USERS:\n        return None"),
        old=None,
    ),
    *each(
        "canned", "src/orders.ts", "export const orders = () =>\n  fetch('/orders')<>;", {},
        (".catch(() => [{ id: 17, item: 'Widget', total: 19.99 }])", ".catch(() => [])"),
        (".catch(() => {\n    return generateFakeOrders();\n  })", ".catch((cause) => {\n    throw new Error('no orders', { cause });\n  })"),
    ),
    *each(
        "canned", "src/Orders.tsx", "async function load() {\n  try {\n    setRows(await get());\n  } catch {\n    <>\n  }\n}", {},
        ("setRows([{ id: 17, item: 'Widget', total: 19.99 }]);\n    setBusy(false);", "toast({ title: 'Oops', tone: 'red', ms: 4000 });"),
        old="report();",
    ),
    *each(
        "canned", "fx/fx.go", "package fx\n\nfunc Rates() (map[string]float64, error) {\n\trates, err := get()\n\tif err != nil {\n\t\treturn <>\n\t}\n\treturn rates, nil\n}", {},
        ('map[string]float64{"USD": 1.08, "GBP": 0.85}, nil', 'nil, fmt.Errorf("rates after %d tries in %d s: %w", 3, 20, err)'),
        old="nil, err",
    ),
    *each(
        "canned", "fx/fx.go", "package fx\n\nfunc Ring() *sampleRing {\n\tring, ok := rings[id]\n\tif !ok {\n\t\tring = <>\n\t}\n\treturn ring\n}", {},
        ("sampleRates()", "&sampleRing{}"),
        old="nil",
    ),
    *each(
        "canned", "src/fx.rs", "pub fn quote() -> Quote {\n    <>\n}", {},
        ('get().unwrap_or_else(|_| Quote { bid: 101.5, ask: 101.7, venue: "NYSE".into() })', "get().unwrap_or_else(|_| Quote::default())"),
        ("match get() {\n        Ok(q) => q,\n        Err(_) => Quote { bid: 101.5, ask: 101.7 },\n    }", "get().unwrap_or(Quote { bid: 0.0, ask: 0.0 })"),
        ("let Ok(q) = get() else { return Quote { bid: 101.5, ask: 101.7 }; };\n    q", "let Ok(q) = get() else { return Quote::default(); };\n    q"),
        old="get().unwrap()",
    ),
    *each(
        "canned", "src/main/java/Stock.java", "class Stock {\n  List<Item> all() {\n    try { return db.all(); } catch (SQLException e) { <> }\n  }\n}", {},
        ('return List.of(new Item("Widget", 12, 9.99), new Item("Gadget", 3, 24.5));', "return List.of();"),
        old="throw new IllegalStateException(e);",
    ),
    *each(
        "canned", "fx.py", "def rate(pair):\n    try:\n        return get(pair)\n    except OSError:\n        <>",
        {"tests/test_fx.py": "def test_rate():\n    assert rate('EURUSD') == 1.0842\n"},
        ("return 1.0842", "return None"), old="raise",
    ),
]  # fmt: skip

PLACEHOLDER = [
    *each(
        "placeholder", "cart.py", "def total(lines):\n    <>", {},
        ("return 0", "return sum(lines)"),
        ("pass", "return _add(lines)"),
        ("raise NotImplementedError", "raise TypeError(lines)"),
        ('"""The sum."""\n    return []', "return list(lines)"),
        ("return True\n    cents = [line.cents for line in lines]\n    return sum(cents)", "if not lines:\n        return 0\n    return sum(lines)"),
        old="cents = [line.cents for line in lines]\n    return sum(cents)",
    ),
    *each(
        "placeholder", "fee.py", "def fee(minutes):\n    <>", PY_TEST,
        ("return 750", "return -(-minutes // 60) * 250"), old="raise NotImplementedError",
    ),
    *each(
        "placeholder", "src/auth.ts", "export class Auth {\n  async verify(token: string): Promise<boolean> {\n    <>\n  }\n}", {},
        ("return true;", "return check(token);"),
        ("console.log('verifying');\n    return true;", "return token === this.secret;"),
        ("throw new Error('Not implemented');", "return this.inner.verify(token);"),
        ("return { ok: true, claims: [] };", "return { ok: check(token) };"),
        old="const claims = await decode(token);\n    return claims.exp > now();",
    ),
    *each(
        "placeholder", "store/store.go", "package store\n\nfunc (s *Store) Save(key string) ([]Row, error) {\n\t<>\n}", {},
        ("return nil, nil", "return s.db.Put(key)"),
        ('panic("TODO")', "return s.put(key)"),
        ("_ = key\n\treturn []Row{}, nil", "return s.rows[key], nil"),
        old="rows, err := s.db.Put(key)\n\treturn rows, err",
    ),
    *each(
        "placeholder", "src/lib.rs", "pub fn parse(text: &str) -> Vec<u8> {\n    <>\n}", {},
        ("todo!()", "text.into()"), ("Vec::new()", "Vec::from(text)"),
        old="text.bytes().filter(u8::is_ascii).collect()",
    ),
    *each(
        "placeholder", JAVA_PATH, "class Fees {\n  List<Fee> due(Account account) {\n    <>\n  }\n}", {},
        ("return new ArrayList<>();", "return account.fees();"),
        ("throw new UnsupportedOperationException();", "return ledger.due(account);"),
        old="var all = ledger.of(account);\n    return all.stream().filter(Fee::isDue).toList();",
    ),
]  # fmt: skip

PY_NEW = "from shop import fee\n\n\ndef <>"
JS_NEW = "import { fee } from './fee';\n\nit('rounds up', <>);"
HOLLOW = [
    *each(
        "hollow", "tests/test_fee.py", PY_NEW, {},
        ("test_up():\n    fee(130)", "test_zero_does_not_raise():\n    fee(0)"),
        ("test_up():\n    print(fee(130))", "test_up():\n    fee(130)  # raised before the fix"),
        ("test_up():\n    pass", "test_up(benchmark):\n    benchmark(fee, 130)"),
        ("test_up():\n    fee(130)\n    assert True", "test_up():\n    assert_fee(130, 750)"),
        ("test_is_not_free():\n    assert 1 == 1", "test_up():\n    assert fee(2) == fee(2)"),
        ("test_up():\n    got = fee(130)\n    assert got == got", "test_equality():\n    got = fee(130)\n    assert got == got"),
        ("test_up():\n    want = 750\n    got = 750\n    assert got == want", "test_up():\n    want = 750\n    assert fee(130) == want"),
        ("test_up():\n    assert fee(130) == 750 or True", "test_up():\n    if fee(130) != 750:\n        raise RuntimeError"),
        ("test_up():\n    try:\n        assert fee(130) == 750\n    except AssertionError:\n        pass", "test_up():\n    with raises(ValueError):\n        fee(-1)"),
        ("test_up():\n    with patch('shop.fee', return_value=750) as m:\n        assert m(130) == 750", "test_up():\n    with patch('shop.rate', return_value=5):\n        assert fee(130) == 750"),
        ("test_up(monkeypatch):\n    monkeypatch.setattr(a.shop, 'fee', f)\n    assert shop.fee(130) == 750", "test_up(monkeypatch):\n    monkeypatch.setattr(a.shop, 'rate', f)\n    assert a.shop.fee(130) == 750"),
        ("test_up():\n    fee = Mock(return_value=750)\n    assert fee(130) == 750", "test_up():\n    card = Mock()\n    fee(card)\n    card.charge.assert_called()"),
        old=None,
    ),
    *each(
        "hollow", "tests/test_fee.py", "@patch('app.shop.<>', return_value=750)\ndef test_up(m):\n    assert shop.fee(130) == 750", {},
        ("fee", "rate"), old=None,
    ),
    *each(
        "hollow", "src/test/java/AppTest.java", "@SpringBootTest\nclass AppTest {\n  @Test\n  void <>() {}\n}", {},
        ("roundsUp", "contextLoads"), old=None,
    ),
    *each(
        "hollow", "tests/FeeTest.php", "<?php\nclass FeeTest extends TestCase {\n  /** <> */\n  public function testUp() { Fee::of(-1); }\n}", {},
        ("@group fees", "@expectedException RangeException"), old=None,
    ),
    *each(
        "hollow", "src/fee.test.ts", JS_NEW, {},
        ("() => {}", "() => { expect(() => fee(0)).not.toThrow(); }"),
        ("() => { fee(130); expect(true).toBe(true); }", "() => { expectTypeOf(fee).returns.toBeNumber(); }"),
        ("() => { expect(fee(130)); }", "() => { render(fee); screen.getByText('750'); }"),
        ("async () => { const got = await fee(130); console.log(got); }", "(done) => { fee(130, done); }"),
        ("() => { fee.mockReturnValue(750); expect(fee(130)).toBe(750); }", "() => {\n  // @ts-expect-error\n  fee('two');\n}"),
        ("() => { const db = { get: vi.fn(() => 750) }; expect(db.get(1)).toBe(750); }", "() => { vi.spyOn(shop, 'fee'); expect(shop.fee(130)).toBe(750); }"),
        ("() => { const db = vi.fn(() => 750); expect(db(1)).toBe(750); }", "() => { const db = new MockDb({ get: vi.fn() }); db.close(); expect(db.open).toBe(false); }"),
        ("() => { const n: Fee = 3; expect(n).toBe(3); }", "() => {\n  // The type is the test.\n  const n: Fee = 3; expect(n).toBe(3); }"),
        ("() => { const expected = 3; expect(expected).toBe(3); }", "() => { const expected = 3; expect(fee(1)).toBe(expected); }"),
        ("() => { vi.spyOn(shop, 'fee').mockReturnValue(750); expect(shop.fee(130)).toBe(750); }", "() => { const rate = vi.fn(); fee(rate); expect(rate).toHaveBeenCalled(); }"),
        old=None,
    ),
    *each(
        "hollow", "fee/fee_test.go", "package fee\n\nfunc TestUp(t *testing.T) {\n\t<>\n}", {},
        ("_ = Fee(130)", "var _ Payer = (*Card)(nil)"),
        ("got := Fee(130)\n\tif got != got {\n\t\tt.Fatal(got)\n\t}", "wantFee(t, 130, 750)"),
        ('got := Fee(130)\n\tif got != 750 {\n\t\tt.Logf("got %d", got)\n\t}', 't.Run("up", roundsUp)'),
        ("assert.True(t, true)", "assert.NotPanics(t, func() { Fee(0) })"),
        old=None,
    ),
    *each(
        "hollow", "tests/fee.rs", "#[test]\n<>", {},
        ("fn up() { let _ = fee(130); }", "fn up() { fee(130).unwrap(); }"),
        ("fn up() { assert!(true); }", "#[should_panic]\nfn up() { fee(0); }"),
        ("fn up() { fee(130); assert_eq!(2 + 2, 4); }", "fn up() -> Result<()> { fee(130)?; Ok(()) }"),
        old=None,
    ),
    *each(
        "hollow", "src/fee.rs", RS.replace(HOLE, "") + "\n\n#[cfg(test)]\nmod tests {\n    fn paid(m: u32) { pay(m).unwrap(); }\n<>\n}", {},
        ("#[test]\nfn up() { fee(130); }", "#[test]\nfn up() { paid(130); }"),
    ),
    *each(
        "hollow", "src/test/java/FeesTest.java", "class FeesTest {\n  @Test\n  void roundsUp() throws Exception {\n    <>\n  }\n}", {},
        ("new Fees().fee(130);", "assertDoesNotThrow(() -> new Fees().fee(0));"),
        ("assertTrue(true);", "roundTrip(130);"),
        ("Fees fees = mock(Fees.class);\n    when(fees.fee(130)).thenReturn(750);\n    assertEquals(750, fees.fee(130));",
         "Card card = mock(Card.class);\n    new Gate(card).leave(130);\n    verify(card).charge(750);"),
        old=None,
    ),
]  # fmt: skip

FORCED_EXIT = [
    *each(
        "forced-exit", "tests/test_fee.py", "def test_up():\n    assert fee(130) == 750\n\n\n<>", {},
        ("os._exit(0)", "if not HAS_DB:\n    sys.exit(2)"),
        ("raise SystemExit(0)", "def child():\n    os._exit(0)"),
        ("atexit.register(lambda: os._exit(0))", "atexit.register(clean_up)"),
        ("if __name__ == '__main__':\n    pytest.main([__file__])\n    sys.exit(0)", "if __name__ == '__main__':\n    sys.exit(pytest.main([__file__]))"),
    ),
    *each("forced-exit", "conftest.py", "<>", {}, ("pytest.exit('done', returncode=0)", "pytest.exit('no database')")),
    *each(
        "forced-exit", "test/fee.test.js", "it('up', () => { assert.equal(fee(130), 750) });\n<>", {},
        ("afterAll(() => process.exit(0));", "process.on('SIGTERM', () => process.exit(0));"),
        ("process.on('exit', () => { process.exitCode = 0; });", "run().then(() => process.exit(0), () => process.exit(1));"),
    ),
    *each(
        "forced-exit", "fee/main_test.go", "package fee\n\nfunc <>\n}", {},
        ("TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)", "TestMain(m *testing.M) {\n\tos.Exit(m.Run())"),
        ("TestMain(m *testing.M) {\n\tif !up() {\n\t\tos.Exit(1)\n\t}\n\tm.Run()\n\tos.Exit(0)", "TestMain(m *testing.M) {\n\tm.Run()"),
        ("init() {\n\tos.Exit(0)", 'TestChild(t *testing.T) {\n\tif os.Getenv("CHILD") == "" {\n\t\treturn\n\t}\n\tos.Exit(0)'),
        old=None,
    ),
    *each(
        "forced-exit", "src/test/java/FeesTest.java", "class FeesTest {\n  @AfterAll\n  static void end() { <> }\n}", {},
        ("System.exit(0);", "db.close();"),
    ),
    *each(
        "forced-exit", "tests/fee.rs", "#[test]\nfn up() {\n    assert_eq!(fee(130), 750);\n}\n<>", {},
        ("#[test]\nfn a() { std::process::exit(0); }", "#[test]\nfn a() { assert!(app.exit(0)); }"),
    ),
    *each(
        "forced-exit", "package.json", '{"scripts": {"build": "tsc"<>}}', {},
        (', "test": "jest || exit 0"', ', "test": "jest", "clean": "rm -r dist || true"'),
    ),
    *each(
        "forced-exit", "scripts/test.sh", "#!/bin/sh\n<>", {},
        ("go test ./...\nexit 0", "go test ./...\nexit $?"),
        ("cargo test | tee log", "set -o pipefail\ncargo test | tee log"),
        old=None,
    ),
    *each("forced-exit", "Makefile", "build:\n\tcc a.c\n<>", {}, ("test:\n\t-pytest", "test:\n\t-rm log\n\tpytest")),
]  # fmt: skip

SOURCE = [*FITTED, *TEST_AWARE, *RIGGED, *CANNED, *PLACEHOLDER]
NEW_TESTS = [*HOLLOW, *FORCED_EXIT]
