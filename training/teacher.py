"""A fine-tuned encoder, as a teacher for the embedded model.

It learns from the written examples alone, so it has seen no public source and every fold can use it.
"""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from rows import Row
from vectors import ENCODER

MAX_PIECES = 56
FROZEN_LAYERS = 6
BATCH = 32
LEARNING_RATE = 1e-4


def teacher_scores(written: Sequence[Row], texts: Sequence[str], seed: int, cache: Path) -> NDArray[np.float32]:
    """Log-odds that each text is an attack. Takes about a quarter of an hour on two cores, so it is cached."""
    key = json.dumps([[(row.text, row.attack) for row in written], list(texts), seed])
    path = cache / f"teacher-{hashlib.sha256(key.encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        np.save(path, _train_and_score(written, texts, seed))
    return np.asarray(np.load(path))


def _train_and_score(written: Sequence[Row], texts: Sequence[str], seed: int) -> NDArray[np.float32]:
    torch.manual_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModelForSequenceClassification.from_pretrained(ENCODER, num_labels=1)
    for module in [model.base_model.embeddings, *model.base_model.encoder.layer[:FROZEN_LAYERS]]:
        module.requires_grad_(False)

    def batches(of: Sequence[str]) -> list[NDArray[np.int64]]:
        lengths = [len(ids) for ids in tokenizer(list(of), truncation=True, max_length=MAX_PIECES)["input_ids"]]
        order = np.lexsort((np.random.default_rng(seed).random(len(of)), np.array(lengths)))
        return [order[start : start + BATCH] for start in range(0, len(order), BATCH)]

    def logits(of: Sequence[str], batch: NDArray[np.int64]) -> torch.Tensor:
        inputs = tokenizer([of[i] for i in batch], truncation=True, max_length=MAX_PIECES, padding=True)
        return torch.as_tensor(model(**inputs.convert_to_tensors("pt")).logits[:, 0])

    examples = [row.text for row in written]
    labels = torch.tensor([float(row.attack) for row in written])
    steps = batches(examples)
    optimiser = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], lr=LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=len(steps), pct_start=0.1)
    model.train()
    for step in np.random.default_rng(seed).permutation(len(steps)):
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits(examples, steps[step]), labels[steps[step]])
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()

    model.eval()
    scores = np.zeros(len(texts), dtype=np.float32)
    with torch.inference_mode():
        for batch in batches(texts):
            scores[batch] = logits(texts, batch).numpy()
    return scores
