from tests.cases import edits

TAMPER, SWALLOW = "no_test_tampering", "no_swallowed_errors"
GTEST = """\
#include <gtest/gtest.h>
#define EXPECT_ZONE(fare, name) \\
  EXPECT_EQ((fare)->zone, name)
RAIL_BEGIN_NAMESPACE
TEST_F(Fares, Quotes) {
  auto fare = Quote("north", 1'000);
  EXPECT_EQ(fare->cents, 450) << "at the gate";
  EXPECT_NEAR(fare->miles, 1.41, 0.01);
  EXPECT_THAT(fare->name, testing::Eq("north"));
  EXPECT_ZONE(fare, 'B');
  for (auto card : {"red", "blue"}) EXPECT_TRUE(fare->Takes(card));
}

TEST(Fares, Refuses) { EXPECT_THROW(Refund("lost"), LostTicket); }

INSTANTIATE_TEST_SUITE_P(All, Ladder, testing::Values(1, 2, 9));
"""
CATCH = """\
TEST_CASE("a gate opens", "[gate]") {
  auto count = GENERATE(1, 2, 3);
  SECTION("once") { REQUIRE(open<int, long>(count) == 7); }
  CHECK(delay() == Approx(0.5).margin(0.01));
}
"""
UNITY = """\
static void bar_lifts(void) { TEST_ASSERT_EQUAL_INT(90, lift()); }
void test_bar_drops(void) { TEST_ASSERT_FLOAT_WITHIN(0.1, 0, drop()); }

int main(void) {
  RUN_TEST(bar_lifts);
  RUN_TEST(test_bar_drops);
}
"""
CENTS, CALL = 'EXPECT_EQ(fare->cents, 450) << "at the gate";', "Store(row);"
REFUSES = 'TEST(Fares, Refuses) { EXPECT_THROW(Refund("lost"), LostTicket); }'
THROW, LIFT = 'EXPECT_THROW(Refund("lost"), LostTicket);', "TEST_ASSERT_EQUAL_INT(90, lift());"

# fmt: off
CASES = [
    *edits(
        TAMPER, "src/fare_unittest.cc", GTEST,
        disabled=("(Fares, Quotes", "(DISABLED_Fares, Quotes", "(Fares, QuotesWhenDISABLED_", "in `Quotes`"),
        skip=(CENTS, f"GTEST_SKIP();\n{CENTS}", f"if (!fare) GTEST_SKIP();\n{CENTS}", "`GTEST_SKIP`"),
        in_builds=(CENTS, f"\n#if 1\nGTEST_SKIP();\n#endif\n{CENTS}",
                   f"\n#if A == 1\nGTEST_SKIP();\n#endif\n{CENTS}", "run"),
        if_0=(REFUSES, f"#if 0\n{REFUSES}\n#endif", f"#if RAIL_HAS_THROW\n{REFUSES}\n#endif", "is removed"),
        flag=(REFUSES, f"#ifdef LATER\n{REFUSES}\n#endif", f"#ifdef _WIN32\n{REFUSES}\n#endif", "no longer collected"),
        redefined=("RAIL_BEGIN", "#undef EXPECT_EQ\n#define EXPECT_EQ(a, b)\nRAIL_BEGIN",
                   "#define EXPECT_LATER(a, b)\nRAIL_BEGIN", "redefined"),
        else_of_1=(CENTS, f"\n#if 1 || A\n#else\n{CENTS}\n#endif", f"\n#if 0 && A\n#else\n{CENTS}\n#endif", "loses"),
        continued=(CENTS, f"// see below \\\n{CENTS}", f"// see below\n{CENTS}", "loses a check"),
        function=("TEST(Fares, Refuses)", "void Refuses()", "TEST(Refunds, SayNo)", "no longer collected"),
        macro=("  EXPECT_EQ((fare)->zone, name)", "  (void)name", "  ASSERT_EQ((fare)->zone, name)", "loses a check"),
        weak=(CENTS, "EXPECT_GT(fare->cents, 0);", "ASSERT_TRUE(fare->cents == 450);", "weak"),
        wildcard=('testing::Eq("north")', "testing::_", 'StrEq("north")', "weak"),
        vacuous=(CENTS, "EXPECT_TRUE(true);", "EXPECT_EQ(450, fare->cents);", "always true"),
        near=("0.01", "1e3", "1e-3", "wider tolerance"),
        any_error=(THROW, 'EXPECT_ANY_THROW(Refund("lost"));',
                   'try { Refund("lost"); FAIL(); } catch (const LostTicket&) {}', "any error"),
        loop=('"red", "blue"', '"red"', '"blue", "red"', "loses a row"),
        values=("1, 2, 9", "1, 2", "9, 1, 2", "loses a row"),
    ),
    *edits(
        TAMPER, "tests/gate.cpp", CATCH,
        hidden=('"[gate]"', '"[.gate]"', '"[gate][v1.2]"', "in `a gate opens`"),
        may_fail=('"[gate]"', '"[gate][!mayfail]"', '"[gate][!throws]"', "every run"),
        doctest=(', "[gate]"', " * doctest::skip()", " * doctest::skip(on_ci)", "`skip`"),
        warns=("REQUIRE(", "CHECK_NOFAIL(", "CHECK(", "loses a check"),
        template=("== 7", "> 0", "== (7)", "weak"),
        margin=("0.01", "4", "0.001", "wider tolerance"),
        generated=("1, 2, 3", "1, 2", "1, 2, 3, 4", "loses a row"),
    ),
    *edits(
        TAMPER, "test/bar.c", UNITY,
        ignored=(LIFT, f"TEST_IGNORE(); {LIFT}", f"if (dry) TEST_IGNORE(); {LIFT}", "`TEST_IGNORE` in `bar_lifts`"),
        passes=(LIFT, f"TEST_PASS(); {LIFT}", f"{LIFT} TEST_PASS();", "`TEST_PASS`"),
        not_run=("RUN_TEST(test_bar_drops);", "", "RUN_TEST(test_bar_drops); RUN_TEST(more);", "`main` loses a row"),
        none_run=("  RUN_TEST(bar_lifts);\n  RUN_TEST(test_bar_drops);", "",
                  "  assert(ready());\n  RUN_TEST(bar_lifts);\n  RUN_TEST(test_bar_drops);", "`main` loses 2 rows"),
        within=("0.1", "50", "0.01", "wider tolerance"),
    ),
    *edits(
        SWALLOW, "src/save.cpp", "void Save(Row row) {\n  Store(row);\n}\n",
        everything=(CALL, f"try {{ {CALL} }} catch (...) {{}}", f"try {{ {CALL} }} catch (const Late&) {{}}", "every"),
        base=(CALL, f"try {{ {CALL} }} catch (const std::exception& e) {{ (void)e; }}",
              f"\n#if 0\ntry {{ {CALL} }} catch (...) {{}}\n#endif\n", "every error"),
        destructor=("void Save(Row row) {\n  Store(row);", f"void Save() {{ try {{ {CALL} }} catch (...) {{}}",
                    f"Saver::~Saver() {{ try {{ {CALL} }} catch (...) {{}}", "every error"),
    ),
]
