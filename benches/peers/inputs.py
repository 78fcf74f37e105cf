"""Seeded inputs: grids of lit cells, and bodies on a torus that has twice as many columns as rows."""

import math
from typing import Any

import numpy as np
from scipy import ndimage, spatial

Array = np.typing.NDArray[Any]


def grid(kind: str, rows: int, seed: int) -> Array:
    """A `web` of broken Voronoi edges; or `noise` or `blobs`, with three cells in ten lit."""
    random, shape = np.random.default_rng(seed), (rows, 2 * rows)
    if kind != "web":
        field: Array = ndimage.gaussian_filter(random.random(shape), 8 if kind == "blobs" else 0, mode="wrap")
        return np.asarray(field > np.quantile(field, 0.7))
    sites = min(max(rows // 8, 40), 400)
    owners, gaps = (spatial.cKDTree(random.random((count, 2)) * shape, boxsize=shape) for count in (sites, 8 * sites))
    owner = owners.query(np.indices(shape).reshape(2, -1).T, workers=-1)[1].reshape(shape)
    lit: Array = (owner != np.roll(owner, 1, 0)) | (owner != np.roll(owner, 1, 1))
    lit[lit] = gaps.query(np.argwhere(lit))[0] > 0.15 * rows / math.sqrt(sites)
    return lit


def bodies(kind: str, count: int, rows: int, seed: int) -> Array:
    """Rows of row, col, v_row, v_col and mass, in no order.

    They are `uniform` and equal; or `clustered`, with 70% in 16 Plummer discs, Salpeter's masses and four giants.
    """
    random, size = np.random.default_rng(seed), (rows, 2 * rows)
    places, masses = random.random((count, 2)) * size, np.ones(count)
    if kind == "clustered":
        disc, (inside, turn) = random.integers(16, size=count), random.random((2, count))
        out = rows * random.uniform(0.015, 0.06, 16)[disc] * np.sqrt(inside / (1 - inside))
        steps = out[:, None] * np.column_stack([np.cos(math.tau * turn), np.sin(math.tau * turn)])
        places = np.where(random.random((count, 1)) < 0.7, (random.random((16, 2)) * size)[disc] + steps, places)
        masses = np.minimum(1 + random.pareto(1.35, count), 1000)
        masses[random.integers(count, size=4)] = masses.sum() * np.array([0.02, 0.015, 0.01, 0.005])
    table = np.column_stack([places, random.normal(0, 0.3, (count, 2)), masses]).round(8)
    table[:, :2] %= size
    return table
