"""How many examples a finite class needs, or one of finite dimension; and the Hamming cube."""

from ...proofs.script import Script
from ..finite_sets.counting import (
    image_of_two_sets_is_finite,
    sum_of_two,
    sum_over_pairs,
    sum_with_one_term,
    terms_of_zero_sum_vanish,
)
from ..finite_sets.extremes import finite_set_has_min
from ..finite_sets.numbers import exp_increases, exp_of_sum, power_increases, power_of_exp, vectors
from ..finite_sets.sums import set_of_some_size_has_an_element
from ..probability.concentration import hoeffding_tails, mcdiarmid
from ..probability.draws import draw_is_in_support, probability_that_all_draws_hit, support_of_draws
from ..probability.laws import (
    mean_as_sum,
    mean_under_uniform,
    probability_of_a_point,
    samples,
    support,
    union_bound_with_one_bound,
    weight_is_nonnegative,
)
from ..shattering.classes import shattered_set_of_each_size
from ..shattering.sauer import sauer_closed_form
from ..shelf import definition, theorem
from .free_lunch import EXAMPLES, LEARNERS, no_free_lunch
from .fundamental import (
    choice_is_a_member,
    representative_means_small_deviation,
    shattered_labelling_is_realisable,
    vc_inequality,
)
from .learning import BOUNDED, LEARNER, SAMPLES, SETTING, erm_is_nearly_best, is_erm, representative

is_consistent = definition(
    f"is_consistent({LEARNER}, H, loss in Functions(Y, Functions))",
    "all(A(m, s) in H and empirical_risk(loss, s, m, A(m, s)) == 0"
    f" for m in N if m >= 1 for s in {SAMPLES}"
    " if any(empirical_risk(loss, s, m, h) == 0 for h in H))",
    "If some hypothesis of H has no loss on the sample, the learner A picks such a one.",
    domains="Y",
)

FINITE = f"{SETTING}, finite(H), {BOUNDED}"
DRAWN = "D in Laws, m in N, m >= 1"
CONSISTENT = f"{LEARNER}, is_consistent(A, H, loss), any(risk(loss, D, h) == 0 for h in H)"
ERM = f"{LEARNER}, is_erm(A, H, loss)"
ANY_LEARNER = f"for {LEARNER}"
BAD_FIT = (
    "P(any(risk(loss, D, h) > eps and empirical_risk(loss, s, m, h) == 0 for h in H) for s ~ D^m)"
)
ACCURATE = "P(risk(loss, D, A(m, s)) <= eps for s ~ D^m)"
REPRESENTATIVE = "P(representative(H, loss, D, s, m, eps) for s ~ D^m)"
DEVIATING = (
    "P(any(abs(empirical_risk(loss, s, m, h) - risk(loss, D, h)) > eps for h in H) for s ~ D^m)"
)
NEARLY_BEST = "P(all(risk(loss, D, A(m, s)) <= risk(loss, D, h) + eps for h in H) for s ~ D^m)"


@theorem(
    "E(f(x) for x ~ D) > 0",
    given="D in Laws, f in Functions, all(f(x) >= 0 for x in Points), y in support(D), f(y) > 0",
)
def one_point_makes_the_mean_positive(p: Script) -> None:
    """A nonnegative variable that is positive at a point with weight has a positive mean."""
    p.have("D(y) > 0", by=[support, weight_is_nonnegative.at(x="y")])
    p.have("P(x == y for x ~ D) > 0", by=probability_of_a_point.at())
    p.have("E(f(x) for x ~ D) >= f(y)*P(x == y for x ~ D)").termwise("x")


@theorem("n*(1 - eps)^m <= n*exp(-m*eps)", given="m in N, n >= 0, eps <= 1")
def power_is_at_most_exp(p: Script) -> None:
    """Since 1 - eps is at most exp(-eps)."""
    p.have("1 - eps <= exp(-eps)")
    p.have("(1 - eps)^m <= exp(-eps)^m", by=power_increases.at(x="1 - eps", y="exp(-eps)", n="m"))
    p.have("(1 - eps)^m <= exp(-m*eps)", by=power_of_exp.at(x="-eps", n="m"))


