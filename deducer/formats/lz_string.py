"""The lz-string compression, in the base64 form that links use.

Written here because the packages for it corrupt characters above U+FFFF, and cannot cap their output.
Text is handled as UTF-16 code units, two bytes each.
"""

from deducer.errors import PuzzleError

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
LARGEST_OUTPUT = 4_000_000
_SIX_BITS = {letter: f"{number:06b}" for number, letter in enumerate(ALPHABET)}
_NARROW, _WIDE, _END = 0, 1, 2
_UNIT_BITS = {_NARROW: 8, _WIDE: 16}
_UNIT = 2
_MOST_PADDING = 32


def damaged(how: str) -> PuzzleError:
    return PuzzleError(f"the link is cut off or damaged: {how}. Copy it again, whole")


def decompress(payload: str) -> str:
    payload = payload.rstrip("=")
    stray = next((letter for letter in payload if letter not in _SIX_BITS), None)
    if stray:
        raise damaged(f"{stray!r} cannot be part of it")
    stream, at = "".join(map(_SIX_BITS.__getitem__, payload)), 0

    def read(width: int) -> int:
        nonlocal at
        at += width
        if at > len(stream):
            raise damaged("its data stops short")
        return int(stream[at - width : at][::-1], 2)

    table, previous, output = [b""] * 3, b"", bytearray()
    while (code := read(len(table).bit_length())) != _END:
        if code in (_NARROW, _WIDE):
            piece = read(_UNIT_BITS[code]).to_bytes(_UNIT, "big")
            table.append(piece)
        elif code < len(table):
            piece = table[code]
        elif code == len(table) and previous:
            piece = previous + previous[:_UNIT]
        else:
            raise damaged("its data does not decode")
        output += piece
        if len(output) > _UNIT * LARGEST_OUTPUT:
            raise PuzzleError("the link expands to over 4 MB, which no real puzzle does")
        if previous:
            table.append(previous + piece[:_UNIT])
        previous = piece
    if len(stream) - at > _MOST_PADDING or "1" in stream[at:]:
        raise damaged("something follows the end of its data")
    return output.decode("utf-16-be", "replace")


def compress(text: str) -> str:
    units = text.encode("utf-16-be", "surrogatepass")
    codes: dict[bytes, int] = {}
    stream, previous, at = [], b"", 0

    def write(number: int, width: int) -> None:
        stream.append(f"{number:0{width}b}"[::-1])

    while at < len(units):
        piece, width = units[at : at + _UNIT], (3 + len(codes)).bit_length()
        is_new = piece not in codes
        if is_new:
            codes[piece] = 3 + len(codes)
        if previous:
            codes[previous + piece] = 3 + len(codes)
        if is_new:
            unit = int.from_bytes(piece, "big")
            code = _WIDE if unit > 0xFF else _NARROW
            write(code, width)
            write(unit, _UNIT_BITS[code])
        else:
            while at + len(piece) < len(units):
                longer = units[at : at + len(piece) + _UNIT]
                if longer not in codes:
                    break
                piece = longer
            write(codes[piece], width)
        previous, at = piece, at + len(piece)
    write(_END, (3 + len(codes)).bit_length())
    whole = "".join(stream)
    whole += "0" * (6 - len(whole) % 6)
    payload = "".join(ALPHABET[int(whole[start : start + 6], 2)] for start in range(0, len(whole), 6))
    return payload + "=" * (-len(payload) % 4)
