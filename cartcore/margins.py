"""How far a rate or a mean may be from the truth, as 95% intervals. Too few rows give NaN."""

import numpy as np

from .features import Floats, Ints

Z = 1.959963984540054
# Student's t for 0 to 4 degrees of freedom. From 5 on, the series below is right to four digits.
FIRST_TS = np.array([np.nan, 12.706205, 4.302653, 3.182446, 2.776445])


def wilson_interval(rates: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """Wilson's score interval, which stays between 0 and 1 and is honest about a rate of 0 or 1."""
    middle = (rates * rows + Z**2 / 2) / (rows + Z**2)
    reach = Z * np.sqrt(rows * rates * (1 - rates) + Z**2 / 4) / (rows + Z**2)
    return np.where(rates == 0, 0, middle - reach), np.where(rates == 1, 1, middle + reach)


def t_interval(means: Floats, squares: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """`squares` are the sums of squared distances from each mean."""
    freedom = np.maximum(rows - 1, 1)
    reach = _t(np.maximum(rows - 1, 0)) * np.sqrt(squares / freedom / (freedom + 1))
    return means - reach, means + reach


def _t(freedom: Ints) -> Floats:
    """Return the 97.5% point of Student's t, by formula 26.7.5 of Abramowitz and Stegun."""
    terms = [
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    ]
    series = np.polyval(terms[::-1], 1 / np.maximum(freedom, 1))
    return np.where(freedom < len(FIRST_TS), FIRST_TS.take(freedom, mode="clip"), series)