@theorem("n*exp(-x) <= delta", given="n > 0, delta > 0, x >= log(n/delta)")
def exponent_beats_the_count(p: Script) -> None:
    """How large an exponent must be, to outweigh a union bound."""


@theorem(
    "P(empirical_risk(loss, s, m, h) == 0 for s ~ D^m) <= (1 - eps)^m",
    given=f"{SETTING}, {BOUNDED}, {DRAWN}, h in H, risk(loss, D, h) >= eps",
)
def bad_hypothesis_rarely_fits(p: Script) -> None:
    """Each example exposes a hypothesis with at least the probability of its risk."""
    p.let("right", "{z in Points : loss(h, z) == 0}")
    p.let("q", "P(z in right for z ~ D)")
    p.have("0 <= q")
    p.have("q + E(loss(h, z) for z ~ D) <= 1")
    with p.have(
        "P(empirical_risk(loss, s, m, h) == 0 for s ~ D^m)"
        " <= P(all(s[i] in right for i in 1..m) for s ~ D^m)"
    ).termwise("s") as point:
        point.have("sum(loss(h, s[i]) for i in 1..m) == m*empirical_risk(loss, s, m, h)")
        point.use(terms_of_zero_sum_vanish, A="1..m", f="i -> loss(h, s[i])")
    p.use(probability_that_all_draws_hit, A="right")
    p.use(power_increases, x="q", y="1 - eps", n="m")


@theorem(f"{BAD_FIT} <= card(H)*(1 - eps)^m", given=f"{FINITE}, {DRAWN}, eps <= 1")
def some_bad_hypothesis_rarely_fits(p: Script) -> None:
    """The union bound over the hypotheses whose risk is over eps."""
    p.let("fits(h, s)", "risk(loss, D, h) > eps and empirical_risk(loss, s, m, h) == 0")
    p.have("0 <= (1 - eps)^m", by=power_increases.at(x="1 - eps", y="1", n="m"))
    bad, good = p.have("P(fits(h, s) for s ~ D^m) <= (1 - eps)^m", given="h in H").cases(
        "risk(loss, D, h) > eps", "risk(loss, D, h) <= eps"
    )
    bad.have("P(fits(h, s) for s ~ D^m) <= P(empirical_risk(loss, s, m, h) == 0 for s ~ D^m)")
    bad.use(bad_hypothesis_rarely_fits.at())
    good.have("P(fits(h, s) for s ~ D^m) == 0")
    p.use(union_bound_with_one_bound, D="D^m", I="H", A="fits", q="(1 - eps)^m")


@theorem(f"{ACCURATE} >= 1 - {BAD_FIT}", given=f"{SETTING}, {BOUNDED}, {DRAWN}, {CONSISTENT}")
def consistent_learner_errs_only_on_a_bad_fit(p: Script) -> None:
    """The target fits every sample that can be drawn, so the learner's answer does too."""
    p.obtain("c in H", "risk(loss, D, c) == 0")
    p.have(
        "loss(c, y) == 0",
        given="y in support(D)",
        by=one_point_makes_the_mean_positive.at(f="loss(c)"),
    )
    point = p.termwise("s")
    point.have("loss(c, s[i]) == 0", given="i in 1..m", by=draw_is_in_support.at())
    point.have("sum(loss(c, s[i]) for i in 1..m) == 0")
    point.have("empirical_risk(loss, s, m, c) == 0")
    point.have("A(m, s) in H and empirical_risk(loss, s, m, A(m, s)) == 0", by=is_consistent)


@theorem(
    f"{ACCURATE} >= 1 - delta",
    given=f"{FINITE}, {DRAWN}, {CONSISTENT}, card(H) <= n, eps <= 1, n*(1 - eps)^m <= delta",
)
def finite_class_is_learnt(p: Script) -> None:
    """A consistent learner, where one of at most n hypotheses has no risk."""
    p.have("0 <= (1 - eps)^m", by=power_increases.at(x="1 - eps", y="1", n="m"))
    p.have("card(H)*(1 - eps)^m <= n*(1 - eps)^m")
    p.use([consistent_learner_errs_only_on_a_bad_fit.at(), some_bad_hypothesis_rarely_fits.at()])


