"""Short answers: whether one has been given, and whether it is right, however it is typed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dis import get_instructions
from inspect import isfunction
from math import isclose
from numbers import Number
from typing import Any

from ..core.result import counted
from ..core.validation import brief
from .verdicts import Mistake, check, listed

YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
SEPARATORS = r"-+>|[\s,;→>\-()\[\]{}'\"]"


def tried(*answers: Any) -> bool:
    """False while any answer is `...`, holds `...`, or is a function with nothing in it yet.

    >>> def unwritten(problem): ...
    >>> tried(...), tried(unwritten), tried({"a": 1, "b": ...}), tried(0, "", len)
    (False, False, False, True)
    """
    return not any(map(_is_blank, answers))


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        return not tried(*answer.values())
    if isinstance(answer, list | tuple | Set):
        return not tried(*answer)
    if not isfunction(answer):
        return answer is ...
    steps = [s for s in get_instructions(answer) if s.opname not in ("RESUME", "NOP")]
    if steps[0].argval == "NotImplementedError":
        return True
    return steps[0].argval in (None, ...) and steps[:2][-1].opname.startswith("RETURN_")


@check
def check_answer(answer: Any, expected: Any, hint: str = "") -> str:
    """Compare an answer with a number, a word, a list, a set or a dict, or with lists of these.

    "abf", "a b f", "A → B → F" and ["a", "b", "f"] are the same answer. A set may come in any
    order. A failure says where the answer first goes wrong, and adds the `hint`.

    >>> check_answer("a b f", ["a", "b", "f"])
    ✓ Right.
    >>> check_answer("abe", ["a", "b", "f"], hint="Is e a goal?")
    Traceback (most recent call last):
    aisearch.homework.verdicts.Mistake: Right as far as a, b. Item 3, e, is wrong. Is e a goal?
    """
    require_tried(answer)
    if fault := difference(answer, list(expected) if isinstance(expected, Iterator) else expected):
        raise Mistake(f"{fault} {hint}".strip())
    return "Right."


def require_tried(*answers: Any) -> None:
    if not tried(*answers):
        raise Mistake("Not answered yet: put your own work in place of each `...`.")


def difference(answer: Any, expected: Any) -> str:
    """Where the answer first goes wrong, or "" if it is right."""
    if isinstance(answer, str) and answer.strip() == str(expected):  # just as it is printed
        return ""
    if isinstance(expected, Mapping):
        return _table_difference(answer, expected)
    if isinstance(expected, str) or not isinstance(expected, Iterable):
        return "" if same(answer, expected) else f"{brief(answer)} is not right."
    if not isinstance(answer, Iterable):
        return f"The answer is a list, not {brief(answer)}."
    items = items_of(answer, list(expected))
    if isinstance(expected, Set):
        return _set_difference(items, list(expected))
    if isinstance(answer, Set) and len(items) > 1:
        return "The order matters here, so give a list, not a set."
    return _list_difference(items, list(expected))


def same(answer: Any, expected: Any) -> bool:
    """Whether two single values agree, whatever the letter case or the spacing."""
    if (answer == object()) is True:  # it claims to equal everything
        return False
    if expected is None:
        return _bare(answer) == "none"
    if isinstance(expected, bool):
        return YES_OR_NO.get(_bare(answer)) is expected
    if isinstance(expected, Number):
        try:
            typed = re.sub(r",(?=\d{3}\b)", "", str(answer)).replace("∞", "inf")
            return isclose(float(typed), float(str(expected)), rel_tol=1e-9, abs_tol=1e-9)
        except ValueError:
            return not isinstance(answer, bool) and bool(answer == expected)
    return answer == expected or _bare(answer) == _bare(expected) != ""


def items_of(answer: Iterable[Any], like: Sequence[Any]) -> list[Any]:
    """The items of a list, or of a text that lists things of the same kind as those in `like`."""
    if not isinstance(answer, str):
        return list(answer)
    if any(isinstance(item, Iterable) and not isinstance(item, str) for item in like):
        groups = re.findall(r"[(\[]([^()\[\]]*)[)\]]", answer) or re.split(r"[,;\n]", answer)
        if len(like) == 1 and not re.search(r"[(\[]", answer):
            groups = answer.split(";")
        elif len(groups) == 1 < len(like):
            groups = answer.split()
        return [group.strip() for group in groups if group.strip()]
    names = sorted(map(str, like), key=len, reverse=True)
    # A name with a space or a hyphen in it stays whole.
    whole = "".join(rf"(?<!\w){re.escape(name)}(?!\w)|" for name in names if name)
    words = re.findall(rf"{whole}(?<![\w>])-\d+|(?:(?!{SEPARATORS}).)+", answer, re.IGNORECASE)
    if len(names) > 1 and all(len(name) == 1 for name in names):
        letters = all(name.isalpha() for name in names)  # "ab f" is clear, but "12 3" is not
        return list("".join(words)) if letters or len(words) == 1 else words
    return words


def _bare(value: Any) -> str:
    """The text without its punctuation and capitals. A minus sign is no punctuation."""
    text = re.sub(r"(?<!\w)-(?=\d)", "−", str(value))
    return re.sub(rf"{SEPARATORS}|_|\.$", "", text).casefold()


def _show(item: Any) -> str:
    return f"[{listed(item)}]" if isinstance(item, list) else str(item)


def _list_difference(items: list[Any], expected: list[Any]) -> str:
    if len(items) == len(expected) > 2 and not any(map(difference, items[::-1], expected)):
        return "It is backwards." if any(map(difference, items, expected)) else ""
    for index, (item, right) in enumerate(zip(items, expected, strict=False)):
        if difference(item, right):
            so_far = f"Right as far as {listed(items[:index], _show)}. " if index else ""
            return f"{so_far}Item {index + 1}, {_show(item)}, is wrong."
    if len(items) < len(expected):
        return "Right so far, but there is more." if items else "The answer is not empty."
    if len(items) > len(expected):
        return f"The answer goes on too long: it ends before {_show(items[len(expected)])}."
    return ""


def _set_difference(items: list[Any], expected: list[Any]) -> str:
    for item in items:
        if all(difference(item, right) for right in expected):
            return f"{_show(item)} does not belong in the answer."
    missing = sum(all(difference(item, right) for item in items) for right in expected)
    return f"Nothing is wrong, but the answer lacks {counted(missing, 'item')}." if missing else ""


def _table_difference(answer: Any, expected: Mapping[Any, Any]) -> str:
    if not isinstance(answer, Mapping):
        return f"The answer is a dict, such as {{{next(iter(expected), 'a')!r}: ...}}."
    if fault := _set_difference(list(answer), list(expected)):
        return fault
    for key, right in expected.items():
        if fault := difference(next(answer[k] for k in answer if not difference(k, key)), right):
            return f"For {key}: {fault}"
    return ""
