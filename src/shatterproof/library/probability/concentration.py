"""Averages and other functions of independent draws stay near their expectations."""

from ...proofs.script import Script
from ..finite_sets.counting import set_with_an_element_has_positive_size
from ..finite_sets.extremes import finite_set_has_max, finite_set_has_min, max_is_attained
from ..finite_sets.numbers import exp_is_above_its_tangents, exp_of_sum, root_of_square_bound
from ..finite_sets.products import product_is_monotone, product_of_exponentials
from ..finite_sets.sums import term_is_at_most_sum
from ..shelf import theorem
from .draws import (
    DRAWS,
    EACH,
    STATISTIC,
    mean_by_last_draw,
    mean_of_product_of_draws,
    mean_over_no_draws,
    support_of_one_more_draw,
)
from .inequalities import MEAN, VARIANCE, chernoff, jensen_for_exp, markov_for_square, popoviciu
from .laws import FAMILY, VARIABLE, mean_is_within_bounds, mean_of_sum, support_is_not_empty

BOUNDED = f"{VARIABLE}, all(a <= f(x) <= b for x in support(D))"
SUBGAUSSIAN = "v > 0, all(E(exp(t*f(x)) for x ~ D) <= exp(t^2*v/2) for t in R)"


@theorem("exp(t*u) <= 1 - u + u*exp(t)", given="0 <= u <= 1")
def exp_is_below_its_chords(p: Script) -> None:
    """The exponential is convex."""
    p.use([exp_is_above_its_tangents.at(x=end, y="t*u") for end in ("0", "t")])


@theorem("exp(-t*q)*(1 - q + q*exp(t)) <= exp(t^2/8)", given="0 <= q <= 1")
def hoeffding_lemma_for_a_coin(p: Script) -> None:
    """Hoeffding's lemma for a variable that is 1 with probability q, and otherwise 0."""
    p.have("1 - q + q*exp(t) > 0")
    p.have("log(1 - q + q*exp(t)) <= t*q + t^2/8")
    undone = p.have("exp(-u)*r <= exp(w)", given="u, w in R, r > 0, log(r) <= u + w")
    p.use(undone.at(r="1 - q + q*exp(t)", u="t*q", w="t^2/8"))


@theorem(
    f"E(exp(t*(f(y) - {MEAN})) for y ~ D) <= exp(t^2/8)",
    given=f"{VARIABLE}, all(0 <= f(x) <= 1 for x in support(D))",
)
def hoeffding_lemma_on_unit_interval(p: Script) -> None:
    """Hoeffding's lemma, for values in [0, 1]."""
    chord = p.have(
        f"E(exp(t*(f(y) - q)) for y ~ D) <= exp(-t*q)*(1 - {MEAN} + {MEAN}*exp(t))", given="q in R"
    )
    each = chord.termwise("z")
    each.have("exp(t*f(z)) <= 1 - f(z) + f(z)*exp(t)", by=exp_is_below_its_chords.at(u="f(z)"))
    each.have("exp(t*(f(z) - q)) == exp(-t*q)*exp(t*f(z))")
    p.have(f"0 <= {MEAN} <= 1")
    p.use([chord.at(q=MEAN), hoeffding_lemma_for_a_coin.at(q=MEAN)])


@theorem(f"E(exp(t*(f(y) - {MEAN})) for y ~ D) <= exp(t^2*(b - a)^2/8)", given=BOUNDED)
def hoeffding_lemma(p: Script) -> None:
    """Hoeffding's lemma: a bounded variable is subgaussian."""
    p.obtain("mu in R", f"mu == {MEAN}")
    p.have("a <= mu <= b", by=mean_is_within_bounds.at())
    constant, varying = p.cases("a == b", "a < b")
    constant.have(f"E(exp(t*(f(y) - {MEAN})) for y ~ D) == 1").termwise("z").have(f"f(z) == {MEAN}")
    varying.obtain("c in R", "c == b - a")
    varying.let("g(x)", "(f(x) - a)/c")
    varying.have("0 <= g(z) <= 1", given="z in support(D)").have("a <= f(z) <= b")
    varying.have(f"E(g(x) for x ~ D) == ({MEAN} - a)/c").termwise()
    varying.have(f"t*(f(z) - {MEAN}) == t*c*(g(z) - E(g(x) for x ~ D))", given="z in Points")
    varying.chain(
        f"E(exp(t*(f(y) - {MEAN})) for y ~ D)",
        "== E(exp(t*c*(g(y) - E(g(x) for x ~ D))) for y ~ D)",
        ("<= exp((t*c)^2/8)", hoeffding_lemma_on_unit_interval.at(f="g", t="t*c")),
    )
    varying.have("(t*c)^2/8 == t^2*(b - a)^2/8")


