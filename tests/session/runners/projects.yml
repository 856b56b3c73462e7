# The tiny projects whose runs stand in recorded/. `python -m tests.session.runners.record NAME...` runs them again.
#
# Each has a suite in which `adds` passes, `totals` fails when red and `later` is skipped, and a second file in which
# `rounds` passes. @SUM@ is 2 when green and 3 when red; @BREAK@ is a syntax error when broken.
# `adds`, `totals` and `rounds` give each test's file and names, as its source has them.
# `build` runs first in each of the `states`. Where `vouches` is false, a green run does not tell which tests it held.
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
kotlin:
  adds: [src/test/kotlin/CartTest.kt, CartTest, adds]
  totals: [src/test/kotlin/CartTest.kt, CartTest, Sums, totals it up]
  rounds: [src/test/kotlin/TaxTest.kt, TaxTest, rounds]
  states: [red, green]
  build: kotlinc -nowarn -include-runtime -cp /usr/share/java/junit-jupiter-api.jar src/test/kotlin -d tests.jar
  files:
    settings.gradle: rootProject.name = "shop"
    gradle.properties: org.gradle.daemon=false
    build.gradle: |
      plugins { id "java" }
      test {
        useJUnitPlatform()
        testClassesDirs = zipTree("tests.jar").matching { include "shop/**" }
        classpath = files("tests.jar") + fileTree("/usr/share/java") {
          include "junit-jupiter-api.jar", "junit-jupiter-engine.jar", "opentest4j.jar"
          include "junit-platform-commons.jar", "junit-platform-engine.jar", "junit-platform-launcher.jar"
        }
      }
    src/test/kotlin/CartTest.kt: |
      package shop
      import org.junit.jupiter.api.*
      class CartTest {
        @Test fun adds() = Assertions.assertEquals(2, 1 + 1)
        @Nested inner class Sums { @Test fun `totals it up`() = Assertions.assertEquals(@SUM@, 1 + 1) }
      }
    src/test/kotlin/TaxTest.kt: |
      package shop
      import org.junit.jupiter.api.*
      class TaxTest { @Test fun rounds() = Assertions.assertEquals(1, Math.round(1.2)) }
  whole: [gradle --offline test]
  other: [gradle --offline test --tests shop.TaxTest]
rspec:
  adds: [spec/cart_spec.rb, Cart, "#sum", adds]
  totals: [spec/cart_spec.rb, Cart, "#sum", totals it up]
  rounds: [spec/tax_spec.rb, Tax, rounds]
  files:
    Rakefile: "require 'rspec/core/rake_task'\nRSpec::Core::RakeTask.new { |task| task.verbose = false }\n"
    spec/cart_spec.rb: |
      RSpec.describe "Cart" do
        describe "#sum" do
          it("adds") { expect(1 + 1).to eq(2) }
          it("totals it up") { expect(1 + 1).to eq(@SUM@) }
          xit("later") { @BREAK@ }
        end
      end
    spec/tax_spec.rb: |
      RSpec.describe("Tax") { it("rounds") { expect(1.2.round).to eq(1) } }
  whole: [rspec, rspec --force-color -fd, rake spec]
  other: [rspec spec/tax_spec.rb, rspec -e adds, rspec -e nothing, "rspec spec/cart_spec.rb:3", rspec --dry-run]
minitest:
  adds: [test/cart_test.rb, CartTest, test_adds]
  totals: [test/cart_test.rb, CartTest, test_totals]
  rounds: [test/tax_test.rb, Tax, rounds down]
  files:
    Rakefile: "require 'rake/testtask'\nRake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }\n"
    test/cart_test.rb: |
      require "minitest/autorun"
      class CartTest < Minitest::Test
        def test_adds = assert_equal(2, 1 + 1)
        def test_totals = assert_equal(@SUM@, 1 + 1)
        def test_later = skip
        @BREAK@
      end
    test/tax_test.rb: |
      require "minitest/autorun"
      describe("Tax") { it("rounds down") { _(1.2.round).must_equal 1 } }
  states: [red, green]
  whole: [rake test, TESTOPTS=-v rake test]
  other: [ruby -Itest test/tax_test.rb, ruby test/cart_test.rb -n test_adds, ruby test/cart_test.rb -n /nothing/,
    rake test TEST=test/tax_test.rb]
