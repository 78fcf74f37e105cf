"""A peer for a life's matter: its five laws in numba and scipy, with no wells, no strings and no books."""

from dataclasses import dataclass

import numba
import numpy as np
from inputs import Array
from scipy import fft, ndimage, spatial

ROWS, COLS = 256, 512
SIZE = np.array([ROWS, COLS])
G, MASS, DARK, REACH, TURNING = 0.00018, 30_000, 5, 50, 0.008
SOUND, STIFFNESS, DRAG, FRICTION, BRAKE = 0.024, 0.02, 0.027, 0.04, 0.02
STEPS, TURNOVER = 3000, 10


@numba.njit(inline="always")
def corners(down: float, across: float) -> tuple[tuple[int, int, float], ...]:
    row, col = int(down), int(across)
    a, b = down - row, across - col
    row, col, below, right = row % ROWS, col % COLS, (row + 1) % ROWS, (col + 1) % COLS
    return (row, col, (1 - a) * (1 - b)), (row, right, (1 - a) * b), (below, col, a * (1 - b)), (below, right, a * b)


@numba.njit(fastmath=True)
def deposit(places: Array, velocities: Array, masses: Array) -> Array:
    """Momentum along rows and columns, and mass, at each node."""
    mesh = np.zeros((ROWS, COLS, 3), np.float32)
    for body in range(len(places)):
        for row, col, weight in corners(places[body, 0], places[body, 1]):
            weight *= masses[body]
            mesh[row, col, 0] += weight * velocities[body, 0]
            mesh[row, col, 1] += weight * velocities[body, 1]
            mesh[row, col, 2] += weight
    return mesh


@numba.njit(fastmath=True)
def move(places: Array, velocities: Array, kicks: Array, kept: float) -> None:
    cos, sin = kept * np.cos(TURNING), kept * np.sin(TURNING)
    for body in range(len(places)):
        down = cos * velocities[body, 0] - sin * velocities[body, 1]
        across = sin * velocities[body, 0] + cos * velocities[body, 1]
        for row, col, weight in corners(places[body, 0], places[body, 1]):
            down += weight * kicks[row, col, 0]
            across += weight * kicks[row, col, 1]
        velocities[body, 0], velocities[body, 1] = down, across
        places[body, 0], places[body, 1] = (places[body, 0] + down) % ROWS, (places[body, 1] + across) % COLS


@numba.njit
def meet(places: Array, velocities: Array, masses: Array) -> None:
    """Halos that overlap drag on each other, and join within 3 cells."""
    for a in range(len(places)):
        for b in range(a):
            step = places[b] - places[a]
            step -= SIZE * np.round(step / SIZE)
            square = (step * step).sum()
            if square < 24**2 and masses[a] > 0 and masses[b] > 0:
                share = masses[b] / (masses[a] + masses[b])
                grip = FRICTION * np.exp(-square / 128) * min(1, 8 * min(share, 1 - share) + 0.1)
                change = (velocities[b] - velocities[a]) * (1 if square < 9 else grip)
                velocities[a] += change * share
                velocities[b] -= change * (1 - share)
                if square < 9:
                    places[a] = (places[a] + share * step) % SIZE
                    masses[a], masses[b] = masses[a] + masses[b], 0


def slope(mesh: Array) -> Array:
    return np.asarray(np.stack([np.roll(mesh, -1, axis) - np.roll(mesh, 1, axis) for axis in (0, 1)], -1) / 2)


def smooth(mesh: Array) -> Array:
    for axis in (0, 1):
        mesh = (2 * mesh + np.roll(mesh, 1, axis) + np.roll(mesh, -1, axis)) / 4
    return mesh


def green(softening: float) -> Array:
    k = 2 * np.pi * np.hypot(fft.fftfreq(ROWS)[:, None], fft.rfftfreq(COLS))
    k[0, 0] = np.inf
    return np.asarray(-2 * np.pi * G * np.exp(-k * softening) / np.hypot(k, 1 / REACH), np.float32)


@dataclass
class Bodies:
    places: Array
    velocities: Array

    def take(self, which: Array) -> "Bodies":
        return Bodies(self.places[which], self.velocities[which])

    def join(self, other: "Bodies") -> "Bodies":
        return Bodies(np.r_[self.places, other.places], np.r_[self.velocities, other.velocities])


