"""The commands of LaTeX that a document may hold, and the characters that they stand for."""

import unicodedata

from ...language.operators import FUNCTIONS
from .notation import GREEK


def _table(text: str) -> dict[str, str]:
    return {entry[:-1]: entry[-1] for entry in text.split()}


LETTERS = {name: letter for letter, name in GREEK.items()} | _table(
    "epsilonϵ phiϕ varthetaϑ varrhoϱ iotaι upsilonυ piπ PiΠ SigmaΣ XiΞ ellℓ infty∞ emptyset∅ "
    "varnothing∅ partial∂ nabla∇ alephℵ top⊤ bot⊥ prime′ angle∠ triangle△ square□ ldots… cdots⋯ "
    "dots… vdots⋮ ddots⋱ __ %% ## && $$"
)
OPERATORS = _table(
    "le≤ ge≥ ne≠ in∈ notin∉ ni∋ cdot⋅ times× div÷ pm± mp∓ ast∗ star⋆ circ∘ bullet∙ oplus⊕ otimes⊗ "
    "subset⊂ subseteq⊆ subsetneq⊊ nsubseteq⊈ supset⊃ supseteq⊇ cup∪ cap∩ setminus∖ sqcup⊔ to→ "
    "gets← mapsto↦ leftrightarrow↔ Rightarrow⇒ Leftarrow⇐ Leftrightarrow⇔ iff⟺ implies⟹ sim∼ "
    "simeq≃ approx≈ cong≅ equiv≡ propto∝ ll≪ gg≫ lesssim≲ gtrsim≳ nleq≰ ngeq≱ prec≺ preceq⪯ succ≻ "
    "succeq⪰ perp⟂ parallel∥ mid∣ nmid∤ wedge∧ vee∨ neg¬ forall∀ exists∃ nexists∄ sum∑ prod∏ int∫ "
    "bigcup⋃ bigcap⋂ bigwedge⋀ bigvee⋁ bigoplus⨁ leq≤ geq≥ neq≠ leqslant⩽ geqslant⩾ "
    "rightarrow→ leftarrow← longrightarrow⟶ Longrightarrow⟹ Longleftrightarrow⟺ land∧ lor∨ lnot¬"
)
OPENING = _table("(( [[ lbrace{ {{ lvert| lVert‖ lfloor⌊ lceil⌈ langle⟨")
CLOSING = _table(")) ]] rbrace} }} rvert| rVert‖ rfloor⌋ rceil⌉ rangle⟩ || Vert‖")
ACCENTS = _table("hat^ widehat^ bar¯ overline‾ tilde~ widetilde~ vec→ dot˙")
SPACES = {",": 0.17, ":": 0.22, ";": 0.28, " ": 0.3, "!": 0, "quad": 1, "qquad": 2}  # in em
WITH_LIMITS = {"max", "min", "sup", "inf", "lim", "limsup", "liminf", "Pr"}
UPRIGHT = {"exp", "log", "ln", "sin", "cos", *WITH_LIMITS, "lg", "tan", "arctan", "arcsin"}
UPRIGHT |= {"arccos", "sinh", "cosh", "tanh", "arg", "deg", "det", "dim", "gcd", "ker"}
FUNCTION_WORDS = {*FUNCTIONS, *UPRIGHT}
# The brackets round each kind of array.
ARRAYS = {"cases": "{ ", "pmatrix": "()", "bmatrix": "[]", "matrix": "  ", "aligned": "  "}
FONTS = {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathbf": "BOLD", "mathfrak": "FRAKTUR"}


def in_font(font: str, character: str) -> str:
    """Unicode keeps a few letters, such as ℝ, outside its mathematical alphabets."""
    name = unicodedata.name(character).replace("LATIN ", "").replace("LETTER ", "")
    for prefix in (f"MATHEMATICAL {FONTS[font]}", FONTS[font].replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{prefix} {name}")
        except KeyError:
            continue
    return character
