"""Peers for the pairs that pass the merge test. Each gives rows of two indices."""

import math
from typing import Any

import numba
import numpy as np
from inputs import Array
from scipy import spatial

G, LIGHT_SPEED = 0.1, 5.0


@numba.extending.register_jitable
def merges(bodies: Array, a: Any, b: Any, rows: int) -> Any:
    """For two indices, or two arrays of them."""
    down, across = np.abs(bodies[a, 0] - bodies[b, 0]), np.abs(bodies[a, 1] - bodies[b, 1])
    apart = np.sqrt(np.minimum(down, rows - down) ** 2 + np.minimum(across, 2 * rows - across) ** 2)
    pull = 2 * G * (bodies[a, 4] + bodies[b, 4])
    speed_squared = (bodies[a, 2] - bodies[b, 2]) ** 2 + (bodies[a, 3] - bodies[b, 3]) ** 2
    reach = np.cbrt(10 * G * bodies[a, 4]) + np.cbrt(10 * G * bodies[b, 4])
    is_bound = speed_squared * np.maximum(1.0, apart) < pull
    return (apart < np.maximum(2.0, pull / LIGHT_SPEED**2)) | ((apart < reach) & is_bound)


def radii_of(bodies: Array) -> Array:
    """Two that merge are within the sum of theirs."""
    return np.asarray(np.maximum(np.maximum(np.cbrt(10 * G * bodies[:, 4]), 1), 2 * G / LIGHT_SPEED**2 * bodies[:, 4]))


@numba.njit
def search_bins(bodies: Array, radii: Array, rows: int) -> Array:
    count = len(bodies)
    heaviest = np.partition(bodies[:, 4], count - 2)[-2:]
    span = max(2.0, 2 * G * heaviest.sum() / LIGHT_SPEED**2, np.cbrt(10 * G * heaviest).sum())
    tall = int(min(rows / span, math.sqrt(2 * count)))
    tall, wide = (tall, 2 * tall) if tall >= 3 else (1, 1)
    bins = (bodies[:, 0] * tall / rows).astype(np.int64) * wide + (bodies[:, 1] * wide / (2 * rows)).astype(np.int64)
    starts, order = np.cumsum(np.bincount(bins, minlength=tall * wide + 1)), np.empty(count, np.int64)
    for body in range(count):
        starts[bins[body]] -= 1
        order[starts[bins[body]]] = body
    bodies, radii, near = bodies[order], radii[order], []
    for a, home in enumerate(bins[order]):
        # Its own bin, and the four that follow it.
        for place in range(4, 9 if tall > 1 else 5):
            other = (home // wide + place // 3 - 1) % tall * wide + (home + place % 3 - 1) % wide
            for b in range(a + 1 if place == 4 else starts[other], starts[other + 1]):
                down, across = abs(bodies[a, 0] - bodies[b, 0]), abs(bodies[a, 1] - bodies[b, 1])
                if max(min(down, rows - down), min(across, 2 * rows - across)) < radii[a] + radii[b]:
                    near.append((a, b))
    found = [order[body] for pair in near if merges(bodies, pair[0], pair[1], rows) for body in pair]
    return np.array(found, np.int64).reshape(-1, 2)


def by_hash(bodies: Array, rows: int) -> Array:
    """Bins are as wide as the two heaviest reach, so one giant makes it quadratic."""
    return np.asarray(search_bins(bodies, radii_of(bodies), rows))


def by_tree(bodies: Array, rows: int, threads: int) -> Array:
    """One pass for the lightest 99%, and a ball of its own for each of the rest."""
    tree = spatial.cKDTree(bodies[:, :2], boxsize=(rows, 2 * rows), balanced_tree=False, compact_nodes=False)
    reach, lighter = 2 * radii_of(bodies), int(0.99 * len(bodies))
    cut = np.partition(reach, lighter)[lighter]
    light, heavy = tree.query_pairs(cut, output_type="ndarray"), np.flatnonzero(reach > cut)
    balls = tree.query_ball_point(bodies[heavy, :2], reach[heavy], workers=threads, return_sorted=False)
    a, b = np.repeat(heavy, [len(ball) for ball in balls]), np.concatenate([heavy[:0], *balls])
    is_own = (reach[a] > reach[b]) | ((reach[a] == reach[b]) & (a < b))
    near = np.vstack([light[(reach[light] <= cut).all(1)], np.column_stack([a[is_own], b[is_own]])])
    return np.asarray(near[merges(bodies, near[:, 0], near[:, 1], rows)])
