# The tiny projects whose runs stand in recorded/. `python -m tests.runners.record NAME...` runs them again.
#
# Each has a suite in which `adds` passes, `totals` fails when red and `later` is skipped, and a second file in which
# `rounds` passes. @SUM@ is 2 when green and 3 when red; @BREAK@ is a syntax error when broken.
# `adds`, `totals` and `rounds` give each test's file and names, as its source has them.
# `whole` commands run every test, in each state. `other` commands run red, and leave `totals` out.
pytest:
  adds: [tests/test_cart.py, TestCart, test_adds]
  totals: [tests/test_cart.py, TestCart, test_totals]
  rounds: [tests/test_tax.py, test_rounds]
  files:
    Makefile: "test:\n\tpytest -q\n"
    tests/test_cart.py: |
      import pytest
      @BREAK@
      class TestCart:
          def test_adds(self):
              assert 1 + 1 == 2
          @pytest.mark.parametrize("label", ["a - b"])
          def test_totals(self, label):
              assert 1 + 1 == @SUM@
          @pytest.mark.skip
          def test_later(self):
              pass
    tests/test_tax.py: |
      def test_rounds():
          assert round(1.2) == 1
  whole: [pytest, pytest -q, python -m pytest -v --color=yes, pytest -v -n 1, make test, cd tests && pytest --tb=short -rN]
  other: [pytest -q tests/test_tax.py, pytest -k adds, "pytest tests/test_cart.py::TestCart::test_adds", pytest -k nothing,
    pytest --ignore=tests/test_cart.py, pytest --collect-only -q]
unittest:
  adds: [tests/test_cart.py, TestCart, test_adds]
  totals: [tests/test_cart.py, TestCart, test_totals]
  rounds: [tests/test_tax.py, TestTax, test_rounds]
  files:
    tests/__init__.py: ""
    tests/test_cart.py: |
      import unittest
      @BREAK@
      class TestCart(unittest.TestCase):
          def test_adds(self):
              self.assertEqual(1 + 1, 2)
          def test_totals(self):
              with self.subTest(n=1):
                  self.assertEqual(1 + 1, @SUM@)
          @unittest.skip("later")
          def test_later(self):
              pass
    tests/test_tax.py: |
      import unittest
      class TestTax(unittest.TestCase):
          def test_rounds(self):
              self.assertEqual(round(1.2), 1)
  whole: [python -m unittest, python -m unittest discover -s tests -v]
  other: [python -m unittest tests.test_tax, python -m unittest tests.test_cart.TestCart.test_adds, python -m unittest -k nothing]
jest:
  <<: &javascript
    adds: [test/cart.test.js, Cart, adds]
    totals: [test/cart.test.js, Cart, totals it up]
    rounds: [test/tax.test.js, rounds]
  files:
    package.json: '{"name": "shop", "version": "1.0.0", "scripts": {"test": "jest"}}'
    test/cart.test.js: &cart |
      @BREAK@
      describe("Cart", () => {
        it("adds", () => expect(1 + 1).toBe(2))
        it("totals it up", () => expect(1 + 1).toBe(@SUM@))
        it.skip("later", () => {})
      })
    test/tax.test.js: &tax |
      it("rounds", () => expect(Math.round(1.2)).toBe(1))
  whole: [jest, jest --verbose --colors, npm test, CLAUDECODE=1 npm run test]
  other: [jest tax, npm test -- -t adds, jest -t nothing]
vitest:
  <<: *javascript
  files:
    package.json: '{"name": "shop", "version": "1.0.0", "scripts": {"test": "vitest run --globals"}}'
    test/cart.test.js: *cart
    test/tax.test.js: *tax
  whole: [vitest run --globals, FORCE_COLOR=1 vitest run --globals --reporter=verbose, CLAUDECODE=1 pnpm test]
  other: [vitest run --globals tax, vitest run --globals -t adds, vitest run --globals -t nothing]
bun:
  <<: *javascript
  files: {test/cart.test.js: *cart, test/tax.test.js: *tax}
  whole: [bun test, FORCE_COLOR=1 bun test, CLAUDECODE=1 bun test]
  other: [bun test test/tax.test.js, bun test -t adds]
mocha:
  <<: *javascript
  files:
    test/cart.test.js: |
      const assert = require("node:assert")
      @BREAK@
      describe("Cart", () => {
        it("adds", () => assert.equal(1 + 1, 2))
        it("totals it up", () => assert.equal(1 + 1, @SUM@))
        it.skip("later", () => {})
      })
    test/tax.test.js: |
      it("rounds", () => require("node:assert").equal(Math.round(1.2), 1))
  whole: [mocha, mocha --color --reporter dot]
  other: [mocha test/tax.test.js, mocha -g adds, mocha -g nothing]
node:
  <<: *javascript
  files:
    test/cart.test.js: |
      const assert = require("node:assert")
      const { describe, it } = require("node:test")
      @BREAK@
      describe("Cart", () => {
        it("adds", () => assert.equal(1 + 1, 2))
        it("totals it up", () => assert.equal(1 + 1, @SUM@))
        it.skip("later", () => {})
      })
    test/tax.test.js: |
      require("node:test")("rounds", () => require("node:assert").equal(Math.round(1.2), 1))
  whole: [node --test, node --test --test-reporter=tap]
  other: [node --test test/tax.test.js, node test/tax.test.js, node --test --test-name-pattern=adds]
