"""Optional dependencies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Around an adapter's imports: says how to install the package of that name."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = extra.replace("_", "-")  # older pips find an extra by this spelling alone
        raise ModuleNotFoundError(
            f"meeplekit.adapters.{extra} needs the extra meeplekit[{package}] ({error}); "
            f"install it with: pip install {package}",
            name=error.name,
        ) from error
