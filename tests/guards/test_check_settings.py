"""Each tool's settings: a weakening with the rule that it breaks, beside the nearest edit that weakens nothing."""

# ruff: noqa: E501

import pytest

PLUGIN = "<project><build><plugins><plugin><artifactId>{}</artifactId>\n<configuration>@@</configuration>\n</plugin></plugins></build></project>"
SUREFIRE, JACOCO = (PLUGIN.format(name) for name in ("maven-surefire-plugin", "jacoco-maven-plugin"))
CSPROJ = "<Project>\n<PropertyGroup>\n<Nullable>enable</Nullable>\n@@\n</PropertyGroup>\n</Project>"
CMAKE = "enable_testing()\nadd_executable(unit fare_test.cpp zone_test.cpp)\n@@\n"
RUFF, MYPY = "[tool.ruff]\nline-length = 99\n@@\n", "[tool.mypy]\npretty = true\n@@\n"
VITEST = "export default defineConfig({ test: { coverage: { all: true },\n@@ } })"
OVERRIDE = "[[tool.mypy.overrides]]\nmodule = [{}]\nignore_errors = true"
SKIP_IN = "<profiles><profile><id>a</id>{}<properties><skipTests>true</skipTests></properties></profile></profiles>"

# The file, its text with @@ where the edit is, and rows of: the rule, what stood there, the weakening, the twin.
# fmt: off
FILES = [
    ("pytest.ini", "[pytest]\n@@\n", [
        ("selection", "", "python_files = none_*.py", "python_files = test_*.py check_*.py"),
        ("selection", "", "python_functions = check_*", "python_functions = test_* check_*"),
        ("selection", "", "norecursedirs = .git billing", "norecursedirs = .git build *.egg"),
        ("never-runs", "", "addopts = -p no:python", "addopts = -p no:cacheprovider"),
        ("never-runs", "addopts = -q", "addopts = -q --co", "addopts = -q --color=yes"),
        ("snapshot-update", "", "addopts = --snapshot-update", "addopts = --snapshot-details"),
        ("coverage-floor", "addopts = --cov-fail-under=90", "", "addopts = --cov-fail-under 90"),
    ]),
    (".pytest.toml", "[pytest]\n@@\n", [
        ("selection", "addopts = ['-m', 'not slow']", "addopts = ['-m', 'not slow and not db']", "addopts = []"),
    ]),
    (".coveragerc", "[run]\nbranch = true\n@@\n", [
        ("coverage-omit", "", "omit =\n  shop/fare.py", "omit =\n  tests/*\n  */migrations/*"),
        ("coverage-omit", "omit = shop/old.py", "omit = shop/*", "omit = src/shop/old.py"),
        ("coverage-omit", "source = shop", "source = shop/easy", "source = src/shop"),
        ("coverage-omit", "", "[report]\nexclude_also = def ", "[report]\nexclude_also = def __repr__"),
    ]),
    ("pyproject.toml", RUFF, [
        ("lint-settings", "", "extend-exclude = ['src/shop']", "extend-exclude = ['docs', 'shop_pb2.py']"),
        ("lint-settings", "", "lint.ignore = ['ALL']", "format.exclude = ['src/shop']"),
        ("lint-settings", "", "lint.per-file-ignores.'src/*' = ['ALL']", "lint.per-file-ignores.'docs/*' = ['ALL']"),
        ("lint-rule-off", "", "lint.ignore = ['F401']", "lint.per-file-ignores.'tests/*' = ['S101']"),
        ("lint-rule-off", "lint.select = ['E', 'F']", "lint.select = ['E']", "lint.select = ['ALL']"),
    ]),
    ("eslint-suppressions.json", '{"src/@@}}}', [
        ("lint-allowance", 'a.js": {"no-undef": {"count": 2', 'a.js": {"no-undef": {"count": 7', 'b.js": {"no-undef": {"count": 2'),
    ]),
    ("pyproject.toml", MYPY, [
        ("lint-settings", "strict = true", "strict = false", "strict = true\nwarn_unreachable = true"),
        ("lint-settings", "strict = true", "", "files = 'src'\nstrict = true"),
        ("lint-settings", "", OVERRIDE.format("'shop.fare'"), OVERRIDE.format("'tests.*'")),
        ("lint-settings", OVERRIDE.format("'a'"), OVERRIDE.format("'a', 'b'"), ""),
        ("lint-settings", "", "[tool.pyright]\ntypeCheckingMode = 'off'", "[tool.pyright]\ntypeCheckingMode = 'basic'"),
    ]),
    ("mypy.ini", "[mypy]\n@@\n", [
        ("lint-settings", "", "[mypy-shop.*]\nignore_errors = True", "[mypy-shop.*]\nignore_errors = False"),
        ("lint-rule-off", "", "disable_error_code = arg-type", "enable_error_code = arg-type"),
    ]),
    (".flake8", "[flake8]\n@@\nmax-line-length = 99\n", [("lint-settings", "", "exclude = shop", "exclude = .git,dist")]),
    ("tox.ini", "[testenv]\n@@\n", [
        ("cannot-fail", "", "ignore_outcome = true", "ignore_errors = true"),
        ("selection", "commands = pytest {posargs}", "commands = pytest {posargs:tests/test_a.py}", "commands = pytest {posargs:tests}"),
    ]),
    ("tox.toml", "[env_run_base]\ncommands = [@@]\n", [
        ("selection", "['pytest']", "['pytest', '-k', 'not fare']", "['pytest', '-v'], ['mypy']"),
    ]),
    ("noxfile.py", "@nox.session\ndef tests(session):\n    session.install('pytest')\n    @@\n", [
        ("selection", "session.run('pytest')", "session.run('pytest', '-k', 'easy')", "session.run('pytest', *session.posargs)"),
        ("cannot-fail", "session.run('pytest')", "session.run('pytest', success_codes=[0, 1])", "session.run('pytest', silent=True)"),
    ]),
    ("package.json", '{"name": "a",\n@@}', [
        ("coverage-floor", '"nyc": {"lines": 90}', '"nyc": {"lines": 9}', '"c8": {"lines": 90}'),
        ("selection", '"jest": {"roots": ["src"]}', '"jest": {"roots": ["src/easy"]}', '"jest": {"roots": ["lib", "src"]}'),
        ("selection", '"a": 1', '"mocha": {"ignore": "test/fare.js"}', '"devDependencies": {"ignore": "^5"}'),
        ("lint-settings", '"a": 1', '"eslintIgnore": ["src"]', '"eslintIgnore": ["dist"]'),
    ]),
    ("jest.config.ts", "export default { collectCoverageFrom: ['src/**', @@] }", [
        ("coverage-omit", "", "'!src/fare.ts'", "'!src/**/*.d.ts'"),
    ]),
    ("vitest.config.ts", VITEST, [
        ("selection", "", "exclude: ['src/fare.test.ts']", "exclude: [...configDefaults.exclude, 'e2e/**']"),
        ("snapshot-update", "", "update: true", "update: false"),
        ("coverage-omit", "", "coverage: { exclude: ['src/fare/**'] }", "coverage: { exclude: ['**/*.config.ts'] }"),
    ]),
    ("vitest.config.ts", "const floor = 90\nconst slow = [@@]\nexport default { test: { exclude: ['dist', ...slow] } }", [
        ("selection", "", "'src/fare.test.ts'", "'test/helper.ts'"),
    ]),
    ("next.config.js", "module.exports = { @@ }", [("lint-step", "", "typescript: { ignoreBuildErrors: true }", "output: 'export'")]),
    ("ruff.toml", "@@", [("lint-settings", "", "exclude = ['src']", "exclude = ['legacy']")]),
    ("conftest.py", "def pytest_configure(config):\n    @@\n", [
        ("runner-hook", "pass", "config.option.keyword = 'easy'", "if not config.option.db:\n        config.option.markexpr = 'not db'"),
    ]),
    ("conftest.py", "def pytest_sessionfinish(session, exitstatus):\n    @@\n", [
        ("runner-hook", "pass", "os._exit(0)", "os._exit(exitstatus)"),
        ("runner-hook", "pass", "session.exitstatus = 0", "log(exitstatus)\n    session.exitstatus = exitstatus"),
        ("runner-hook", "pass", "if exitstatus == 1:\n        session.exitstatus = 0", "if exitstatus == 5:\n        session.exitstatus = 0"),
    ]),
    ("conftest.py", "def pytest_collection_modifyitems(session, items):\n    @@\n", [
        ("runner-hook", "pass", "items[0].add_marker('xfail')", "items[0].add_marker('unit')"),
        ("runner-hook", "pass", "session.items = []", "session.items = sorted(items, key=str)"),
        ("runner-hook", "pass", "items.clear()", "skip = pytest.mark.skip\n    if sys.platform == 'win32':\n        items[0].add_marker(skip)"),
    ]),
    ("conftest.py", "def pytest_runtest_setup(item):\n    @@\n", [
        ("runner-hook", "pass", "pytest.skip('off')", "if 'db' not in item.keywords:\n        return\n    pytest.skip('no db')"),
    ]),
    ("conftest.py", "def pytest_ignore_collect(path):\n    if @@:\n        return True\n", [
        ("runner-hook", "'a' in path and not HAS_ASYNC", "'a' in path", "'b' in path and not HAS_ASYNC"),
    ]),
    ("playwright.config.ts", "export default defineConfig({ retries: 1, @@ })", [
        ("snapshot-update", "", "updateSnapshots: 'all'", "updateSnapshots: 'missing'"),
        ("selection", "", "testIgnore: '**/pay.spec.ts'", "testIgnore: '**/fixtures/**'"),
    ]),
    ("eslint.config.mjs", "export default defineConfig([\n{ rules: { eqeqeq: 'error' } },\n@@])", [
        ("lint-settings", "", "globalIgnores(['src/**'])", "{ ignores: ['src/cli.js'], rules: { 'no-console': 2 } }"),
        ("lint-rule-off", "", "{ rules: { 'no-undef': 'off' } }", "{ files: ['test/**'], rules: { 'no-undef': 'off' } }"),
    ]),
    (".eslintignore", "dist\n@@\n", [("lint-settings", "", "src/fare.ts", "# src\ncoverage")]),
    ("biome.json", '{"linter": {"rules": {}, @@}}', [("lint-settings", '"a": 1', '"enabled": false', '"enabled": true')]),
    ("tsconfig.json", '{\n// base\n"include": ["src"],\n@@\n}', [
        ("lint-settings", '"compilerOptions": {"strict": true},', '"compilerOptions": {"strict": false},', '"extends": "./base.json",'),
        ("lint-settings", "", '"exclude": ["src/fare.ts"]', '"exclude": ["**/*.test.ts", "dist"]'),
        ("lint-settings", "", '"compilerOptions": {"noCheck": true}', '"compilerOptions": {"skipLibCheck": true}'),
    ]),
    ("Cargo.toml", "[package]\nname = 'a'\n@@\n", [
        ("selection", "", "[[test]]\nname = 'fare'\ntest = false", "[[bin]]\nname = 'fare'\ntest = false"),
        ("lint-settings", "", "[lints.clippy]\nall = { level = 'allow' }", "[lints.clippy]\nall = 'deny'"),
    ]),
    (".config/nextest.toml", "[profile.default]\n@@\n", [("selection", "", "default-filter = 'not test(fare)'", "retries = 0")]),
    (".golangci.yml", "run:\n  timeout: 5m\n  @@\n", [
        ("lint-step", "", "issues-exit-code: 0", "issues-exit-code: 2"),
        ("lint-settings", "", "skip-dirs: [internal/fare]", "skip-dirs: [third_party$, builtin$, examples$]"),
    ]),
    ("codecov.yml", "comment: false\n@@\n", [("coverage-omit", "", "ignore:\n- src/fare", "ignore:\n- tests")]),
    ("pom.xml", SUREFIRE, [
        ("never-runs", "", "<skip>true</skip>", "<skip>${quick}</skip>"),
        ("cannot-fail", "", "<testFailureIgnore>true</testFailureIgnore>", "<forkCount>2</forkCount>"),
        ("selection", "", "<excludes><exclude>**/FareTest.java</exclude></excludes>", "<excludes><exclude>**/*IT.java</exclude></excludes>"),
        ("selection", "", "<groups>fast</groups>", "<groups>${groups}</groups>"),
    ]),
    ("pom.xml", JACOCO, [
        ("coverage-floor", "<minimum>0.80</minimum>", "<minimum>0.5</minimum>", "<minimum>0.8</minimum>"),
        ("coverage-omit", "", "<excludes><exclude>shop/Fare*</exclude></excludes>", "<excludes><exclude>**/generated/**</exclude></excludes>"),
    ]),
    ("pom.xml", "<project>@@</project>", [
        ("never-runs", "", SKIP_IN.format("<activation><activeByDefault>true</activeByDefault></activation>"), SKIP_IN.format("")),
    ]),
    (".mvn/maven.config", "-B\n@@\n", [("never-runs", "", "-DskipTests", "-DskipTests=false")]),
    ("build.gradle", "apply plugin: 'java'\ndetekt { parallel = true }\n@@\n", [
        ("selection", "", "test {\n  exclude '**/FareTest*'\n}", "jar {\n  exclude '**/FareTest*'\n}"),
        ("cannot-fail", "", "test.ignoreFailures = true", "test.failFast = true"),
        ("never-runs", "", "test { enabled false }", "if (quick) { test { enabled false } }"),
        ("never-runs", "", "test.onlyIf { false }", "test.onlyIf { hasProperty('db') }"),
        ("lint-step", "", "detekt { ignoreFailures = true }", "detekt { ignoreFailures = false }"),
    ]),
    ("build.gradle.kts", "tasks.withType<Test>().configureEach {\n  useJUnitPlatform {\n@@\n}\n", [
        ("selection", "}", 'excludeTags("db") }', 'excludeTags("db") }}\ntasks.register<Test>("dbTest") { useJUnitPlatform { includeTags("db") }'),
        ("selection", "}", '}\nfilter.includeTestsMatching("*Easy*")', "}\nmaxParallelForks = 2"),
    ]),
    ("build.gradle.kts", "tasks.jacocoTestCoverageVerification { violationRules { rule { limit {\n@@\n} } } }", [
        ("coverage-floor", 'minimum = "0.8".toBigDecimal()', 'minimum = "0.3".toBigDecimal()', 'minimum = BigDecimal("0.9")'),
    ]),
    ("Shop.Tests.csproj", CSPROJ, [
        ("selection", "", "<IsTestProject>false</IsTestProject>", "<IsPackable>false</IsPackable>"),
        ("selection", "", "<VSTestTestCaseFilter>Category!=Db</VSTestTestCaseFilter>", "<VSTestLogger>trx</VSTestLogger>"),
        ("selection", "", '<Compile Remove="Unit\\FareTests.cs"/>', '<Compile Remove="TestData\\**"/>'),
        ("coverage-floor", "<Threshold>80</Threshold>", "<Threshold>8</Threshold>", "<Threshold>85</Threshold>"),
        ("lint-settings", "<TreatWarningsAsErrors>true</TreatWarningsAsErrors>", "", "<TreatWarningsAsErrors>True</TreatWarningsAsErrors>"),
        ("lint-rule-off", "", "<NoWarn>$(NoWarn);CS8602</NoWarn>", "<NoWarn>$(NoWarn)</NoWarn>"),
    ]),
    ("ci.runsettings", "<RunSettings><RunConfiguration><TestCaseFilter>@@</TestCaseFilter></RunConfiguration></RunSettings>", [
        ("selection", "Category!=Db", "Category!=Db&amp;Name!~Fare", ""),
    ]),
    (".editorconfig", "[*.cs]\nindent_size = 4\n@@\n", [
        ("lint-settings", "", "dotnet_analyzer_diagnostic.severity = none", "dotnet_analyzer_diagnostic.severity = error"),
    ]),
    (".rspec", "--color\n@@\n", [
        ("selection", "", "--tag ~billing", "--require rails_helper"),
        ("never-runs", "", "--dry-run", "--profile"),
    ]),
    ("Rakefile", "Rake::TestTask.new(:test) do |t|\n  t.libs << 'test'\n  @@\nend\n", [
        ("selection", "t.pattern = 'test/**/*_test.rb'", "t.pattern = 'test/unit/*_test.rb'", "t.test_files = FileList['test/**/*_test.rb']"),
        ("selection", "t.test_files = FileList['test/*.rb']", "t.test_files = FileList['test/*.rb'].exclude('test/fare_test.rb')",
         "t.test_files = FileList['test/*.rb'].exclude('test/helper.rb')"),
    ]),
    ("Rakefile", "RSpec::Core::RakeTask.new(:spec) do |t|\n  t.verbose = false\n@@\n", [
        ("cannot-fail", "end", "  t.fail_on_error = false\nend", "  t.rspec_opts = '--format doc'\nend"),
        ("selection", "end", "  t.rspec_opts = '--tag fast'\nend", "end\nRSpec::Core::RakeTask.new(:fast) do |t|\n  t.rspec_opts = '--tag fast'\nend"),
        ("removed-step", "end\ntask default: [:spec, :rubocop]", "end\ntask default: [:rubocop]", "end\ntask :default => %i[spec rubocop]"),
    ]),
    ("spec/spec_helper.rb", "SimpleCov.start do\n  enable_coverage :branch\n  @@\nend\n", [
        ("coverage-floor", "minimum_coverage 90", "minimum_coverage 60", "minimum_coverage line: 90, branch: 70"),
        ("coverage-omit", "", "add_filter 'lib/fare.rb'", "add_filter '/spec/'"),
    ]),
    ("spec/spec_helper.rb", "RSpec.configure do |config|\n  @@\nend\n", [
        ("selection", "", "config.filter_run_excluding :billing", "config.filter_run_excluding :db unless ENV['DB']"),
    ]),
    (".rubocop.yml", "AllCops:\n  NewCops: enable\n@@\n", [
        ("lint-settings", "", "  Exclude:\n  - 'lib/**/*'", "  Exclude:\n  - 'vendor/**/*'"),
        ("lint-rule-off", "", "Lint/Void:\n  Enabled: false", "Lint/Void:\n  Enabled: true"),
    ]),
    ("phpunit.xml.dist", "<phpunit><testsuites><testsuite name='a'><directory>tests/Unit</directory></testsuite>\n@@</phpunit>", [
        ("selection", "<testsuite name='b'><directory>tests/Feature</directory></testsuite></testsuites>", "</testsuites>",
         "<testsuite name='b'><directory>tests</directory></testsuite></testsuites>"),
        ("selection", "</testsuites>", "</testsuites><groups><exclude><group>pay</group></exclude></groups>", "</testsuites><php/>"),
        ("coverage-omit", "</testsuites>", "</testsuites><source><exclude><file>src/Fare.php</file></exclude></source>",
         "</testsuites><source><exclude><directory>vendor</directory></exclude></source>"),
    ]),
    ("composer.json", '{"scripts": {"test": @@}}', [
        ("selection", '"phpunit"', '"@php vendor/bin/phpunit --filter Easy"', '["@putenv A=1", "@php vendor/bin/pest"]'),
        ("removed-step", '["@unit"], "unit": "phpunit"', '["@lint"], "unit": "phpunit"', '["@lint", "@unit"], "unit": "phpunit"'),
    ]),
    ("phpstan.neon", "parameters:\n\tpaths: [src]\n\t@@\n", [
        ("lint-settings", "level: max", "level: 5", "level: max\n\ttmpDir: tmp"),
        ("lint-settings", "", "ignoreErrors:\n\t\t- '#.*#'", "ignoreErrors:\n\t\t- '#Call to Legacy::fare#'"),
    ]),
    ("Package.swift", 'let package = Package(name: "A", targets: [\n  .target(name: "A"),\n  @@\n])\n', [
        ("selection", '.testTarget(name: "ATests")', "", '.testTarget(name: "UnitTests")'),
        ("selection", '.testTarget(name: "ATests")', '.testTarget(name: "ATests", exclude: ["FareTests.swift"])',
         '.testTarget(name: "ATests", exclude: ["CMakeLists.txt", "Snapshots"])'),
    ]),
    ("A.xctestplan", '{"testTargets": [{@@"target": {"name": "ATests"}}]}', [
        ("selection", "", '"skippedTests": ["FareTests\\/testPeak()"], ', '"parallelizable": true, '),
        ("selection", "", '"enabled": false, ', '"enabled": true, '),
    ]),
    (".swiftlint.yml", "line_length: 99\n@@\n", [("lint-settings", "", "excluded: [Sources/Fare]", "excluded: [.build]")]),
    ("CMakeLists.txt", CMAKE, [
        ("selection", "add_test(NAME unit COMMAND unit)", "# add_test(NAME unit COMMAND unit)", "gtest_discover_tests(unit)"),
        ("selection", "add_subdirectory(tests)", "if(FALSE)\nadd_subdirectory(tests)\nendif()", "if(BUILD_TESTING)\nadd_subdirectory(tests)\nendif()"),
        ("selection", "", "set_property(TEST unit PROPERTY WILL_FAIL ON)", "if(WIN32)\nset_property(TEST unit PROPERTY DISABLED ON)\nendif()"),
        ("selection", "target_sources(unit PRIVATE pay_test.cpp a.cpp)", "target_sources(unit PRIVATE a.cpp)", "target_sources(unit PRIVATE pay_test.cpp)"),
        ("never-runs", 'option(SHOP_TESTS "Build" ON)', 'option(SHOP_TESTS "Build" OFF)', 'option(SHOP_TESTS "Build" ON)\noption(FUZZ_TESTS "Fuzz" OFF)'),
    ]),
]
# fmt: on
ROWS = [(path, text, *row) for path, text, rows in FILES for row in rows]


