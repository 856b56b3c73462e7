# Wrappers, linters, type checkers and builds, recorded as the projects of projects.yml are.
#
# @SUM@ is 2 when green and 3 when red. Each of the `whole` commands is given with the kinds of check that it runs, and
# the first of those is the one that fails. Of several packages, the first fails, so that the output goes on after it.
python-tools:
  states: [red, green]
  files:
    tests/test_cart.py: "def test_totals():\n    assert 1 + 1 == @SUM@\n"
    tests/test_tax.py: "def test_rounds():\n    assert round(1.2) == 1\n"
    shop.py: "v2 = 1\nprint(v@SUM@)\n"
    tox.ini: |
      [tox]
      env_list = cart, tax
      no_package = true
      [testenv]
      allowlist_externals = pytest, ruff
      commands = pytest -q tests/test_{env_name}.py
      [testenv:lint]
      commands = ruff check .
    noxfile.py: |
      import nox


      @nox.session(python=False)
      @nox.parametrize("name", ["cart", "tax"])
      def tests(session, name):
          session.run("pytest", "-q", f"tests/test_{name}.py")
    Makefile: "check: lint test\nlint:\n\truff check .\ntest:\n\tpytest -q\n"
    justfile: "test:\n    pytest -q\nlint:\n    ruff check .\n"
    mise.toml: "tasks.test = 'pytest -q'\ntasks.typecheck = 'mypy shop.py'\n"
  whole:
    tox: [tests]
    tox -e lint: [lint]
    nox: [tests]
    nox -s tests: [tests]
    make lint: [lint]
    make check: [lint, tests]
    just test: [tests]
    just lint: [lint]
    mise run test: [tests]
    mise run typecheck: [types]
    pytest -qq: [tests]
    pytest --force-sugar: [tests]
    ruff check .: [lint]
    flake8 shop.py: [lint]
    mypy shop.py: [types]
    ruff check . && pytest -q: [lint, tests]
workspaces:
  states: [red, green]
  files:
    .gitignore: "node_modules\n.nx\n"
    package.json: '{"name": "shop", "private": true, "workspaces": ["packages/*"]}'
    nx.json: "{}"
    packages/cart/package.json: '{"name": "cart", "version": "1.0.0", "scripts": {"test": "jest"}}'
    packages/cart/cart.test.js: 'it("totals", () => expect(1 + 1).toBe(@SUM@))'
    packages/tax/package.json: '{"name": "tax", "version": "1.0.0", "scripts": {"test": "jest"}}'
    packages/tax/tax.test.js: 'it("rounds", () => expect(Math.round(1.2)).toBe(1))'
  build: mkdir -p node_modules && ln -sfn "$NODE_PATH/nx" node_modules/nx
  whole:
    npm test --workspaces: [tests]
    yarn workspaces run test: [tests]
    bun run --filter '*' test: [tests]
    nx run-many -t test: [tests]
javascript-tools:
  states: [red, green]
  files:
    package.json: '{"name": "shop", "version": "1.0.0", "scripts": {"lint": "eslint .", "build": "tsc", "check:types": "tsc --noEmit"}}'
    tsconfig.json: '{"compilerOptions": {"outDir": "dist", "types": []}, "files": ["cart.ts"]}'
    eslint.config.js: 'module.exports = [{files: ["tax.js"], rules: {"no-undef": "error", "no-var": "warn"}}]'
    biome.json: '{"linter": {"rules": {"recommended": false, "correctness": {"noUndeclaredVariables": "error"}}}}'
    cart.ts: "export const total: 2 = @SUM@;\n"
    tax.js: "var v2 = 1;\nv@SUM@.toFixed();\n"
  whole:
    eslint .: [lint]
    biome lint tax.js: [lint]
    npm run lint: [lint]
    pnpm lint: [lint]
    tsc --noEmit: [types]
    yarn check:types: [types]
    npm run build: [build]
    bun run build: [build]
go-tools:
  states: [red, green]
  files:
    go.mod: "module example.com/shop\n\ngo 1.21\n"
    cart/cart_test.go: |
      package cart
      import "testing"
      func TestTotals(t *testing.T) { if 1+1 != @SUM@ { t.Error("wrong sum") } }
    tax/tax.go: "package tax\n\nconst v2 = 1\n\nvar Rate = v@SUM@\n"
    vat/vat_test.go: |
      package vat
      import "testing"
      func TestRounds(t *testing.T) { t.Log("rounds") }
  whole:
    gotestsum ./cart ./vat: [tests]
    gotestsum --format testname -- ./cart ./vat: [tests]
    go vet ./...: [lint]
    golangci-lint run ./tax: [lint]
    go build ./...: [build]
rust-tools:
  states: [red, green]
  files:
    Cargo.toml: "[package]\nname = 'shop'\nversion = '1.0.0'\nedition = '2021'\n"
    src/lib.rs: "const V2: u8 = 1;\npub const RATE: u8 = V@SUM@;\n"
  whole:
    cargo check: [types]
    cargo clippy: [lint]
    cargo build: [build]