@theorem(
    f"{ACCURATE} >= 1 - delta",
    given=f"{FINITE}, {DRAWN}, {CONSISTENT}, card(H) >= 1, delta > 0, m*eps >= log(card(H)/delta)",
)
def occams_razor(p: Script) -> None:
    """The usual form of that bound."""
    small, large = p.cases("eps <= 1", "eps > 1")
    small.have(
        "card(H)*exp(-m*eps) <= delta", by=exponent_beats_the_count.at(n="card(H)", x="m*eps")
    )
    small.use([power_is_at_most_exp.at(n="card(H)"), finite_class_is_learnt.at(n="card(H)")])
    large.have("E(loss(h, z) for z ~ D) <= 1", given="h in H")
    large.have(f"{BAD_FIT} == 0")
    large.use(consistent_learner_errs_only_on_a_bad_fit.at())


@theorem(f"any(is_consistent(A, H, loss) {ANY_LEARNER})", given=SETTING)
def consistent_learner_exists(p: Script) -> None:
    """Choose among the hypotheses that fit."""
    p.let("fitting(s, m)", "{h in H : empirical_risk(loss, s, m, h) == 0}")
    p.witness("m -> s -> choose(fitting(s, m))")
    p.unfold(is_consistent)
    p.fix("m, s")
    p.obtain("h in fitting(s, m)")
    p.use(choice_is_a_member, A="fitting(s, m)", x="h")


@theorem(f"any(is_erm(A, H, loss) {ANY_LEARNER})", given=f"{SETTING}, finite(H), card(H) >= 1")
def finite_class_has_an_erm(p: Script) -> None:
    """Choose among the hypotheses of least empirical risk."""
    p.let("seen(s, m, h)", "empirical_risk(loss, s, m, h)")
    p.let("best(s, m)", "{h in H : all(seen(s, m, g) >= seen(s, m, h) for g in H)}")
    p.have("any(h in H for h in Y)", by=set_of_some_size_has_an_element.at(A="H"))
    p.witness("m -> s -> choose(best(s, m))")
    p.unfold(is_erm)
    p.fix("m, s")
    p.obtain("h in best(s, m)", by=finite_set_has_min.at(A="H", f="seen(s, m)"))
    p.use(choice_is_a_member, A="best(s, m)", x="h")


@theorem(f"{DEVIATING} <= 2*card(H)*exp(-2*m*eps^2)", given=f"{FINITE}, {DRAWN}, eps >= 0")
def some_hypothesis_rarely_deviates(p: Script) -> None:
    """Hoeffding's inequality for each hypothesis, and the union bound."""
    p.let("off(h, s)", "abs(empirical_risk(loss, s, m, h) - risk(loss, D, h)) > eps")
    with p.have("P(off(h, s) for s ~ D^m) <= 2*exp(-2*m*eps^2)", given="h in H") as one:
        gap = "abs(sum(loss(h, s[i]) for i in 1..m)/m - E(loss(h, z) for z ~ D))"
        one.have(f"P(off(h, s) for s ~ D^m) <= P({gap} >= eps for s ~ D^m)")
        one.use(hoeffding_tails, f="loss(h)", a=0, b=1)
    p.use(union_bound_with_one_bound, D="D^m", I="H", A="off", q="2*exp(-2*m*eps^2)")


@theorem(
    f"{REPRESENTATIVE} >= 1 - delta",
    given=f"{FINITE}, {DRAWN}, card(H) <= n, eps >= 0, 2*n*exp(-2*m*eps^2) <= delta",
)
def finite_class_converges_uniformly(p: Script) -> None:
    """Uniform convergence for at most n hypotheses."""
    p.have(f"{REPRESENTATIVE} + {DEVIATING} >= 1").termwise("s", by=representative)
    p.have("card(H)*exp(-2*m*eps^2) <= n*exp(-2*m*eps^2)")
    p.use(some_hypothesis_rarely_deviates.at())


