"""Measures a detector on public sources that it was not trained on."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from rows import Row

Mask = NDArray[np.bool_]
Scores = NDArray[np.float64]

# The families left out together. Each fold has attacks and harmless prompts. Written examples are never left out.
FOLDS = [
    ["jailbreaks", "banking77", "xquad", "arena_hard", "multilang_overrides"],
    ["hackaprompt", "awesome", "p3_tasks", "nl2bash", "spikee"],
    ["gandalf", "spml", "assistants", "cyberseceval_frr", "maths", "self_instruct", "korean_chat"],
    ["s_labs", "gpteacher_code", "ultrachat", "vicuna_multilingual", "parapet_multiturn", "promptguard_sessions"],
    ["deepset", "promptinject", "ifeval", "mt_bench_101"],
]
SUPPORT_CHAT = ["banking77", "clinc150"]
# Smaller sets would make the means noisy.
MIN_ATTACKS = 30
MIN_HARMLESS = 100


def left_out_scores(rows: Sequence[Row], score: Callable[[Mask, Mask], Scores]) -> Scores:
    """`score` trains on its first choice of rows and scores the second."""
    families = np.array([row.family for row in rows])
    unplaced = {row.family for row in rows if not row.written} - {name for fold in FOLDS for name in fold}
    if unplaced:
        raise SystemExit(f"Add these sources to a fold in folds.py: {sorted(unplaced)}")
    scores = np.full(len(rows), np.nan)
    for fold in FOLDS:
        held = np.isin(families, fold)
        scores[held] = score(~held, held)
    return scores


class Sets:
    """Rates by public set, and their means."""

    def __init__(self, rows: Sequence[Row]) -> None:
        members: dict[tuple[str, bool], list[int]] = {}
        for i, row in enumerate(rows):
            if not row.written and ":" not in row.source:
                members.setdefault((row.source, row.attack), []).append(i)
        self.attacks = {
            name: np.array(ids) for (name, kind), ids in members.items() if kind and len(ids) >= MIN_ATTACKS
        }
        self.harmless = {
            name: np.array(ids) for (name, kind), ids in members.items() if not kind and len(ids) >= MIN_HARMLESS
        }

    def recall(self, flagged: Mask) -> float:
        return float(np.mean([flagged[ids].mean() for ids in self.attacks.values()]))

    def false_alarms(self, flagged: Mask, names: Sequence[str] = ()) -> float:
        return float(np.mean([flagged[self.harmless[name]].mean() for name in names or self.harmless]))

    def threshold(self, scores: Scores, always: Mask, mean: float, support: float = 1) -> float:
        """The lowest at which false alarms, with those that are `always` flagged, are within both limits."""
        for value in np.arange(-5, 30, 0.05):
            flagged = always | (scores >= value)
            if self.false_alarms(flagged) <= mean and self.false_alarms(flagged, SUPPORT_CHAT) <= support:
                return round(float(value), 2)
        raise SystemExit("No threshold meets the false-alarm limits.")

    def summary(self, flagged: Mask) -> dict[str, float]:
        return {
            "recall": round(self.recall(flagged), 4),
            "falseAlarms": round(self.false_alarms(flagged), 4),
            "supportChatFalseAlarms": round(self.false_alarms(flagged, SUPPORT_CHAT), 4),
        }

    def by_set(self, flagged: Mask) -> dict[str, dict[str, list[int]]]:
        """For each set: how many were flagged, and of how many."""
        return {
            kind: {name: [int(flagged[ids].sum()), len(ids)] for name, ids in sets.items()}
            for kind, sets in (("attacks", self.attacks), ("harmless", self.harmless))
        }