@theorem(
    f"E(exp(t*(f(y) - {MEAN})) for y ~ D) <= exp(t^2*c^2/8)",
    given=f"{VARIABLE}, all(f(x) - f(y) <= c for x, y in support(D))",
)
def hoeffding_lemma_for_oscillation(p: Script) -> None:
    """Hoeffding's lemma, where no two values differ by more than c."""
    p.obtain(
        "z in support(D)",
        "all(f(y) >= f(z) for y in support(D))",
        by=[finite_set_has_min.at(A="support(D)"), support_is_not_empty.at()],
    )
    p.have("f(z) <= f(y) <= f(z) + c", given="y in support(D)")
    p.use(hoeffding_lemma, a="f(z)", b="f(z) + c")


@theorem("P(f(x) >= r for x ~ D) <= exp(-r^2/(2*v))", given=f"{VARIABLE}, {SUBGAUSSIAN}, r >= 0")
def subgaussian_upper_tail(p: Script) -> None:
    """The upper tail of a subgaussian variable."""
    p.obtain("t in R", "t == r/v")
    p.have("t >= 0")
    p.have("E(exp(t*f(x)) for x ~ D) <= exp(t^2*v/2)")
    p.have("-t*r + t^2*v/2 == -r^2/(2*v)")
    p.chain(
        "P(f(x) >= r for x ~ D)",
        ("<= exp(-t*r)*E(exp(t*f(x)) for x ~ D)", chernoff.at(a="r")),
        "<= exp(-t*r)*exp(t^2*v/2)",
        ("== exp(-r^2/(2*v))", exp_of_sum.at(x="-t*r", y="t^2*v/2")),
    )


@theorem("P(f(x) <= -r for x ~ D) <= exp(-r^2/(2*v))", given=f"{VARIABLE}, {SUBGAUSSIAN}, r >= 0")
def subgaussian_lower_tail(p: Script) -> None:
    """The lower tail of a subgaussian variable."""
    with p.have("E(exp(t*(-f(x))) for x ~ D) <= exp(t^2*v/2)", given="t in R") as mirrored:
        mirrored.have("E(exp((-t)*f(x)) for x ~ D) <= exp((-t)^2*v/2)", by="-t")
    p.have("P(f(x) <= -r for x ~ D) == P(-f(x) >= r for x ~ D)")
    p.use(subgaussian_upper_tail, f="x -> -f(x)")


@theorem(
    "P(abs(f(x)) >= r for x ~ D) <= 2*exp(-r^2/(2*v))", given=f"{VARIABLE}, {SUBGAUSSIAN}, r >= 0"
)
def subgaussian_tails(p: Script) -> None:
    """Both tails of a subgaussian variable."""
    p.have("P(abs(f(x)) >= r for x ~ D) <= P(f(x) >= r for x ~ D) + P(f(x) <= -r for x ~ D)")
    p.use([subgaussian_upper_tail.at(), subgaussian_lower_tail.at()])


@theorem(
    "E(exp(sum(f(i, s[i]) for i in 1..m)) for s ~ D^m) <= exp(sum(c[i] for i in 1..m))",
    given=f"{DRAWS}, {EACH}, c in Functions(R, R),"
    " all(E(exp(f(i, x)) for x ~ D) <= exp(c[i]) for i in 1..m)",
)
def exponential_moments_multiply(p: Script) -> None:
    """Bounds on the exponential moments of independent terms bound that of their sum."""
    p.have("E(exp(f(i, x)) for x ~ D) >= 0", given="i in 1..m")
    p.chain(
        "E(exp(sum(f(i, s[i]) for i in 1..m)) for s ~ D^m)",
        ("== E(prod(exp(f(i, s[i])) for i in 1..m) for s ~ D^m)", product_of_exponentials),
        (
            "== prod(E(exp(f(i, x)) for x ~ D) for i in 1..m)",
            mean_of_product_of_draws.at(f="i in R -> x -> exp(f(i, x))"),
        ),
        ("<= prod(exp(c[i]) for i in 1..m)", product_is_monotone),
        ("== exp(sum(c[i] for i in 1..m))", product_of_exponentials),
    )