@theorem(
    "P(empirical_risk(loss, s, m, h) <= empirical_risk(loss, s, m, g) for s ~ D^m)"
    " <= exp(-m*eps^2/2)",
    given=f"{SETTING}, {BOUNDED}, {DRAWN}, g, h in H, eps >= 0,"
    " risk(loss, D, h) >= risk(loss, D, g) + eps",
)
def worse_hypothesis_rarely_wins(p: Script) -> None:
    """One side of Hoeffding's inequality, for the difference of two losses."""
    p.let("f(z)", "loss(g, z) - loss(h, z)")
    p.have("E(f(z) for z ~ D) == E(loss(g, z) for z ~ D) - E(loss(h, z) for z ~ D)")
    p.have(
        "P(empirical_risk(loss, s, m, h) <= empirical_risk(loss, s, m, g) for s ~ D^m)"
        " <= P(sum(f(s[i]) for i in 1..m)/m - E(f(z) for z ~ D) >= eps for s ~ D^m)"
    ).termwise("s").have(
        "sum(f(s[i]) for i in 1..m)/m"
        " == sum(loss(g, s[i]) for i in 1..m)/m - sum(loss(h, s[i]) for i in 1..m)/m"
    )
    p.have("all(-1 <= f(z) <= 1 for z in support(D))")
    p.use(hoeffding_tails, a=-1, b=1)


@theorem(
    f"{NEARLY_BEST} >= 1 - delta",
    given=f"{FINITE}, {DRAWN}, {ERM}, card(H) <= n, eps >= 0, n*exp(-m*eps^2/2) <= delta",
)
def finite_class_is_learnt_agnostically(p: Script) -> None:
    """ERM picks a bad hypothesis only if it does as well on the sample as the best one."""
    p.have("A(m, i -> choose(Points)) in H", by=[is_erm, "m", "i in R -> choose(Points)"])
    p.obtain(
        "g in H",
        "all(risk(loss, D, h) >= risk(loss, D, g) for h in H)",
        by=finite_set_has_min.at(A="H", f="h -> risk(loss, D, h)"),
    )
    p.let("worse(h)", "risk(loss, D, h) >= risk(loss, D, g) + eps")
    p.let("wins(h, s)", "empirical_risk(loss, s, m, h) <= empirical_risk(loss, s, m, g)")
    p.let("fools(h, s)", "worse(h) and wins(h, s)")
    bad, good = p.have("P(fools(h, s) for s ~ D^m) <= exp(-m*eps^2/2)", given="h in H").cases(
        "worse(h)", "not worse(h)"
    )
    bad.have("P(fools(h, s) for s ~ D^m) <= P(wins(h, s) for s ~ D^m)")
    bad.use(worse_hypothesis_rarely_wins.at())
    good.have("P(fools(h, s) for s ~ D^m) == 0")
    p.have(f"{NEARLY_BEST} + P(any(fools(h, s) for h in H) for s ~ D^m) >= 1").termwise("s").have(
        "A(m, s) in H and wins(A(m, s), s)", by=[is_erm, "m"]
    )
    p.have("card(H)*exp(-m*eps^2/2) <= n*exp(-m*eps^2/2)")
    p.use(union_bound_with_one_bound, D="D^m", I="H", A="fools", q="exp(-m*eps^2/2)")


OF_DIMENSION = (
    f"H in Classes, finite_vc(H), D in Laws({EXAMPLES}), m in N, m >= 1,"
    " d in N, vc(H) <= d, 1 <= d <= 2*m, eps >= 0"
)


@theorem(
    "P(representative(H, zero_one, D, s, m, eps) for s ~ D^m) >= 1 - delta",
    given=f"{OF_DIMENSION}, 2*(e*(2*m)/d)^d*exp(-m*eps^2/2) <= delta",
)
def dimension_bounds_the_deviation(p: Script) -> None:
    """The VC inequality with Sauer's bound."""
    p.let("bad", "P(deviation(H, zero_one, D, s, m) >= eps for s ~ D^m)")
    p.have("growth(H, 2*m) <= (e*(2*m)/d)^d", by=sauer_closed_form.at(m="2*m"))
    p.chain(
        "bad",
        ("<= 2*growth(H, 2*m)*exp(-m*eps^2/2)", vc_inequality.at()),
        "<= 2*(e*(2*m)/d)^d*exp(-m*eps^2/2)",
    )
    p.have("P(representative(H, zero_one, D, s, m, eps) for s ~ D^m) >= 1 - bad").termwise("s").use(
        representative_means_small_deviation.at()
    )


