"""What money, weight and cover are worth in rating, for the search's bounds."""

_MOST_PIVOTS = 50
_TINY = 1e-9


def fair_rates(ratings: list[float], costs: list[list[float]]) -> list[float]:
    """Return the shadow price, in rating, of each of three limits, by the simplex method."""
    limits = [*([each[at] for each in costs] for at in range(3)), [1.0] * len(costs)]  # the last is the body
    rows = [[*row, *(float(at == other) for other in range(4)), 1.0] for at, row in enumerate(limits)]
    worth = [*(-each for each in ratings), *[0.0] * 5]
    for _ in range(_MOST_PIVOTS):
        column = worth.index(min(worth[:-1]))
        limiting = [row for row in rows if row[column] > _TINY]
        if worth[column] > -_TINY or not limiting:
            break
        pivot = min(limiting, key=lambda row: row[-1] / row[column])
        pivot[:] = [each / pivot[column] for each in pivot]
        for row in (*rows, worth):
            if row is not pivot and (factor := row[column]):
                row[:] = [each - factor * other for each, other in zip(row, pivot, strict=True)]
    return [max(0.0, each) for each in worth[-5:-2]]
