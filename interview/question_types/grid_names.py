"""Short names for a grid's rows, for the model that wrote them and so knows each by its start."""

from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

BUDGET = 750
"""The characters that all the names share."""
MIN_LENGTH = 30


def abbreviate(labels: Sequence[str]) -> dict[str, str]:
    """A name for each label. Where they are too long together, they are cut, and still tell them apart."""
    if sum(map(len, labels)) <= BUDGET:
        return {label: label for label in labels}
    length, ordered = max(MIN_LENGTH, BUDGET // len(labels)), sorted(labels)
    names = {}
    for at, label in enumerate(ordered):
        neighbours = ordered[max(0, at - 1) : at] + ordered[at + 1 : at + 2]
        shared = max((len(commonprefix([label, other])) for other in neighbours), default=0)  # noqa: RUF071
        names[label] = _cut(label, shared, length)
    counts = Counter(names.values())
    return {label: name if counts[name] == 1 else label for label, name in names.items()}


def _cut(label: str, shared: int, length: int) -> str:
    """The label's start. If another label starts so too, less of that, and then the part that differs."""
    start = _start(label, length)
    if start == label or len(start) - 1 > shared:
        return start
    head = _start(label, length // 3 + 1)
    word = max(label.rfind(mark, 0, shared) for mark in " /") + 1
    rest = max(word, shared - length // 4, len(head) - 1)
    return head + _start(label[rest:], length - len(head), keep=shared - rest + 1)


def _start(text: str, length: int, keep: int = 0) -> str:
    """At most `length` characters, ending with a whole word unless that loses much, or the first `keep`."""
    if len(text) <= length:
        return text
    end = text.rfind(" ", max(keep, length * 2 // 3), length)
    return f"{text[: end if end > 0 else length - 1]}…"
