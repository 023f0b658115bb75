"""What a script's path says about it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import PurePath

FLYWAY_NAME = re.compile(r"(?:(?P<prefix>[VB])(?P<version>\d+(?:[._]\d+)*)|R)__|V(?P<bare>[\d._]*\d)\.sql$")
_ROLLBACK_WORDS = {"rollback", "rollbacks", "undo", "revert", "backout"}
_FLYWAY_UNDO_NAME = re.compile(r"U\d[\d._]*__")


def count_common_suffix(first: PurePath, other: PurePath) -> int:
    """Count the trailing components that two paths share, case-insensitively."""
    pairs = list(zip(reversed(first.parts), reversed(other.parts), strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a.lower() != b.lower()), len(pairs))


def find_nearest_by_path[T](origin: str, located: Sequence[tuple[str, T]]) -> list[T]:
    """Return the items whose files share the most directories with `origin`."""
    if len(located) < 2:
        return [item for _, item in located]
    directories = {PurePath(origin), *PurePath(origin).parents}
    shared = [len(directories & {PurePath(other), *PurePath(other).parents}) for other, _ in located]
    return [item for (_, item), count in zip(located, shared, strict=True) if count == max(shared)]


def get_natural_sort_key(path: str) -> list[str]:
    """Sort V2__x.sql before V10__y.sql."""
    return ["".join(run).zfill(20 * is_number) for is_number, run in groupby(path, str.isdigit)]


@cache
def is_rollback_script(origin: str) -> bool:
    """Whether the file or directory name marks a rollback script, which has normally not been run."""
    path = PurePath(origin)
    # V7__revert_column.sql runs like any other
    if FLYWAY_NAME.match(path.name) and path.parent.name.lower() not in _ROLLBACK_WORDS:
        return False
    letters = (
        character if character.isalpha() else " " for character in f"{path.parent.name} {path.stem}".lower()
    )
    return bool(_FLYWAY_UNDO_NAME.match(path.name) or _ROLLBACK_WORDS.intersection("".join(letters).split()))