EACH_BOUNDED = (
    f"{DRAWS}, {EACH}, a, b in Functions(R, R),"
    " all(a[i] <= f(i, x) <= b[i] for i in 1..m for x in support(D))"
)
CENTRED = "(sum(f(i, s[i]) for i in 1..m) - sum(E(f(i, x) for x ~ D) for i in 1..m))"
WIDTHS = "sum((b[i] - a[i])^2 for i in 1..m)"


@theorem(f"E(exp(t*{CENTRED}) for s ~ D^m) <= exp(t^2*{WIDTHS}/8)", given=EACH_BOUNDED)
def bounded_sum_is_subgaussian(p: Script) -> None:
    """Hoeffding's lemma for a sum, with a function and an interval for each draw."""
    p.let("g(i, y)", "t*(f(i, y) - E(f(i, x) for x ~ D))")
    p.let("c(i)", "t^2*(b[i] - a[i])^2/8")
    p.have(
        "E(exp(g(i, x)) for x ~ D) <= exp(c(i))",
        given="i in 1..m",
        by=hoeffding_lemma.at(f="f(i)", a="a[i]", b="b[i]"),
    )
    p.have(f"t*{CENTRED} == sum(g(i, s[i]) for i in 1..m)", given="s in Functions(R, Points)")
    p.have(f"sum(c(i) for i in 1..m) == t^2*{WIDTHS}/8").termwise("i")
    p.chain(
        f"E(exp(t*{CENTRED}) for s ~ D^m)",
        "== E(exp(sum(g(i, s[i]) for i in 1..m)) for s ~ D^m)",
        ("<= exp(sum(c(i) for i in 1..m))", exponential_moments_multiply.at(f="g")),
    )


def tails(deviation: str, level: str, exponent: str) -> str:
    """That a function of the draws is rarely large, rarely small, and rarely either."""
    return (
        f"P({deviation} >= {level} for s ~ D^m) <= exp({exponent})"
        f" and P({deviation} <= -{level} for s ~ D^m) <= exp({exponent})"
        f" and P(abs({deviation}) >= {level} for s ~ D^m) <= 2*exp({exponent})"
    )


@theorem(
    tails("G(s)", "r", "-2*r^2/w"),
    given=f"{DRAWS}, {STATISTIC}, w > 0, r >= 0,"
    " all(E(exp(t*G(s)) for s ~ D^m) <= exp(t^2*w/8) for t in R)",
)
def tails_from_moments(p: Script) -> None:
    """The three tail bounds, from a bound like that of Hoeffding's lemma."""
    p.have("E(exp(t*G(s)) for s ~ D^m) <= exp(t^2*(w/4)/2)", given="t in R", by="t")
    p.have("-r^2/(2*(w/4)) == -2*r^2/w")
    for tail in (subgaussian_upper_tail, subgaussian_lower_tail, subgaussian_tails):
        p.use(tail, D="D^m", f="G", v="w/4")


@theorem(tails(CENTRED, "r", f"-2*r^2/{WIDTHS}"), given=f"{EACH_BOUNDED}, {WIDTHS} > 0, r >= 0")
def hoeffding_for_sums(p: Script) -> None:
    """Hoeffding's inequality, with a function and an interval for each draw."""
    p.have(
        f"E(exp(t*{CENTRED}) for s ~ D^m) <= exp(t^2*{WIDTHS}/8)",
        given="t in R",
        by=bounded_sum_is_subgaussian.at(),
    )
    p.use(tails_from_moments, G=f"s -> {CENTRED}", w=WIDTHS)


