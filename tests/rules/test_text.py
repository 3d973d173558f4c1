"""The small readers and phrases that every file shares."""

import io

import pytest

from ninetynine_pi.rules.refusal import Refusal, Refused
from ninetynine_pi.rules.text import decode, one_of, quoted, read_file, read_toml
from tests.rules.played import complaint


def test_no_more_of_a_long_file_is_read_than_shows_it_to_be_too_long():
    assert read_file(io.BytesIO(b"12345"), "a file", 5) == "12345"
    file = io.BytesIO(b"123456789")
    assert complaint(read_file, file, "a file", 5) == "a file may be 5 bytes at most"
    assert file.tell() == 6


def test_utf_16_with_no_mark_is_known_by_two_latin_letters():
    assert decode("ab".encode("utf-16-le")) == decode("ab".encode("utf-16-be")) == "ab"


def test_a_stray_zero_is_not_utf_16():
    assert "not a text file" in complaint(decode, b"abc\0")


@pytest.mark.parametrize("text", ["#\n", "#=>\n", "#_>*|+;!\nplayers A, B\n"])
def test_short_plain_text_is_not_taken_for_utf_16(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["cp850", "shift_jis"])
def test_a_comment_in_another_code_page_spoils_no_other_line(encoding):
    comment = "# Grüße、".encode(encoding, "ignore")
    assert decode(comment + b"\nplayers A, B\n").endswith("\nplayers A, B\n")


def test_text_in_a_message_is_cut_after_40_characters():
    assert (quoted("x" * 40), quoted("x" * 41)) == (f'"{"x" * 40}"', f'"{"x" * 40}..."')


def test_a_list_of_words_reads_as_english():
    assert [one_of("abc"[:n]) for n in (1, 2, 3)] == ["a", "a or b", "a, b or c"]


def test_toml_that_is_right_as_it_stands_is_not_tidied():
    assert read_toml('name = "A\u2013B = TRUE"') == {"name": "A\u2013B = TRUE"}


def test_toml_may_have_a_decimal_comma():
    assert read_toml("a = 2,5\nb = [1,2]") == {"a": 2.5, "b": [1, 2]}


def test_a_refusal_carries_its_reason_in_words():
    assert str(Refused(Refusal.NOT_OWED)) == "no card is owed"
