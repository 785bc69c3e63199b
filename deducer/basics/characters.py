"""The plain form of characters that come with pasted text."""

import unicodedata


def _typed_frame(drawn: str) -> str:
    name = unicodedata.name(drawn)
    if " AND " in name:  # two lines meet
        return "+"
    return "|" if "VERTICAL" in name else "="


_BOX_DRAWING = {code: _typed_frame(chr(code)) for code in range(0x2500, 0x2571)}
_LOOKALIKES = _BOX_DRAWING | str.maketrans(
    dict.fromkeys("\u00b7\u2022\u2219\u22c5\u30fb\u25a1", ".")
    | dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | {"\u00a6": "|"}
)


def visible(text: str) -> str:
    """Without the characters that take no room, such as a zero-width space or a soft hyphen."""
    return text if text.isascii() else "".join(char for char in text if unicodedata.category(char) != "Cf")


def as_typed(text: str) -> str:
    """With the plain form of each character, and a frame of `|`, `=` and `+` for a drawn one."""
    return unicodedata.normalize("NFKC", visible(text)).translate(_LOOKALIKES)
