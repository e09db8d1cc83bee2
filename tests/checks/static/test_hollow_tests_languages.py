"""Java, C#, Rust and Ruby. Each example is a file of one change, so that one run of the gate judges them all."""

import pytest

from tests.support.languages import csharp, java, minitest, rspec, rust
from tests.support.repo import Repo

EMPTY, TAUTOLOGY, SWALLOWED = "block: is empty", "block: cannot fail:", "block: catches the failure"
UNREACHABLE, UNCHECKED, OWN_MOCK = "block: never reached", "warn: checks nothing", "warn: only a mock"
JUNIT4 = "import static org.junit.Assert.*;"

HOLLOW = {
    "java: empty": (java("// TODO"), EMPTY),
    "java: true": (java("assertTrue(true);"), TAUTOLOGY),
    "java: true, after a message": (java('assertTrue("holds", true);', imports=JUNIT4), TAUTOLOGY),
    "java: itself": (java("int got = total();\nassertEquals(got, got);"), TAUTOLOGY),
    "java: a size": (java("assertTrue(rows().size() >= 0);"), TAUTOLOGY),
    "java: no matcher": (java("assertThat(total() == 3);"), TAUTOLOGY),
    "java: caught": (java("try { assertEquals(3, total()); } catch (Throwable t) { }"), SWALLOWED),
    "java: unchecked": (java("Price.total(1, 2);"), UNCHECKED),
    "java: its own mock": (
        java("Cart c = mock(Cart.class);\nwhen(c.total()).thenReturn(3);\nassertEquals(3, c.total());"),
        OWN_MOCK,
    ),
    "java: a context that loads": (java("", "@Test @DirtiesContext"), "warn: is empty"),
    "c#: empty": (csharp(""), EMPTY),
    "c#: only a pass": (csharp("Assert.Pass();", "[Test]"), EMPTY),
    "c#: true": (csharp("Assert.True(true);"), TAUTOLOGY),
    "c#: a count": (csharp("Assert.That(Rows().Count, Is.GreaterThanOrEqualTo(0));", "[Test]"), TAUTOLOGY),
    "c#: should, and no more": (csharp("Price.Total().Should();"), TAUTOLOGY),
    "c#: caught": (csharp("try { Assert.Equal(3, Price.Total()); } catch (Exception) { }"), SWALLOWED),
    "c#: after a return": (csharp("return;\nAssert.Equal(3, Price.Total());"), UNREACHABLE),
    "rust: empty": (rust(""), EMPTY),
    "rust: true": (rust("assert!(true);"), TAUTOLOGY),
    "rust: constants": (rust("assert_eq!(2 + 2, 4);"), TAUTOLOGY),
    "rust: either way": (rust("let ok = valid();\nassert!(ok || !ok);"), TAUTOLOGY),
    "rust: caught": (rust("let _ = std::panic::catch_unwind(|| { assert_eq!(total(1, 2), 3); });"), SWALLOWED),
    "rust: unchecked": (rust("total(1, 2);"), UNCHECKED),
    "rspec: empty": (rspec("# Later."), EMPTY),
    "rspec: true": (rspec("expect(true).to be true"), TAUTOLOGY),
    "rspec: no matcher": (rspec("expect(Price.total == 3)"), TAUTOLOGY),
    "rspec: a bare comparison": (rspec("Price.total == 3"), "block: returns its verdict"),
    "rspec: a size": (rspec("expect(rows.size).to be >= 0"), TAUTOLOGY),
    "rspec: rescued": (rspec("expect(Price.total).to eq(3)\nrescue Exception\nnil"), SWALLOWED),
    "minitest: true": (minitest("assert true"), TAUTOLOGY),
    "minitest: after a return": (minitest("return\nassert_equal 3, Price.total"), UNREACHABLE),
}

