"""Other ways to fit the model, measured on the same left-out sources."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from folds import Mask, Scores, Sets, left_out_scores
from model_file import KIND_BUCKETS, KINDS, model_file
from prior import load_prior
from product import Product
from recipe import Material, Recipe, train
from rows import Row


def tfidf_scores(rows: Sequence[Row]) -> Scores:
    """The usual baseline: word 1-2-grams and logistic regression, on the same rows."""
    features = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(row.text for row in rows)
    labels = np.array([row.attack for row in rows])

    def score(chosen: Mask, held: Mask) -> Scores:
        fitted = LogisticRegression(C=20, solver="liblinear", dual=True, random_state=0)
        return np.asarray(fitted.fit(features[chosen], labels[chosen]).decision_function(features[held]))

    return left_out_scores(rows, score)


def compare(name: str, material: Material, recipe: Recipe, product: Product) -> None:
    """Prints the model's recall at 1% false alarms, without the rules."""
    rows = material.rows
    sets = Sets(rows)
    scores = left_out_scores(rows, lambda chosen, held: held_out_scores(material, recipe, product, chosen, held))
    print(name, sets.summary(scores >= sets.threshold(scores, np.zeros(len(rows), dtype=bool), 0.01)), flush=True)


def held_out_scores(material: Material, recipe: Recipe, product: Product, chosen: Mask, held: Mask) -> Scores:
    """As the product gives them, from quantised weights."""
    model = model_file(train(material, chosen, recipe), {}, np.zeros((len(KINDS), KIND_BUCKETS)))
    return product.scores([row.text for row in compress(material.rows, held)], model)


def run_trials(material: Material, untaught: Sequence[Row], product: Product, cache: Path) -> None:
    recipe = Recipe()
    compare("the recipe", material, recipe, product)
    compare("without the teacher", Material(untaught, product), recipe, product)
    compare("without the written examples", material, replace(recipe, written_weight=0), product)
    compare("with vectors as a prior", material, replace(recipe, prior=load_prior(untaught, product, cache)), product)
