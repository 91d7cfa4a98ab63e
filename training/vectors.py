"""Static word vectors, distilled from a multilingual sentence encoder by encoding each word alone."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer
from wordfreq import top_n_list

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = "de es fr pt it nl pl tr id vi ro cs sv ru uk el ar fa he hi zh ja ko".split()
ENGLISH_WORDS = 20_000
OTHER_WORDS = 8_000
BATCH = 512


def vocabulary() -> list[str]:
    """The commonest words of each language, commonest first."""
    ranked = [(rank // 3, word) for rank, word in enumerate(top_n_list("en", ENGLISH_WORDS))]
    for language in LANGUAGES:
        ranked += enumerate(top_n_list(language, OTHER_WORDS))
    return list(dict.fromkeys(word for _, word in sorted(ranked) if not any(c.isdigit() for c in word)))


def encode(words: list[str]) -> NDArray[np.float16]:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER).eval()
    pieces = tokenizer(words, truncation=True, max_length=8)["input_ids"]
    vectors = np.zeros((len(words), model.config.hidden_size), dtype=np.float16)
    # Words with as many pieces go together, so nothing is padded.
    for length in sorted({len(ids) for ids in pieces}):
        rows = [i for i, ids in enumerate(pieces) if len(ids) == length]
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            with torch.inference_mode():
                states = model(torch.tensor([pieces[i] for i in batch])).last_hidden_state
            vectors[batch] = states.mean(dim=1).numpy()
    return vectors


def word_vectors(cache: Path) -> tuple[list[str], NDArray[np.float16]]:
    """Takes about ten minutes on two cores, so the result is kept in `cache`."""
    words = vocabulary()
    path = cache / f"vectors-{len(words)}.npy"
    if not path.exists():
        np.save(path, encode(words))
    return words, np.load(path)
