"""An author's formula, written again in the LaTeX that all three formats can show.

Only known commands in a known grammar pass, so the result cannot read a file, define a macro or
stop pdflatex.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from . import symbols
from .varied import MARK, marked

_TOKEN = re.compile(
    rf"{MARK}\w+{MARK}|" r"\\(?:begin|end)\{[a-z]+\*?\}|\\[A-Za-z]+|\\?.", re.DOTALL
)
_TEXT = re.compile(r"[A-Za-z0-9 .,:;!?()/'+=-]*")
_MAX_DEPTH = 30
_SYMBOLS = {*symbols.LETTERS, *symbols.OPERATORS, *symbols.SPACES, *symbols.UPRIGHT, "bmod"}
_FENCES = {*symbols.OPENING, *symbols.CLOSING}
_TWO_ARGUMENTS = (r"\frac", r"\tfrac", r"\binom", r"\overset", r"\underset")
_WORDS = (r"\text", r"\mathrm", r"\operatorname")
_SIZES = re.compile(r"\\([bB]igg?[lrm]?|middle|(no)?limits|(display|text)style)")
_SAME = {
    f"\\{other}": f"\\{name}"
    for name, others in {
        "ldots": "dotsc",
        "cdots": "dotsb",
        "setminus": "backslash smallsetminus",
        "Vert": "|",
        "frac": "dfrac",
        "binom": "dbinom tbinom",
        "mathbf": "mathbbm mathds",
        "boldsymbol": "bm pmb",
        "overset": "stackrel",
        "mathcal": "mathscr",
        "mathrm": "mathsf mathtt",
        "text": "textrm textnormal textit textbf textsf textsc texttt mbox",
        " ": "\n \t enspace",
    }.items()
    for other in others.split(" ")
}
_SAME |= {r"\lt": "<", r"\gt": ">", r"\colon": ":", r"\vert": "|", "~": "\\ ", "−": "-"}
_SAME |= {
    character: f"\\{name}"
    for table in (symbols.OPENING, symbols.CLOSING, symbols.OPERATORS, symbols.LETTERS)
    for name, character in reversed(table.items())
    if not character.isascii()
}
_SAME |= {symbols.in_font("mathbb", letter): rf"\mathbb{{{letter}}}" for letter in "NZQR"}
_RESPELT = (
    (r"\{\s*\\(cal|rm|bf|it)(?![A-Za-z])", r"\\math\1{"),
    (r"(\\left\s*)<", r"\1\\langle "),
    (r"(\\right\s*)>", r"\1\\rangle "),
    (r"\\\\\[[0-9.]+ ?(pt|ex|em|mm)\]", r"\\\\"),
    (r"\\coloneqq(?![A-Za-z])", ":="),
    (r"\\math(op|rel|bin)(?![A-Za-z])", ""),
    *[(r"(\\text\{[^{}$]*)\$([^$]*)\$", r"\1}\2\\text{")] * 3,  # mathematics inside words
)
_NEGATED = {r"\in": r"\notin ", "=": r"\ne ", r"\subseteq": r"\nsubseteq ", r"\leq": r"\nleq "}


class NotMathematics(Exception):
    """Says what is in the way."""


def vetted(text: str, values: Mapping[str, str] | None = None) -> str:
    r"""With the values, which are LaTeX, in place of their names.

    >>> vetted(r"\dfrac 1k \leq 2k^2", {"k": "3"})
    '\\frac{1}{3} \\leq 2\\cdot 3^2'
    """
    written = re.sub(r" +", " ", _Formula(text, values or {}).until(""))
    return re.sub(r"\A |(\\ | )+\Z|(\\[A-Za-z]+) (?=[]_^}(),[])", r"\2", written)


class _Formula:
    def __init__(self, text: str, values: Mapping[str, str]) -> None:
        self.values, self.depth = {f"{MARK}{x}{MARK}": values[x] for x in values}, 0
        self.gap = ""  # before the next token: the author's spaces stay, for whoever edits the file
        for pattern, plainer in _RESPELT:
            text = re.sub(pattern, plainer, text)
        found = _TOKEN.findall(marked(text.replace(MARK, "?"), values))
        self.tokens = ["", *(_SAME.get(one, one) for one in reversed(found))]

    def peek(self) -> str:
        while self.tokens[-1].isspace() or _SIZES.fullmatch(self.tokens[-1]):
            self.gap = " " if self.tokens.pop().isspace() else self.gap
        return self.tokens[-1]

    def take(self) -> str:
        if not self.peek():
            raise NotMathematics("something is missing at its end")
        self.gap = ""
        return self.tokens.pop()

    def until(self, *ends: str) -> str:
        """It leaves the end unread."""
        parts: list[str] = []
        while self.peek() not in ends:
            if self.peek() == r"\choose":
                self.take()
                return rf"\binom{{{''.join(parts)}}}{{{self.deeper(*ends)}}}"
            parts.append(self.gap + self.scripted(parts[-1].strip() if parts else ""))
        return "".join(parts)

    def deeper(self, *ends: str) -> str:
        with self.nested():
            return self.until(*ends)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise NotMathematics("it is nested too deeply")
        yield
        self.depth -= 1

    def closed_by(self, end: str) -> str:
        inside = self.deeper(end)
        self.take()
        return inside

    def scripted(self, before: str) -> str:
        if self.peek() in ("^", "_", "'"):
            base = "{}"
        elif (value := self.value(before)) is not None:
            return value
        else:
            base = self.atom()
        return base + self.scripts()

    def scripts(self) -> str:
        found: dict[str, str] = {}
        while (mark := self.peek()) in ("^", "_", "'"):
            self.take()
            script, mark = (r"\prime ", "^") if mark == "'" else (self.argument(), mark)
            if mark in found and (mark == "_" or found[mark].replace(r"\prime ", "")):
                raise NotMathematics(f"it has {mark} twice on one letter")
            found[mark] = found.get(mark, "") + script
        bare = "" if self.peek().isdigit() else r"[A-Za-z0-9]"
        return "".join(
            mark + (script if script and re.fullmatch(bare, script) else f"{{{script}}}")
            for mark, script in found.items()
        )

    def value(self, before: str) -> str | None:
        if (value := self.values.get(self.peek())) is None:
            return None
        self.take()
        scripts = self.scripts()
        after_operand = bool(re.fullmatch(r"(?s).*([})\]!]|[_^]\w)|[\w.]+", before)) or _is_letter(
            before
        )
        after_operand = after_operand and not re.match(r"\\(text|sum|prod|log|\})", before)
        plain = re.fullmatch(r"[0-9.]+", value)
        if (scripts and not plain) or (value[0] == "-" and (after_operand or before in ("+", "-"))):
            return f"({value}){scripts}"
        times = r"\cdot " * bool(not scripts and re.match(r"\d|\\t?frac", self.peek()))
        return r"\cdot " * after_operand + value + scripts + times

    def argument(self) -> str:
        if self.peek() == "{":
            self.take()
            return self.closed_by("}")
        if (value := self.values.get(self.peek())) is not None:
            self.take()
            return value
        with self.nested():
            return self.atom()

    def atom(self) -> str:
        token = self.take()
        word = token.removeprefix("\\")
        if token == "{":
            return "{" + self.closed_by("}") + "}"
        if re.fullmatch(r"[A-Za-z0-9][\w]*|[-+*/=<>:,;.!?|()\[\]]|\\mathbb\{.\}", token, re.ASCII):
            return token
        if token in _TWO_ARGUMENTS:
            return f"{token}{{{self.argument()}}}{{{self.argument()}}}"
        if token in _WORDS or word in symbols.FONTS:
            return self.lettering(token) if token != word else token
        if token == r"\sqrt" and self.peek() == "[":
            self.take()
            return rf"\sqrt[{{{self.closed_by(']')}}}]{{{self.argument()}}}"
        if token in (r"\sqrt", r"\mathit", r"\boldsymbol") or word in symbols.ACCENTS:
            return f"{token}{{{self.argument()}}}"
        if token == r"\left":
            opening, inside = self.fence(), self.closed_by(r"\right")
            return rf"\left{opening}{inside}\right{self.fence()}"
        if token == r"\not" and self.peek() in _NEGATED:
            return _NEGATED[self.take()]
        if token == r"\not" and self.peek()[1:] in symbols.OPERATORS:
            return rf"\not{self.take()} "
        if token == r"\substack" and self.take() == "{":
            return rf"\substack{{{self.rows('}', 1)}}}"
        if token == r"\pmod":
            return rf"\ (\mathrm{{mod}}\ {self.argument()})"
        if token.startswith(r"\begin{") and token[7:-1] in symbols.ARRAYS:
            end = token.replace("begin", "end")
            return token + self.rows(end, 2 if "cases" in token else 10) + end
        if token != word and word not in tuple("()[]") and (word in _SYMBOLS or word in _FENCES):
            return token + " " * word.isalpha()
        raise NotMathematics(f"{token} is {'not known' if word[:1].isalpha() else 'out of place'}")

    def fence(self) -> str:
        token = self.take()
        word = token.removeprefix("\\")
        if token != "." and (word not in _FENCES or (token == word) != (word in "()[]|")):
            raise NotMathematics(f"{token} is no bracket")
        return token + " " * word.isalpha()

    def lettering(self, command: str) -> str:
        """A word, or letters in a font. Around anything more, only bold is kept."""
        if command == r"\operatorname" and self.peek() == "*":
            self.take()
        if command == r"\text" and self.peek() == "{" and "}" in self.tokens:
            self.take()
            inside = "".join(iter(self.tokens.pop, "}")).replace("\\ ", " ").replace("\n", " ")
            if not _TEXT.fullmatch(inside):
                raise NotMathematics(r"\text holds more than plain words")
        else:
            inside = self.argument()
        hyphenated = command in _WORDS and re.fullmatch(r"\w+(-\w+)+", inside)
        if (command == r"\text" or hyphenated) and _TEXT.fullmatch(inside):
            return rf"\text{{{inside}}}"
        if command in (r"\mathbb", r"\mathcal") and not re.fullmatch("[A-Z ]+", inside):
            command = r"\mathbf"  # pdflatex has only capitals in these
        letters = inside.replace("\\,", "").replace(" ", "")
        if letters.isalnum():
            return f"{command}{{{letters}}}"
        return r"\boldsymbol" * (command == r"\mathbf") + f"{{{inside}}}"

    def rows(self, end: str, most: int) -> str:
        text, columns = "{}", 1
        while True:
            text += self.deeper("&", "\\\\", end)
            if (mark := self.take()) == end:
                return text
            columns = columns + 1 if mark == "&" else 1
            if columns > most:
                raise NotMathematics("it has too many columns")
            text += " & " if mark == "&" else r" \\ {}"  # or a [ after it would start a length


def _is_letter(latex: str) -> bool:
    return latex.strip("\\ ") in symbols.LETTERS and "dots" not in latex
