"""Email addresses, which are never stored, and the names that come with them."""

import re
from email.utils import unquote

ADDRESS = re.compile(
    r"""
    <[^<>@]*@[^<>]*>
    | [(\[]?(?:mailto:)?(?<![\w.+'’%-])[\w.+'’%-]++[@＠][\w-]++(?:[.@][\w-]++)+[)\]]?
    """,
    re.VERBOSE,
)


def has_address(text: str) -> bool:
    return ("@" in text or "＠" in text) and bool(ADDRESS.search(text))


def without_addresses(text: str) -> str:
    if not has_address(text):
        return text
    name = ADDRESS.sub(" ", text).strip(" \t\u00a0,;:<>-–—")
    if name[:1] + name[-1:] in ("''", "()", "“”"):
        name = name[1:-1]
    return unquote(name).strip()
