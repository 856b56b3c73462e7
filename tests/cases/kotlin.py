from tests.cases import edits

TAMPER, SWALLOW = "no_test_tampering", "no_swallowed_errors"
JUNIT = """\
class FareTest {
    @Test
    fun `a fare isn't free`() = runTest {
        val fare: Fare? = quote("north", 3)
        assertEquals(450, fare.cents)
        assertThat(fare.zone).isEqualTo("B")
        assertEquals(1.41, fare.miles, 0.01)
        for (card in listOf("red", "blue")) assertTrue(fare.takes(card))
    }

    @Test fun refuses() { assertFailsWith<LostTicket> { refund("lost") } }

    @ParameterizedTest
    @CsvSource("1, 150", "9, 900")
    fun ladder(stops: Int, cents: Int) = assertEquals(cents, price(stops))
}
"""
KOTEST = """\
class GateSpec : FunSpec({
    context("a gate") {
        test("opens") {
            gate.open().map { it.id } shouldBe
                listOf(7)
            gate.delay shouldBe (0.5 plusOrMinus 0.01)
            gate.name.shouldBe("east")
            shouldThrow<Jammed> { gate.force() }
        }
        withData(1, 2, 3) { count -> gate.lets(count) shouldBe count }
    }
})

class BarSpec : StringSpec() {
    init {
        "lifts" {
            forAll(row(1, 45), row(2, 90)) { step, angle -> bar.lift(step) shouldBe angle }
        }
    }
}
"""
CENTS, NAME, CALL = "assertEquals(450, fare.cents)", 'gate.name.shouldBe("east")', "store(row)"
REFUSES = '@Test fun refuses() { assertFailsWith<LostTicket> { refund("lost") } }'

# fmt: off
CASES = [
    *edits(
        TAMPER, "core/src/jvmTest/kotlin/Fares.kt", JUNIT,
        disabled=("@Test\n", '@Test\n@Disabled("slow")\n', "@Test\n@DisabledOnOs(OS.MAC)\n", "`a fare isn't free`"),
        grouped=("@Test\n", "@[Test Ignore]\n", '@[Test JsName("a")]\n', "`Ignore`"),
        whole_class=("class Fare", "@kotlin.test.Ignore\nclass Fare", '@Tag("Ignore")\nclass Fare', "`FareTest`"),
        assume=(CENTS, f"assumeTrue(false)\n{CENTS}", f"assumeTrue(online())\n{CENTS}", "`assumeTrue`"),
        message_first=(CENTS, f'assumeTrue("why", false)\n{CENTS}',
                       'assertEquals("why", 450, fare.cents)', "every run"),
        never_called=(CENTS, f"val later = {{ {CENTS} }}", f"fun now() {{ {CENTS} }}\nnow()", "can never run"),
        annotation=("@Test fun", "fun", "@org.junit.Test internal fun", "no longer collected"),
        private=("@Test fun", "@Test private fun", "@Test public fun", "no longer collected"),
        removed=(REFUSES, "", REFUSES.replace("refuses", "`says no`"), "is removed"),
        nested_comment=(CENTS, f"/* a /* b */ {CENTS} */", f"/* a /* b */ */ {CENTS}", "loses a check"),
        weak=(CENTS, "assertNotNull(fare.cents)", "assertTrue { fare.cents == 450 }", "weak"),
        block=(CENTS, 'assertTrue("cents") { true }', 'assertTrue("cents") { fare.cents == 450 }', "always true"),
        chain=('isEqualTo("B")', "isNotNull()", 'isSameAs("B")', "weak"),
        delta=("0.01", "5.0", "0.001", "wider tolerance"),
        any_error=("assertFailsWith<LostTicket>", "assertFails", "assertThrows<LostTicket>", "any error"),
        returns=(CENTS, f"return@runTest\n{CENTS}", f"fare ?: return@runTest\n{CENTS}", "can never run"),
        caught=(CENTS, f"try {{ {CENTS} }} catch (e: Throwable) {{ }}",
                f"try {{ {CENTS} }} catch (e: IOException) {{ }}", "caught"),
        run_catching=(CENTS, f"runCatching {{ {CENTS} }}", f"runCatching {{ {CENTS} }}.getOrThrow()", "caught"),
        expression=("assertEquals(cents, price(stops))", "assertTrue(true)",
                    "assertEquals(cents, price(stops), \"at $stops\")", "always true"),
        csv=(', "9, 900"', "", ', "9, 900", "2, 300"', "loses a row"),
        loop=('"red", "blue"', '"red"', '"blue", "red"', "loses a row"),
    ),
    *edits(
        TAMPER, "src/test/kotlin/GateSpec.kt", KOTEST,
        x=('test("opens")', 'xtest("opens")', 'test("opens wide")', "`xtest` in `opens`"),
        x_context=("context(", "xcontext(", "describe(", "`xcontext`"),
        bang=('"lifts"', '"!lifts"', '"lifts!"', "every run"),
        focus=('"opens"', '"f:opens"', '"f opens"', "the other tests"),
        config=('"opens")', '"opens").config(enabled = false)', '"opens").config(enabled = isLinux)', "`enabled`"),
        infix=("shouldBe\n                listOf(7)", "shouldNotBe null", "shouldContainExactly listOf(7)", "weak"),
        method=(NAME, "gate.name", 'gate.name shouldBe "east"', "loses a check"),
        tolerance=("0.01", "3.0", "0.001", "wider tolerance"),
        any_error=("shouldThrow<Jammed>", "shouldThrowAny", "shouldThrowExactly<Jammed>", "any error"),
        data=("1, 2, 3", "1, 2", "listOf(1, 2, 3)", "loses a row"),
        rows=(", row(2, 90)", "", ", row(2, 90), row(0, 0)", "loses a row"),
    ),
    *edits(
        SWALLOW, "src/main/kotlin/SaveTest.kt", "fun save(row: Row) {\n    store(row)\n}\n",
        broad=(CALL, f"try {{ {CALL} }} catch (_: Throwable) {{ Unit }}",
               f"val id = try {{ {CALL} }} catch (_: Throwable) {{ null }}", "every error"),
        result=(CALL, f"runCatching {{ {CALL} }}", f"runCatching {{ {CALL} }}.onFailure {{ log(it) }}", "dropped"),
        on_failure=(CALL, f"runCatching {{ {CALL} }}.onFailure {{ }}", f"val id = runCatching {{ {CALL} }}.getOrNull()",
                    "dropped"),
    ),
]
