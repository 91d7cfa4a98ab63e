"""How one model is fitted from a choice of rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linear import Linear, Prior, fit
from product import Product
from rows import Row

# A set counts by the square root of its size, and no set as smaller than this.
MIN_SET = 200


@dataclass(frozen=True)
class Recipe:
    l2: float = 3e-7
    written_weight: float = 2
    prior: Prior | None = None


class Material:
    """The rows, with their features and their weights."""

    def __init__(self, rows: Sequence[Row], product: Product) -> None:
        self.rows = rows
        self.labels = np.array([row.attack for row in rows])
        self.written = np.array([row.written for row in rows])
        sizes = Counter((row.source, row.attack) for row in rows)
        self.weights = np.array([row.trust * max(sizes[row.source, row.attack], MIN_SET) ** -0.5 for row in rows])
        self.present = product.features([row.text for row in rows])


def train(material: Material, chosen: NDArray[np.bool_], recipe: Recipe) -> Linear:
    weights = (material.weights * chosen * np.where(material.written, recipe.written_weight, 1)).astype(np.float32)
    rows = np.flatnonzero(weights)
    return fit(material.present[rows], material.labels[rows], weights[rows], recipe.l2, recipe.prior)