def start(parcels: int, random: np.random.Generator) -> tuple[Bodies, Bodies, Array]:
    """Gas along a web and between it; and halos at the web's densest places, with their masses."""
    sources = ((random.random((8, 2)) * SIZE)[random.integers(8, size=40)] + random.normal(0, 45, (40, 2))) % SIZE
    owner = spatial.cKDTree(sources, boxsize=SIZE).query(np.indices((ROWS, COLS)).reshape(2, -1).T)[1].reshape(SIZE)
    folds = (owner != np.roll(owner, 1, 0)) | (owner != np.roll(owner, 1, 1))
    web = ndimage.gaussian_filter(folds.astype(float), 3, mode="wrap")
    odds = np.cumsum(0.4 * web / web.sum() + 0.6 / web.size)
    cells = np.searchsorted(odds, (np.arange(parcels) + random.random(parcels)) / parcels).clip(0, web.size - 1)
    gas = (np.column_stack(np.divmod(cells, COLS)) + random.random((parcels, 2))).astype(np.float32)

    is_free, near = np.ones(SIZE, bool), np.arange(-6, 7)
    sites: list[tuple[int, int]] = []
    for row, col in zip(*np.unravel_index(np.argsort(-web, axis=None), web.shape), strict=True):
        if is_free[row, col] and len(sites) < 350:
            sites.append((row, col))
            is_free[np.ix_((row + near) % ROWS, (col + near) % COLS)] = False
    halos, weights = np.array(sites, np.float32), web[tuple(np.transpose(sites))] ** 2
    masses = (weights / weights.sum() * DARK * MASS + 1e-9).astype(np.float32)
    return Bodies(gas, np.zeros_like(gas)), Bodies(halos, np.zeros_like(halos)), masses


def turn_over(gas: Bodies, stars: Bodies, density: Array, random: np.random.Generator) -> tuple[Bodies, Bodies]:
    """The fountain runs, and stars form and die."""
    local = density[tuple((gas.places.astype(int) % SIZE).T)]

    def chosen(rate: float, above: float) -> Array:
        return np.asarray((local > above) & (random.random(len(local)) < TURNOVER * rate * np.sqrt(local / above)))

    lifted = chosen(0.004, 25)
    forms, dies = chosen(0.0008, 4) & ~lifted, random.random(len(stars.places)) < TURNOVER * 0.0015
    gas.places[lifted] = (gas.places[lifted] + random.normal(0, 45, (lifted.sum(), 2))) % SIZE
    gas.velocities[lifted] = 0
    return gas.take(~forms).join(stars.take(dies)), stars.take(~dies).join(gas.take(forms))


def live(seed: int, parcels: int = 400_000, steps: int = STEPS) -> None:
    random = np.random.default_rng(seed)
    gas, halos, halo_masses = start(parcels, random)
    stars, masses = gas.take(np.arange(0)), np.full(parcels, MASS / parcels, np.float32)
    sharp, wide, mean = green(1), 0.1 * green(3) + 0.35 * green(8) + 0.55 * green(20), np.float32(MASS / ROWS / COLS)
    for step in range(1, steps + 1):
        flow = deposit(gas.places, gas.velocities, masses)
        seen = fft.rfft2(flow[..., 2] + deposit(stars.places, stars.velocities, masses)[..., 2])
        unseen = fft.rfft2(deposit(halos.places, halos.velocities, halo_masses)[..., 2])
        pull, over = -slope(fft.irfft2(seen * sharp + unseen * wide)), smooth(flow[..., 2]) / mean
        enthalpy = smooth(SOUND**2 * (np.log(over + 0.3) + STIFFNESS * over))
        towards_flow = DRAG * flow[..., :2] / np.maximum(flow[..., 2:], 1e-9)
        move(gas.places, gas.velocities, pull + towards_flow - slope(enthalpy), 1 - DRAG)
        move(stars.places, stars.velocities, pull, 1.0)
        move(halos.places, halos.velocities, -slope(fft.irfft2((seen + unseen) * wide)), 1 - BRAKE * step / STEPS)
        meet(halos.places, halos.velocities, halo_masses)
        halos, halo_masses = halos.take(halo_masses > 0), halo_masses[halo_masses > 0]
        if step % TURNOVER == 0:
            gas, stars = turn_over(gas, stars, flow[..., 2] / mean, random)
        if step % 100 == 0:
            gas = gas.take(np.argsort(gas.places[:, 0].astype(int) * COLS + gas.places[:, 1].astype(int)))
