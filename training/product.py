"""Calls the product's code, through product.js."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

ROOT = Path(__file__).parent.parent
BUCKETS = 1 << 19


class Product:
    def __init__(self, cache: Path) -> None:
        self.script = cache.resolve() / "product.cjs"
        bundle = ["npx", "esbuild", "training/product.js", "--bundle", "--platform=node", "--log-level=error"]
        subprocess.run([*bundle, f"--outfile={self.script}"], cwd=ROOT, check=True)

    def features(self, texts: Sequence[str]) -> sparse.csr_matrix:
        """Which buckets each text has."""
        numbers = np.frombuffer(self._run("features", texts), dtype=np.int32)
        offsets = np.concatenate([[0], np.cumsum(numbers[: len(texts)])])
        indices = numbers[len(texts) :].copy()
        return sparse.csr_matrix((np.ones(len(indices), np.float32), indices, offsets), shape=(len(texts), BUCKETS))

    def dictionary(self, counterparts: dict[str, str]) -> bytes:
        return self._run("dictionary", [f"{word} {english}" for word, english in counterparts.items()])

    def scores(self, texts: Sequence[str], model: dict[str, Any]) -> NDArray[np.float64]:
        return np.array(json.loads(self._run("scores", texts, model)))

    def blocked_by_rules(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        return np.array(json.loads(self._run("rules", texts)))

    def normalised(self, texts: Sequence[str]) -> list[str]:
        return list(json.loads(self._run("normalised", texts)))

    def _run(self, command: str, texts: Sequence[str], model: dict[str, Any] | None = None) -> bytes:
        with tempfile.TemporaryDirectory() as name:
            paths = [Path(name) / each for each in ("texts.json", "out", "model.json")]
            paths[0].write_text(json.dumps(list(texts)))
            paths[2].write_text(json.dumps(model))
            subprocess.run(["node", self.script, command, *paths], cwd=ROOT, check=True)
            return paths[1].read_bytes()
