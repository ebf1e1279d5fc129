"""A drawing as a PDF of one page, in the standard fonts that every reader has."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from .marks import DROP, SUBSCRIPT, Disc, Drawing, Label, Mark, Place, Region, Stroke, short

_LATIN = "/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /minus] >>"
_FONTS = {"R": f"/Helvetica {_LATIN}", "I": f"/Helvetica-Oblique {_LATIN}", "S": "/Symbol"}
_SYMBOL = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", "abgdezhqiklmnxoprstufcyw", strict=True))
_SYMBOL |= {greek.upper(): code.upper() for greek, code in _SYMBOL.items()}
_ARC = 0.5523  # the handles of the Bézier curve nearest to a quarter of the unit circle


def pdf(drawing: Drawing) -> bytes:
    content = "\n".join(["1 j", *map(_operators, drawing.marks)])
    fonts = " ".join(f"/{key} {number} 0 R" for number, key in enumerate(_FONTS, 5))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {short(drawing.width, drawing.height)}] "
        f"/Contents 4 0 R /Resources << /Font << {fonts} >> >> >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        *(f"<< /Type /Font /Subtype /Type1 /BaseFont {font} >>" for font in _FONTS.values()),
    ]
    parts = ["%PDF-1.4\n", *(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, 1))]
    *starts, end = accumulate(map(len, parts))
    parts += [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"]
    parts += [f"{start:010} 00000 n \n" for start in starts]
    parts += [f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{end}\n%%EOF\n"]
    return "".join(parts).encode("ascii")


def _rgb(colour: str) -> str:
    return short(*(part / 255 for part in bytes.fromhex(colour[1:])))


def _path(places: Sequence[Place]) -> str:
    return " ".join(f"{short(*place)} {'l' if at else 'm'}" for at, place in enumerate(places))


def _operators(mark: Mark) -> str:
    match mark:
        case Stroke(places, colour, width, dashed):
            return f"{_rgb(colour)} RG {width} w [{'5 3' * dashed}] 0 d {_path(places)} S"
        case Region(loops, colour):
            return f"{_rgb(colour)} rg {' '.join(_path(loop) + ' h' for loop in loops)} f*"
        case Disc((x, y), radius, fill, edge):
            path = f"{short(x + radius, y)} m"
            for turn in (1, 1j, -1, -1j):
                arc = [radius * turn * z for z in (1 + _ARC * 1j, _ARC + 1j, 1j)]
                path += "".join(f" {short(x + z.real, y + z.imag)}" for z in arc) + " c"
            return f"{_rgb(fill)} rg {_rgb(edge)} RG 0.9 w [] 0 d {path} b"
        case Label((x, y), text, size, anchor, italic, subscript):
            main = " ".join(_shown(text, "I" if italic else "R", size))
            lower = " ".join(_shown(subscript, "R", SUBSCRIPT * size))
            start = short(x - anchor * mark.width, y)
            return f"0 g BT {start} Td 0 Ts {main} {short(-DROP * size)} Ts {lower} ET"


def _shown(text: str, font: str, size: float) -> Iterator[str]:
    """A character that the fonts lack becomes a question mark."""
    for greek, run in groupby(text.replace("−", "\x01"), _SYMBOL.__contains__):
        codes = "".join(_SYMBOL.get(c, c) for c in run).encode("cp1252", "replace")
        yield f"/{'S' if greek else font} {short(size)} Tf <{codes.hex()}> Tj"
