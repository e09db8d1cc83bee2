"""One test, in the file and the frame that its language expects."""


def java(body, annotations="@Test", members="", imports=""):
    text = f"{imports}\nclass PriceTest {{\n{members}\n{annotations}\nvoid total() {{\n{body}\n}}\n}}\n"
    return {"src/test/java/PriceTest.java": text}


def csharp(body, attributes="[Fact]", members=""):
    text = f"namespace Shop;\npublic class Totals {{\n{members}\n{attributes}\npublic void Total() {{\n{body}\n}}\n}}\n"
    return {"Shop.Tests/Totals.cs": text}


def rust(body, attributes="#[test]", product="pub fn total(a: i32, b: i32) -> i32 { a + b }"):
    return {"src/lib.rs": f"{product}\n\n#[cfg(test)]\nmod tests {{\n{attributes}\nfn adds() {{\n{body}\n}}\n}}\n"}


def rspec(body, opening='it "totals"', members=""):
    return {"spec/price_spec.rb": f"RSpec.describe Price do\n{members}\n{opening} do\n{body}\nend\nend\n"}


def minitest(body, name="test_total"):
    return {"test/price_test.rb": f"class PriceTest < Minitest::Test\ndef {name}\n{body}\nend\nend\n"}
