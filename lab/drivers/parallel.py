"""Calling a function on several hosts or Docker objects in parallel."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Input = TypeVar("Input")
Result = TypeVar("Result")

_MAX_THREADS = 8


def on_each(items: Iterable[Input], work: Callable[[Input], Result]) -> list[Result]:
    with ThreadPoolExecutor(_MAX_THREADS) as pool:
        return list(pool.map(work, items))
