"""Bytes to text as editors save it, and users' text made safe to show."""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from lightyear.files.errors import InputError

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zipped file, such as an Excel or Word document",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word document",
    b"{\\rtf": "a rich text (RTF) document",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_MOST_RUNS = 8
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Encoding:
    """How a file was saved. Line ends stay in the text, so `encode` gives back the very same bytes."""

    name: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        try:
            return self.bom + text.encode(self.name)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{quoted(text[error.start])} cannot be saved in this file's encoding, {self.name}"
            ) from None


def sniff_encoding(start: bytes) -> Encoding:
    """The encoding that a file's first bytes show. UTF-8 without a BOM is only a first guess."""
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(f"this is {kind}, not plain text")
    for bom, name in _MARKS:
        if start.startswith(bom):
            return Encoding(name, bom)
    # In UTF-16, every digit, space and Latin letter has a zero byte on the same side.
    even, odd = start[:4096:2].count(0), start[1:4096:2].count(0)
    if max(even, odd) > min(len(start), 4096) / 8:
        return Encoding("utf-16-le" if odd > even else "utf-16-be")
    return Encoding()


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text without its BOM, and the encoding that turns it back into `data`."""
    encoding = sniff_encoding(data)
    candidates = [encoding, Encoding("cp1252")] if encoding == Encoding() else [encoding]
    for candidate in candidates:
        try:
            return data[len(candidate.bom) :].decode(candidate.name), candidate
        except UnicodeDecodeError:
            continue
    raise InputError("this is damaged, or is not text in UTF-8, UTF-16 or Windows-1252")


def printable(text: str) -> str:
    """One line that cannot steer a terminal: control and direction characters are spelled out."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def quoted(text: str, longest: int = 40) -> str:
    """A user's words, fit to stand in a message."""
    return f"'{printable(text if len(text) <= longest else text[: longest - 3] + '...')}'"


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "slot 3" or "slots 1 to 8, 12", for numbers in rising order."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    shown, more = runs[:_MOST_RUNS], sum(map(len, runs[_MOST_RUNS:]))
    words = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in shown)
    return f"{noun}{'s' * (len(numbers) > 1)} {words}" + (f" and {more:,} more" if more else "")


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], folded, n=1)
    return folded[matches[0]] if matches else None
