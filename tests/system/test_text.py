import pytest

from prgate.system.text import decode

TEXT = "naïve — “quoted” €5\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_a_stray_byte_does_not_hide_the_text_before_it(encoding):
    assert decode(TEXT.encode(encoding) + b"\n").startswith(TEXT)


@pytest.mark.parametrize("text", ["\u200b", "# coding: cp1252\nif a\u202e\u2066:", "é\0\1"])
def test_valid_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_bytes_of_no_known_encoding_still_read():
    assert decode(b"key = 1 # \x81\x8d") == "key = 1 # \ufffd\ufffd"
