"""Putting fresh tables into a Markdown page."""

import re
from collections.abc import Mapping

_SLOT = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def with_tables(page: str, tables: Mapping[str, str]) -> str:
    """Replace what stands between each `<!-- table: NAME -->` and the next `<!-- end -->`."""

    def filled(slot: re.Match[str]) -> str:
        return f"{slot[1]}\n{tables[slot[2]]}\n\n{slot[3]}" if slot[2] in tables else slot[0]

    return _SLOT.sub(filled, page)