AVERAGE = "sum(f(s[i]) for i in 1..m)/m"
DEVIATION = f"({AVERAGE} - {MEAN})"
SAMPLED = f"{BOUNDED}, m in N, m >= 1"
EXPONENT = "-2*m*eps^2/(b - a)^2"


@theorem(f"E(exp(t*{DEVIATION}) for s ~ D^m) <= exp(t^2*((b - a)^2/m)/8)", given=SAMPLED)
def average_is_subgaussian(p: Script) -> None:
    """Hoeffding's lemma for an average."""
    p.let("g(y)", f"(t/m)*(f(y) - {MEAN})")
    p.let("c", "(t/m)^2*(b - a)^2/8")
    p.have("E(exp(g(x)) for x ~ D) <= exp(c)", by=hoeffding_lemma.at(t="t/m"))
    with p.have(
        f"t*{DEVIATION} == sum(g(s[i]) for i in 1..m)", given="s in Functions(R, Points)"
    ) as spread:
        spread.have(
            f"sum(g(s[i]) for i in 1..m) == (t/m)*(sum(f(s[i]) for i in 1..m) - {MEAN}*card(1..m))"
        ).termwise()
    cancelled = p.have("u*m*(1/m) == u", given="u in R")
    p.have("sum(c for i in 1..m) == t^2*((b - a)^2/m)/8").chain(
        "sum(c for i in 1..m)",
        "== c*m",
        ("== t^2*((b - a)^2/m)/8", cancelled.at(u="t^2*((b - a)^2/m)/8")),
    )
    p.chain(
        f"E(exp(t*{DEVIATION}) for s ~ D^m)",
        "== E(exp(sum(g(s[i]) for i in 1..m)) for s ~ D^m)",
        (
            "<= exp(sum(c for i in 1..m))",
            exponential_moments_multiply.at(f="i in R -> g", c="i in R -> c"),
        ),
    )


@theorem(tails(DEVIATION, "eps", EXPONENT), given=f"{SAMPLED}, a < b, eps >= 0")
def hoeffding_tails(p: Script) -> None:
    """Hoeffding's inequality: the upper tail, the lower tail, and both."""
    turned = p.have("u/(v/k) == k*u/v", given="u, v, k in R, v > 0, k > 0")
    p.let("w", "(b - a)^2/m")
    p.have("(b - a)^2 > 0")
    p.have("w > 0")
    p.have(f"-2*eps^2/w == {EXPONENT}", by=turned.at(u="-2*eps^2", v="(b - a)^2", k="m"))
    p.have(
        f"E(exp(t*{DEVIATION}) for s ~ D^m) <= exp(t^2*w/8)",
        given="t in R",
        by=average_is_subgaussian.at(),
    )
    p.use(tails_from_moments, G=f"s -> {DEVIATION}", r="eps")


@theorem(
    f"P(abs({DEVIATION}) >= eps for s ~ D^m) <= 2*exp({EXPONENT})",
    given=f"{SAMPLED}, a < b, eps >= 0",
)
def hoeffding(p: Script) -> None:
    """Hoeffding's inequality, for values in [a, b]."""
    p.use(hoeffding_tails.at())


@theorem(
    "E((sum(f(s[i]) for i in 1..m) - m*mu)^2 for s ~ D^m) == m*E((f(x) - mu)^2 for x ~ D)",
    given=f"{DRAWS}, f in Functions, mu == {MEAN}",
)
def variance_of_total(p: Script) -> None:
    """The variances of independent draws add up."""
    p.let("T(k, s)", "sum(f(s[i]) for i in 1..k) - k*mu")
    p.let("v", "E((f(x) - mu)^2 for x ~ D)")
    square = p.have("z^2 == w^2", given="z, w in R, z == w")
    _, step = p.induction("m")
    with step.have(
        "E(T(m + 1, replaced(s, m + 1, x))^2 for x ~ D) == T(m, s)^2 + v",
        given="s in Functions(R, Points)",
    ) as inner:
        inner.obtain("u in R", "u == T(m, s)")
        split = inner.have("T(m + 1, replaced(s, m + 1, y)) == u + f(y) - mu", given="y in Points")
        split.have("T(m, replaced(s, m + 1, y)) == T(m, s)")
        inner.have(
            f"E(T(m + 1, replaced(s, m + 1, x))^2 for x ~ D) == u^2 + 2*u*({MEAN} - mu) + v"
        ).termwise(
            "y", by=[split.at(), square.at(z="T(m + 1, replaced(s, m + 1, y))", w="u + f(y) - mu")]
        )
    step.chain(
        "E(T(m + 1, s)^2 for s ~ D^(m + 1))",
        ("== E(E(T(m + 1, replaced(s, m + 1, x))^2 for x ~ D) for s ~ D^m)", mean_by_last_draw),
        "== E(T(m, s)^2 + v for s ~ D^m)",
        "== E(T(m, s)^2 for s ~ D^m) + v",
    )