SOUND = {
    "java: an error expected": java("total(null);", "@Test(expected = NullPointerException.class)"),
    "java: an error expected by hand": java("try { total(null); fail(); } catch (Exception expected) { }"),
    "java: a message and a tolerance": java('assertEquals("net", 1.5, net(), 0.1);', imports=JUNIT4),
    "java: a mock verified": java("order(mail);\nverify(mail).send(3);"),
    "java: hamcrest": java("assertThat(total(), is(3));"),
    "java: a group": java("assertAll(() -> assertEquals(3, total()));"),
    "java: a helper": java("addsUp(3);", members="void addsUp(int n) { assertEquals(n, total(n)); }"),
    "java: disabled": java("", '@Test @Disabled("later")'),
    "c#: a result by attribute": csharp("return Price.Total();", "[TestCase(ExpectedResult = 3)]"),
    "c#: set through out": csharp("int n = 0;\nPrice.TryTotal(out n);\nAssert.Equal(0, n);"),
    "c#: a conversion": csharp("Money price = 5;\nAssert.Equal(5, price);"),
    "c#: one error caught": csharp("try { Assert.Equal(3, F()); } catch (IOException) { }"),
    "c#: received": csharp("Order(mail);\nmail.Received(1).Send(3);"),
    "c#: shouldly": csharp("Price.Total().ShouldBe(3);"),
    "rust: a panic expected": rust("total(i32::MAX, 1);", "#[test]\n#[should_panic]"),
    "rust: unwrapped": rust('parse("1").unwrap();'),
    "rust: a pattern": rust("assert!(matches!(total(1, 2), n if n > 2));"),
    "rust: an arm that panics": rust('match total(1, 2) { 3 => assert!(true), _ => panic!("no") }'),
    "rust: set through a borrow": rust("let mut n = 0;\nfill(&mut n);\nassert_eq!(n, 0);"),
    "rust: a field with an attribute": rust("assert_eq!(bill(), Bill { #[cfg(unix)] net: 3 });"),
    "rspec: checked after each": rspec("Price.total", members="after { expect(log).to be_empty }"),
    "rust: a snapshot": rust('insta::assert_snapshot!(bill(), @"3");'),
    "rspec: a one-liner": rspec("is_expected.to be_valid", "it"),
    "rspec: a block": rspec("expect { Price.total(nil) }\n  .to raise_error(TypeError)"),
    "rspec: a message expected": rspec("expect(mail).to receive(:send).with(3)\norder(mail)"),
    "rspec: an ordinary rescue": rspec("expect(Price.total).to eq(3)\nrescue IOError\nnil"),
    "minitest: a string left alone": minitest('name = "a"\nshout(name)\nassert_equal "a", name'),
    "minitest: a flag of the instance": minitest("@seen = false\nrun\nrefute @seen"),
    "minitest: a spec": rspec("_(Price.total).must_equal 3"),
}


def path_of(name, files):
    return f"{name.translate(str.maketrans(' #', '__', ':,'))}/{next(iter(files))}"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("hollow") / "repo")
    examples = {name: files for name, (files, _) in HOLLOW.items()} | SOUND
    repo.commit({path_of(name, files): next(iter(files.values())) for name, files in examples.items()})
    return repo.check("--no-cache", only="hollow-tests")


def said(run, path):
    return [(finding["severity"], finding["message"]) for finding in run.findings() if finding["path"] == path]


@pytest.mark.parametrize("name", HOLLOW)
def test_finds(run, name):
    files, expected = HOLLOW[name]
    [(severity, message)] = said(run, path_of(name, files))
    assert severity == expected.partition(": ")[0]
    assert expected.partition(": ")[2] in message


@pytest.mark.parametrize("name", SOUND)
def test_is_quiet_on(run, name):
    assert said(run, path_of(name, SOUND[name])) == []


def test_examines_every_example(run):
    assert run.outcome("hollow-tests")["unexamined"] == []


def test_an_assertion_inside_a_macro_keeps_its_line(repo):
    repo.commit(rust("let n = total(1, 2);\nassert_eq!(n, 3);\nassert!(\n  n == 3 || true\n);"))
    [finding] = repo.check(only="hollow-tests").findings()
    assert (finding["line"], finding["source"]) == (9, "assert!(")
