"""Bytes to text as editors save it, and users' text made safe to show."""

import codecs
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from charset_normalizer import from_bytes

from lightyear.files.errors import InputError

# Where several fit, the lowest number wins: by its own ranking, charset-normalizer takes some short UTF-8
# files for Windows-1252. Latin-1 has the five bytes that Windows-1252 lacks and that a Mac's notes may hold.
_ENCODINGS = {"utf_32": 0, "utf_16": 0, "utf_8": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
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


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text without its BOM, and the encoding that turns it back into `data`."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}, not plain text")
    # No threshold of untidiness, since a short file with a few signs such as £ and € would pass any.
    matches = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    readings = [reading for match in matches for reading in (match, *match.submatch)]
    texts = [each for each in readings if str(each).count("\0") <= len(str(each)) / 8]
    if not texts:
        raise InputError("this is damaged, or is not text in UTF-8, UTF-16 or Windows-1252")
    match = min(texts, key=lambda each: (_ENCODINGS[each.encoding], "\n" not in str(each)))
    name = codecs.lookup(match.encoding).name
    if name in ("utf-16", "utf-32"):  # saving keeps the byte order
        name += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    return str(match), Encoding(name, "\ufeff".encode(name) if match.bom else b"")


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


def listed(items: Sequence[str]) -> str:
    """Such as "red, green and blue"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else items[0]


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], folded, n=1)
    return folded[matches[0]] if matches else None
