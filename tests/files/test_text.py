import codecs

import pytest

from lightyear.files.errors import InputError
from lightyear.files.text import Encoding, decode, printable

TEXT = "name: Café €5\r\ntilt: 5°\rend\n"


@pytest.mark.parametrize(
    "data",
    [
        *(
            TEXT.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_every_encoding_gives_the_text_and_goes_back_byte_for_byte(data):
    text, encoding = decode(data)
    assert text == TEXT
    assert encoding.encode(text) == data


@pytest.mark.parametrize("name", ["utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["red", "£", "Café", "¡Olé!", "ÉÉÉ àéîõü", "“big” – win", "½ × ¾ 5°"])
def test_short_files_with_signs_and_accents(words, name):
    for text in (f"name: {words}\nstake: {sign}2{end}" for sign in "£€$" for end in ("", "\n")):
        found, encoding = decode(text.encode(name))
        assert (found, encoding.encode(found)) == (text, text.encode(name))


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\x03\x04...", "Excel"), (b"{\\rtf1", "RTF"), (b"\xff\xfea\x00b", "damaged")]
)
def test_other_files_are_named(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


def test_a_letter_that_the_encoding_lacks_is_refused():
    with pytest.raises(InputError, match="cp1252"):
        Encoding("cp1252").encode("π")


def test_printable_spells_out_what_steers_a_terminal():
    assert printable("a\x1b[2J\n\x9b\u202e\ud800") == r"a\x1b[2J\n\x9b\u202e\ud800"
    assert printable("Café 賞 👩\u200d🔬") == "Café 賞 👩\u200d🔬"
