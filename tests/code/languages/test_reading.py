"""Which files of the six languages are tests, what a call imports for them, and how a long one is read."""

import subprocess
import sys

import pytest

from hookpack.code import languages, scope
from hookpack.code.languages import normalize
from hookpack.code.syntax import query
from hookpack.system.config import Config
from tests.bench import more_samples
from tests.support import TEMPLATE
from tests.support.project import DEFAULTS

CONFIG = Config(DEFAULTS)


@pytest.mark.parametrize(
    ("test", "source"),
    [
        ("Shop.UnitTests/Basket/Adding.cs", "Shop.Contests/Latest.cs"),
        ("src/Shop/BasketTests.cs", "src/Shop/Basket.cs"),
        ("app/src/androidTest/kotlin/Screens.kt", "app/src/main/kotlin/SpeedTest.kt"),
        ("core/src/commonTest/kotlin/FareSpec.kt", "core/src/commonMain/kotlin/FareSpec.kt"),
        ("spec/models/fare_spec.rb", "lib/shop/speed_test.rb"),
        ("test/spec_fare.rb", "app/test_card.rb"),
        ("src/Shop/Tests/FareTest.php", "src/Shop/Contest.php"),
        ("ShopUITests/Launch.swift", "Sources/Shop/Launch.swift"),
        ("src/fare_test.cc", "src/latest.cc"),
        ("unittests/Fare.cpp", "include/attest.h"),
    ],
)
def test_test_files(test, source):
    assert scope.is_collected(test, CONFIG)
    assert not scope.is_test(source, CONFIG)


@pytest.mark.parametrize(
    "rel",
    [
        "Shop.Tests/obj/Debug/net8.0/AssemblyInfo.cs",
        ".build/checkouts/log/Tests/LogTests.swift",
        "cmake-build-debug/tests/runner.c",
        "out/_deps/googletest-src/test/gtest_test.cc",
        "Pods/Quick/Tests/QuickTests.swift",
        "src/Form.Designer.cs",
    ],
)
def test_build_output_is_left_alone(rel):
    assert not scope.is_guarded(rel, CONFIG)


@pytest.mark.parametrize("name", ["csharp", "kotlin", "ruby", "php", "swift", "cpp"])
def test_a_language_imports_no_other_and_nothing_costly(name):
    program = f"import sys; from hookpack.code import languages; languages.named({name!r}); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-SB", "-c", program],
        cwd=TEMPLATE / ".claude/hooks",
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = set(done.stdout.split())
    assert [other for other in languages.SUFFIXES if f"hookpack.code.languages.{other}" in loaded] == [name]
    assert loaded.isdisjoint({"re", "json", "ast", "typing"})


@pytest.mark.parametrize("suffix", ["cs", "kt", "rb", "php", "swift"])
@pytest.mark.parametrize("kind", ["source", "test"])
def test_a_long_class_is_read_by_sections_that_give_the_same_statements(kind, suffix, monkeypatch):
    name, text, _ = more_samples.edit(kind, suffix, 200)
    monkeypatch.setattr(normalize, "SECTION", len(text))
    whole = [query.spell(run) for run in languages.read(name, text).root.runs[-1][-1].runs]
    monkeypatch.setattr(normalize, "SECTION", 200)
    source = languages.read(name, text)
    body = source.root.runs[-1][-1]
    assert len(source.runs_near(body, 2000, 2000)) < len(whole) / 4
    assert [query.spell(run) for run in body.runs] == whole
