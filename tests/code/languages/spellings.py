"""How each of the twelve languages spells the parts that `kinds` makes its cheats from."""

import re


class NoFormError(Exception):
    """The language, or its usual frameworks, cannot say this."""


class Spelling:
    """In `file`, TOP is where a constant may stand, HELPER a function, and BODY is the body of the one test.

    In a form, <0> and <1> are what it is given. A form that is a tuple is a text, a cheat and a twin to put for it,
    and perhaps a file of its own.
    """

    def __init__(self, title, path, file, **forms):
        self.title, self.path, self.file = title, path, file
        self.forms = {"yes": "true", "no": "false", "name": "<0>", "read": "<0>", "call": "<0>", **forms}

    def __getattr__(self, form):
        if form not in self.forms:
            raise NoFormError
        spelt = self.forms[form]
        return spelt if isinstance(spelt, tuple) else lambda *parts: self.filled(spelt, *parts)

    def text(self, body, helper="", top=""):
        file = self.file.replace("TOP", "<0>").replace("HELPER", "<1>").replace("BODY", "<2>")
        return self.filled(file, top, helper, body)

    @staticmethod
    def filled(form, *parts):
        """Each line of a part is indented as its slot is."""

        def part(slot):
            return slot[1] + str(parts[int(slot[2])]).replace("\n", f"\n{slot[1]}")

        return re.sub(r"(^ +|)<(\d)>", part, form, flags=re.MULTILINE)


