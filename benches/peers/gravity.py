"""Peers for periodic gravity, with G = 1. Plans and Green's functions are made beforehand, and are not timed."""

import math
from collections.abc import Callable

import finufft
import numba
import numpy as np
from inputs import Array
from scipy import fft

SOFTENING = 2.0


def depth(k: Array, rows: int) -> Array:
    """That of a unit mass's potential, in each Fourier mode."""
    return np.asarray(math.tau * np.exp(-k * SOFTENING) / np.where(k, k, np.inf) / (2 * rows**2))


@numba.njit
def cloud_in_cell(bodies: Array, scale: float, mesh: Array, reads: bool) -> Array:
    """Deposits the masses on the first plane, or reads both planes at the bodies."""
    values, (_, rows, cols) = np.zeros((len(bodies) if reads else 0, 2)), mesh.shape
    for body in range(len(bodies)):
        down, across = bodies[body, 0] * scale, bodies[body, 1] * scale
        for corner in range(4):
            row, col = int(down) + corner // 2, int(across) + corner % 2
            weight = (1 - abs(down - row)) * (1 - abs(across - col))
            row, col = row - rows * (row >= rows), col - cols * (col >= cols)
            if reads:
                values[body, 0] += weight * mesh[0, row, col]
                values[body, 1] += weight * mesh[1, row, col]
            else:
                mesh[0, row, col] += weight * bodies[body, 4]
    return values


def by_mesh(bodies: Array, rows: int, threads: int) -> Callable[[], Array]:
    """A node to each softening, with Hockney and Eastwood's correction."""
    nodes = fft.next_fast_len(math.ceil(rows / SOFTENING), real=True)
    down, across, unit = fft.fftfreq(nodes)[:, None], fft.rfftfreq(2 * nodes), math.tau * nodes / rows
    first, second = (np.sinc(f) ** 2 / (1 - 2 / 3 * np.sin(math.pi * f) ** 2) for f in (down, across))
    potential = 2 * nodes**2 * depth(unit * np.hypot(down, across), rows) * (first * second) ** 2
    kernel = np.array([1j * unit * f * (abs(f) < 0.5) * potential for f in (down, across)], np.complex64)

    def pulls() -> Array:
        mass = np.zeros((1, nodes, 2 * nodes), np.float32)
        cloud_in_cell(bodies, nodes / rows, mass, False)
        pull = fft.irfft2(fft.rfft2(mass, workers=threads) * kernel, overwrite_x=True, workers=threads)
        return np.asarray(cloud_in_cell(bodies, nodes / rows, pull, True))

    return pulls


def by_fourier_sum(bodies: Array, rows: int, threads: int, exact: bool = False) -> Callable[[], Array]:
    """By FINUFFT, up to k·ε = 9; or, to be `exact`, up to 16 and in double precision."""
    cut, tolerance, real, whole = (16, 1e-7, "f8", "complex128") if exact else (9, 3e-4, "f4", "complex64")
    step = math.tau / rows
    most = int(cut / SOFTENING / step)
    k = step * (np.arange(-most, most + 1)[:, None] + 0.5j * np.arange(-2 * most, 2 * most + 1))
    kernel = (1j * k * depth(abs(k), rows)).astype(whole)
    # FFTW's flag 0 has it measure its plans, and 64 guess them.
    plan = finufft.Plan(1, k.shape, eps=tolerance, isign=-1, dtype=whole, nthreads=threads, fftw=64 * exact)

    def pulls() -> Array:
        plan.setpts((bodies[:, 0] * step).astype(real), (bodies[:, 1] * (step / 2)).astype(real))
        both: Array = plan.execute_adjoint(plan.execute(bodies[:, 4].astype(whole)) * kernel)
        return both.view(real).reshape(-1, 2)

    return pulls