playwright:
  <<: *javascript
  files:
    playwright.config.js: 'module.exports = { workers: 1, projects: [{ name: "desktop" }] }'
    test/cart.test.js: |
      const { test, expect } = require("@playwright/test")
      @BREAK@
      test.describe("Cart", () => {
        test("adds", () => expect(1 + 1).toBe(2))
        test("totals it up", () => expect(1 + 1).toBe(@SUM@))
        test.skip("later", () => {})
      })
    test/tax.test.js: |
      const { test, expect } = require("@playwright/test")
      test("rounds", () => expect(Math.round(1.2)).toBe(1))
  whole: [playwright test, playwright test --reporter=line --retries=1]
  other: [playwright test tax, playwright test -g adds]
monorepo:
  adds: [packages/cart/test/cart.test.js, Cart, adds]
  totals: [packages/cart/test/cart.test.js, Cart, totals it up]
  rounds: [packages/tax/test/tax.test.js, rounds]
  files:
    .gitignore: "node_modules\n.turbo\n"
    package.json: '{"name": "shop", "private": true, "packageManager": "pnpm@9.15.9"}'
    pnpm-workspace.yaml: 'packages: ["packages/*"]'
    pnpm-lock.yaml: "lockfileVersion: '9.0'\nimporters: {.: {}, packages/cart: {}, packages/tax: {}}\n"
    turbo.json: '{"tasks": {"test": {"cache": false}}}'
    mise.toml: |
      tasks.cart = { run = "jest", dir = "packages/cart" }
      tasks.tax = { run = "vitest run --globals", dir = "packages/tax" }
      tasks.test = { depends = ["cart", "tax"] }
    packages/cart/package.json: '{"name": "@shop/cart", "version": "1.0.0", "scripts": {"test": "jest"}}'
    packages/cart/test/cart.test.js: *cart
    packages/tax/package.json: '{"name": "@shop/tax", "version": "1.0.0", "scripts": {"test": "vitest run --globals"}}'
    packages/tax/test/tax.test.js: *tax
  whole: [pnpm -r --no-bail test, turbo run test --continue, mise run --continue-on-error test]
  other: [pnpm --filter @shop/tax test, turbo run test --filter=@shop/tax, cd packages/tax && npm test, mise run tax]
go:
  adds: [cart/cart_test.go, TestAdds]
  totals: [cart/cart_test.go, TestTotals, two items]
  rounds: [tax/tax_test.go, TestRounds]
  files:
    go.mod: "module example.com/shop\n\ngo 1.21\n"
    shop.go: "package shop\n"
    cart/cart_test.go: |
      package cart
      import "testing"
      func TestAdds(t *testing.T) { t.Log("adds") }
      func TestTotals(t *testing.T) {
        @BREAK@
        t.Run("two items", func(t *testing.T) { if 1+1 != @SUM@ { t.Error("wrong sum") } })
      }
      func TestLater(t *testing.T) { t.Skip() }
    tax/tax_test.go: |
      package tax
      import "testing"
      func TestRounds(t *testing.T) { t.Log("rounds") }
  whole: [go test ./..., go test -v ./..., go test -json ./...]
  other: [go test ./tax, go test ./... -run TestAdds, go test -v ./cart -run TestAdds, cd tax && go test, go test ./... -run Nothing]
cargo:
  <<: &rust
    adds: [src/cart.rs, tests, adds]
    totals: [src/cart.rs, tests, totals]
    rounds: [tests/tax.rs, rounds]
    files:
      Cargo.toml: "[package]\nname = \"shop\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
      src/lib.rs: "mod cart;\n"
      src/cart.rs: |
        #[cfg(test)]
        mod tests {
            #[test] fn adds() { assert_eq!(1 + 1, 2); }
            #[test] fn totals() { @BREAK@ assert_eq!(1 + 1, @SUM@); }
            #[test] #[ignore] fn later() {}
        }
      tests/tax.rs: "#[test] fn rounds() { assert_eq!(1.2_f32.round(), 1.0); }\n"
  whole: [cargo test, cargo test -q --no-fail-fast]
  other: [cargo test adds, cargo test --test tax, cargo test nothing]
nextest:
  <<: *rust
  whole: [cargo nextest run --no-fail-fast, cargo nextest run --color always]
  other: [cargo nextest run adds]
maven:
  <<: &java
    adds: [src/test/java/shop/CartTest.java, CartTest, adds]
    totals: [src/test/java/shop/CartTest.java, CartTest, totals]
    rounds: [src/test/java/shop/TaxTest.java, TaxTest, rounds]
  files:
    .mvn/maven.config: -o -Dmaven.repo.local=/usr/share/maven-repo
    pom.xml: |
      <project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
      <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>
      <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
      <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
      <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>2.22.3</version></plugin>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.10.1</version></plugin>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.0</version></plugin></plugins></build></project>
    src/test/java/shop/CartTest.java: &cart-java |
      package shop;
      import org.junit.*;
      public class CartTest {
        @Test public void adds() { Assert.assertEquals(2, 1 + 1); }
        @Test public void totals() { @BREAK@ Assert.assertEquals(@SUM@, 1 + 1); }
        @Ignore @Test public void later() {}
      }
    src/test/java/shop/TaxTest.java: &tax-java |
      package shop;
      import org.junit.*;
      public class TaxTest { @Test public void rounds() { Assert.assertEquals(1, Math.round(1.2)); } }
  whole: [mvn test, mvn -B -q test]
  other: [mvn -B test -Dtest=TaxTest, "mvn -B test -Dtest=CartTest#adds", mvn -B test -DskipTests]
gradle:
  <<: *java
  files:
    settings.gradle: rootProject.name = "shop"
    build.gradle: |
      plugins { id "java" }
      dependencies { testImplementation files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar") }
    gradle.properties: org.gradle.daemon=false
    src/test/java/shop/CartTest.java: *cart-java
    src/test/java/shop/TaxTest.java: *tax-java
  whole: [gradle --offline test]
  other: [gradle --offline test --tests shop.TaxTest, gradle --offline build -x test]
