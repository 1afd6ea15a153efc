"""Cooperative tasks: generators that the window runs in time slices, and that other callers run to completion."""

import time
from collections.abc import Callable, Generator
from functools import wraps

type Task[Result] = Generator[float | None, None, Result]  # yields the fraction done, None if unknown, or WAITING

WAITING = -1.0  # yielded while a task waits for another process
_POLL_INTERVAL_SECONDS = 0.001


def run_to_completion[Result](task: Generator[object, None, Result]) -> Result:
    """Exhaust `task` and return its result, sleeping only after it yields WAITING."""
    while True:
        try:
            progress = next(task)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        if progress == WAITING:
            time.sleep(_POLL_INTERVAL_SECONDS)


def start_eagerly[**Params, Result](function: Callable[Params, Task[Result]]) -> Callable[Params, Task[Result]]:
    """Decorate a generator `function` to run to its first yield when called, so that it reads its inputs at once."""

    @wraps(function)
    def start_task(*args: Params.args, **kwargs: Params.kwargs) -> Task[Result]:
        task = function(*args, **kwargs)
        next(task)
        return task

    return start_task
