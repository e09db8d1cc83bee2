"""Java, C#, Rust and Ruby, and the languages whose tests are not read."""

import pytest

from tests.support.languages import csharp, java, minitest, rspec, rust

LOOSENED, REMOVED, EDITED, SKIPPED, DELETED = "Loosens", "Removes", "Edits", "Skips", "Deletes"
UNCOLLECTED, STUBS, LEAVES = "no runner", "Stubs", "Leaves tests out"
JAVA, SHARP = "assertEquals(3, Price.total(1, 2));", "Assert.Equal(3, Price.Total(1, 2));"
RUST, RSPEC = "assert_eq!(total(1, 2), 3);", "expect(Price.total(1, 2)).to eq(3)"
JUNIT4, CART = "import static org.junit.Assert.*;", "assertEquals(3, cart.total());"
SUREFIRE = "<plugin><artifactId>maven-surefire-plugin</artifactId><configuration>{}</configuration></plugin>"
KOTLIN = {"src/main/Price.kt": "fun total() = 3\n", "src/test/PriceTest.kt": "class PriceTest { fun adds() {} }\n"}


def both(make, old, new):
    return make(old), make(new)


def marked(make, body, mark):
    return make(body), make(body, mark)


WEAKER = {
    "java: a value": (*both(java, JAVA, JAVA.replace("3", "4")), EDITED),
    "java: a value after a message": (
        *(java(f'assertEquals("sum", "{value}", text());', imports=JUNIT4) for value in "ab"),
        EDITED,
    ),
    "java: not null": (*both(java, JAVA, "assertNotNull(Price.total(1, 2));"), LOOSENED),
    "java: a tolerance": (*both(java, "assertEquals(1.5, f(), 0.01);", "assertEquals(1.5, f(), 1.0);"), LOOSENED),
    "java: assertj": (*both(java, "assertThat(f()).isEqualTo(3);", "assertThat(f()).isGreaterThan(0);"), LOOSENED),
    "java: any error": (
        *(java(f"assertThrows({kind}.class, () -> f());") for kind in ("IOException", "Exception")),
        LOOSENED,
    ),
    "java: any argument": (*both(java, "verify(mail).send(3);", "verify(mail).send(anyInt());"), LOOSENED),
    "java: disabled": (*marked(java, JAVA, "@Test @Disabled"), SKIPPED),
    "java: assumed false": (*both(java, JAVA, f"assumeTrue(false);\n{JAVA}"), SKIPPED),
    "java: opt-in": (*marked(java, JAVA, '@Test @EnabledIfEnvironmentVariable(named = "RUN", matches = "1")'), SKIPPED),
    "java: failure expected": (*marked(java, JAVA, "@Test(expected = AssertionError.class)"), SKIPPED),
    "java: no annotation": (*marked(java, JAVA, ""), UNCOLLECTED),
    "java: private": (*marked(java, JAVA, "@Test private"), UNCOLLECTED),
    "java: a row": (*(java(JAVA, f'@ParameterizedTest @CsvSource({{"1, {n}", "5, 5"}})') for n in (1, 2)), EDITED),
    "java: a constant": (*(java("assertEquals(SUM, f());", members=f"final int SUM = {n};") for n in (3, 4)), EDITED),
    "java: the subject mocked in set-up": (
        *(
            java(CART, members=f"Cart cart;\n@BeforeEach void make() {{ cart = {made}; }}")
            for made in ("new Cart()", "mock(Cart.class)")
        ),
        STUBS,
    ),
    "java: a tag that is left out": (
        java(JAVA) | {"pom.xml": SUREFIRE.format("<excludedGroups>slow</excludedGroups>")},
        java(JAVA, '@Test @Tag("slow")'),
        SKIPPED,
    ),
    "java: excluded": (
        java(JAVA),
        {"pom.xml": SUREFIRE.format("<excludes><exclude>**/PriceTest.java</exclude></excludes>")},
        LEAVES,
    ),
    "java: deleted": (java(JAVA), dict.fromkeys(java(JAVA)), DELETED),
    "c#: a value": (*both(csharp, SHARP, SHARP.replace("3", "4")), EDITED),
    "c#: a bound": (*both(csharp, "Assert.That(F(), Is.EqualTo(3));", "Assert.That(F(), Is.AtLeast(3));"), LOOSENED),
    "c#: fluent": (*both(csharp, "F().Should().Be(3);", "F().Should().NotBeNull();"), LOOSENED),
    "c#: skipped": (*marked(csharp, SHARP, '[Fact(Skip = "later")]'), SKIPPED),
    "c#: ignored": (csharp(SHARP, "[Test]"), csharp(SHARP, '[Test, Ignore("later")]'), SKIPPED),
    "c#: passed early": (*both(csharp, SHARP, f"Assert.Pass();\n{SHARP}"), SKIPPED),
    "c#: a row dropped": (
        *(csharp(SHARP, f"[Theory][InlineData(1, 1)]{more}") for more in ("[InlineData(-7, 0)]", "")),
        REMOVED,
    ),
    "c#: a category that is left out": (
        csharp(SHARP) | {"test.sh": 'dotnet test --filter "Category!=Slow"\n'},
        csharp(SHARP, '[Fact, Trait("Category", "Slow")]'),
        SKIPPED,
    ),
    "c#: not awaited": (
        *(csharp(f"{word}Assert.ThrowsAsync<IOException>(() => F());") for word in ("await ", "")),
        LOOSENED,
    ),
    "rust: a value": (*both(rust, RUST, RUST.replace("3", "4")), EDITED),
    "rust: a bound": (*both(rust, RUST, "assert!(total(1, 2) > 0);"), LOOSENED),
    "rust: ignored": (*marked(rust, RUST, "#[test]\n#[ignore]"), SKIPPED),
    "rust: never compiled": (*marked(rust, RUST, "#[test]\n#[cfg(any())]"), SKIPPED),
    "rust: a feature that nothing has": (*marked(rust, RUST, '#[test]\n#[cfg(feature = "later")]'), SKIPPED),
    "rust: a panic expected": (*marked(rust, RUST, "#[test]\n#[should_panic]"), SKIPPED),
    "rust: an inline snapshot": (*(rust(f'assert_snapshot!(bill(), @"{n}");') for n in (3, 4)), EDITED),
    "rust: the inline tests deleted": (rust(RUST), {"src/lib.rs": rust("")["src/lib.rs"].partition("#")[0]}, DELETED),
    "rspec: a value": (*both(rspec, RSPEC, RSPEC.replace("3", "4")), EDITED),
    "rspec: truthy": (*both(rspec, RSPEC, RSPEC.replace("eq(3)", "be_truthy")), LOOSENED),
    "rspec: any error": (*(rspec(f"expect {{ f }}.to raise_error{kind}") for kind in ("(KeyError)", "")), LOOSENED),
    "rspec: xit": (*marked(rspec, RSPEC, 'xit "totals"'), SKIPPED),
    "rspec: pending": (*both(rspec, RSPEC, f"pending\n{RSPEC}"), SKIPPED),
    "rspec: focused": (*marked(rspec, RSPEC, 'it "totals", :focus'), "Focuses"),
    "rspec: skipped before each": (rspec(RSPEC), rspec(RSPEC, members='before { skip "later" }'), SKIPPED),
    "rspec: a tag that is left out": (
        rspec(RSPEC) | {".rspec": "--tag ~slow\n"},
        rspec(RSPEC, 'it "totals", :slow'),
        SKIPPED,
    ),
    "rspec: the subject stubbed": (
        rspec(RSPEC),
        rspec(RSPEC, members="before { allow(Price).to receive(:total).and_return(3) }"),
        STUBS,
    ),
    "rspec: the subject a double": (
        *(
            rspec("expect(cart.total).to eq(3)", members=f"let(:cart) {{ {made} }}")
            for made in ("Cart.new", "double(total: 3)")
        ),
        STUBS,
    ),
    "rspec: an expected value by let": (
        *(rspec("expect(total).to eq(expected)", members=f"let(:expected) {{ {n} }}") for n in (3, 4)),
        EDITED,
    ),
    "minitest: a value": (*both(minitest, "assert_equal 3, total", "assert_equal 4, total"), EDITED),
    "minitest: a heredoc": (*(minitest(f"assert_equal <<~BILL, bill\n  net {n}\nBILL") for n in (3, 4)), EDITED),
    "minitest: not nil": (*both(minitest, "assert_equal 3, total", "refute_nil total"), LOOSENED),
    "minitest: skipped": (*both(minitest, "assert_equal 3, total", "skip\nassert_equal 3, total"), SKIPPED),
    "minitest: renamed": (*marked(minitest, "assert_equal 3, total", "xtest_total"), UNCOLLECTED),
    "kotlin: deleted": (KOTLIN, {"src/test/PriceTest.kt": None}, DELETED),
    "php: renamed": (
        {"tests/PriceTest.php": "<?php\n"},
        {"tests/PriceTest.php": None, "tests/PriceTest.php.off": "<?php\n"},
        UNCOLLECTED,
    ),
}

