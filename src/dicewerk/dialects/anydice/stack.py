"""Room on Python's stack for programs that raise the depth limit of their functions."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# About 1,500 levels of a plain function. Calls between closures take no room on the machine's own stack.
_FRAMES = 12_000
_FRAMES_KEPT = 100  # of an error's traceback

_lock = Lock()
_limits_before: list[int] = []  # one for each run that needs the room, since all threads share the limit


@contextmanager
def deep_stack() -> Iterator[None]:
    with _lock:
        _limits_before.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_FRAMES, _limits_before[0]))
    try:
        yield
    except BaseException as error:
        _shorten_traceback(error)
        raise
    finally:
        with _lock:
            before = _limits_before.pop()
            if not _limits_before:
                sys.setrecursionlimit(before)


def _shorten_traceback(error: BaseException) -> None:
    """Free the inner frames of an error one by one, starting with the innermost.

    Python would free that chain by recursion in C, which overflows a browser's stack and ends the interpreter.
    """
    links, link = [], error.__traceback__
    while link:
        links.append(link)
        link = link.tb_next
    if len(links) > _FRAMES_KEPT:
        error.__context__ = error.__cause__ = None  # an earlier error holds the innermost frame, and so all others
    while len(links) > _FRAMES_KEPT:
        links.pop()
        links[-1].tb_next = None