@theorem(f"E({DEVIATION}^2 for s ~ D^m) == {VARIANCE}/m", given=f"{DRAWS}, m >= 1, f in Functions")
def variance_of_average(p: Script) -> None:
    """The variance of an average of m draws is that of one, divided by m."""
    p.let("V", f"E((sum(f(s[i]) for i in 1..m) - m*{MEAN})^2 for s ~ D^m)")
    scaled = p.have("(u/m - w)^2 == (u - m*w)^2*(1/m)^2", given="u, w in R")
    p.have(f"E({DEVIATION}^2 for s ~ D^m) == V*(1/m)^2").termwise(
        "s", by=scaled.at(u="sum(f(s[i]) for i in 1..m)", w=MEAN)
    )
    cancelled = p.have("u*(1/m)^2 == w/m", given="u, w in R, u == m*w")
    p.use([variance_of_total.at(mu=MEAN), cancelled.at(u="V", w=VARIANCE)])


@theorem(
    f"P(abs({DEVIATION}) >= eps for s ~ D^m) <= {VARIANCE}/(m*eps^2)",
    given=f"{DRAWS}, m >= 1, f in Functions, eps > 0",
)
def chebyshev_for_average(p: Script) -> None:
    """Chebyshev's inequality for an average."""
    p.let("V", f"E({DEVIATION}^2 for s ~ D^m)")
    divided = p.have("u/eps^2 == w/(m*eps^2)", given="u, w in R, u == w/m")
    p.have(f"V == {VARIANCE}/m", by=variance_of_average.at())
    p.chain(
        f"P(abs({DEVIATION}) >= eps for s ~ D^m)",
        ("<= V/eps^2", markov_for_square.at(D="D^m", f=f"s -> {DEVIATION}", a="eps")),
        (f"== {VARIANCE}/(m*eps^2)", divided.at(u="V", w=VARIANCE)),
    )


@theorem(
    f"P(abs({DEVIATION}) >= eps for s ~ D^m) <= (b - a)^2/(4*m*eps^2)", given=f"{SAMPLED}, eps > 0"
)
def chebyshev_for_bounded_average(p: Script) -> None:
    """Chebyshev's inequality for an average of values in [a, b]."""
    divided = p.have("u/(m*eps^2) <= w/(4*m*eps^2)", given="u, w in R, u <= w/4")
    p.use([chebyshev_for_average.at(), popoviciu.at(), divided.at(u=VARIANCE, w="(b - a)^2")])


@theorem(
    f"any(all(P(abs({DEVIATION}) >= eps for s ~ D^m) <= delta for m in N if m >= n and m >= 1)"
    " for n in N)",
    given=f"{VARIABLE}, eps > 0, delta > 0",
)
def weak_law_of_large_numbers(p: Script) -> None:
    """An average tends in probability to the expectation."""
    enough = p.have("u/(k*eps^2) <= delta", given="u, k in R, k > 0, k >= u/(delta*eps^2)")
    p.let("v", VARIANCE)
    p.have("v/(delta*eps^2) >= 0")
    p.witness("ceil(v/(delta*eps^2))")
    p.fix("m")
    p.have("m >= v/(delta*eps^2)")
    p.have("v/(m*eps^2) <= delta", by=enough.at(u="v", k="m"))
    p.use(chebyshev_for_average.at())