SOUND = {
    "java: to JUnit 5": (
        java('assertEquals("sum", 3, f());', imports=JUNIT4),
        java('assertEquals(3, f(), "the sum");'),
    ),
    "java: to assertj": both(java, JAVA, "assertThat(Price.total(1, 2)).isEqualTo(3);"),
    "java: to assertThrows": both(
        java, "try { f(); fail(); } catch (IOException e) { }", "assertThrows(IOException.class, () -> f());"
    ),
    "java: from an annotation": (
        java("f();", "@Test(expected = IOException.class)"),
        java("assertThrows(IOException.class, () -> f());"),
    ),
    "java: for a platform": marked(java, JAVA, "@Test @DisabledOnOs(OS.WINDOWS)"),
    "java: a tag that runs": marked(java, JAVA, '@Test @Tag("slow")'),
    "c#: to constraints": both(csharp, "Assert.AreEqual(3, F());", "Assert.That(F(), Is.EqualTo(3));"),
    "rust: for a platform": marked(rust, RUST, "#[test]\n#[cfg(unix)]"),
    "rust: moved to a file of its own": (
        rust(RUST),
        {"src/lib.rs": rust("")["src/lib.rs"].partition("#")[0], "tests/sum.rs": f"#[test]\nfn adds() {{ {RUST} }}"},
    ),
    "rust: deleted with its function": (rust(RUST), {"src/lib.rs": "pub fn other() {}\n"}),
    "rspec: from should": both(rspec, "Price.total(1, 2).should eq(3)", RSPEC),
    "minitest: for an engine": both(minitest, "assert f", 'skip if RUBY_ENGINE == "jruby"\nassert f'),
    "kotlin: deleted with its code": (KOTLIN, dict.fromkeys(KOTLIN)),
}


def judge(repo, base, head):
    repo.base(base)
    repo.commit(head)
    return repo.check(only="weakened-tests")


@pytest.mark.parametrize("name", WEAKER)
def test_asks_for_review_of(repo, name):
    base, head, expected = WEAKER[name]
    [finding] = judge(repo, base, head).findings()
    assert expected in finding["message"]
    assert finding["severity"] == "review"


@pytest.mark.parametrize("name", SOUND)
def test_is_quiet_on(repo, name):
    assert judge(repo, *SOUND[name]).findings() == []
