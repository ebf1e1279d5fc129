"""The parts of the site that are fetched only when a search first imports them."""

import sys
from collections.abc import Sequence
from importlib import import_module, invalidate_caches

# The part that holds each package.
PARTS = {"numpy": "numpy", "sympy": "sympy", "mpmath": "sympy", "shatterproof.library": "library"}


class PartNeeded(BaseException):
    """Not an `Exception`, so that no search takes it for its own.

    The page fetches the part and asks again, so a slow download costs a search none of its time.
    """


class _Absent:
    """The last of Python's finders, which is asked only for what the others do not find."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> None:
        if name in PARTS:
            raise PartNeeded(PARTS[name])


def watch_imports() -> None:
    sys.meta_path.append(_Absent)


def arrived(part: str) -> None:
    """Import what has been unpacked, which for SymPy takes as long as a search may."""
    invalidate_caches()
    for package in (name for name, owner in PARTS.items() if owner == part):
        import_module(package)
