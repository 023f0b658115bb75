"""`diff_rows` matches the same rows as a comparison of sets, wherever the edits fall among its blocks."""

from random import Random

import pytest

from lineage.snapshot import build_frame, diff_rows

FRAME, COLUMNS = "Field-CONTROLS-Interface", ["start", "end", "expression"]


@pytest.mark.parametrize("seed", range(12))
def test_diff_equals_set_difference(seed):
    random = Random(seed)
    old = [
        (f"f{index // 3}", f"i{index // 50}", f"e{index % 3}" if index % 3 else None) for index in range(3000)
    ]
    new = list(old)
    for number in range(seed):
        start, count = random.randrange(len(new)), random.choice((1, 2, 300))
        removed = new[start : start + count]
        del new[start : start + count]
        altered = [(field, end, f"new {number} {text}") for field, end, text in removed]
        index = random.choice((start, random.randrange(len(new))))
        new[index:index] = random.choice(([], removed, altered, removed + altered))
    frames = (
        build_frame(FRAME, [dict(zip(COLUMNS, row, strict=True)) for row in rows]) for rows in (old, new)
    )

    old_indexes, is_added, is_removed = diff_rows(*frames, COLUMNS)

    indexes = {row: index for index, row in enumerate(old)}
    assert old_indexes.tolist() == [indexes.get(row, -1) for row in new]
    assert {row for row, flag in zip(new, is_added, strict=True) if flag} == set(new) - set(old)
    assert {row for row, flag in zip(old, is_removed, strict=True) if flag} == set(old) - set(new)
