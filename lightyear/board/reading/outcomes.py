"""Outcomes: those that are listed, the numbers that slots name, and `miss`."""

import re
import unicodedata
from decimal import Decimal

from lightyear.board.colors import NAMED_COLORS, assign_colors, has_own_color, parse_color
from lightyear.board.keys import written_names
from lightyear.board.model import MISS, Outcome
from lightyear.board.reading.values import MOST_PROBLEMS, RefusedError, ValueReader, attempt
from lightyear.board.text.tree import Item, Mapping, Scalar, Sequence
from lightyear.files.errors import InputError
from lightyear.files.numbers import UnusableNumberError, parse_money, plain
from lightyear.files.text import closest, printable, quoted


def fold_outcome(name: str, currency: str = "") -> str:
    """One spelling for the names of one outcome: `Red` is `red`, and `$4.00` is `4`."""
    try:
        return plain(parse_money(name, currency))
    except InputError:
        return _tidy(name).casefold()


def named_for(name: str, number: Decimal | None, *, has_paytable: bool) -> Outcome:
    """An outcome with no keys. The `number` that its name stands for is its prize, or else its points."""
    if has_paytable:
        return Outcome(name=name, points=int(number) if number and is_points(number) else 0)
    return Outcome(name=name, prize=number or Decimal(0))


def is_points(number: Decimal) -> bool:
    return number >= 0 and number == int(number)


def _tidy(name: str) -> str:
    return printable(unicodedata.normalize("NFC", " ".join(name.split())))


class OutcomeReader:
    """Reads `outcomes` first; then the names that slots use are matched against it."""

    def __init__(self, values: ValueReader, listed: Item | None, *, has_paytable: bool) -> None:
        self._values, self._has_paytable = values, has_paytable
        self._worth = "points" if has_paytable else "prize"
        self._outcomes: dict[str, Outcome] = {}
        keys = attempt(values.keys, listed, self._fold) if listed else {}
        self._is_list_readable = keys is not None
        if listed and keys and isinstance(listed.node, Mapping):
            spellings = {
                self._fold(entry.key.text): entry.key.text for entry in reversed(listed.node.entries)
            }
            for folded, item in keys.items():
                self._outcomes[folded] = self._listed(_tidy(spellings[folded]), item)

    def slot_names(self, item: Item) -> tuple[str, ...]:
        """What one `outcome` key names."""
        if not isinstance(item.node, Sequence):
            return (self._slot_name(item),)
        if not item.node.items:
            self._values.refuse(item, "'outcome' is an empty list", "Name at least one outcome")
        return self._values.each_once(item, "outcomes", self._slot_name)

    def outcomes(self) -> tuple[Outcome, ...]:
        """Every outcome with its colour. Call it after the slots have been read."""
        outcomes = [*self._outcomes.values(), *([] if MISS in self._outcomes else [Outcome(name=MISS)])]
        colors = assign_colors(
            {each.name: each.color if "color" in each.model_fields_set else None for each in outcomes}
        )
        return tuple(each.model_copy(update={"color": colors[each.name]}) for each in outcomes)

    def _fold(self, name: str) -> str:
        return fold_outcome(name, self._values.currency)

    def _number(self, name: str, item: Item) -> Decimal | None:
        try:
            return self._values.amount(name)
        except UnusableNumberError as error:
            self._values.note(item, f"the outcome {error}")
        except InputError:
            pass  # a name in words
        return None

    def _require_points(self, name: str, number: Decimal | None, item: Item) -> None:
        if self._has_paytable and number is not None and not is_points(number):
            message = f"with a paytable the outcome {quoted(name)} stands for its points"
            fix = "Rename it, or list it under 'outcomes' with its 'points'"
            self._values.note(item, f"{message}, which must be whole and not negative", fix)

    def _listed(self, spelling: str, item: Item) -> Outcome:
        values, worth = self._values, self._worth
        number = self._number(spelling, item)
        name = self._fold(spelling) if number is not None or has_own_color(spelling) else spelling
        default = named_for(name, number, has_paytable=self._has_paytable)
        called = f"the outcome {quoted(name)}"
        if not name:
            values.note(item, "an outcome needs a name")
        if item.is_empty and re.search(r":\S", name):
            values.note(item, f"{called} runs into its value", "Put a space after the colon")
        if isinstance(item.node, Scalar) and not item.is_empty:
            prize = item.node.text if re.fullmatch(r"\S?[0-9.]{1,20}", item.node.text) else "100"
            values.note(item, f"{called} must hold keys", f"Write it as {{{worth}: {prize}}}")
            return default
        keys = attempt(values.keys, item) or {}
        values.note_unknown(item, keys, [key for key in written_names(Outcome) if key != "name"])
        given = {"name": name}
        if worth not in keys:
            self._require_points(name, number, item)
            given[worth] = getattr(default, worth)
        return attempt(values.build, Outcome, item, keys, {"color": self._color}, **given) or default

    def _color(self, item: Item) -> str:
        if item.is_empty:
            fix = 'An unquoted # starts a comment: write the colour in quotes, as "#ff0000"'
            self._values.refuse(item, "'color' has no value", fix)
        text = self._values.text(item)
        if (color := parse_color(text)) is None:
            match = closest(text, NAMED_COLORS)
            fix = f"Did you mean '{match}'?" if match else 'Use a name such as red, or hex such as "#ff0000"'
            self._values.refuse(item, f"unknown colour {quoted(text)}", fix)
        return color

    def _slot_name(self, item: Item) -> str:
        values = self._values
        faults = len(values.problems)
        text = values.text(item)
        if re.fullmatch(r"[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?: \d{3})+)", text):
            parts = re.split("[, ]", text)
            message = f"the outcome {quoted(text)} could mean {''.join(parts)} or [{', '.join(parts)}]"
            values.refuse(item, message, "Write the one you mean")
        folded, number = self._fold(text), self._number(text, item)
        if number is not None and folded not in self._outcomes:
            self._require_points(folded, number, item)
            self._outcomes[folded] = named_for(folded, number, has_paytable=self._has_paytable)
        if folded in self._outcomes:
            return self._outcomes[folded].name
        if folded == MISS:
            return MISS
        if self._is_list_readable and len(values.problems) == faults <= MOST_PROBLEMS:
            values.note(item, f"unknown outcome {quoted(text)}", self._fix_for(text))
        raise RefusedError

    def _fix_for(self, unknown: str) -> str:
        if "," in unknown:
            return "Put a list of outcomes in brackets, as [red, green]"
        match = closest(unknown, [*(outcome.name for outcome in self._outcomes.values()), MISS])
        to_list = f"List it under 'outcomes', with its {self._worth}"
        return f"Did you mean {quoted(match)}?" if match else to_list