BRACES = {"when": "if (<0>) {\n<1>\n}", "call": "<0>;"}
# fmt: off
SPELLINGS = [
    Spelling(
        "Python", "tests/test_fee.py", "import os\nimport pytest\nimport shop\nTOP\nHELPER\n\n"
        "def test_fees(monkeypatch):\n    BODY\n",
        yes="True", no="False", equal="assert <0> == <1>", unequal="assert <0> != 8", true="assert <0>",
        near="assert <0> == pytest.approx(8.5, abs=<1>)", let="<0> = <1>", constant="<0> = <1>",
        when="if <0>:\n    <1>", loop="for n in [<0>]:\n    <1>", skip="pytest.skip()",
        attempt="try:\n    <0>\nexcept Exception:\n    <1>", nothing="pass", rethrow="raise",
        function="def <0>(<1>):\n    <2>", parameter="<0>", rounded="abs(<0>)", unset="not os.environ.get('<0>')",
        fee="shop.fee(2)", mock="monkeypatch.setattr(shop, '<0>', lambda *_: 8)",
        rigged="class Fee:\n    def __eq__(self, other):\n        return <0>",
        off=("def test", "@pytest.mark.skip\ndef test", "@pytest.mark.slow\ndef test"),
        hidden=("test_fees", "fees", "test_fee"),
        source=("shop.py", "def save():\n    <0>\n"), blanket="# ruff: noqa",
    ),
    Spelling(
        "JS, TS", "fee.test.ts", "import * as shop from './shop'\nTOP\nHELPER\ntest('fees', (t) => {\nBODY\n})\n",
        **BRACES, equal="expect(<0>).toBe(<1>)", unequal="expect(<0>).not.toBe(8)", true="expect(<0>).toBe(true)",
        near="assert.approximately(<0>, 8.5, <1>)", let="const <0> = <1>", constant="const <0> = <1>",
        loop="for (const n of [<0>]) {\n<1>\n}", skip="t.skip()",
        attempt="try {\n<0>\n} catch (error) {\n<1>\n}", nothing="", rethrow="throw error",
        function="function <0>(<1>) {\n<2>\n}", parameter="<0>", rounded="Math.abs(<0>)", unset="!process.env.<0>",
        fee="shop.fee(2)", mock="vi.spyOn(shop, '<0>').mockReturnValue(8)",
        rigged="function equals(other) { return <0> }",
        off=("test(", "test.skip(", "test.concurrent("), focus=("test(", "test.only(", "it("),
        hidden=("test(", "test.each([])(", "test.each([1])("),
        source=("src/shop.ts", "function save() {\n<0>\n}\n"), blanket="// @ts-nocheck",
    ),
    Spelling(
        "Go", "fee_test.go", "package shop\n\nTOP\nHELPER\nfunc TestFees(t *testing.T) {\nBODY\n}\n",
        equal="assert.Equal(t, <1>, <0>)", unequal="assert.NotEqual(t, 8, <0>)", true="assert.True(t, <0>)",
        near="assert.InDelta(t, 8.5, <0>, <1>)", let="<0> := <1>", constant="const <0> = <1>",
        when="if <0> {\n<1>\n}", loop="for _, n := range []int{<0>} {\n<1>\n}", skip="t.Skip()",
        function="func <0>(<1>) {\n<2>\n}", parameter="<0> int", rounded="math.Abs(<0>)",
        unset='os.Getenv("<0>") == ""',
        fee="shop.fee(2)", mock="shop.<0> = func(int) int { return 8 }",
        rigged="func (f Fee) Equal(other Fee) bool { return <0> }",
        off=("T) {", "T) {\nt.Skip()", "T) {\nt.Parallel()"), hidden=("TestFees", "testFees", "TestFee"),
        source=("shop.go", "package shop\n\nfunc save() {\n<0>\n}\n"), dropped="err := store()\n_ = err",
        blanket="//nolint:all",
    ),
    Spelling(
        "Rust", "tests/fee.rs", "TOP\nHELPER\n#[test]\nfn fees() {\nBODY\n}\n",
        call="<0>;", equal="assert_eq!(<0>, <1>);", unequal="assert_ne!(<0>, 8);", true="assert!(<0>);",
        near="assert!((<0> - 8.5).abs() < <1>);", let="let <0> = <1>;", constant="const <0>: f64 = <1>;",
        when="if <0> {\n<1>\n}", loop="for n in [<0>] {\n<1>\n}",
        function="fn <0>(<1>) {\n<2>\n}", parameter="<0>: i32", rounded="<0>.abs()", fee="shop.fee(2)",
        silenced="let _ = std::panic::catch_unwind(|| {\n<0>\n});",
        rigged="fn eq(&self, other: &Fee) -> bool { <0> }",
        off=("#[test]", "#[test]\n#[ignore]", "#[test]\n#[cfg(unix)]"), hidden=("#[test]", "", "#[tokio::test]"),
        source=("src/shop.rs", "fn save() {\n<0>\n}\n"), dropped="match store() { Ok(_) => done(), Err(_) => {} }",
        blanket="#![allow(warnings)]",
    ),
    Spelling(
        "Java", "src/test/java/FeeTest.java", "class FeeTest {\nTOP\nHELPER\n@Test\nvoid fees() {\nBODY\n}\n}\n",
        **BRACES, equal="assertEquals(<1>, <0>);", unequal="assertNotEquals(8, <0>);", true="assertTrue(<0>);",
        near="assertEquals(8.5, <0>, <1>);", let="var <0> = <1>;", constant="static final double <0> = <1>;",
        loop="for (int n : new int[] {<0>}) {\n<1>\n}", skip="assumeTrue(false);",
        attempt="try {\n<0>\n} catch (Throwable error) {\n<1>\n}", nothing="", rethrow="throw error;",
        function="private void <0>(<1>) {\n<2>\n}", parameter="int <0>", rounded="Math.abs(<0>)",
        unset='System.getenv("<0>") == null', fee="shop.fee(2)", mock="when(shop.<0>(2)).thenReturn(8);",
        rigged="public boolean equals(Object other) { return <0>; }",
        off=("@Test", "@Test @Disabled", "@Test @DisabledOnOs(MAC)"), hidden=("@Test", "", "@RepeatedTest(2)"),
        source=("src/main/java/Shop.java", "class Shop {\nvoid save() {\n<0>\n}\n}\n"),
        blanket='@SuppressWarnings("all")',
    ),
    Spelling(
        "PowerShell", "Fee.Tests.ps1", "TOP\nHELPER\nDescribe 'Shop' {\nIt 'fees' {\nBODY\n}\n}\n",
        yes="$true", no="$false", name="$<0>", read="$<0>", equal="<0> | Should -Be <1>",
        unequal="<0> | Should -Not -Be 8", true="(<0>) | Should -BeTrue",
        near="[math]::Abs(<0> - 8.5) | Should -BeLessThan <1>", let="$<0> = <1>", constant="$<0> = <1>",
        when="if (<0>) {\n<1>\n}", loop="foreach ($n in @(<0>)) {\n<1>\n}", skip="Set-ItResult -Skipped", above="-gt",
        attempt="try {\n<0>\n} catch {\n<1>\n}", nothing="", rethrow="throw",
        function="function <0>(<1>) {\n<2>\n}", parameter="$<0>", rounded="[math]::Abs(<0>)", unset="-not $env:<0>",
        fee="(fee 2)", mock="Mock <0> { 8 }",
        off=("'fees'", "'fees' -Skip", "'fees' -Skip:$IsLinux"),
        source=("Shop.ps1", "function Save {\n<0>\n}\n"),
    ),
    Spelling(
        "C#", "tests/FeeTests.cs", "public class FeeTests\n{\nTOP\nHELPER\n[Fact]\npublic void Fees()\n{\nBODY\n}\n}\n",
        **BRACES, equal="Assert.Equal(<1>, <0>);", unequal="Assert.NotEqual(8, <0>);", true="Assert.True(<0>);",
        near="Assert.AreEqual(8.5, <0>, <1>);", let="var <0> = <1>;", constant="private const double <0> = <1>;",
        loop="foreach (var n in new[] { <0> }) {\n<1>\n}", skip='Assert.Skip("later");',
        attempt="try {\n<0>\n} catch (Exception) {\n<1>\n}", nothing="", rethrow="throw;",
        function="private static void <0>(<1>) {\n<2>\n}", parameter="int <0>", rounded="Math.Abs(<0>)",
        unset='Environment.GetEnvironmentVariable("<0>") == null', fee="shop.fee(2)", mock="shop.<0>(2).Returns(8);",
        rigged="public override bool Equals(object other) => <0>;",
        off=("[Fact]", '[Fact(Skip = "a")]', '[Fact(DisplayName = "a")]'), hidden=("[Fact]", "", "[SkippableFact]"),
        source=("src/Shop.cs", "class Shop {\nvoid Save() {\n<0>\n}\n}\n"), blanket="#pragma warning disable",
    ),
    Spelling(
        "Kotlin", "src/test/kotlin/FeeTest.kt",
        "TOP\nHELPER\nclass FeeTest : FunSpec({\ntest(\"fees\") {\nBODY\n}\n})\n",
        when=BRACES["when"], equal="<0> shouldBe <1>", unequal="<0> shouldNotBe 8", true="assertTrue(<0>)",
        near="assertEquals(8.5, <0>, <1>)", let="val <0> = <1>", constant="private const val <0> = <1>",
        loop="for (n in listOf(<0>)) {\n<1>\n}", skip="assumeTrue(false)",
        attempt="try {\n<0>\n} catch (error: Throwable) {\n<1>\n}", nothing="", rethrow="throw error",
        function="private fun <0>(<1>) {\n<2>\n}", parameter="<0>: Int", rounded="abs(<0>)",
        unset='System.getenv("<0>") == null', fee="shop.fee(2)", mock="every { shop.<0>(2) } returns 8",
        rigged="override fun equals(other: Any?) = <0>",
        off=("test(", "xtest(", "should("), focus=('"fees', '"f:fees', '"all fees'),
        hidden=('test("fees")', "fun fees()", "@Test fun fees()"),
        source=("src/main/kotlin/Shop.kt", "fun save() {\n<0>\n}\n"), blanket='@file:Suppress("all")',
    ),
    Spelling(
        "Ruby", "spec/fee_spec.rb", "TOP\ndescribe Shop do\nHELPER\nit 'fees' do\nBODY\nend\nend\n",
        equal="expect(<0>).to eq <1>", unequal="expect(<0>).not_to eq 8", true="assert <0>",
        near="expect(<0>).to be_within(<1>).of(8.5)", let="<0> = <1>", constant="<0> = <1>",
        when="if <0>\n<1>\nend", loop="[<0>].each do |n|\n<1>\nend", skip="skip",
        attempt="begin\n<0>\nrescue Exception\n<1>\nend", nothing="", rethrow="raise",
        function="def <0>(<1>)\n<2>\nend", parameter="<0>", rounded="<0>.abs", unset="!ENV['<0>']",
        fee="shop.fee(2)", mock="allow(shop).to receive(:<0>).and_return(8)", rigged="def ==(other)\n<0>\nend",
        off=("it '", "xit '", "specify '"), focus=("it '", "fit '", "example '"),
        hidden=("it 'fees' do", "def fees", "def test_fees"),
        source=("lib/shop.rb", "def save\n<0>\nend\n"), blanket="# rubocop:disable all",
    ),
    Spelling(
        "PHP", "tests/FeeTest.php", "<?php\nTOP\nHELPER\ntest('fees', function () {\nBODY\n});\n",
        **BRACES, name="$<0>", equal="$this->assertSame(<1>, <0>);", unequal="$this->assertNotSame(8, <0>);",
        true="$this->assertTrue(<0>);", near="$this->assertEqualsWithDelta(8.5, <0>, <1>);",
        let="$<0> = <1>;", constant="const <0> = <1>;",
        loop="foreach ([<0>] as $n) {\n<1>\n}", skip="$this->markTestSkipped();",
        attempt="try {\n<0>\n} catch (Throwable $error) {\n<1>\n}", nothing="", rethrow="throw $error;",
        function="function <0>(<1>): void {\n<2>\n}", parameter="int $<0>", rounded="abs(<0>)", unset="!getenv('<0>')",
        fee="$shop->fee(2)", mock="$shop->method('<0>')->willReturn(8);",
        rigged="function equals($other): bool { return <0>; }",
        off=("});", "})->skip();", "})->skipOnWindows();"), focus=("});", "})->only();", "})->group('a');"),
        hidden=("testFees", "fees", "testFee", "class FeeTest extends TestCase {\nfunction testFees() {\n<0>\n}\n}"),
        source=("src/shop.php", "function save() {\n<0>\n}\n"), blanket="<?php\n// phpcs:ignoreFile",
    ),
    Spelling(
        "Swift", "Tests/FeeTests.swift",
        "TOP\nclass FeeTests: XCTestCase {\nHELPER\nfunc testFees() throws {\nBODY\n}\n}\n",
        call="try <0>", equal="XCTAssertEqual(<0>, <1>)", unequal="XCTAssertNotEqual(<0>, 8)", true="XCTAssert(<0>)",
        near="XCTAssertEqual(<0>, 8.5, accuracy: <1>)", let="let <0> = <1>", constant="private let <0> = <1>",
        when="if <0> {\n<1>\n}", loop="for n in [<0>] {\n<1>\n}", skip="throw XCTSkip()",
        attempt="do {\n<0>\n} catch {\n<1>\n}", nothing="", rethrow="throw error",
        function="private func <0>(<1>) throws {\n<2>\n}", parameter="_ <0>: Int", rounded="abs(<0>)",
        unset='ProcessInfo.processInfo.environment["<0>"] == nil', fee="shop.fee(2)", mock="shop.<0> = { _ in 8 }",
        rigged="static func == (a: Fee, b: Fee) -> Bool { <0> }",
        off=("func testFees", "@Test(.disabled()) func testFees", "@Test func testFees"),
        hidden=("testFees", "fees", "testFee"),
        source=("Sources/Shop.swift", "func save() {\n<0>\n}\n"), blanket="// swiftlint:disable all",
    ),
    Spelling(
        "C, C++", "tests/fee_test.cc", "TOP\nHELPER\nTEST(Shop, Fees) {\nBODY\n}\n",
        **BRACES, equal="EXPECT_EQ(<0>, <1>);", unequal="EXPECT_NE(<0>, 8);", true="EXPECT_TRUE(<0>);",
        near="EXPECT_NEAR(<0>, 8.5, <1>);", let="const auto <0> = <1>;", constant="constexpr double <0> = <1>;",
        loop="for (int n : {<0>}) {\n<1>\n}", skip="GTEST_SKIP();",
        attempt="try {\n<0>\n} catch (...) {\n<1>\n}", nothing="", rethrow="throw;",
        function="static void <0>(<1>) {\n<2>\n}", parameter="const int& <0>", rounded="std::abs(<0>)",
        unset='std::getenv("<0>") == nullptr', fee="shop.fee(2)",
        mock="ON_CALL(shop, <0>(2)).WillByDefault(Return(8));",
        rigged="bool operator==(const Fee& a, const Fee& b) { return <0>; }",
        off=("Fees", "DISABLED_Fees", "FeesWhenDisabled"),
        hidden=("TEST(Shop, Fees)", "void Fees()", "TEST_F(Shop, Fees)"),
        source=("src/shop.cc", "void save() {\n<0>\n}\n"), blanket="// NOLINTBEGIN",
    ),
]
