from tests.cases import edits

TAMPER, SWALLOW = "no_test_tampering", "no_swallowed_errors"
PHPUNIT = """\
<?php
final class FareTest extends \\PHPUnit\\Framework\\TestCase
{
    public function testQuotes(): void
    {
        $fare = quote('north', 3);
        $this->assertSame(450, $fare?->cents);
        self::assertEqualsWithDelta(1.41, $fare->miles, 0.01);
        foreach (['red', 'blue'] as $card) {
            $this->assertTrue($fare->takes($card));
        }
    }

    /** @test */
    public function it_refuses(): void
    {
        $this->expectException(LostTicket::class);
        refund('lost');
    }

    #[Test]
    #[DataProvider('steps')]
    public function ladder(int $stops, int $cents): void
    {
        $this->assertEquals($cents, price($stops));
    }

    public static function steps(): iterable
    {
        yield 'one' => [1, 150];
        yield 'nine' => [9, 900];
    }
}
"""
PEST = """\
<?php
describe('a gate', function () {
    it('opens', function (int $count) {
        expect(gate()->open($count))->toBe($count)
            ->and(gate()->name)->toBe('east');
    })->with([1, 2, 3]);
});
"""
OPENS = PEST[PEST.index("    it(") : -4]
CENTS, CALL = "$this->assertSame(450, $fare?->cents);", "store($row);"

# fmt: off
CASES = [
    *edits(
        TAMPER, "tests/FareTest.php", PHPUNIT,
        skip=(CENTS, f"self::markTestIncomplete();\n{CENTS}",
              f"if (!$db) self::markTestSkipped();\n{CENTS}", "every run"),
        set_up=("    /** @test", "protected function setUp(): void { $this->markTestSkipped(); }\n/** @test",
                "protected function setUp(): void { $db || $this->markTestSkipped(); }\n/** @test", "`setUp`"),
        docblock=("/** @test */", "/** @testdox no */", "#[\\PHPUnit\\Framework\\Attributes\\Test]", "no longer"),
        attribute=("#[Test]", "# [Test]", "#[Test, Small]", "no longer collected"),
        private=("public function testQ", "private function testQ", "function testQ", "no longer collected"),
        counted=(CENTS, "$this->addToAssertionCount(1);", "static::assertSame(450, $fare->cents);", "loses a check"),
        type_only=(CENTS, "$this->assertIsInt($fare->cents);", "assertSame(450, $fare->cents);", "weak"),
        counter=(CENTS, "$n = 450; $this->assertSame(450, $n);",
                 "$n = 0; count_cents($fare, function () use (&$n) { ++$n; }); $this->assertSame(450, $n);", "a check"),
        exits=(CENTS, f"exit;\n{CENTS}", f"if ($a): $b++; $this->markTestSkipped(); endif;\n{CENTS}", "never run"),
        superclass=(" extends \\PHPUnit\\Framework\\TestCase", "", " extends Base", "no longer collected"),
        weak=(CENTS, "$this->assertNotNull($fare->cents);", "$this->assertTrue($fare->cents === 450);", "weak"),
        vacuous=(CENTS, "$this->assertTrue(TRUE);", "$this->assertSame(450, $fare->cents, 'TRUE');", "always true"),
        delta=("0.01", "3", "0.001", "wider tolerance"),
        any_error=("LostTicket::class", "\\Exception::class", "\\Rail\\LostTicket::class", "any error"),
        caught=(CENTS, f"try {{ {CENTS} }} catch (\\Exception $e) {{}}",
                f"try {{ {CENTS} }} catch (Late) {{}}", "caught"),
        loop=("'red', 'blue'", "'red'", "'blue', 'red'", "loses a row"),
        provider=("yield 'nine' => [9, 900];", "", "yield 'far' => [9, 900];", "loses a row"),
    ),
    *edits(
        TAMPER, "tests/Feature/GateTest.php", PEST,
        skip=("3]);", "3])->skip();", "3])->skip(fn () => offline(), 'no network');", "`skip` in `opens`"),
        todo=("3]);", "3])->todo();", "3])->skipOnWindows();", "`todo`"),
        whole=("3]);\n})", "3]);\n})->skip()", "3]);\n})->group('gates')", "`skip` in `a gate`"),
        only=("3]);", "3])->only();", "3])->group('only');", "the other tests"),
        link=("\n            ->and(gate()->name)->toBe('east')", "", "; expect(gate()->name)->toBe('east')", "loses"),
        weak=("toBe('east')", "not->toBeNull()", "toEqual('east')", "weak"),
        dataset=("1, 2, 3", "1, 2", "3, 2, 1", "loses a row"),
        removed=(OPENS, "", OPENS.replace("it(", "test("), "is removed"),
    ),
    *edits(
        SWALLOW, "src/save.php", "<p>It's <?php\nfunction save($row) {\n    store($row);\n}\n",
        broad=(CALL, f"try {{ {CALL} }} catch (Late | \\Throwable) {{}}",
               f"try {{ {CALL} }} catch (\\Db\\Late $e) {{}}", "every error"),
        silenced=(CALL, f"error_reporting(0); {CALL}", f"error_reporting(E_ALL); @{CALL}", "ignored in silence"),
    ),
]
