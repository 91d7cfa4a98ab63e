"""Keeps leaked rows out of training: duplicates, conflicting labels, and rows that are also in a test set."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from rows import Row


def without_leaks(
    rows: Sequence[Row], test_texts: Sequence[str], normalise: Callable[[Sequence[str]], list[str]]
) -> tuple[list[Row], dict[str, int]]:
    """The rows that may be trained on, and how many were refused for each reason."""

    def keys(texts: Sequence[str]) -> list[str]:
        return [re.sub(r"[\W_]+", "", text.casefold()) or text for text in normalise(texts)]

    in_test = set(keys(test_texts))
    row_keys = keys([row.text for row in rows])
    labels = defaultdict(set)
    for row, key in zip(rows, row_keys, strict=True):
        labels[key].add(row.attack)

    kept: dict[str, Row] = {}
    refused: Counter[str] = Counter()
    for row, key in zip(rows, row_keys, strict=True):
        if key in in_test:
            refused["in a test set"] += 1
        elif len(labels[key]) > 1:
            refused["conflicting labels"] += 1
        elif key in kept:
            refused["duplicate"] += 1
        else:
            kept[key] = row
    return list(kept.values()), dict(refused)
