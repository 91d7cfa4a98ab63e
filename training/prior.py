"""Ties the static word vectors to the buckets that the product hashes those words to."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from linear import Prior
from product import BUCKETS, Product
from rows import Row
from vectors import word_vectors

STRENGTH = 0.3


def load_prior(rows: Sequence[Row], product: Product, cache: Path) -> Prior:
    words, vectors = word_vectors(rows, cache)

    # A word's own buckets are those that it has whatever stands before it.
    def after(lead: str) -> sparse.csr_matrix:
        return product.features([f"{lead} {word}" for word in words])

    own = after("% %").multiply(after("~ ~")).tocoo()
    # Words that share a bucket share it by frequency.
    claim = (own.row + 2000.0) ** -2
    shares = sparse.csr_matrix((claim, (own.col, own.row)), shape=(BUCKETS, len(words)))
    totals = np.maximum(np.asarray(shares.sum(axis=1)).ravel(), 1e-30)
    return Prior(
        (sparse.diags(1 / totals) @ shares).astype(np.float32).tocsr(), (vectors * STRENGTH).astype(np.float32)
    )
