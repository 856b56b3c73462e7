from tests.cases import edits

TAMPER, SWALLOW = "no_test_tampering", "no_swallowed_errors"
RSPEC = """\
RSpec.describe Fare do
  let(:fare) { quote "north", 3 }

  it "is quoted" do
    expect(fare.cents).to eq 450
    expect(fare.miles).to be_within(0.01).of(1.41)
    expect { refund :lost }.to raise_error(LostTicket)
    expect(fare.receipt).to eq(<<~TEXT)
      end of the line
    TEXT
  end

  it { is_expected.to be_valid }
  it_behaves_like "a price"

  { 1 => 150, 9 => 900 }.each do |stops, cents|
    it("costs #{cents}") { expect(price(stops)).to eq(cents) }
  end
end
"""
MINITEST = """\
class GateTest < Minitest::Test
  def test_opens
    gate = Gate.new if ready?
    assert_equal 7, gate.open
    _(gate.name).must_equal "east"
    assert_in_delta 0.5, gate.delay, 0.01
    %i[red blue].each { |card| assert gate.takes?(card) }
  end

  def test_jams
    assert_raises(Jammed) { force }
  end
end
"""
IT, CENTS, OPEN, CALL = 'it "is quoted"', "expect(fare.cents).to eq 450", "assert_equal 7, gate.open", "store(row)"

# fmt: off
CASES = [
    *edits(
        TAMPER, "spec/fare_spec.rb", RSPEC,
        x=(IT, f"x{IT}", 'specify "is quoted"', "`xit` in `is quoted`"),
        x_suite=("RSpec.describe", "RSpec.xdescribe", "describe", "`xdescribe` in `Fare`"),
        focus=(IT, f"f{IT}", 'it "is fit"', "the other tests"),
        focus_tag=(IT, f"{IT}, :focus", f"{IT}, :slow", "the other tests"),
        metadata=(IT, f'{IT}, skip: "later"', f"{IT}, skip: windows?", "`skip`"),
        filtered=(IT, f"{IT}, if: false", f"{IT}, if: linux?", "`if`"),
        pending=(CENTS, f"pending\n{CENTS}", f"pending = fare.pending\n{CENTS}", "`pending`"),
        hook=("  let(", "  before { skip }\n  let(", "  before { skip unless online? }\n  let(", "`skip`"),
        no_matcher=(CENTS, "expect(fare.cents)", "expect(fare.cents).to(eql(450))", "loses a check"),
        weak=("eq 450", "be > 0", "be == 450", "weak"),
        type_only=("eq 450", "be_a Integer", "equal 450", "weak"),
        no_error=(CENTS, "expect { fare.cents }.not_to raise_error", f"aggregate_failures {{ {CENTS} }}", "weak"),
        truthy=("eq 450", "be_truthy", "be 450", "weak"),
        tolerance=("0.01", "5", "0.001", "wider tolerance"),
        any_error=("raise_error(LostTicket)", "raise_error", "raise_error LostTicket, /lost/", "any error"),
        never=(CENTS, f"{CENTS} if false", f"{CENTS} unless false", "can never run"),
        leaves=(CENTS, f"next\n{CENTS}", f"fare.stops.each {{ next }}\n{CENTS}", "can never run"),
        block_comment=(CENTS, f"\n=begin\n{CENTS}\n=end", f"\n=begin\nskip\n=end\n{CENTS}", "loses a check"),
        one_liner=("  it { is_expected.to be_valid }\n", "", "  it do\n is_expected.to be_valid\n end\n", "is removed"),
        shared=('it_behaves_like "a price"', "", 'include_examples "a price"', "is removed"),
        row=(", 9 => 900", "", ", 9 => 900, 2 => 300", "loses a row"),
    ),
    *edits(
        TAMPER, "test/gate_test.rb", MINITEST,
        skip=(OPEN, f'skip "if slow"\n{OPEN}', f'skip "slow" if ci?\n{OPEN}', "`skip` in `test_opens`"),
        skip_unless=(OPEN, f"skip unless false\n{OPEN}", f"unless online?\n skip\n end\n{OPEN}", "`skip`"),
        renamed=("def test_jams", "def xtest_jams", "def test_sticks", "no longer collected"),
        private=("  def test_jams", "  private\n\n  def test_jams", "  public\n\n  def test_jams", "no longer"),
        twice=("  def test_jams", "  def test_jams\n assert jam\n end\n  def test_jams",
               "  def test_jam\n assert jam\n end\n  def test_jams", "defined twice"),
        vacuous=(OPEN, "assert true", "assert gate.open == 7, 'shut'", "always true"),
        negation=("assert gate.takes?(card)", "gate.takes?(card)", "assert ! !gate.takes?(card)", "loses a check"),
        weak=(OPEN, "refute_nil gate.open", "assert_same(7, gate.open)", "weak"),
        spec_style=('must_equal "east"', "wont_be_nil", 'must_equal("east")', "weak"),
        delta=("0.01", "9", "0.001", "wider tolerance"),
        caught=(OPEN, f"begin\n{OPEN}\nrescue Minitest::Assertion\nend", f"begin\n{OPEN}\nrescue => e\nend", "caught"),
        branch=(OPEN, f"if false then {OPEN} end", f"if true then {OPEN} end", "can never run"),
        returns=(OPEN, f"return if true\n{OPEN}", f"[1].each {{ |n| next if n.odd? }}\n{OPEN}", "can never run"),
        row=("red blue", "red", "blue red", "loses a row"),
    ),
    *edits(
        SWALLOW, "lib/save.rb", "def save(row)\n  store(row)\nend\n",
        bare=(CALL, f"{CALL}\nrescue", f"{CALL}\nrescue IOError", "empty `rescue` swallows every error"),
        nil=(CALL, f"begin\n{CALL}\nrescue StandardError => e\nnil\nend\ndone",
             f"id = begin\n{CALL}\nrescue StandardError => e\nnil\nend", "every error"),
        modifier=(CALL, f"{CALL} rescue nil", f"id = {CALL} rescue nil", "every error"),
        fallback=(CALL, f"rows.each do\n{CALL}\nrescue\nnext\nend", f"{CALL}\nrescue\n''", "every error"),
        suppress=(CALL, f"suppress(Exception) {{ {CALL} }}", f"suppress(IOError) {{ {CALL} }}", "`suppress`"),
    ),
]