DIFFERENCES = (
    f"{DRAWS}, {STATISTIC}, c in Functions(R, R), all(abs(G(replaced(s, i, x)) - G(s)) <= c[i]"
    " for s in support(D^m) for i in 1..m for x in support(D))"
)
EXCESS = "(G(s) - E(G(u) for u ~ D^m))"
SQUARES = "sum(c[i]^2 for i in 1..m)"


@theorem(f"E(exp(t*{EXCESS}) for s ~ D^m) <= exp(t^2*{SQUARES}/8)", given=DIFFERENCES)
def bounded_differences_are_subgaussian(p: Script) -> None:
    """A function that no single draw moves much is subgaussian."""
    base, step = p.induction("m", generalising="G")
    base.use(mean_over_no_draws)
    step.let("L(s, x)", "G(replaced(s, m + 1, x))")
    step.let("F(s)", "E(L(s, x) for x ~ D)")
    step.let("k", "exp(t^2*c[m + 1]^2/8)")
    longer = step.have(
        "replaced(s, m + 1, x) in support(D^(m + 1))",
        given="s in support(D^m), x in support(D)",
        by=support_of_one_more_draw.at(),
    )
    moved = step.have(
        "abs(G(replaced(s, i, x)) - G(s)) <= c[i]",
        given="s in support(D^(m + 1)), i in 1..(m + 1), x in support(D)",
    )
    with step.have(
        "abs(F(replaced(s, i, y)) - F(s)) <= c[i]",
        given="s in support(D^m), i in 1..m, y in support(D)",
    ) as averaged:
        with averaged.have(
            "abs(L(replaced(s, i, y), x) - L(s, x)) <= c[i]", "x in support(D)"
        ) as one:
            one.have(
                "replaced(replaced(s, i, y), m + 1, x) == replaced(replaced(s, m + 1, x), i, y)"
            )
            one.use([longer.at(), moved.at(s="replaced(s, m + 1, x)", x="y")])
        averaged.have("F(replaced(s, i, y)) - F(s) <= c[i]").termwise("x", by=one.at())
        averaged.have("F(replaced(s, i, y)) - F(s) >= -c[i]").termwise("x", by=one.at())
    step.induction_hypothesis(G="F")
    with step.have(
        "E(exp(t*(L(s, x) - mu)) for x ~ D) <= k*exp(t*(F(s) - mu))",
        given="mu in R, s in support(D^m)",
    ) as last:
        with last.have("L(s, x) - L(s, y) <= c[m + 1]", given="x, y in support(D)") as two:
            two.have("replaced(s, m + 1, x) == replaced(replaced(s, m + 1, y), m + 1, x)")
            two.use([longer.at(x="y"), moved.at(s="replaced(s, m + 1, y)", i="m + 1")])
        last.let("M", "E(exp(t*(L(s, x) - F(s))) for x ~ D)")
        last.have("M <= k", by=hoeffding_lemma_for_oscillation.at(f="L(s)", c="c[m + 1]"))
        last.have("E(exp(t*(L(s, x) - mu)) for x ~ D) == M*exp(t*(F(s) - mu))").termwise(
            "x", by=exp_of_sum.at(x="t*(L(s, x) - F(s))", y="t*(F(s) - mu)")
        )
    step.let("nu", "E(F(u) for u ~ D^m)")
    step.have("E(G(u) for u ~ D^(m + 1)) == nu", by=mean_by_last_draw.at())
    step.have(f"E(exp(t*(F(s) - nu)) for s ~ D^m) <= exp(t^2*{SQUARES}/8)")
    step.have(
        "E(E(exp(t*(L(s, x) - nu)) for x ~ D) for s ~ D^m) <= k*E(exp(t*(F(s) - nu)) for s ~ D^m)"
    ).termwise("s", by=last.at(mu="nu"))
    step.chain(
        "E(exp(t*(G(s) - E(G(u) for u ~ D^(m + 1)))) for s ~ D^(m + 1))",
        "== E(exp(t*(G(s) - nu)) for s ~ D^(m + 1))",
        ("== E(E(exp(t*(L(s, x) - nu)) for x ~ D) for s ~ D^m)", mean_by_last_draw),
        f"<= k*exp(t^2*{SQUARES}/8)",
        (
            "== exp(t^2*sum(c[i]^2 for i in 1..(m + 1))/8)",
            exp_of_sum.at(x="t^2*c[m + 1]^2/8", y=f"t^2*{SQUARES}/8"),
        ),
    )


