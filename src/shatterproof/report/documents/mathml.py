"""LaTeX that is ours or has been vetted, as MathML, which browsers show with no script."""

import re
from collections.abc import Mapping
from html import escape

from . import symbols
from .symbols import CLOSING, OPENING, OPERATORS

_TOKEN = re.compile(
    r"\\(?:text|math(?:bb|bf|cal|frak|rm)|operatorname|begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|\d+|\S"
)
_LIMITS = re.compile(rf"<mo[^<>]*>([∑∏⋃⋂⋀⋁⨁]|{'|'.join(symbols.WITH_LIMITS)})</mo>")
_TIGHT = 'lspace="0" rspace="0"'
_BREAK = "<mrow/>"
_NEW_ROW = "\\\\"


def mathml(latex: str, display: bool = False, links: Mapping[str, str] | None = None) -> str:
    """A browser cannot break a line inside <math>, so each place for a break starts a new one.

    `links` gives the address of each upright word that has one.
    """
    reader = _Reader(latex, links or {})
    opening = '<math displaystyle="true">' if display else "<math>"
    pieces = [part if part != _BREAK else f"</math><wbr>{opening}" for part in reader.until("")]
    return opening + "".join(pieces) + "</math>"


class _Reader:
    def __init__(self, latex: str, links: Mapping[str, str]) -> None:
        self.links = links
        self.tokens = ["", *reversed(_TOKEN.findall(latex))]
        self.after_operand = False  # then a sign is binary
        self.end = ""  # of the last group

    def until(self, *ends: str) -> list[str]:
        parts, self.after_operand = [], False
        while self.tokens[-1] not in ends:
            parts.append(self.scripted())
        self.end = self.tokens.pop()
        return parts

    def group(self, *ends: str) -> str:
        return "<mrow>" + "".join(part for part in self.until(*ends) if part != _BREAK) + "</mrow>"

    def fence(self) -> str:
        word = self.tokens.pop().removeprefix("\\")
        return "" if word == "." else f"<mo>{(OPENING | CLOSING)[word]}</mo>"

    def array(self, kind: str, end: str) -> str:
        rows = [list[str]()]
        while True:
            rows[-1].append(f"<mtd>{self.group('&', _NEW_ROW, end)}</mtd>")
            if self.end == end:
                break
            rows += [[]] * (self.end == _NEW_ROW)
        table = "".join(f"<mtr>{''.join(row)}</mtr>" for row in rows)
        opening, closing = (f"<mo>{x}</mo>" if x != " " else "" for x in symbols.ARRAYS[kind])
        return f'<mrow>{opening}<mtable class="{kind}">{table}</mtable>{closing}</mrow>'

    def scripted(self) -> str:
        base, scripts = self.atom(), {}
        while self.tokens[-1] in ("_", "^"):
            mark = self.tokens.pop()
            scripts[mark] = self.atom()
        tags = {"_": "under", "^": "over"} if _LIMITS.fullmatch(base) else {"_": "sub", "^": "sup"}
        tag = "m" + "".join(tags[mark] for mark in tags if mark in scripts)
        inside = base + scripts.get("_", "") + scripts.get("^", "")
        return f"<{tag}>{inside}</{tag}>" if scripts else base

    def atom(self) -> str:
        token, binary = self.tokens.pop(), self.after_operand
        word = token.removeprefix("\\")
        if token != word and word in symbols.SPACES:
            return f'<mspace width="{symbols.SPACES[word]}em"></mspace>'
        if word == "allowbreak":
            return _BREAK
        if token == "{":
            word = ""  # a group, where \{ is a bracket
        if token in "+-=<>:,;/*" or word in OPERATORS or word in OPENING or word == "bmod":
            self.after_operand = False
            return _operator(word, binary)
        element = self.operand(token, word)
        self.after_operand = not word.startswith("text")
        return element

    def operand(self, token: str, word: str) -> str:
        if token == "{":
            return self.group("}")
        if word in CLOSING:
            return f'<mo stretchy="false" {_TIGHT}>{CLOSING[word]}</mo>'
        if token == "!":
            return f"<mo {_TIGHT}>!</mo>"
        if word == "left":
            opening, inside = self.fence(), self.group("\\right")
            return f"<mrow>{opening}{inside}{self.fence()}</mrow>"
        if word.startswith("begin{"):
            return self.array(word[6:-1], token.replace("begin", "end"))
        if word == "substack" and self.tokens.pop():
            return self.array("matrix", "}")
        if word == "not":
            return f"<mo>{OPERATORS[self.tokens.pop()[1:]]}\u0338</mo>"
        if word == "boldsymbol":
            return f'<mrow class="bold">{self.atom()}</mrow>'
        if word in ("overset", "underset"):
            script = self.atom()
            return f"<m{word[:-3]}>{self.atom()}{script}</m{word[:-3]}>"
        if word in symbols.ACCENTS:
            stretchy = str(word.startswith(("wide", "over"))).lower()
            accent = f'<mo stretchy="{stretchy}">{symbols.ACCENTS[word]}</mo>'
            return f'<mover accent="true">{self.atom()}{accent}</mover>'
        if word == "sqrt" and self.tokens[-1] == "[":
            self.tokens.pop()
            index = self.group("]")
            return f"<mroot>{self.atom()}{index}</mroot>"
        if word in ("frac", "tfrac"):
            style = ' displaystyle="false"' if word == "tfrac" else ""
            return f"<mfrac{style}>{self.atom()}{self.atom()}</mfrac>"
        if word == "binom":
            stack = f'<mfrac linethickness="0">{self.atom()}{self.atom()}</mfrac>'
            return f"<mrow><mo>(</mo>{stack}<mo>)</mo></mrow>"
        if word in ("sqrt", "mathit"):
            return f"<msqrt>{self.atom()}</msqrt>" if word == "sqrt" else self.atom()
        if "{" in word:
            return self.lettering(*word[:-1].split("{"))
        if token != word and word in symbols.FUNCTION_WORDS:
            return self.function(word)
        if token != word:
            return f"<mi>{escape(symbols.LETTERS[word])}</mi>"
        return f"<mn>{token}</mn>" if token.isdigit() else f"<mi>{escape(token)}</mi>"

    def function(self, name: str) -> str:
        space = "0" if self.tokens[-1] in ("(", "[", "\\left") else "0.17em"
        return f'<mo lspace="0.17em" rspace="{space}" movablelimits="false">{name}</mo>'

    def lettering(self, command: str, text: str) -> str:
        text = text.replace("\\_", "_")
        if command in symbols.FONTS:
            return f"<mi>{''.join(symbols.in_font(command, one) for one in text)}</mi>"
        if command == "operatorname":
            return self.function(text)
        if command == "mathrm" and text in self.links:
            return f'<mtext><a href="{escape(self.links[text])}">{escape(text)}</a></mtext>'
        # A browser drops ordinary spaces at the ends.
        return f"<mtext>{re.sub('^ | $', '&nbsp;', escape(text))}</mtext>"


def _operator(word: str, binary: bool) -> str:
    if word in OPENING:
        return f'<mo stretchy="false" {_TIGHT}>{OPENING[word]}</mo>'
    sign = escape((OPERATORS | {"-": "−", "bmod": "mod"}).get(word, word))
    tight = word == "/" or (word in "+-" and not binary)
    spacing = _TIGHT if tight else 'lspace="0.28em" rspace="0.28em"' if word == ":" else ""
    return f"<mo {spacing}>{sign}</mo>" if spacing else f"<mo>{sign}</mo>"
