"""Pairs the words of other languages with the English words nearest to them among the static vectors."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from rows import Row
from vectors import ENGLISH_WORDS, LANGUAGES, OTHER_WORDS, word_vectors

TARGETS = 4000
MIN_SIMILARITY = 0.4
BATCH = 8000


def counterparts(rows: Sequence[Row], cache: Path) -> dict[str, str]:
    """For each word, commonest first: its English counterpart, or "" if it is English itself."""
    words, vectors = word_vectors(rows, cache)

    abroad: dict[str, int] = {}
    for language in LANGUAGES:
        for rank, word in enumerate(top_n_list(language, OTHER_WORDS)):
            abroad[word] = min(abroad.get(word, rank), rank)
    # `que` and `nicht` are in the English list too, but far further down it.
    ranks = {word: rank for rank, word in enumerate(top_n_list("en", ENGLISH_WORDS))}
    english = {word for word, rank in ranks.items() if rank <= abroad.get(word, rank) * 4 + 50}

    # Only words that prompts use have weights to share. Counting those in lower case leaves out names.
    used = Counter(word for row in rows for word in set(re.findall(r"\b(?:[a-z]{2,}|I)\b", row.text[:1000])))
    in_english = {word for word, n in used.items() if n > 20} - abroad.keys()
    position = {word: i for i, word in enumerate(words)}
    targets = [(word.lower(), n) for word, n in sorted(used.items(), key=lambda each: (-each[1], each[0]))]
    targets = [(word, n) for word, n in targets if word in english and word in position][:TARGETS]
    target_vectors = vectors[[position[word] for word, _ in targets]]
    foreign = [i for i, word in enumerate(words) if word not in english and word not in in_english]

    # Some words are near everything, and must be nearer still to be chosen. Common ones are preferred.
    crowding = np.sort(vectors[foreign[::12]] @ target_vectors.T, axis=0)[-10:].mean(axis=0)
    bonus = 0.02 * np.log([n for _, n in targets]) - 0.5 * crowding
    found: list[tuple[float, str, str]] = []
    for start in range(0, len(foreign), BATCH):
        batch = foreign[start : start + BATCH]
        similarity = vectors[batch] @ target_vectors.T
        for row, best in enumerate((similarity + bonus).argmax(axis=1)):
            found.append((float(similarity[row, best]), words[batch[row]], targets[best][0]))

    near = {word: target for score, word, target in found if score >= MIN_SIMILARITY}
    return dict.fromkeys(sorted(english), "") | near