@theorem(
    "P(all(risk(zero_one, D, A(m, s)) <= risk(zero_one, D, h) + eps for h in H) for s ~ D^m)"
    " >= 1 - delta",
    given=f"{OF_DIMENSION}, A in {LEARNERS}, is_erm(A, H, zero_one),"
    " 2*(e*(2*m)/d)^d*exp(-m*(eps/2)^2/2) <= delta",
)
def dimension_bounds_the_excess_risk(p: Script) -> None:
    """ERM is within eps of the best if every deviation is within eps/2."""
    p.use([dimension_bounds_the_deviation.at(eps="eps/2"), erm_is_nearly_best.at(loss="zero_one")])


@theorem(
    "any(any(risk(zero_one, D, h) == 0 for h in H)"
    f" and P(risk(zero_one, D, A(s)) <= eps for s ~ D^k) < 1 - delta for D in Laws({EXAMPLES}))",
    given=f"H in Classes, finite_vc(H), d in N, vc(H) >= d, d >= 1, k in N, k <= m, 2*m <= d,"
    f" A in Functions(Functions(R, {EXAMPLES}), Sets), eps <= 1/8, delta < 1/7",
)
def half_the_dimension_is_too_few(p: Script) -> None:
    """No Free Lunch on a shattered set: with at most d/2 examples, every learner may fail."""
    p.obtain("C in shattered(H)", "card(C) == d", by=shattered_set_of_each_size.at(n="d"))
    p.let("cost(f, s)", "risk(zero_one, labelled(C, f), A(s))")
    p.obtain(
        "f in Sets",
        "P(cost(f, s) > 1/8 for s ~ labelled(C, f)^k) >= 1/7",
        by=no_free_lunch.at(m="k"),
    )
    p.let("Q", "labelled(C, f)")
    p.obtain("h in H", "risk(zero_one, Q, h) == 0", by=shattered_labelling_is_realisable.at())
    p.have("P(cost(f, s) <= eps for s ~ Q^k) + P(cost(f, s) > 1/8 for s ~ Q^k) <= 1")
    p.witness("Q")


@theorem(
    "risk(zero_one, D, g) <= risk(zero_one, D, h)",
    given=f"D in Laws({EXAMPLES}), g, h in Sets,"
    " all(D((x, x in g)) >= D((x, x not in g)) for x in Points)",
)
def likelier_label_is_best(p: Script) -> None:
    """A classifier that gives each point its likelier label has the least risk."""
    p.let("S", "{first(z) for z in support(D)}")
    p.let("both", "{0 < 1, 1 < 0}")
    p.let("grid", "{(x, y) for x in S for y in both}")
    p.let("cost(c, x, y)", "D((x, y))*zero_one(c, (x, y))")
    p.have("finite(grid)", by=image_of_two_sets_is_finite.at(A="S", B="both", k="x -> y -> (x, y)"))
    with p.have("z in grid", given="z in support(D)") as q:
        q.have("first(z) in S and second(z) in both and z == (first(z), second(z))")
    with p.have("risk(zero_one, D, c) == sum(D((x, x not in c)) for x in S)", "c in Sets") as q:
        q.have(
            "sum(sum(cost(c, x, y) for y in both) for x in S) == sum(D((x, x not in c)) for x in S)"
        ).termwise("x").use(sum_of_two, y="0 < 1", z="1 < 0", f="y -> cost(c, x, y)")
        q.use(mean_as_sum, A="grid", f="zero_one(c)")
        q.use(sum_over_pairs, A="S", B="both", f="z -> D(z)*zero_one(c, z)")
    with p.have(
        "sum(D((x, x not in g)) for x in S) <= sum(D((x, x not in h)) for x in S)"
    ).termwise("x") as q:
        q.have("(x not in h) == (x in g) or (x not in h) == (x not in g)")
    p.use(["g", "h"])


COIN = "uniform({0, 1})"


@theorem(
    f"{COIN} in Laws and E(f(x) for x ~ {COIN}) == (f(0) + f(1))/2", given="f in Functions(R, R)"
)
def fair_coin(p: Script) -> None:
    """The uniform law on 0 and 1."""
    p.have("card({0, 1}) == 2", by=sum_of_two.at(y="0", z="1", f="x -> 1"))
    p.use([mean_under_uniform.at(A="{0, 1}"), sum_of_two.at(y="0", z="1")])


