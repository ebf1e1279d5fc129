"""One inequality whose coefficients can be chosen: half-spaces, polynomials and balls."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ....kernel.arithmetic.polynomials import Polynomial, add, constant_value, multiply, scale
from ....kernel.classes.concepts import Concept, Labelling, Point
from ....kernel.terms import Term, number, total, variable
from ...documents import notation
from ...documents.blocks import Display, DocumentBlock, say
from .dials import Dial, dials
from .forms import Form, Side
from .line import changes_in, spread
from .wording import Construction, Impossibility, Size, Voice, sequence, unused

_WRITTEN_OUT = 6  # parameters, up to which each is given its value
_MAX_TERMS = 12  # of a polynomial that is printed


def only_side(form: Form) -> Side | None:
    """The class is one inequality, which is a sum of coefficients times functions of the point."""
    sides = [] if form.flipped else form.sides()
    return sides[0] if len(sides) == 1 and form.weights(sides[0].polynomial) else None


def degree_of(form: Form) -> int | None:
    """The class is one inequality on a polynomial in one coordinate."""
    if form.width > 1 or not (side := only_side(form)):
        return None
    powers = form.weights(side.polynomial)
    return max(map(len, powers)) if all(m == form.axes[0] * len(m) for m in powers) else None


def has_any_coefficients(form: Form, monomials: Sequence[tuple[int, ...]]) -> bool:
    side = only_side(form)
    weights = form.weights(side.polynomial) if side else {}
    found = dials(form, list(weights.values())) if weights.keys() == set(monomials) else None
    return bool(found and found.free)


def is_any_polynomial(form: Form, degree: int) -> bool:
    return has_any_coefficients(form, [form.axes[0] * k for k in range(degree + 1)])


def _inequality(form: Form, side: Side) -> str:
    relation = ">" if side.strict else r"\ge"
    return f"${unused(form.concepts, 'fgh')} {relation} 0$"


def few_roots(form: Form, size: int) -> Impossibility | None:
    degree, side = degree_of(form), only_side(form)
    if not side or not degree or degree < 2 or size != degree + 2:
        return None
    f = unused(form.concepts, "fgh")

    def tell(size: Size) -> list[DocumentBlock]:
        return [
            say(
                f"A concept is the set where {_inequality(form, side)}, for a polynomial ${f}$ of "
                f"degree at most {size.derived(-2)}. Sort the points, ${sequence(size, ' < ')}$, "
                f"and label them $+$ and $-$ in turn. From one point to the next, ${f}$ would have "
                f"to fall and rise in turn, so its derivative would take {size.derived(-1)} values "
                f"of alternating sign, and have {size.derived(-2)} roots between them. That is too "
                f"many for a polynomial of degree at most {size.derived(-3)} that is not 0. No "
                "concept gives this labelling."
            )
        ]

    gist = (
        f"the sign of a polynomial of degree at most {degree} changes at most {degree} times, so "
        "the labels cannot alternate"
    )
    return Impossibility(gist, tell)


def too_many_roots(form: Form, points: Sequence[Point], labels: Labelling, _: Voice) -> str | None:
    degree = degree_of(form)
    if not degree or degree < 2 or (changes := changes_in(form, points, labels)) <= degree:
        return None
    return (
        f"From left to right these labels change {changes} times. A concept is given by the sign "
        f"of a polynomial of degree at most {degree}, which changes at most {degree} times."
    )


def _unit_vectors(form: Form, origin: bool) -> list[Point]:
    places = range(-origin, form.width)
    return [tuple(number(int(at == k)) for k in range(form.width)) for at in places]


def _setting(dial: Dial, letter: str) -> str:
    def times(c: Fraction, part: Term) -> Term:
        scaled = part if abs(c) == 1 else number(abs(c)) * part
        return scaled if c > 0 else -scaled

    pairs = sorted(enumerate(dial.weights, 1), key=lambda one: one[1] < 0)
    parts = [times(c, variable(f"{letter}_{at}")) for at, c in pairs if c]
    value = total([*parts, *[number(dial.constant)] * bool(dial.constant)])
    return f"{notation.name(dial.name)} = {notation.tex(value)}"


def any_values(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    """The function can be made 1 or -1 at each point."""
    if not (side := only_side(form)):
        return
    degree, weights = degree_of(form), form.weights(side.polynomial)
    interpolated = bool(degree and degree > 1 and is_any_polynomial(form, degree))
    origin = size > form.width
    points = given or (spread(form, size) if degree else _unit_vectors(form, origin)[:size])
    found = dials(form, [form.at(side.polynomial, point) for point in points])
    if len(points) < size or not found or any(one.squared for one in found.dials):
        return
    units = not given and not degree and has_any_coefficients(form, [*form.axes, *[()] * origin])
    units = units and size == form.width + origin
    short = len(found.dials) <= _WRITTEN_OUT and len(side.polynomial) <= _MAX_TERMS
    f, y = unused(form.concepts, "fgh"), unused(form.concepts, "ytsu")
    start = f"A concept is the set where {_inequality(form, side)}, for"
    wanted = f"Given a labelling, let ${y}_{{j}}$ be 1 if $p_{{j}}$ is $+$, and $-1$ if not."
    end = f"${f}(p_{{j}}) = {y}_{{j}}$ for every $j$, so this concept gives the labelling."

    def tell(size: Size) -> list[DocumentBlock]:
        if interpolated:
            most = size.derived(-1) if len(points) == len(weights) else Size.of(len(weights) - 1)
            return [
                say(
                    f"{start} any polynomial ${f}$ of degree at most {most}. {wanted} By Lagrange "
                    f"interpolation, such a polynomial can take any values at {size} points. Take "
                    f"one with {end}"
                )
            ]
        if size.value and short and not units:
            settings = notation.COMMA.join(_setting(one, y) for one in found.dials)
            function = notation.tex(form.as_written(side.polynomial))
            return [
                say(f"{start} ${f} = {function}$. {wanted} Choose"),
                Display(f"{settings}."),
                say(f"Then {end}"),
            ]
        if units and origin:
            return [
                say(
                    f"Take the origin $p_{{0}}$ and the unit vectors "
                    f"${sequence(size.derived(-1))}$. {start} any affine function ${f}$. {wanted} "
                    f"Choose ${y}_{{0}}$ for the constant term, and ${y}_{{j}} - {y}_{{0}}$ for "
                    f"the coefficient of coordinate $j$. Then {end}"
                )
            ]
        return [
            say(
                f"Take the unit vectors ${sequence(size)}$. {start} any linear function ${f}$. "
                f"{wanted} Choose ${y}_{{j}}$ for the coefficient of coordinate $j$. Then {end}"
            )
        ]

    def concept(labels: Labelling) -> Concept | None:
        return found.concept([2 * bit - 1 for bit in labels])

    if interpolated or short or units:
        yield Construction(points, concept, tell, found.free, units, anywhere=interpolated)


def _centre_and_radius(form: Form) -> list[Polynomial] | None:
    """Of a ball: the coordinates of its centre, and the square of its radius."""
    sides, squares = form.sides(), [axis * 2 for axis in form.axes]
    weights = form.weights(sides[0].polynomial) if len(sides) == 1 else {}
    if not weights or not weights.keys() <= {(), *form.axes, *squares}:
        return None
    lead, *others = {constant_value(weights.get(one, {})) for one in squares}
    if others or not lead or lead > 0:
        return None
    centre = [scale(weights.get(axis, {}), Fraction(-1, 2) / lead) for axis in form.axes]
    rest = scale(weights.get((), {}), Fraction(-1) / lead)
    return [*centre, add(rest, *(multiply(one, one) for one in centre))]


def balls(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    functions = _centre_and_radius(form)
    found = dials(form, functions) if functions and size == form.width + 1 > 2 else None
    points = _unit_vectors(form, origin=True)
    if not found or given:
        return
    y, ball = unused(form.concepts, "ytsu"), "disc" if form.width == 2 else "ball"

    def concept(labels: Labelling) -> Concept | None:
        square = form.width + (1 if labels[0] else Fraction(-1, 2))
        return found.concept([*(2 * bit - 1 for bit in labels[1:]), square])

    def tell(size: Size) -> list[DocumentBlock]:
        d, kept = size.derived(-1), form.kept
        less = Size(d.term - Fraction(1, 2)).derived()
        return [
            say(
                f"Take the origin and the {d} unit vectors. Given a labelling, let ${y}_{{j}} = 1$ "
                f"if unit vector $j$ is {kept}, and ${y}_{{j}} = -1$ if not. Put the centre of the "
                f"{ball if size.value else 'ball'} at $({sequence(d, letter=y)})$. Its squared "
                f"distance is {size.derived(-2)} from each {kept} unit vector, {d} from the origin "
                f"and {size.derived(2)} from each {form.cut} unit vector. So a squared radius of "
                f"{size} gives the labelling if the origin is {kept}, and one of "
                f"{less} if it is {form.cut}."
            )
        ]

    # The radius takes two values only, and the labellings that are always checked use both.
    centre = [one for one in found.dials if any(one.weights[:-1])]
    yield Construction(points, concept, tell, found._replace(dials=centre).free, True)
