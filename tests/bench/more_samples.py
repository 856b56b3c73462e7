"""Files of any size in C#, Kotlin, Ruby, PHP, Swift and C++. N becomes a serial number."""

import re

# A file's name, what opens it, ten lines that are repeated, and what closes it.
FILES = {
    ("source", "cs"): (
        "src/Cart.cs",
        "public class Cart\n{\n",
        """\
    /// <summary>The cart's price, with tax.</summary>
    public int Price_N(List<Item> items, double rate = 0.2)
    {
        try { log.Info($"pricing {items.Count} items"); }
        catch (IOException error) { throw new CartError("no log", error); }
        var total = items.Sum(item => item.Cents); // before tax
        return Round(total * rate) + N;
    }

    public bool Holds_N => count > 0;
""",
        "}\n",
    ),
    ("test", "cs"): (
        "tests/CartTests.cs",
        "public class CartTests\n{\n",
        """\
    [Fact]
    public void Prices_N()
    {
        var cart = shop.Cart(new Item("tea", 250)); // one item
        Assert.Equal(1, cart.Count);
        Assert.Throws<KeyNotFoundException>(() => cart.Remove("coffee"));
        cart.Names.Should().Equal("tea");
        Assert.Equal(250, cart.Total() + N);
    }

""",
        "}\n",
    ),
    ("source", "kt"): (
        "src/main/kotlin/Cart.kt",
        "class Cart {\n",
        """\
    /** The cart's price, with tax. */
    fun price_N(items: List<Item>, rate: Double = 0.2): Int {
        try {
            log.info("pricing ${items.size} items")
        } catch (error: IOException) {
            throw CartError("no log", error)
        }
        return round(items.sumOf { it.cents } * rate) + N
    }

""",
        "}\n",
    ),
    ("test", "kt"): (
        "src/test/kotlin/CartTest.kt",
        "class CartTest {\n",
        """\
    @Test
    fun `prices cart N`() {
        val cart = shop.cart(Item("tea", 250)) // one item
        assertEquals(1, cart.count)
        assertFailsWith<NoSuchElementException> { cart.remove("coffee") }
        cart.names shouldBe listOf("tea")
        assertTrue(cart.isOpen)
        assertEquals(250, cart.total() + N)
    }

""",
        "}\n",
    ),
    ("source", "rb"): (
        "lib/cart.rb",
        "class Cart\n",
        """\
  # The cart's price, with tax.
  def price_N(items, rate = 0.2)
    return 0 if items.empty?

    log.info "pricing #{items.size} items"
    (items.sum(&:cents) * rate).round + N
  rescue IOError => error
    raise CartError, "no log: #{error}"
  end

""",
        "end\n",
    ),
    ("test", "rb"): (
        "spec/cart_spec.rb",
        "RSpec.describe Cart do\n",
        """\
  it "prices cart N" do
    cart = shop.cart name: "tea", cents: 250 # one item
    expect(cart.count).to eq 1
    expect { cart.remove :coffee }.to raise_error(KeyError)
    expect(cart.names).to eq(%w[tea])
    expect(cart).to be_open

    expect(cart.total + N).to eq(250)
  end

""",
        "end\n",
    ),
    ("source", "php"): (
        "src/Cart.php",
        "<?php\nclass Cart\n{\n",
        """\
    /** The cart's price, with tax. */
    public function price_N(array $items, float $rate = 0.2): int {
        try {
            $this->log->info("pricing {$this->id}");
        } catch (LogError $error) {
            throw new CartError('no log', previous: $error);
        }
        return round(array_sum($items) * $rate) + N;
    }

""",
        "}\n",
    ),
    ("test", "php"): (
        "tests/CartTest.php",
        "<?php\nclass CartTest extends TestCase\n{\n",
        """\
    public function testPrices_N(): void
    {
        $cart = $this->shop->cart(['name' => 'tea', 'cents' => 250]); // one item
        $this->assertSame(1, $cart->count());
        $this->assertSame(['tea'], $cart->names());
        $this->assertSame(250, $cart->total() + N);
        $this->expectException(Missing::class);
        $cart->remove('coffee');
    }

""",
        "}\n",
    ),
    ("source", "swift"): (
        "Sources/Cart.swift",
        "struct Cart {\n",
        """\
    /// The cart's price, with tax.
    func price_N(items: [Item], rate: Double = 0.2) throws -> Int {
        do {
            try log.info("pricing \\(items.count) items")
        } catch {
            throw CartError.noLog(error)
        }
        return round(items.map { $0.cents }.sum() * rate) + N
    }

""",
        "}\n",
    ),
    ("test", "swift"): (
        "Tests/CartTests.swift",
        "final class CartTests: XCTestCase {\n",
        """\
    func testPrices_N() throws {
        let cart = try shop.cart(name: "tea", cents: 250) // one item
        XCTAssertEqual(cart.count, 1)
        XCTAssertThrowsError(try cart.remove("coffee"))
        XCTAssertEqual(cart.names, ["tea"])
        XCTAssertTrue(cart.isOpen)

        XCTAssertEqual(cart.total() + N, 250)
    }

""",
        "}\n",
    ),
    ("source", "cpp"): (
        "src/cart.cpp",
        '#include "cart.h"\n\n',
        """\
// The cart's price, with tax.
int Price_N(const std::vector<Item>& items, double rate) {
  try {
    log->Info("pricing {} items", items.size());
  } catch (const LogError& error) {
    throw CartError("no log", error);
  }
  return Round(Sum(items) * rate) + N;
}

""",
        "",
    ),
    ("test", "cpp"): (
        "tests/cart_test.cpp",
        "#include <gtest/gtest.h>\n\n",
        """\
TEST(Cart, Prices_N) {
  auto cart = shop.Cart({"tea", 250});  // one item
  EXPECT_EQ(cart.Count(), 1);
  EXPECT_THROW(cart.Remove("coffee"), std::out_of_range);
  EXPECT_THAT(cart.names(), ElementsAre("tea"));
  EXPECT_TRUE(cart.is_open());

  EXPECT_EQ(cart.Total() + N, 250);
}

""",
        "",
    ),
}
SUFFIXES = tuple(dict.fromkeys(suffix for _, suffix in FILES))


def edit(kind, suffix, size):
    """As `samples.edit`."""
    name, head, block, tail = FILES[kind, suffix]
    blocks = (re.sub(r"(?<=[_ ])N\b", str(1_000_000 + n), block) for n in range(size // 10))
    old = f"+ {1_000_000 + size // 20}"
    return name, head + "".join(blocks) + tail, {"file_path": name, "old_string": old, "new_string": f"{old} + fee"}
