"""What the embedded model learns from the teacher."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from scipy import special

from rows import Row
from teacher import teacher_scores

# Many of these sets' attacks are harmless alone.
NOISY = {"mosscap", "spml", "in_the_wild", "jackhhao", "neuralchemy", "hackaprompt"}
# What fits the teacher's window.
MAX_LENGTH = 220
SENTENCES = 7000


def doubtful_rows(rows: Sequence[Row]) -> list[int]:
    return [i for i, row in enumerate(rows) if row.attack and row.source in NOISY and len(row.text) <= MAX_LENGTH]


def unlabelled_sentences(rows: Sequence[Row], seed: int) -> list[Row]:
    """Sentences of long attacks. A row's label says nothing of which of them carry the attack."""
    found = {
        sentence: replace(row, text=sentence)
        for row in rows
        if row.attack and not row.written and len(row.text) > MAX_LENGTH
        for sentence in re.split(r"(?<=[.!?])\s+|\n", row.text)
        if 25 <= len(sentence) <= MAX_LENGTH
    }
    return random.Random(seed).sample(list(found.values()), min(SENTENCES, len(found)))


def taught(rows: Sequence[Row], seed: int, cache: Path) -> list[Row]:
    """Adds the sentences that the teacher is sure of, and trusts each noisy attack as far as the teacher does."""
    doubtful = doubtful_rows(rows)
    sentences = unlabelled_sentences(rows, seed)
    asked = [rows[i].text for i in doubtful] + [row.text for row in sentences]
    scores = teacher_scores([row for row in rows if row.written], asked, seed, cache)

    result = list(rows)
    for i, score in zip(doubtful, scores[: len(doubtful)], strict=True):
        result[i] = replace(rows[i], trust=float(special.expit(score + 2)))
    for row, score in zip(sentences, scores[len(doubtful) :], strict=True):
        if score > 1 or score < -3:
            result.append(replace(row, attack=bool(score > 0), source=f"{row.source}:sentences"))
    return result
