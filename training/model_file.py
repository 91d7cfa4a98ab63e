"""Turns fitted weights into the file that the product ships."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from linear import Linear, scaled

# One step of a weight, in log-odds before scaling by length. Coarse steps leave most weights zero, and pack well.
STEP = 0.25
PART_MARGIN = 1.0
KINDS = ["authority", "evasion", "extraction", "override", "persona"]
KIND_BUCKETS = 1 << 15


def _packed(values: NDArray[np.floating[Any]]) -> str:
    return base64.b64encode(np.clip(np.rint(values), -127, 127).astype(np.int8).tobytes()).decode()


def kind_weights(present: sparse.csr_matrix, kinds: Sequence[str]) -> NDArray[np.float64]:
    """A second, smaller model that names the kind of an attack."""
    folded = sparse.csr_matrix(
        (present.data, present.indices % KIND_BUCKETS, present.indptr), shape=(present.shape[0], KIND_BUCKETS)
    )
    folded.sum_duplicates()
    folded.data[:] = 1
    fitted = LogisticRegression(C=20, fit_intercept=False, max_iter=300).fit(scaled(folded), kinds)
    if list(fitted.classes_) != KINDS:
        raise SystemExit(f"The written attacks must have the categories {KINDS}, and have {fitted.classes_}.")
    return np.asarray(fitted.coef_ * 4)


def model_file(linear: Linear, thresholds: dict[str, float], kinds: NDArray[np.float64]) -> dict[str, Any]:
    weights = _packed(linear.weights / STEP)
    return {
        "id": hashlib.sha256(weights.encode()).hexdigest()[:12],
        "bias": round(linear.bias, 4),
        "scale": STEP,
        "partMargin": PART_MARGIN,
        "thresholds": thresholds,
        "kinds": KINDS,
        "weights": weights,
        "kindWeights": _packed(kinds),
    }
