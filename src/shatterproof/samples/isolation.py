"""A bound solved for its unknown by undoing one operation at a time, as it is done by hand."""

from contextlib import suppress

from ..kernel.arithmetic.evaluation import holds
from ..kernel.errors import Rejected
from ..kernel.terms import ONE, Term, apply, number

_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def isolated(bound: Term) -> list[Term] | None:
    """Inequalities that say the same for a positive unknown, the last with it alone on the left.

    None if it occurs twice, or inside something that cannot be undone.
    """
    op, (left, right) = bound.op, bound.args
    if right.variables:
        op, left, right = _REVERSED[op], right, left
    steps: list[Term] = []
    with suppress(Rejected):
        while not right.variables and (step := _undone(left, right)):
            left, right, rises = step
            op = op if rises else _REVERSED[op]
            steps.append(apply(op, left, right))
    return steps if left.op == "variable" and not right.variables else None


def _undone(side: Term, value: Term) -> tuple[Term, Term, bool] | None:
    """The argument that varies, where it gives the side this value, and whether the side rises."""
    places = [at for at, arg in enumerate(side.args) if arg.variables]
    if len(places) != 1:
        return None
    inner, others = side.args[places[0]], [arg for arg in side.args if not arg.variables]
    c = others[0] if len(others) == 1 else apply(side.op, *others) if others[1:] else ONE
    first, positive = places[0] == 0, holds(value > 0)
    match side.op:
        case "+":
            return inner, value - c, True
        case "neg":
            return inner, -value, False
        case "*" if holds(c > 0) or holds(c < 0):
            return inner, value / c, holds(c > 0)
        case "/" if first:
            return inner, c * value, holds(c > 0)
        case "/" if positive and holds(c > 0) and _is_positive(inner):
            return inner, c / value, False
        case "exp" if positive:
            return inner, apply("log", value), True
        case "log" if _is_positive(inner):
            return inner, apply("exp", value), True
        case "sqrt" if positive and _is_positive(inner):
            return inner, value**2, True
        case "^" if not first and positive and holds(c > 0) and (holds(c > 1) or holds(c < 1)):
            return inner, apply("log", value) / apply("log", c), holds(c > 1)
        case "^" if first and positive and c is number(2) and _is_positive(inner):
            return inner, apply("sqrt", value), True
    return None


def _is_positive(term: Term) -> bool:
    if not term.variables:
        return holds(term > 0)
    if term.op == "^":
        return _is_positive(term.args[0])
    return term.op in ("variable", "+", "*", "/", "sqrt") and all(map(_is_positive, term.args))