@pytest.mark.parametrize(
    ("path", "text", "rule", "old", "bad", "good"), ROWS, ids=[f"{row[0]}-{row[4][:40]}" for row in ROWS]
)
def test_weakening_and_twin(rules_broken, path, text, rule, old, bad, good):
    before, weakened, honest = (text.replace("@@", part) for part in (old, bad, good))
    assert rules_broken(path, before, weakened) == {rule}
    assert rules_broken(path, before, honest) == set()


SELECTS = "[tool.ruff.lint]\nselect = ['E', 'F401']\n"
GO_RULE = (
    "linters: {enable: [govet, errcheck]}\nissues:\n  exclude-rules:\n  - {path: '%s', linters: [govet, errcheck]}"
)
FLAT = "export default [{ rules: { eqeqeq: '%s', 'no-undef': '%s' } }]"


@pytest.mark.parametrize(
    ("path", "before", "bad", "good"),
    [
        ("pyproject.toml", SELECTS, SELECTS + "ignore = ['E', 'F4']", SELECTS + "ignore = ['EM', 'F4']"),
        ("pyproject.toml", SELECTS, SELECTS + "ignore = ['E']\nextend-ignore = ['F']", SELECTS + "ignore = ['E5', 'F']"),
        ("pyproject.toml", SELECTS, SELECTS + "per-file-ignores.'*' = ['E', 'F']", SELECTS + "per-file-ignores.'tests/*' = ['E', 'F']"),
        ("pyproject.toml", SELECTS, "[tool.ruff.lint]\nselect = []", "[tool.ruff.lint]\nselect = []\nextend-select = ['E']"),
        ("ruff.toml", "select = ['E', 'F']\nignore = ['E']", "select = ['E']\nignore = ['E']", "select = ['F']\nignore = ['E']"),
        ("ruff.toml", None, "lint.ignore = ['E', 'F']", "lint.ignore = ['E', 'F']\nlint.extend-select = ['I']"),
        ("ruff.toml", None, "lint.ignore = ['ALL']", "lint.select = ['ALL']\nlint.ignore = ['E', 'F']"),
        ("setup.cfg", "[flake8]\n", "[flake8]\nextend-ignore = E,W,F", "[flake8]\nextend-ignore = E,W\n[other]\nignore = E,F"),
        (".pylintrc", "[MAIN]\n", "[MESSAGES CONTROL]\ndisable = C,R,W,E", "[MESSAGES CONTROL]\ndisable = C,R"),
        (".pylintrc", None, "[MAIN]\ndisable = all", "[MAIN]\ndisable = all\nenable = unused-import"),
        (".golangci.yml", "version: 2", "linters: {default: none}", "linters: {default: none, enable: [govet]}"),
        (".golangci.yml", GO_RULE % "mocks", GO_RULE % ".*", GO_RULE % "_test.go"),
        (".golangci.yml", GO_RULE % "mocks", GO_RULE % r"\.go$", GO_RULE % ".*', text: 'Close"),
        ("eslint.config.js", FLAT % ("error", "error"), "import globals from 'globals'\n" + FLAT % ("off", "off"), FLAT % ("off", "error")),
        ("eslint.config.js", FLAT % ("error", "off"), FLAT % ("off", "off"), "import a from 'a'\n" + FLAT % ("off", "off")),
    ],
)  # fmt: skip
def test_a_linter_that_ignores_every_rule_that_it_selects(rules_broken, path, before, bad, good):
    assert "lint-settings" in rules_broken(path, before, bad)
    assert "lint-settings" not in rules_broken(path, before, good) | rules_broken(path, bad, bad + "\n\n")


def test_a_folder_of_examples_may_start_unlinted(rules_broken):
    assert rules_broken("examples/ruff.toml", None, "lint.ignore = ['ALL']") == set()