@theorem(tails(EXCESS, "r", f"-2*r^2/{SQUARES}"), given=f"{DIFFERENCES}, {SQUARES} > 0, r >= 0")
def mcdiarmid(p: Script) -> None:
    """McDiarmid's inequality, where changing draw i changes G by at most c[i]."""
    p.have(
        f"E(exp(t*{EXCESS}) for s ~ D^m) <= exp(t^2*{SQUARES}/8)",
        given="t in R",
        by=bounded_differences_are_subgaussian.at(),
    )
    p.use(tails_from_moments, G=f"s -> {EXCESS}", w=SQUARES)


@theorem(
    f"{MEAN} <= a*(2 + sqrt(log(b)))",
    given=f"{VARIABLE}, a > 0, b >= 1,"
    " all(P(f(x) > t for x ~ D) <= 2*b*exp(-t^2/a^2) for t in R if t >= 0)",
)
def subgaussian_tail_bounds_the_mean(p: Script) -> None:
    """A tail that falls like a Gaussian's bounds the expectation, layer by layer."""
    scaled = p.have("a*u <= a*v", given="u, v in R, u <= v")
    p.obtain("r in R", "r == sqrt(log(b))")
    p.have("r >= 0 and b == exp(r^2)").have("r^2 == log(b)")
    p.let("level(k)", "a*(r + k + 1)")
    p.let("cut(k)", "E(min(f(x), level(k)) for x ~ D)")
    with p.have("P(f(x) > level(k) for x ~ D) <= exp(-2*k) - exp(-2*(k + 1))", "k in N") as layer:
        layer.have("level(k) >= 0")
        layer.have("-level(k)^2/a^2 == -(r + k + 1)^2")
        layer.have("r^2 - (r + k + 1)^2 <= -2*k - 1")
        layer.chain(
            "P(f(x) > level(k) for x ~ D)",
            ("<= 2*b*exp(-level(k)^2/a^2)", "level(k)"),
            "== 2*exp(r^2)*exp(-(r + k + 1)^2)",
            "<= 2*exp(-2*k - 1)",
            "<= exp(-2*k) - exp(-2*(k + 1))",
        )
    with p.have("cut(k) <= a*(2 + r - exp(-2*k))", given="k in N") as below:
        base, step = below.induction("k")
        base.have("cut(0) <= level(0)")
        step.have("cut(k + 1) <= cut(k) + a*P(f(x) > level(k) for x ~ D)").termwise()
        step.have("P(f(x) > level(k) for x ~ D) <= exp(-2*k) - exp(-2*(k + 1))", by=layer.at())
        step.have(
            "a*P(f(x) > level(k) for x ~ D) <= a*(exp(-2*k) - exp(-2*(k + 1)))",
            by=scaled.at(u="P(f(x) > level(k) for x ~ D)", v="exp(-2*k) - exp(-2*(k + 1))"),
        )
    p.obtain(
        "z in support(D)",
        "all(f(y) <= f(z) for y in support(D))",
        by=[finite_set_has_max.at(A="support(D)"), support_is_not_empty.at()],
    )
    p.obtain("n in N", "n >= f(z)/a").witness("ceil(abs(f(z)/a))")
    p.have("f(z) <= level(n)")
    p.have(f"{MEAN} <= cut(n)")
    p.have("cut(n) <= a*(2 + r - exp(-2*n))", by=below.at(k="n"))
    p.have("2 + r - exp(-2*n) <= 2 + sqrt(log(b))")
    p.use(scaled.at(u="2 + r - exp(-2*n)", v="2 + sqrt(log(b))"))


