"""A document as LaTeX for pdflatex. The one file compiles alone, and can be `\\input`."""

import re
from collections.abc import Callable, Sequence

from ...results.errors import printable
from .blocks import (
    Bullet,
    Display,
    Document,
    DocumentBlock,
    Grid,
    Heading,
    Items,
    Paragraph,
    Picture,
    Prose,
)
from .notation import GREEK

_FRAME = r"""% Compile this with pdflatex, or \input it after loading the packages below.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\shatterproofend{}
\else
  \documentclass[11pt]{article}
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  \usepackage[margin=25mm]{geometry}
  \usepackage{amsmath,amssymb,booktabs,graphicx}
  \setlength{\parindent}{0pt}
  \setlength{\parskip}{0.45\baselineskip}
  \setlength{\emergencystretch}{3em}
  \setlength{\topskip}{11pt plus 5cm} % so that a fuller page always counts as a better one
  \interlinepenalty=5000
  \def\shatterproofend{\end{document}}
  \begin{document}
  <title>
\fi

<body>

\shatterproofend
"""
_MATH = {"≤": "le", "≥": "ge", "≠": "ne", "∈": "in", "∞": "infty", "π": "pi", "→": "to"} | GREEK
_MATH |= {"ℝ": "mathbb{R}", "ℤ": "mathbb{Z}", "ℕ": "mathbb{N}", "∪": "cup", "∩": "cap"}
_ESCAPES = {c: "\\" + c for c in "#$%&_{}"} | {c: f"{{{c}}}" for c in "[]*<>`"}
_ESCAPES |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_ESCAPES |= {"−": "$-$", "\n": " "} | {c: f"$\\{name}$" for c, name in _MATH.items()}
_TYPESET = re.compile(r"(?![ĦħĸĿŀŉŦŧſ])[ -~¡-ſȘ-ț–—‘’“”„…€]")  # what pdflatex has in T1
# A question near the foot of a page starts on the next one.
_ROOM = "\\par\\vspace{0pt plus 5cm}\\penalty-200\\vspace{0pt plus -5cm}\n"
_ROWS = 16  # of one piece of a table
_WIDEST = 6.3 * 72  # points


def escape(text: str) -> str:
    """A character that pdflatex would stop at is shown by its number."""
    shown = (
        _ESCAPES.get(c) or (c if _TYPESET.match(c) else f"{{[}}U+{ord(c):04X}{{]}}")
        for c in printable(text)
    )
    return re.sub(r"-(?=-)", "-{}", "".join(shown))


def write(document: Document, place: Callable[[Picture], str]) -> str:
    title = rf"{{\LARGE\bfseries\raggedright {escape(document.title)}\par}}"
    title += rf"{{\large {escape(document.subtitle)}\par}}" if document.subtitle else ""
    body = "\n\n".join(_block(block, place) for block in document.blocks)
    start, middle, end = re.split("<title>|<body>", _FRAME)
    return start + title + middle + body + end


def _inline(text: Prose) -> str:
    wrap = {"text": "{}", "strong": r"\textbf{{{}}}", "code": r"\texttt{{{}}}"}
    return "".join(
        f"${content}$" if kind == "math" else wrap[kind].format(escape(content))
        for kind, content in text
    )


def _block(block: DocumentBlock, place: Callable[[Picture], str]) -> str:
    match block:
        case Heading(level, text):
            return _ROOM * (level == 1) + rf"\{'sub' * level}section*{{{escape(text)}}}"
        case Paragraph(text, aside):
            return rf"{{\small\raggedright {_inline(text)}\par}}" if aside else _inline(text)
        case Display(latex):
            # Unlike a displayed equation, this breaks into lines when it is long.
            return rf"\nopagebreak{{\centering$\displaystyle {latex}$\par}}"
        case Items(items):
            return _items(items)
        case Grid(header, rows):
            return _grid(header, rows)
        case Picture(figure):
            share = min(1.0, figure.width / _WIDEST)
            picture = rf"\includegraphics[width={share:.2f}\linewidth]{{{place(block)}}}"
            return rf"\nopagebreak{{\centering{picture}\par}}\penalty0"


def _items(items: Sequence[Bullet]) -> str:
    lines = [
        rf"\item {_inline(text)}" + (f"\n{_items(below)}" if below else "") for text, below in items
    ]
    start = r"\begin{itemize}\setlength{\itemsep}{1pt}\setlength{\parskip}{0pt}"
    return "\n".join([start, *lines, r"\end{itemize}"])


def _grid(header: Sequence[Prose], rows: Sequence[Sequence[Prose]]) -> str:
    def line(cells: Sequence[Prose]) -> str:
        return " & ".join(map(_inline, cells)) + r" \\"

    # A column of long cells gets a fixed width, so that they wrap.
    lengths = [
        max(sum(len(s.content) for s in cell) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    wide = [at > 0 and length > 90 for at, length in enumerate(lengths)]
    columns = "".join(rf"p{{{0.62 / sum(wide):.2f}\linewidth}}" if one else "c" for one in wide)
    start = (
        rf"{{\centering\small\renewcommand{{\arraystretch}}{{1.3}}\begin{{tabular}}{{{columns}}}"
    )
    head, end = [r"\toprule", line(header), r"\midrule"], r"\bottomrule\end{tabular}\par\medskip}"
    # Pieces that each fit on a page: a longtable would be right only after a second run.
    step = _ROWS // 4 if any(wide) else _ROWS
    pieces = (rows[at : at + step] for at in range(0, len(rows), step))
    return "\n".join(text for piece in pieces for text in [start, *head, *map(line, piece), end])
