from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from cartcore.catalog import EXAMPLES, load_example
from cartcore.errors import CartError
from cartcore.generators import GENERATORS, NOISE_RANGE, SEED_RANGE, SIZE_RANGE, Recipe

FOLDER = Path(__file__).parents[2] / "datasets"


def weighted_gini(classes, groups):
    counts = pd.crosstab(groups, classes)
    sizes = counts.sum(axis=1)
    return 1 - ((counts**2).sum(axis=1) / sizes).sum() / sizes.sum()


def test_every_file_and_generator_is_in_the_catalogue():
    files = {path.stem for path in FOLDER.glob("*.csv")}
    assert files == {name for name, example in EXAMPLES.items() if not example.recipe}
    assert {*GENERATORS, "exercise", "exercise-regression"} == set(EXAMPLES) - files


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_column_is_explained_and_every_example_loads(name):
    example = EXAMPLES[name]
    assert list(example.frame().columns) == list(example.columns)
    assert load_example(name).task == example.task


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.csv")), ids=lambda path: path.stem)
def test_every_file_is_credited_with_its_row_count(path):
    rows = len(EXAMPLES[path.stem].frame())
    assert f"| `{path.name}` | {rows:,} |" in (FOLDER / "README.md").read_text(encoding="utf-8")


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(CartError, match=r"'hart'.*eight-points.*heart"):
        load_example("hart")


def test_heart_is_the_original_and_not_the_inverted_copy():
    heart = EXAMPLES["heart"].frame()
    assert heart.disease.value_counts().to_dict() == {"healthy": 164, "ill": 139}
    assert {name: blanks for name, blanks in heart.isna().sum().items() if blanks} == {"ca": 4, "thal": 2}
    scores = [weighted_gini(heart.disease, heart[name]) for name in ("sex", "fbs", "exang")]
    assert scores == pytest.approx([0.4585, 0.4963, 0.4040], abs=5e-5)


def test_heart_three_has_the_counts_of_the_worked_example():
    three = EXAMPLES["heart-three"].frame()
    scores = [weighted_gini(three.disease, three[name]) for name in EXAMPLES["heart-three"].features]
    assert scores == pytest.approx([0.3692, 0.3600, 0.3808], abs=5e-5)
    normal = three[three.thal_normal == "yes"]
    assert pd.crosstab(normal.ca_above_0, normal.disease).to_numpy().tolist() == [[102, 13], [25, 24]]


def test_hitters_has_the_means_of_the_books_figure():
    hitters = EXAMPLES["hitters"].frame()
    region = np.where(hitters.Years <= 4.5, 0, np.where(hitters.Hits <= 117.5, 1, 2))
    means = hitters.LogSalary.groupby(region).mean()
    assert means.tolist() == pytest.approx([5.1068, 5.9984, 6.7397], abs=5e-5)


@pytest.mark.parametrize("name", GENERATORS)
def test_a_recipe_decides_the_rows(name):
    frame = EXAMPLES[name].frame(Recipe(40, 0.3, 7))
    assert len(frame) == 40
    assert frame.equals(frame.round(2))
    assert frame.equals(EXAMPLES[name].frame(Recipe(40, 0.3, 7)))
    assert not frame.equals(EXAMPLES[name].frame(Recipe(40, 0.3, 8)))
    assert not frame.equals(EXAMPLES[name].frame(Recipe(40, 0.4, 7)))


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("end", [0, 1])
def test_both_ends_of_the_ranges_work(name, end):
    recipe = Recipe(SIZE_RANGE[end], NOISE_RANGE[end], SEED_RANGE[end])
    assert len(EXAMPLES[name].frame(recipe).dropna()) == recipe.size
    assert EXAMPLES[name].dataset(recipe).task == EXAMPLES[name].task


@pytest.mark.parametrize(
    ("field", "value"),
    [("size", 3), ("size", 5001), ("size", 10.5), ("noise", -0.1), ("noise", np.nan), ("seed", "1")],
)
def test_a_recipe_out_of_range_is_refused(field, value):
    with pytest.raises(CartError, match=f"The {field} must be"):
        Recipe(**{"size": 10, "noise": 0.1, field: value})


@pytest.mark.parametrize("size", [4, 7, 50])
def test_xor_without_noise_offers_no_gain_at_the_root(size):
    xor = EXAMPLES["xor"].frame(Recipe(size, 0))
    assert weighted_gini(xor.Class, xor.X1) == weighted_gini(xor.Class, xor.X2) == 0.5
    assert weighted_gini(xor.Class, [xor.X1, xor.X2]) == 0


def test_shapes_without_noise_are_exact_but_for_rounding():
    recipe = Recipe(200, 0)
    diagonal, moons, sine = (EXAMPLES[name].frame(recipe) for name in ("diagonal", "moons", "sine"))
    assert (diagonal.Class == "B").equals(diagonal.X2 > diagonal.X1)
    lower = moons.Class == "B"
    assert np.hypot(moons.X1 - lower, moons.X2 - lower / 2).to_numpy() == pytest.approx(1, abs=0.01)
    distance = (sine.y - np.sin(sine.x)).abs()
    assert ((distance > 2.9).sum(), (distance < 0.01).sum()) == (10, 190)