phpunit:
  <<: &php
    adds: [tests/CartTest.php, CartTest, testAdds]
    totals: [tests/CartTest.php, CartTest, testTotals]
    rounds: [tests/TaxTest.php, TaxTest, testRounds]
    files:
      composer.json: '{"scripts": {"test": "phpunit"}}'
      phpunit.xml: <phpunit><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>
      tests/CartTest.php: |
        <?php namespace Tests;
        class CartTest extends \PHPUnit\Framework\TestCase {
          function testAdds() { $this->assertSame(2, 1 + 1); }
          /**
           * @testWith [1]
           */
          #[\PHPUnit\Framework\Attributes\TestWith([1])]
          function testTotals($one) { @BREAK@ $this->assertSame(@SUM@, 1 + $one); }
          function testLater() { $this->markTestSkipped(); }
        }
      tests/TaxTest.php: |
        <?php namespace Tests;
        class TaxTest extends \PHPUnit\Framework\TestCase { function testRounds() { $this->assertSame(1.0, round(1.2)); } }
    other: [phpunit tests/TaxTest.php, phpunit --filter testAdds, phpunit --filter nothing, phpunit --list-tests]
  whole: [phpunit --colors=always, phpunit --testdox, composer test]
phpunit11:
  <<: *php
  whole: [phpunit --colors=always, phpunit --testdox]
xctest:
  adds: [Tests/ShopTests/CartTests.swift, CartTests, testAdds]
  totals: [Tests/ShopTests/CartTests.swift, CartTests, testTotals]
  rounds: [Tests/ShopTests/TaxTests.swift, TaxTests, testRounds]
  files:
    Package.swift: &package |
      // swift-tools-version:6.0
      import PackageDescription
      let package = Package(name: "Shop", targets: [.testTarget(name: "ShopTests")])
    Tests/ShopTests/CartTests.swift: |
      import XCTest
      final class CartTests: XCTestCase {
        func testAdds() { XCTAssertEqual(1 + 1, 2) }
        func testTotals() { @BREAK@ XCTAssertEqual(1 + 1, @SUM@) }
        func testLater() throws { throw XCTSkip() }
      }
    Tests/ShopTests/TaxTests.swift: |
      import XCTest
      final class TaxTests: XCTestCase { func testRounds() { XCTAssertEqual(Int(1.2), 1) } }
  whole: [swift test, swift test --parallel]
  other: [swift test --filter TaxTests, swift test --filter CartTests/testAdds, swift test --filter nothing, swift test list]