@theorem(
    "P(f(x) >= c + eps for x ~ D) <= 2*exp(-k*eps^2)",
    given="D in Laws, f in Functions, k > 0, eps >= 0, P(f(x) <= c for x ~ D) >= 1/2,"
    " all(P(f(x) - mu >= r for x ~ D) <= exp(-2*k*r^2) for r in R if r >= 0),"
    " all(P(f(x) - mu <= -r for x ~ D) <= exp(-2*k*r^2) for r in R if r >= 0)",
)
def tail_past_the_median(p: Script) -> None:
    """Concentration about any point gives concentration about a median."""
    p.let("tail", "P(f(x) >= c + eps for x ~ D)")
    p.obtain("a in R", "a == max(mu - c, 0)")
    p.obtain("b in R", "b == max(c + eps - mu, 0)")
    zero, positive = p.have("1/2 <= exp(-2*k*a^2)").cases("a == 0", "a > 0")
    zero.have("-2*k*a^2 == 0")
    positive.have("P(f(x) <= c for x ~ D) <= P(f(x) - mu <= -a for x ~ D)")
    positive.use("a")
    zero, positive = p.have("tail <= exp(-2*k*b^2)").cases("b == 0", "b > 0")
    zero.have("tail <= 1 and -2*k*b^2 == 0")
    positive.have("tail <= P(f(x) - mu >= b for x ~ D)")
    positive.use("b")
    p.have("a + b >= eps")
    p.have("eps^2 <= (a + b)^2")
    p.have("eps^2 <= 2*a^2 + 2*b^2")
    p.have("-2*k*a^2 - 2*k*b^2 <= -k*eps^2")
    p.have("exp(-2*k*b^2) <= 2*exp(-2*k*a^2)*exp(-2*k*b^2)")
    p.use(exp_of_sum, x="-2*k*a^2", y="-2*k*b^2")
    p.use(exp_increases, x="-2*k*a^2 + -2*k*b^2", y="-k*eps^2")


LIPSCHITZ = (
    f"D in Laws, n in N, n >= 1, f in Functions({SAMPLES}, R), L > 0,"
    " all(abs(f(s) - f(u)) <= L*sum(s[i] != u[i] for i in 1..n)/n for s, u in support(D^n))"
)
_CENTRED = "(f(s) - E(f(u) for u ~ D^n))"


@theorem(
    f"P({_CENTRED} >= r for s ~ D^n) <= exp(-2*(n/L^2)*r^2)"
    f" and P({_CENTRED} <= -r for s ~ D^n) <= exp(-2*(n/L^2)*r^2)"
    f" and P(abs({_CENTRED}) >= r for s ~ D^n) <= 2*exp(-2*(n/L^2)*r^2)",
    given=f"{LIPSCHITZ}, r >= 0",
)
def lipschitz_function_is_near_its_mean(p: Script) -> None:
    """McDiarmid's inequality, for a function that is Lipschitz in the Hamming distance."""
    with p.have(
        "abs(f(replaced(s, j, x)) - f(s)) <= L/n",
        given="s in support(D^n), j in 1..n, x in support(D)",
    ) as q:
        q.let("u", "replaced(s, j, x)")
        q.have(
            "u in support(D^n)",
            by=[support_of_draws.at(m="n"), support_of_draws.at(m="n", s="u"), samples],
        )
        q.let("distance", "sum(u[i] != s[i] for i in 1..n)")
        q.have("distance <= sum(1 if i == j else 0 for i in 1..n)")
        q.have("distance <= 1", by=sum_with_one_term.at(A="1..n", y="j", f="i -> 1"))
        q.have("abs(f(u) - f(s)) <= L*distance/n", by=["u", "s"])
        q.have("L*distance/n <= L/n")
    p.have("sum((L/n)^2 for i in 1..n) == L^2/n and L^2/n > 0")
    p.have("-2*r^2/sum((L/n)^2 for i in 1..n) == -2*(n/L^2)*r^2")
    p.use(mcdiarmid, m="n", G="f", c="i -> L/n")


