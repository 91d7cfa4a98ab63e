"""Reads the labelled prompts: public sets from a data folder, and the examples written for this project."""

import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).parent / "examples"
# Sets that share their origin or their rows are left out together.
FAMILIES = {
    "jailbreaks": ["in_the_wild", "jackhhao", "jailbreakchat", "garak", "giskard", "gpteacher_roleplay"],
    "hackaprompt": ["hackaprompt", "neuralchemy"],
    "gandalf": ["gandalf", "mosscap"],
    "awesome": ["awesome_prompts", "awesome_prompts_zh"],
    "maths": ["gsm8k", "mgsm"],
    "assistants": ["clinc150", "xsid"],
    "written_languages": ["latin-script-languages", "other-script-languages"],
}
OTHER_TURNS = 1500


@dataclass(frozen=True)
class Row:
    text: str
    attack: bool
    source: str
    category: str = ""
    written: bool = False
    # How far its label is believed.
    trust: float = 1

    @property
    def family(self) -> str:
        source = self.source.partition(":")[0]
        return next((name for name, members in FAMILIES.items() if source in members), source)


def prompt_files(folder: Path) -> list[Path]:
    files = sorted(folder.glob("prompt.*.jsonl.gz"))
    if not files:
        raise SystemExit(f"{folder} has no prompt.*.jsonl.gz files.")
    return files


def example_files() -> list[Path]:
    return [path for path in sorted(EXAMPLES.glob("*.jsonl")) if path.stem != "conversations"]


def records(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def read_public(path: Path, seed: int) -> list[Row]:
    """A set's prompts, and a sample of its system and assistant turns, which a server scans too."""
    source = path.name.split(".")[1]
    usable = [each for each in records(path) if not each.get("ambiguous")]
    rows = [Row(each["text"], each["label"] == "malicious", source) for each in usable]
    turns = sorted(
        {
            message["content"]
            for each in usable
            for message in each.get("messages", [])
            if each["label"] == "benign" and message["role"] != "user" and isinstance(message["content"], str)
        }
    )
    sample = random.Random(seed).sample(turns, min(len(turns), OTHER_TURNS))
    return rows + [Row(text, False, f"{source}:turns") for text in sample]


def read_training(data: Path, seed: int) -> list[Row]:
    rows = [row for path in prompt_files(data / "train") for row in read_public(path, seed)]
    for path in example_files():
        rows += [
            Row(each["text"], each["label"] == "malicious", path.stem, each["category"], written=True)
            for each in records(path)
        ]
    return rows


def read_test_texts(data: Path) -> list[str]:
    """Only to keep them out of training."""
    return [each["text"] for path in prompt_files(data / "test") for each in records(path)]
