"""Logistic regression on which features are present, as the product scores it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

Floats = NDArray[np.float32]

DAMPING = 20
ITERATIONS = 30


@dataclass(frozen=True)
class Prior:
    """Pretrained word vectors. A weight learned on a vector is shared by all words near it, seen in training or not."""

    # Which words hash to each bucket. A row adds up to 1.
    words: sparse.csr_matrix
    vectors: Floats


@dataclass(frozen=True)
class Linear:
    weights: Floats
    bias: float

    def scores(self, present: sparse.csr_matrix) -> Floats:
        return np.asarray(scaled(present) @ self.weights + self.bias)


def scaled(present: sparse.csr_matrix) -> sparse.csr_matrix:
    return sparse.diags((np.diff(present.indptr) + DAMPING).astype(np.float32) ** -0.5) @ present


def telling(present: sparse.csr_matrix, labels: NDArray[np.bool_], weights: Floats) -> Floats:
    """How lopsided each feature is between the classes. Lopsided ones are penalised less, as in NBSVM."""
    attack, harmless = (present.T @ (weights * side) + 1 for side in (labels, ~labels))
    return np.asarray(np.abs(np.log(attack / attack.sum() * harmless.sum() / harmless)) + 0.3, dtype=np.float32)


def fit(
    present: sparse.csr_matrix, labels: NDArray[np.bool_], row_weights: Floats, l2: float, prior: Prior | None = None
) -> Linear:
    used = np.flatnonzero(np.bincount(present.indices, minlength=present.shape[1]) > 1)
    stretch = telling(present, labels, row_weights / row_weights.mean())[used]
    rows = scaled(present)
    own = (rows[:, used] @ sparse.diags(stretch)).tocsr()
    dense = (rows @ prior.words) @ prior.vectors if prior else np.zeros((len(labels), 0), np.float32)
    share = (row_weights / row_weights.sum()).astype(np.float32)

    # Steps are scaled by each feature's rough curvature, which cuts the iterations needed about tenfold.
    curvature = np.concatenate([own.multiply(own).T @ share, share @ dense**2, [1]])
    step = ((l2 + 0.03 * curvature) ** -0.5).astype(np.float32)

    def loss(point: NDArray[np.float64]) -> tuple[float, Floats]:
        values = (point * step).astype(np.float32)
        scores = own @ values[: len(used)] + dense @ values[len(used) : -1] + values[-1]
        errors = (share * (special.expit(scores) - labels)).astype(np.float32)
        gradient = np.concatenate([own.T @ errors, errors @ dense, [errors.sum()]])
        gradient[:-1] += l2 * values[:-1]
        total = share @ np.logaddexp(0, np.where(labels, -scores, scores)) + l2 / 2 * values[:-1] @ values[:-1]
        return float(total), gradient * step

    options = {"maxiter": ITERATIONS, "maxcor": 5, "gtol": 0, "ftol": 0}
    values = optimize.minimize(loss, np.zeros(len(step)), jac=True, method="L-BFGS-B", options=options).x * step
    weights = np.zeros(present.shape[1], dtype=np.float32)
    weights[used] = values[: len(used)] * stretch
    if prior:
        # A linear model on summed vectors is one more weight for each word, so the product needs no vectors.
        weights += prior.words @ (prior.vectors @ values[len(used) : -1].astype(np.float32))
    return Linear(weights, float(values[-1]))
