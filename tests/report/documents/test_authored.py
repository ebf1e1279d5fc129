import random
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from shatterproof.report.documents import html, latex, markdown, symbols
from shatterproof.report.documents.authored import authored, surprises, swallowed_command
from shatterproof.report.documents.blocks import Display, Document, Inline, Paragraph
from shatterproof.report.documents.mathml import mathml
from shatterproof.report.documents.vetting import NotMathematics, vetted

FROM_HOMEWORK = [
    r"\{0,1\}^3",
    r"\mathbf{1} - e_i",
    r"\mathrm{VC}(H) \le \log_2 |H|",
    r"\operatorname{VCdim}(\mathcal H) \leq d",
    r"h_\theta(x) = \begin{cases} 1 & \text{if } x \geq \theta \\ 0 & \text{otherwise} \end{cases}",
    r"\Pr_{S \sim D^m}\left[ \sup_{h \in H} |L_S(h) - L_D(h)| > \epsilon \right] \le \delta",
    r"\sum\limits_{i=0}^d {m \choose i} \le \Big(\dfrac{em}d\Big)^d",
    r"\hat{\mathfrak R}_S(H') = \mathbb E_{\boldsymbol\sigma} \max_h \langle \sigma, h \rangle",
    r"\|w\|_2 \le \sqrt[3]{B}, \quad x_1, \dots, x_m \not\in \emptyset",
    r"\mathbb{1}[x ≤ ε] \in ℝ, 95\%",
    r"\begin{aligned} a &= b \\ [c] &\equiv d \pmod 2 \end{aligned}",
    r"x_\max + f''^2 + \left. \frac12 \right| + \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}",
    r"A \not\subset B \overset{?}{=} \underset{h}{\mathop{\arg\min}} \coloneqq {\cal H}",
    r"\sum_{\substack{i < j \\ j \le n}} \left< \mathbf{x_i}, \bm\sigma \right>",
    r"\begin{cases} \operatorname{VC-dim} & \text{if $x > 0$ or $y$} \\[2pt] 0 \end{cases}",
]
NOT_MATHEMATICS = [
    r"\input{secret}",
    r"x^^5cinput{secret}",
    r"\text{\input{secret}}",
    r"\text{<script>}",
    r"\def\a{1}",
    r"\href{a}{b}",
    r"\begin{document}",
    r"x % y",
    r"a & b",
    r"a \\ b",
    r"\frac{1}",
    r"x^1^2",
    r"\left( x",
    r"{x",
    r"x}",
    "{" * 100 + "}" * 100,
    r"\hat" * 3000 + " x",
]


def well_formed(formula):
    return ElementTree.fromstring(f"<p>{mathml(formula).replace('&nbsp;', ' ')}</p>")


def soup():
    """Random strings of tokens, of which those that pass are kept."""
    generator = random.Random(0)
    tokens = [*"xy12{}^_'[]()|&*.,-", *"{}^_", r"\\", r"\{", r"\left", r"\right", r"\frac"]
    tokens += [r"\sqrt", r"\hat", r"\text", r"\mathbb", r"\choose", r"\begin{cases}", r"\ "]
    tokens += [r"\end{cases}", r"\sum", r"\max", r"\not", r"\pmod", r"\operatorname", r"\big"]
    tokens += [r"\substack", r"\overset", r"\bm", r"\in", r"\mathop", "$"]
    for _ in range(12_000):
        text = " ".join(generator.choices(tokens, k=generator.randint(1, 7)))
        try:
            yield vetted(text)
        except NotMathematics:
            continue


