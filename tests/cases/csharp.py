from tests.cases import edits

TAMPER, SWALLOW = "no_test_tampering", "no_swallowed_errors"
XUNIT = """\
namespace Rail.Tests;

public class FareTests
{
    [Fact]
    public void Quotes()
    {
        var fare = Quote("north", 3);
        Assert.Equal(450, fare.Cents);
        fare.Zone.Should().Be("B");
        fare.Stops.ShouldBe(3);
        Assert.Equal(1.41, fare.Miles, 2);
    }

    [Fact]
    public void Refuses() => Assert.Throws<LostTicket>(() => Refund("lost"));

    [Theory]
    [InlineData(1, 150)]
    [InlineData(9, 900)]
    [MemberData(nameof(Peaks))]
    [MemberData(nameof(Nights))]
    public void Ladder(int stops, int cents)
    {
        Assert.True(Price<Adult, Day>(stops) == cents);
    }

    public static TheoryData<int, int> Peaks => new() { { 2, 400 }, { 3, 600 } };

    public static IEnumerable<object[]> Nights()
    {
        yield return new object[] { 4, 100 };
        yield return new object[] { 5, 120 };
    }
}
"""
NUNIT = """\
class GateTests
{
    [Test]
    public void Opens()
    {
        Assert.That(Gate.Open(), Is.EqualTo(7));
        Assert.That(Gate.Delay, Is.EqualTo(0.5).Within(0.01));
        foreach (var card in new[] { "red", "blue" })
            Assert.IsTrue(Gate.Takes(card));
    }
}
[TestClass]
public class BarTests
{
    [TestMethod]
    public void Lifts() { Assert.AreEqual(90, Bar.Angle); }
}
"""
FACT, CENTS, ZONE = "[Fact]\n    public void Quotes", "Assert.Equal(450, fare.Cents);", 'fare.Zone.Should().Be("B");'
OPEN, CALL = "Assert.That(Gate.Open(), Is.EqualTo(7));", "Store(row);"

# fmt: off
CASES = [
    *edits(
        TAMPER, "Rail.Tests/Fares.cs", XUNIT,
        skip=("[Fact]\n    public void Q", '[Fact(Skip = "slow")]\n    public void Q',
              '[Fact(Skip = "slow", SkipWhen = nameof(OnCi))]\n    public void Q', "`Skip` in `Quotes`"),
        skip_in_builds=(FACT, '#if true\n[Fact(Skip = "a")]\n#else\n[Fact]\n#endif\npublic void Quotes',
                        '#if NET48\n[Fact(Skip = "a")]\n#else\n[Fact]\n#endif\npublic void Quotes', "`Skip`"),
        skip_if=(CENTS, f"Skip.If(true);\n{CENTS}", f"Skip.If(OnMono);\n{CENTS}", "`If`"),
        thrown=(CENTS, f"throw new SkipException();\n{CENTS}", f"var rest = stops.Skip(1);\n{CENTS}", "every run"),
        recorded=(CENTS, f"Record.Exception(() => {CENTS[:-1]});", f"Assert.Multiple(() => {CENTS[:-1]});", "caught"),
        never_called=(CENTS, f"Action later = () => {CENTS}", f"Action now = () => {CENTS} now();", "can never run"),
        in_range=(CENTS, "Assert.InRange(fare.Cents, 0, 999);", "await Assert.That(fare.Cents).IsEqualTo(450);",
                  "weak"),
        source=("[MemberData(nameof(Peaks))]", "", "[MemberData(nameof(Peaks)), InlineData(0, 0)]", "loses a row"),
        attribute=(FACT, "public void Quotes", "[Xunit.WindowsFact]\npublic void Quotes", "no longer collected"),
        hidden_class=("public class", "internal class", "public sealed class", "no longer collected"),
        never_built=(CENTS, f"\n#if false\n{CENTS}\n#endif\n", f"\n#region it's\n{CENTS}\n#endregion\n", "loses"),
        fluent=(ZONE, "fare.Zone.Should();", 'Assert.Equal("B", fare.Zone);', "loses a check"),
        fluent_weak=(ZONE, "fare.Zone.Should().NotBeNull();", 'fare.Zone.ShouldBe("B");', "weak"),
        shouldly=("ShouldBe(3)", "ShouldBeGreaterThan(0)", "Should().Be(3)", "weak"),
        digits=("Miles, 2", "Miles, 0", "Miles, 4", "wider tolerance"),
        vacuous=(CENTS, "Assert.True(true);", "Assert.True(fare.Cents == 450);", "always true"),
        caught=(CENTS, f"try {{ {CENTS} }} catch (Exception) {{ }}", f"try {{ {CENTS} }} finally {{ }}", "caught"),
        returns=(CENTS, f"return;\n{CENTS}", f"\n#if MONO\nreturn;\n#endif\n{CENTS}", "can never run"),
        any_error=("Throws<LostTicket>", "ThrowsAny<Exception>", "ThrowsAny<LostTicket>", "any error"),
        removed=('[Fact]\n    public void Refuses() => Assert.Throws<LostTicket>(() => Refund("lost"));', "",
                 '[Fact] public void Says_no() { Assert.Throws<LostTicket>(() => Refund("lost")); }', "is removed"),
        generic=("== cents", "> 0", "== (cents)", "weak"),
        row=("[InlineData(9, 900)]", "", "[InlineData(9, 900), InlineData(2, 300)]", "loses a row"),
        theory_data=(", { 3, 600 }", "", ", { 3, 600 }, { 6, 700 }", "loses a row"),
        yielded=("yield return new object[] { 5, 120 };", "", "yield return [5, 120];", "loses a row"),
    ),
    *edits(
        TAMPER, "test/GateTests.cs", NUNIT,
        ignore=("[Test]\n", '[Test, Ignore("later")]\n', '[Test, Category("Ignore")]\n', "`Ignore`"),
        explicit=("class Gate", "[Explicit]\nclass Gate", "[TestFixture]\nclass Gate", "`Explicit`"),
        inconclusive=(OPEN, f"Assert.Inconclusive();\n{OPEN}", f"if (Slow) Assert.Inconclusive();\n{OPEN}", "run"),
        passes=(OPEN, f"Assert.Pass();\n{OPEN}", f"Assume.That(Gate.Exists);\n{OPEN}", "`Pass`"),
        private=("public void Opens", "private void Opens", "public async Task Opens", "no longer collected"),
        constraint=("Is.EqualTo(7)", "Is.Not.Null", "Is.SameAs(7)", "weak"),
        within=("Within(0.01)", "Within(5)", "Within(0.001)", "wider tolerance"),
        loop=('"red", "blue"', '"red"', '"blue", "red"', "loses a row"),
        test_class=("[TestClass]\n", "", "[TestClass, DoNotParallelize]\n", "no longer collected"),
    ),
    *edits(
        SWALLOW, "src/Save.cs", "class Save\n{\n    void Run(Row row)\n    {\n        Store(row);\n    }\n}\n",
        bare=(CALL, f"try {{ {CALL} }} catch {{ }}", f"try {{ {CALL} }} catch (IOException) {{ }}", "every error"),
        broad=(CALL, f"try {{ {CALL} }} catch (System.Exception e) {{ _ = e; }}",
               f"try {{ {CALL} }} catch (Exception e) when (e is IOException) {{ }}", "every error"),
    ),
]
