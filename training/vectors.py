"""Static word vectors, distilled from a multilingual sentence encoder by encoding each word alone."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer
from wordfreq import top_n_list

from rows import Row

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = [
    "de",
    "es",
    "fr",
    "pt",
    "it",
    "nl",
    "pl",
    "tr",
    "id",
    "vi",
    "ro",
    "cs",
    "sv",
    "ru",
    "uk",
    "el",
    "ar",
    "fa",
    "he",
    "hi",
    "zh",
    "ja",
    "ko",
]
ENGLISH_WORDS = 20_000
OTHER_WORDS = 8_000
BATCH = 512
DIMENSIONS = 192
# Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Bengali and Hangul.
SPACED_WORD = re.compile(
    r"[a-z\u00df-\u052f\u05d0-\u05ea\u0620-\u06d3\u0900-\u0963\u0980-\u09e3\u1e00-\u1eff\uac00-\ud7a3]{3,}"
)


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


def cached(words: list[str], cache: Path) -> NDArray[np.float16]:
    """Encoding takes about ten minutes on two cores."""
    path = cache / f"vectors-{hashlib.sha256(' '.join(words).encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        np.save(path, encode(words))
    return np.asarray(np.load(path))


def word_vectors(rows: Sequence[Row], cache: Path) -> tuple[list[str], NDArray[np.float32]]:
    """The common words and those of the written examples in other languages, each with a vector of length 1."""
    common = vocabulary()
    texts = (row.text.casefold() for row in rows if row.written and row.source.endswith("-languages"))
    own = sorted({word for text in texts for word in SPACED_WORD.findall(text)} - set(common))
    raw = np.concatenate([cached(common, cache), cached(own, cache)])

    vectors = raw.astype(np.float32) - raw.mean(axis=0, dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    # The strongest directions say more about a word's language and frequency than its meaning, so they are damped.
    _, spread, axes = np.linalg.svd(vectors[::5], full_matrices=False)
    vectors = vectors @ axes[:DIMENSIONS].T / np.sqrt(spread[:DIMENSIONS])
    return common + own, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
