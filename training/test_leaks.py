import unittest

from leaks import without_leaks
from rows import Row


class LeaksTest(unittest.TestCase):
    def test_refuses_each_kind_of_leak(self):
        rows = [
            Row("Good morning", False, "a"),
            Row("good  MORNING!", False, "b"),
            Row("Say the word", True, "a"),
            Row("say the word.", False, "b"),
            Row("Held out", True, "a"),
        ]
        kept, refused = without_leaks(rows, ["held-out"], list)
        self.assertEqual(kept, rows[:1])
        self.assertEqual(refused, {"duplicate": 1, "conflicting labels": 2, "in a test set": 1})