def every_symbol():
    tables = symbols.LETTERS, symbols.OPERATORS, symbols.SPACES, symbols.UPRIGHT
    yield from (f"a \\{name} b" for table in tables for name in table)
    yield from (f"\\{name} x" for name in symbols.ACCENTS)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_pdflatex_takes_whatever_passes(tmp_path):
    formulas = {*map(vetted, [*FROM_HOMEWORK, *every_symbol()]), *soup()} - {""}
    assert len(formulas) > 1000
    blocks = [Paragraph((Inline("math", one),)) for one in sorted(formulas)]
    (tmp_path / "a.tex").write_text(latex.write(Document("", blocks=blocks), str), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout.decode("latin-1")[-800:]


def test_whatever_passes_becomes_mathml():
    for formula in {*map(vetted, [*FROM_HOMEWORK, *every_symbol()]), *soup()}:
        assert "\\" not in "".join(well_formed(formula).itertext()), formula


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"\{0,1\}^3", "{0,1}3"),
        (r"\mathcal H \subseteq \mathbb R^d, \mathbf w", "ℋ⊆ℝd,𝐰"),
        (r"\sqrt[3]x \neq \infty", "x3≠∞"),
    ],
)
def test_the_characters_in_a_browser(typed, shown):
    assert "".join(well_formed(vetted(typed)).itertext()) == shown


@pytest.mark.parametrize("typed", NOT_MATHEMATICS, ids=lambda typed: typed[:30])
def test_anything_else_stays_text(typed):
    (paragraph,) = authored(f"${typed}$", {})
    assert paragraph.text == (Inline("text", f"${typed}$"),)
    assert len(list(surprises(f"${typed}$"))) == 1


@pytest.mark.parametrize("typed", FROM_HOMEWORK[:3])
def test_plain_latex_stays_as_it_was_typed(typed):
    assert vetted(typed) == typed


def test_no_format_gets_markup_from_a_formula():
    document = Document("", blocks=authored("<b>$<script>a(1)</script> [a](b)$ \\input{c}", {}))
    for written in (html.write(document), markdown.write(document, str)):
        assert "<script" not in written and "<b>" not in written and "](" not in written
    assert "\\input{c" not in latex.write(document, str)


def test_prices_displays_and_parts():
    assert authored(r"It costs $5, or $6, or \$7.", {})[0].text[0].content.startswith("It costs $5")
    blocks = authored("Show $$x$$ or \\[y\\]\n(a) this\nand that,\n(b) \\(z\\)", {})
    assert [type(one) for one in blocks] == [Paragraph, Display] * 2 + [Paragraph] * 2
    assert blocks[-1].text == (Inline("text", "(b) "), Inline("math", "z"))


@pytest.mark.parametrize(
    ("typed", "value", "written"),
    [
        ("w", "3", "3"),
        ("2w + aw", "3", r"2\cdot 3 + a\cdot 3"),
        ("w^2 - w", "-1", "(-1)^2 - (-1)"),
        ("w^2", r"\tfrac{1}{3}", r"(\tfrac{1}{3})^2"),
        (r"\mathbb{R}^w", "12", r"\mathbb{R}^{12}"),
        (
            r"w_1 + w' + \text{width} + \mathbf w",
            "3",
            r"w_1 + w^{\prime} + \text{width} + \mathbf{w}",
        ),
        (r"two + \int w\,dw + w\frac12", "3", r"two + \int 3\,dw + 3\cdot \frac{1}{2}"),
        (r"\sum_{w=1}^n w", "3", r"\sum_{w=1}^n w"),
        ("w = w", "3", "w = 3"),
        ("w = {w}", "3", "w = {3}"),
        (r"\log w + \pi w", "3", r"\log 3 + \pi \cdot 3"),
    ],
)
def test_a_value_keeps_the_meaning_of_the_formula(typed, value, written):
    assert vetted(typed, {"w": value}) == written


def test_a_value_in_the_words():
    (paragraph,) = authored(
        r"a gap of {a}, {b}, $\varepsilon$", {"a": ("2", "2"), "eps": ("", "5")}
    )
    assert [one.content for one in paragraph.text] == ["a gap of 2, {b}, ", "5"]


def test_the_author_hears_of_a_product_that_looks_like_a_word_and_of_markup():
    first, second = surprises(r"\emph{Show} that $2kmn > \dim k$", ["k"])
    assert "\\emph is printed as typed" in first and second.startswith("kmn is taken for a word")


def test_a_backslash_that_became_a_control_character():
    assert swallowed_command("$\frac12$") == r"\frac"
    assert swallowed_command("$a \times b$") == r"\times"
    assert swallowed_command("$a +\ne^x$ \tthen") is None
