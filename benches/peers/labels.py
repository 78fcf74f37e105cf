"""Peers for strings. They give each 8-connected piece its area, box and centroid; none wraps or measures a length."""

from collections.abc import Callable
from functools import partial

import cc3d
import cv2
import numpy as np
from inputs import Array


def peers(lit: Array, threads: int) -> dict[str, Callable[[], object]]:
    cv2.setNumThreads(threads)
    opencv = partial(cv2.connectedComponentsWithStatsWithAlgorithm, lit.view(np.uint8), 8, cv2.CV_32S)
    return {
        "OpenCV, SAUF": partial(opencv, cv2.CCL_SAUF),
        "OpenCV, BBDT": partial(opencv, cv2.CCL_BBDT),
        "OpenCV, Spaghetti": partial(opencv, cv2.CCL_SPAGHETTI),
        "cc3d": lambda: cc3d.statistics(cc3d.connected_components(lit, connectivity=8), no_slice_conversion=True),
    }
