from tests.cases import edits

TAMPER, SWALLOW = "no_test_tampering", "no_swallowed_errors"
XCTEST = """\
final class FareTests: XCTestCase {
    var shop: Shop?
    func testQuotes() async throws {
        let fare = try XCTUnwrap(quote("north", 3))
        XCTAssertEqual(fare.cents, 450)
        XCTAssertEqual(fare.miles, 1.41, accuracy: 0.01)
        guard fare.zone == .b else {
            XCTFail("wrong zone")
            return
        }
        for card in ["red", "blue"] { XCTAssertTrue(fare.takes(card)) }
    }

    func testRefuses() {
        XCTAssertThrowsError(try refund("lost"))
    }
}
"""
TESTING = """\
@Suite
struct GateTests {
    @Test("It opens", arguments: [[1, 1], [2, 4]])
    func opens(pair: [Int]) throws {
        #expect(try open(pair[0]) == pair[1])
        #expect(throws: Jammed.self) { try force() }
    }
}
"""
CENTS, THROWS, CALL = "XCTAssertEqual(fare.cents, 450)", 'XCTAssertThrowsError(try refund("lost"))', "try store(row)"
OPEN = "#expect(try open(pair[0]) == pair[1])"
EMPTY, ATTEMPT = "XCTAssertEqual(queue.size, 0)", "do { try drain(queue) } catch { XCTFail() }"
QUEUE = f"class Q: XCTestCase {{\nfunc testRetries() throws {{\n{ATTEMPT}\n{EMPTY}\nretry(queue)\n{EMPTY}\n}}\n}}\n"

# fmt: off
CASES = [
    *edits(
        TAMPER, "RailTests/Fares.swift", XCTEST,
        skip=(CENTS, f"throw XCTSkip()\n{CENTS}", f"guard online else {{ throw XCTSkip() }}\n{CENTS}", "`XCTSkip`"),
        skip_if=(CENTS, f"try XCTSkipIf(true)\n{CENTS}", f"try XCTSkipIf(onCI)\n{CENTS}", "`XCTSkipIf`"),
        in_builds=(CENTS, f"\n#if true\nthrow XCTSkip()\n#endif\n{CENTS}",
                   f"\n#if os(Linux)\n#else\nthrow XCTSkip()\n#endif\n{CENTS}", "every run"),
        expected=(CENTS, f"XCTExpectFailure()\n{CENTS}", f"if old {{ XCTExpectFailure() }}\n{CENTS}", "every run"),
        redefined=("final class", "func XCTAssertEqual(_ a: Int, _ b: Int) {}\nfinal class",
                   "func XCTAssertLater(_ a: Int) {}\nfinal class", "redefined"),
        private=("func testRefuses", "private func testRefuses", "@MainActor func testRefuses", "no longer collected"),
        parameter=("testRefuses()", "testRefuses(x: Int = 0)", "testSaysNo()", "no longer collected"),
        superclass=(": XCTestCase", "", ": RailCase", "no longer collected"),
        never_built=(CENTS, f"\n#if false\n{CENTS}\n#endif", f"\n#if false\n#else\n{CENTS}\n#endif", "loses a check"),
        weak=(CENTS, "XCTAssertNotNil(fare.cents)", "XCTAssert(fare.cents == 450)", "weak"),
        accuracy=("0.01", "2", "0.001", "wider tolerance"),
        guarded=('XCTFail("wrong zone")', "", 'Issue.record("zone")', "loses a check"),
        conditions=("fare.zone == .b else", "true, true else", "fare.zone == .b, let id = fare.id else", "never run"),
        attempt=(THROWS, 'do { try refund("lost") } catch {}',
                 'do { try refund("lost"); XCTFail() } catch {}', "loses"),
        returns=(CENTS, f"return;\n{CENTS}", f"later({{ return 1 }})\n{CENTS}", "can never run"),
        loop=('"red", "blue"', '"red"', '"blue", "red"', "loses a row"),
        removed=(f"func testRefuses() {{\n        {THROWS}\n    }}", "", f"func testNo() {{ {THROWS} }}", "is removed"),
    ),
    *edits(
        TAMPER, "Tests/Rail/GateTests.swift", TESTING,
        disabled=('opens",', 'opens", .disabled(),', 'opens", .disabled(if: onCI),', "`disabled` in `opens`"),
        enabled=("@Suite", "@Suite(.enabled(if: false))", "@Suite(.enabled(if: online))", "`enabled` in `GateTests`"),
        known=(OPEN, f"withKnownIssue {{ {OPEN} }}", f"withKnownIssue {{ {OPEN} }} when: {{ old }}", "every run"),
        vacuous=(OPEN, "#expect(Bool(true))", "try #require(open(pair[0]) == pair[1])", "always true"),
        any_error=("Jammed.self", "(any Error).self", "Jammed.stuck", "any error"),
        arguments=(", [2, 4]", "", ", [2, 4, 8]", "loses a row"),
    ),
    *edits(
        TAMPER, "Tests/Rail/QueueTests.swift", QUEUE,
        after_a_step=(f"retry(queue)\n{EMPTY}", "retry(queue)", "retry(queue)\nXCTAssert(queue.size == 0)", "loses"),
        handler=(ATTEMPT, ATTEMPT.replace("XCTFail()", ""), "try drain(queue)", "loses a check"),
    ),
    *edits(
        SWALLOW, "Sources/Save.swift", "func save(row: Row) throws {\n    try store(row)\n    done()\n}\n",
        empty=(CALL, f"do {{ {CALL} }} catch let e {{}}", f"do {{ {CALL} }} catch Disk.full {{}}", "every error"),
        optional=(CALL, "try? store(row)", "let id = try? store(row)", "`try?`"),
        discarded=(CALL, "_ = try? store(row)", "defer { try? close(row) }", "`try?`"),
    ),
]