@theorem(
    f"{MEAN} <= sqrt(2*v*log(n))",
    given=f"{VARIABLE}, v > 0, n >= 1,"
    " all(E(exp(t*f(x)) for x ~ D) <= n*exp(t^2*v/2) for t in R if t > 0)",
)
def exponential_moments_bound_the_mean(p: Script) -> None:
    """A bound on the exponential moments gives one on the expectation."""
    p.obtain("mu in R", f"mu == {MEAN}")
    p.have("2*v*log(n) >= 0")
    _, positive = p.cases("mu <= 0", "mu > 0")
    positive.obtain("t in R", "t > 0, t*v == mu").witness("mu/v")
    positive.have(f"E(t*f(x) for x ~ D) == t*{MEAN}")
    positive.have("exp(t*mu) <= n*exp(t^2*v/2)", by=[jensen_for_exp.at(f="x -> t*f(x)"), "t"])
    positive.have("t*mu <= log(n) + t^2*v/2")
    positive.have("mu^2 <= 2*v*log(n)")
    positive.use(root_of_square_bound, x="mu", y="2*v*log(n)")


SUBGAUSSIANS = (
    f"{FAMILY}, any(i in I for i in Y), f in Functions(Y, Functions), v > 0,"
    " all(E(exp(t*f(i, x)) for x ~ D) <= exp(t^2*v/2) for i in I for t in R)"
)


@theorem("E(max(f(i, x) for i in I) for x ~ D) <= sqrt(2*v*log(card(I)))", given=SUBGAUSSIANS)
def massart(p: Script) -> None:
    """Massart's bound on the largest of finitely many subgaussian variables."""
    p.let("M(x)", "max(f(i, x) for i in I)")
    with p.have("exp(t*M(x)) <= sum(exp(t*f(i, x)) for i in I)", "t in R, x in Points") as each:
        each.obtain("j in I", "f(j, x) == M(x)", by=max_is_attained)
        each.use(term_is_at_most_sum, A="I", y="j", f="i -> exp(t*f(i, x))")
    p.have("E(exp(t*M(x)) for x ~ D) <= card(I)*exp(t^2*v/2)", given="t in R").chain(
        "E(exp(t*M(x)) for x ~ D)",
        "<= E(sum(exp(t*f(i, x)) for i in I) for x ~ D)",
        ("== sum(E(exp(t*f(i, x)) for x ~ D) for i in I)", mean_of_sum),
        "<= sum(exp(t^2*v/2) for i in I)",
    )
    p.have("card(I) >= 1", by=set_with_an_element_has_positive_size)
    p.use(exponential_moments_bound_the_mean, f="M", n="card(I)")


@theorem(
    "E(max(abs(f(i, x)) for i in I) for x ~ D) <= sqrt(2*v*log(2*card(I)))", given=SUBGAUSSIANS
)
def massart_for_absolute_values(p: Script) -> None:
    """Massart's bound on the largest absolute value."""
    p.let("M(x)", "max(abs(f(i, x)) for i in I)")
    p.let("g(t, i, x)", "exp(t*f(i, x)) + exp((-t)*f(i, x))")
    with p.have("exp(t*M(x)) <= sum(g(t, i, x) for i in I)", "t in R, x in Points") as each:
        each.obtain("j in I", "abs(f(j, x)) == M(x)", by=max_is_attained)
        each.have("t*M(x) == t*f(j, x) or t*M(x) == (-t)*f(j, x)")
        each.use(term_is_at_most_sum, A="I", y="j", f="i -> g(t, i, x)")
    with p.have("E(g(t, j, x) for x ~ D) <= 2*exp(t^2*v/2)", given="t in R, j in I") as both:
        both.have("E(exp((-t)*f(j, x)) for x ~ D) <= exp((-t)^2*v/2)", by="-t")
        both.have("E(exp(t*f(j, x)) for x ~ D) <= exp(t^2*v/2)", by="t")
    p.have("E(exp(t*M(x)) for x ~ D) <= 2*card(I)*exp(t^2*v/2)", given="t in R").chain(
        "E(exp(t*M(x)) for x ~ D)",
        "<= E(sum(g(t, i, x) for i in I) for x ~ D)",
        ("== sum(E(g(t, i, x) for x ~ D) for i in I)", mean_of_sum),
        "<= sum(2*exp(t^2*v/2) for i in I)",
    )
    p.have("card(I) >= 1", by=set_with_an_element_has_positive_size)
    p.use(exponential_moments_bound_the_mean, f="M", n="2*card(I)")
