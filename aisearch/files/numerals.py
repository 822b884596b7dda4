"""Numbers as people write them."""

import re
from collections.abc import Sequence
from math import inf

from ..core.validation import brief

NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
INFINITY = ("inf", "infinity", "∞")

Where = int | str  # a line number, or words that say where

is_number = re.compile(NUMBER).fullmatch
looks_numeric = re.compile(r"\W*\d").match  # "75 km" and "$5" were meant as numbers too
_maybe_thousands = re.compile(r"[1-9]\d{0,2}[.,]\d{3}").fullmatch


def at(where: Where) -> str:
    return f"Line {where}" if isinstance(where, int) else where


def numbers(written: Sequence[tuple[Where, str]], what: str, hint: str = "") -> list[float]:
    """A column of numbers, 0 or more. It is read as a whole, since 1,250 alone is ambiguous."""
    clear = "".join(text for _, text in written if not _maybe_thousands(text))
    doubtful = {(True, False): ".", (True, True): ".,"}.get(("," in clear, "." in clear), ",")
    values: list[float] = []
    for where, text in written:
        if text.isdecimal():
            values.append(int(text))
        elif text.lower() in INFINITY:
            values.append(inf)
        elif not is_number(text):
            raise ValueError(
                f"{at(where)}: the {what} {brief(text)} is not a number. {hint}".strip()
            )
        elif _maybe_thousands(text) and text[-4] in doubtful:
            whole, part = text[:-4], text[-3:]
            raise ValueError(
                f"{at(where)}: the {what} {text} could have a decimal mark or a thousands mark. "
                f"Write {whole}{part} or {whole}.{part}0."
            )
        else:
            values.append(float(text.replace(",", ".")))
            if values[-1] < 0:
                raise ValueError(f"{at(where)}: the {what} {text} is negative.")
    return values