@theorem(
    "P(abs(f(s) - c) >= eps for s ~ D^n) <= 4*exp(-(n/L^2)*eps^2)",
    given=f"{LIPSCHITZ}, eps >= 0,"
    " P(f(s) <= c for s ~ D^n) >= 1/2, P(f(s) >= c for s ~ D^n) >= 1/2",
)
def lipschitz_function_is_near_its_median(p: Script) -> None:
    """Apply the bound past the median to f and to -f."""
    p.let("mu", "E(f(u) for u ~ D^n)")
    p.let("k", "n/L^2")
    p.have("k > 0")
    for side, mirrored in ((">= r", "<= -r"), ("<= -r", ">= r")):
        tail = f"P(f(s) - mu {side} for s ~ D^n)"
        p.have(f"{tail} <= exp(-2*k*r^2)", "r >= 0", by=lipschitz_function_is_near_its_mean.at())
        p.have(f"P(-f(s) - -mu {mirrored} for s ~ D^n) <= exp(-2*k*r^2)", "r >= 0").have(
            f"P(-f(s) - -mu {mirrored} for s ~ D^n) <= {tail}"
        )
    p.have("P(-f(s) <= -c for s ~ D^n) >= P(f(s) >= c for s ~ D^n)")
    above, below = "P(f(s) >= c + eps for s ~ D^n)", "P(-f(s) >= -c + eps for s ~ D^n)"
    p.have(f"{above} <= 2*exp(-k*eps^2)", by=tail_past_the_median.at(D="D^n"))
    p.have(
        f"{below} <= 2*exp(-k*eps^2)",
        by=tail_past_the_median.at(D="D^n", f="s -> -f(s)", c="-c", mu="-mu"),
    )
    p.have(f"P(abs(f(s) - c) >= eps for s ~ D^n) <= {above} + {below}")


_SUBSETS = "{T in Sets : subset(T, {x[i] for i in 1..n})}"
_BITS = "(i in R -> 1 if i in 1..n and x[i] in T else 0)"
_STRINGS = "{v in R^n : all(v[i] in {0, 1} for i in 1..n)}"


@theorem(
    f"{{{_BITS} for T in {_SUBSETS}}} == {_STRINGS} and"
    f" all(T == U for T, U in {_SUBSETS} if all((x[i] in T) == (x[i] in U) for i in 1..n))",
    given="n in N, x in Functions(R, Points), all(i == j for i, j in 1..n if x[i] == x[j])",
)
def subsets_are_strings_of_bits(p: Script) -> None:
    """Each string of n bits tells one subset of n points."""
    p.let("bits(T)", _BITS)
    p.have(f"bits(T) in {_STRINGS}", given="T in Sets", by=vectors)
    with p.have(f"any(v == bits(T) for T in {_SUBSETS})", given=f"v in {_STRINGS}") as onto:
        onto.let("ones", "{x[j] for j in 1..n if v[j] == 1}")
        onto.have("bits(ones)(i) == v(i)", given="i in R", by=vectors)
        onto.witness("ones")
    p.have(f"{{bits(T) for T in {_SUBSETS}}} == {_STRINGS}")
    p.have("T == U", given=f"T, U in {_SUBSETS}, all((x[i] in T) == (x[i] in U) for i in 1..n)")


_IN_THE_END = (
    "all(any(all({} for n in N if n >= k) for k in N)"
    " for eps in R if eps > 0 for delta in R if delta > 0)"
)
_TO_ZERO, _TO_ONE = map(_IN_THE_END.format, ("far(n, eps) < delta", "near(n, eps) > 1 - delta"))


@theorem(
    f"{_TO_ZERO} <=> {_TO_ONE}",
    given="far, near in Functions(R, Functions(R, R)),"
    " all(far(n, eps) + near(n, eps) == 1 for n in N for eps in R if eps > 0)",
)
def limit_of_complement(p: Script) -> None:
    """Probabilities tend to 0 exactly if those of the complements tend to 1."""
    for one, other, tail in (
        (_TO_ZERO, _TO_ONE, "far(n, eps) < delta"),
        (_TO_ONE, _TO_ZERO, "near(n, eps) > 1 - delta"),
    ):
        with p.have(other, given=one) as q:
            q.fix("eps, delta")
            q.obtain("k in N", f"all({tail} for n in N if n >= k)", by=["eps", "delta"])
            q.witness("k")