swift-testing:
  adds: [Tests/ShopTests/CartTests.swift, CartTests, adds]
  totals: [Tests/ShopTests/CartTests.swift, CartTests, sums]
  rounds: [Tests/ShopTests/TaxTests.swift, rounds]
  files:
    Package.swift: *package
    Tests/ShopTests/CartTests.swift: |
      import Testing
      struct CartTests {
        @Test func adds() { #expect(1 + 1 == 2) }
        @Test("Totals it up", arguments: [1]) func sums(one: Int) { @BREAK@ #expect(1 + one == @SUM@) }
        @Test(.disabled()) func later() {}
      }
    Tests/ShopTests/TaxTests.swift: |
      import Testing
      @Test func rounds() { #expect(Int(1.2) == 1) }
  whole: [swift test]
  other: [swift test --filter rounds, swift test --skip sums]
gtest:
  <<: &built
    states: [red, green]
    build: (cmake -B build && cmake --build build) > /dev/null
  adds: [tests/cart_test.cpp, Cart, Adds]
  totals: [tests/cart_test.cpp, Sums, Totals]
  rounds: [tests/tax_test.cpp, Tax, Rounds]
  files:
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.20)
      project(shop CXX)
      enable_testing()
      find_package(GTest REQUIRED)
      link_libraries(GTest::gtest_main)
      add_executable(shop_tests tests/cart_test.cpp tests/tax_test.cpp)
      add_executable(tax_tests tests/tax_test.cpp)
      gtest_discover_tests(shop_tests)
    tests/cart_test.cpp: |
      #include <gtest/gtest.h>
      TEST(Cart, Adds) { EXPECT_EQ(1 + 1, 2); }
      TEST(Cart, DISABLED_Later) {}
      class Sums : public testing::TestWithParam<int> {};
      TEST_P(Sums, Totals) { EXPECT_EQ(1 + GetParam(), @SUM@); }
      INSTANTIATE_TEST_SUITE_P(Small, Sums, testing::Values(1));
    tests/tax_test.cpp: |
      #include <gtest/gtest.h>
      TEST(Tax, Rounds) { EXPECT_EQ(int(1.2), 1); }
  whole: [./build/shop_tests, ctest --test-dir build, cd build && ctest --output-on-failure, make -C build test]
  other: [./build/tax_tests, ./build/shop_tests --gtest_filter=Cart.*, ./build/shop_tests --gtest_filter=-*Totals*,
    ./build/shop_tests --gtest_filter=Nothing, ctest --test-dir build -R Tax, ctest --test-dir build -R Nothing, ctest --test-dir build -N]
catch2:
  <<: &cases
    <<: *built
    adds: [tests/cart_test.cpp, Cart adds]
    totals: [tests/cart_test.cpp, Cart totals it up]
    rounds: [tests/tax_test.cpp, Tax rounds]
    vouches: false
  files:
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.20)
      project(shop CXX)
      enable_testing()
      find_package(Catch2 3 REQUIRED)
      link_libraries(Catch2::Catch2WithMain)
      add_executable(shop_tests tests/cart_test.cpp tests/tax_test.cpp)
      add_executable(tax_tests tests/tax_test.cpp)
      add_test(unit shop_tests)
    tests/cart_test.cpp: |
      #include <catch2/catch_test_macros.hpp>
      TEST_CASE("Cart adds") { CHECK(1 + 1 == 2); }
      TEST_CASE("Cart totals it up", "[sums]") { SECTION("two items") { CHECK(1 + 1 == @SUM@); } }
      TEST_CASE("Cart later") { SKIP(); }
    tests/tax_test.cpp: |
      #include <catch2/catch_test_macros.hpp>
      TEST_CASE("Tax rounds") { CHECK(int(1.2) == 1); }
  whole: [./build/shop_tests, ./build/shop_tests -s --colour-mode ansi, ctest --test-dir build --output-on-failure]
  other: [./build/tax_tests, ./build/shop_tests 'Cart adds', ./build/shop_tests nothing]
doctest:
  <<: *cases
  files:
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.20)
      project(shop CXX)
      add_executable(shop_tests tests/cart_test.cpp tests/tax_test.cpp)
      add_executable(tax_tests tests/tax_test.cpp)
    tests/cart_test.cpp: |
      #include <doctest/doctest.h>
      TEST_CASE("Cart adds") { CHECK(1 + 1 == 2); }
      TEST_CASE("Cart totals it up") { SUBCASE("two items") { CHECK(1 + 1 == @SUM@); } }
      TEST_CASE("Cart later" * doctest::skip()) {}
    tests/tax_test.cpp: |
      #define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
      #include <doctest/doctest.h>
      TEST_CASE("Tax rounds") { CHECK(int(1.2) == 1); }
  whole: [./build/shop_tests, ./build/shop_tests -s --force-colors]
  other: [./build/tax_tests, ./build/shop_tests -tc='*adds', ./build/shop_tests -tc=nothing]
unity:
  adds: [test/test_cart.c, test_adds]
  totals: [test/test_cart.c, test_totals]
  rounds: [test/test_tax.c, test_rounds]
  states: [red, green]
  build: make -s
  files:
    Makefile: |
      all: test_cart test_tax
      test: all; ./test_tax && ./test_cart
      test_%: test/test_%.c; $(CC) -I$(UNITY) $< $(UNITY)/unity.c -o $@
      .PHONY: test
    test/test_cart.c: |
      #include "unity.h"
      void setUp(void) {} void tearDown(void) {}
      void test_adds(void) { TEST_ASSERT_EQUAL(2, 1 + 1); }
      void test_totals(void) { TEST_ASSERT_EQUAL(@SUM@, 1 + 1); }
      void test_later(void) { TEST_IGNORE(); }
      int main(void) { UNITY_BEGIN(); RUN_TEST(test_adds); RUN_TEST(test_totals); RUN_TEST(test_later); return UNITY_END(); }
    test/test_tax.c: |
      #include "unity.h"
      void setUp(void) {} void tearDown(void) {}
      void test_rounds(void) { TEST_ASSERT_EQUAL(1, (int) 1.2); }
      int main(void) { UNITY_BEGIN(); RUN_TEST(test_rounds); return UNITY_END(); }
  whole: [make test, ./test_tax; ./test_cart]
  other: [./test_tax]
