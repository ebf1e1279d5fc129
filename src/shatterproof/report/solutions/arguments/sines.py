"""Why a wave of any frequency shatters sets of every size."""

from ....kernel.arithmetic.evaluation import exact, holds
from ....kernel.classes.concepts import Range
from ....kernel.errors import Rejected
from ....kernel.terms import ONE, ZERO, Term, number, substitute, subterms, variable
from ....solving.refutations.literals import conjuncts_of
from ...documents import notation
from ...documents.blocks import Display, DocumentBlock, say
from .forms import Form, replaced
from .wording import unused

_SINE = variable("sine@0")

PERIODIC = (
    "With any other parameters and coordinates fixed, the label of a point depends only on its "
    "phase, the product of a frequency and the point, and it repeats with a period. One stretch of "
    "the period is labelled $+$ and another $-$. Take any number of points on very different "
    "scales, and fix their labels one at a time. For each there is a step of the frequency that "
    "moves its phase by a small part of the period, and the phases of the earlier points by whole "
    "periods. A few such steps bring its phase into the stretch that we want, and leave the "
    "earlier labels as they were. So each digit of the frequency sets one label."
)


def _follows_the_sign(form: Form, sine: Term) -> bool:
    """The form keeps the points where the sine is positive, and none where it is negative."""
    formula, logic = replaced(form.formula, sine, _SINE), form.logic
    if formula.variables != _SINE.variables:
        return False
    if logic.literal(formula) in (logic.literal(_SINE > 0), logic.literal(_SINE >= 0)):
        return True
    for ceiling in (one for one in subterms(formula) if one.op == "ceil"):
        (unit,), p = logic.polynomial(_SINE), logic.polynomial(ceiling.args[0])
        if p.keys() == {unit} and 0 < p[unit] <= 1:
            values = [1, 0, -1][: 3 if p[unit] == 1 else 2]
            outcomes = [replaced(formula, ceiling, number(value)) for value in values]
            if not outcomes[0].variables:
                return [holds(one) for one in outcomes] == [value > 0 for value in values]
    return False


def binary_digits(form: Form) -> list[DocumentBlock] | None:
    """For the sign of sin(c w x), at the points 1/2, 1/4, ..."""
    concepts, logic = form.concepts, form.logic
    sines = [one for one in subterms(form.formula) if one.op == "sin"]
    if len(sines) != 1 or form.width != 1 or len(concepts.parameter_names) != 1:
        return None
    (name,), w = concepts.coordinate_names, variable(*concepts.parameter_names)
    x, phase, domain = variable(name), sines[0].args[0], concepts.point[0].domain
    factor = substitute(phase, {name: ONE, w.name: ONE})
    positive = {logic.literal(one) for one in (w > 0, w >= 0, ONE > 0)}
    if not positive.issuperset(conjuncts_of(logic, logic.literal(concepts.admissible))):
        return None
    if not isinstance(domain, Range) or domain.whole or not concepts.contains((ZERO,)):
        return None
    try:
        plain = logic.polynomial(phase) == logic.polynomial(factor * w * x) and holds(factor > 0)
    except Rejected:
        return None
    if not (plain and concepts.contains((ONE / 2,)) and _follows_the_sign(form, sines[0])):
        return None
    rate = notation.tex(w if exact(factor) == 1 else form.term(logic.polynomial(factor * w)))
    b, r, n = (unused(concepts, letters) for letters in ("bcd", "rst", "nmN"))
    return [
        say(
            f"For any ${n}$, take the points $p_{{j}} = 2^{{-j}}$ with $j = 1, \\ldots, {n}$. "
            f"Given a labelling, let ${b}_{{j}} = 0$ if $p_{{j}}$ is {form.kept}, and ${b}_{{j}} = "
            f"1$ if it is {form.cut}. Choose ${notation.tex(w)}$ with"
        ),
        Display(rf"{rate} = \pi \left(1 + \sum_{{i = 1}}^{{{n}}} 2^{{i}} {b}_{{i}}\right)."),
        say(
            f"Multiply by $p_{{j}}$. The terms with $i > j$ give a multiple of $2 \\pi$, the term "
            rf"with $i = j$ gives $\pi {b}_{{j}}$, and the rest gives $\pi {r}$ with $0 < {r} < "
            rf"1$. So the sine at $p_{{j}}$ is $\sin(\pi {b}_{{j}} + \pi {r})$, which is positive "
            f"if ${b}_{{j}} = 0$ and negative if ${b}_{{j}} = 1$. This concept gives the labelling."
        ),
    ]
