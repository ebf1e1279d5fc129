"""The VC inequality, and the fundamental theorem of statistical learning."""

from ...proofs.script import Axiom, Script
from ..finite_sets.extremes import max_is_attained_bound, naturals_have_min
from ..finite_sets.numbers import exp_increases, exp_of_sum
from ..finite_sets.sums import image_is_no_larger, term_is_at_most_sum
from ..probability.concentration import (
    exponential_moments_bound_the_mean,
    exponential_moments_multiply,
    hoeffding_lemma,
)
from ..probability.inequalities import chernoff, jensen_for_exp
from ..probability.laws import mean_of_sum
from ..shattering.classes import (
    labellings_are_at_most_growth,
    restrict,
    shattered_set_of_each_size,
    shatters,
)
from ..shattering.sauer import sauer_closed_form
from ..shelf import theorem
from .free_lunch import EXAMPLES, LEARNERS, no_free_lunch, risk_counts_disagreements
from .learning import (
    BOUNDED,
    SIZES,
    agnostic_learning_is_learning,
    converges_uniformly,
    is_erm,
    learns,
    representative,
    uniform_convergence_suffices,
)
from .symmetrisation import (
    DRAWN,
    FEW,
    SIGNS,
    TWO,
    behaviours,
    deviation,
    deviation_is_defined,
    discrepancy,
    discrepancy_is_defined,
    ghost_sample,
    random_sign_is_centred,
    random_signs_change_nothing,
)

AT_MOST_Q = "all(card(behaviours(H, loss, C)) <= q for C in Sets if finite(C) and card(C) <= 2*m)"
CLASS = f"H in Classes, D in Laws({EXAMPLES})"
_WORST = (
    "any(h in H and all(abs(empirical_risk(zero_one, s, m, g) - risk(zero_one, D, g))"
    " <= abs(empirical_risk(zero_one, s, m, h) - risk(zero_one, D, h)) for g in H) for h in Sets)"
)
ANY_SIZES = "for M in Functions(R, Functions(R, R))"


@theorem(
    f"E(exp(t*sum(w[i]*c[i] for i in 1..m)/m) for w ~ {SIGNS}^m) <= exp(t^2*(1/m)/2)",
    given="m in N, m >= 1, c in Functions(R, R), all(-1 <= c[i] <= 1 for i in 1..m)",
)
def signed_average_is_subgaussian(p: Script) -> None:
    """Hoeffding's lemma for numbers in [-1, 1] with random signs."""
    p.let("S", SIGNS)
    with p.have("E(exp(t/m*(x*c[i])) for x ~ S) <= exp((t/m)^2/2)", given="i in 1..m") as q:
        q.let("mu", "E(x*c[i] for x ~ S)")
        q.have("mu == 0", by=random_sign_is_centred.at(c="c[i]"))
        q.have("E(exp(t/m*(x*c[i])) for x ~ S) == E(exp(t/m*(x*c[i] - mu)) for x ~ S)")
        q.have("all(-1 <= x*c[i] <= 1 for x in support(S))")
        q.use(hoeffding_lemma, D="S", f="x -> x*c[i]", a=-1, b=1, t="t/m")
    p.have("sum((t/m)^2/2 for i in 1..m) == t^2*(1/m)/2")
    p.have(
        "E(exp(t*sum(w[i]*c[i] for i in 1..m)/m) for w ~ S^m)"
        " == E(exp(sum(t/m*(w[i]*c[i]) for i in 1..m)) for w ~ S^m)"
    ).termwise("w").have("t*sum(w[i]*c[i] for i in 1..m)/m == sum(t/m*(w[i]*c[i]) for i in 1..m)")
    p.use(exponential_moments_multiply, D="S", f="i -> x -> t/m*(x*c[i])", c="i -> (t/m)^2/2")


@theorem(
    f"E(exp(t*discrepancy(H, loss, w, s, u, m)) for w ~ {SIGNS}^m) <= 2*q*exp(t^2*(1/m)/2)",
    given=f"{FEW}, {BOUNDED}, m in N, m >= 1, {TWO}, {AT_MOST_Q}",
)
def discrepancy_has_small_moments(p: Script) -> None:
    """On two fixed samples there are at most q behaviours, and each is subgaussian."""
    p.let("C", "{s[i] for i in 1..m} ∪ {u[i] for i in 1..m}")
    p.let("B", "behaviours(H, loss, C)")
    p.let("W", f"{SIGNS}^m")
    with p.have("card(C) <= 2*m") as small:
        small.have("card(C) <= card({s[i] for i in 1..m}) + card({u[i] for i in 1..m})")
        small.use([image_is_no_larger.at(A="1..m", k="s"), image_is_no_larger.at(A="1..m", k="u")])
    p.have("finite(B) and card(B) <= q", by="C")
    p.let("total(f, w)", "sum(w[i]*(f(u[i]) - f(s[i])) for i in 1..m)")
    p.let("both(f, w)", "exp(t*total(f, w)/m) + exp((-t)*total(f, w)/m)")
    with p.have(
        "E(exp(t*discrepancy(H, loss, w, s, u, m)) for w ~ W)"
        " <= E(sum(both(f, w) for f in B) for w ~ W)"
    ).termwise("w") as point:
        point.let("size(h)", "abs(total(loss(h), w)/m)")
        point.obtain(
            "h in H",
            "discrepancy(H, loss, w, s, u, m) == size(h)",
            by=[
                discrepancy,
                discrepancy_is_defined.at(),
                max_is_attained_bound.at(A="H", f="size"),
            ],
        )
        point.let("g", "z -> loss(h, z) if z in C else 0")
        point.have("g in B", by=behaviours)
        point.have("total(g, w) == total(loss(h), w)")
        point.have("exp(t*abs(v/m)) <= exp(t*v/m) + exp((-t)*v/m)", given="v in R")
        point.have("exp(t*abs(total(g, w)/m)) <= both(g, w)", by="total(g, w)")
        point.use(term_is_at_most_sum, A="B", y="g", f="f -> both(f, w)")
    with p.have("sum(E(both(f, w) for w ~ W) for f in B) <= 2*exp(t^2*(1/m)/2)*card(B)").termwise(
        "f"
    ) as each:
        each.have("all(0 <= f(z) <= 1 for z in Points)", by=behaviours)
        each.have(
            "E(both(f, w) for w ~ W) == E(exp(t*total(f, w)/m) for w ~ W)"
            " + E(exp((-t)*total(f, w)/m) for w ~ W)"
        )
        for sign in ("t", "-t"):
            each.use(signed_average_is_subgaussian, t=sign, c="i -> f(u[i]) - f(s[i])")
    p.have("exp(t^2*(1/m)/2)*card(B) <= q*exp(t^2*(1/m)/2)")
    p.use(mean_of_sum, D="W", I="B", f="both")


@theorem(
    "E(exp(t*deviation(H, loss, D, s, m)) for s ~ D^m) <= 2*q*exp(t^2*(1/m)/2)",
    given=f"{FEW}, {BOUNDED}, {DRAWN}, {AT_MOST_Q}, t >= 0",
)
def deviation_has_small_moments(p: Script) -> None:
    """Compare with a ghost sample, then put random signs on the comparison."""
    p.let("gap(w, s, u)", "discrepancy(H, loss, w, s, u, m)")
    p.let("ghost", "E(E(exp(t*gap(i -> 1, s, u)) for u ~ D^m) for s ~ D^m)")
    with p.have("E(exp(t*deviation(H, loss, D, s, m)) for s ~ D^m) <= ghost").termwise("s") as q:
        q.let("mean", "E(t*gap(i -> 1, s, u) for u ~ D^m)")
        q.have("mean == t*E(gap(i -> 1, s, u) for u ~ D^m)")
        q.have(
            "deviation(H, loss, D, s, m) <= E(gap(i -> 1, s, u) for u ~ D^m)", by=ghost_sample.at()
        )
        q.have("t*deviation(H, loss, D, s, m) <= mean")
        q.use(exp_increases, x="t*deviation(H, loss, D, s, m)", y="mean")
        q.use(jensen_for_exp, D="D^m", f="u -> t*gap(i -> 1, s, u)")
    p.have(
        f"E(E(E(exp(t*gap(w, s, u)) for w ~ {SIGNS}^m) for u ~ D^m) for s ~ D^m)"
        " <= 2*q*exp(t^2*(1/m)/2)"
    ).termwise("s").termwise("u").use(discrepancy_has_small_moments.at())
    p.use(random_signs_change_nothing, f="v -> exp(t*v)")


@theorem(
    "finite(behaviours(H, zero_one, C))"
    " and (card(C) <= n => card(behaviours(H, zero_one, C)) <= growth(H, n))",
    given=f"H in Sets(Sets), C in Sets({EXAMPLES}), finite(C)",
)
def behaviours_are_at_most_growth(p: Script) -> None:
    """The 0-1 losses on some examples depend only on the labelling of their points."""
    p.let("S", "{first(z) for z in C}")
    p.let("losses(h)", "z -> zero_one(h, z) if z in C else 0")
    p.have("losses(h ∩ S) == losses(h)", given="h in Sets")
    p.let("all_losses", "{losses(T) for T in restrict(H, S)}")
    with p.have("losses(h) in all_losses", given="h in H") as q:
        q.have("h ∩ S in restrict(H, S)", by=restrict)
        q.witness("h ∩ S")
    with p.have("losses(T) in behaviours(H, zero_one, C)", given="T in restrict(H, S)") as q:
        q.obtain("h in H", "T == h ∩ S", by=restrict)
        q.have("losses(h) in behaviours(H, zero_one, C)", by=[behaviours, "h"])
        q.have("losses(T) == losses(h)")
    p.have("behaviours(H, zero_one, C) == all_losses", by=behaviours)
    p.have("finite(all_losses)")
    p.use(
        [
            image_is_no_larger.at(A="restrict(H, S)", k="losses"),
            image_is_no_larger.at(A="C", k="z -> first(z)"),
        ]
    )
    p.use(labellings_are_at_most_growth, m="n")


@theorem(_WORST, given=f"{CLASS}, s in Functions(R, {EXAMPLES}), m in R", routine=True, on=[_WORST])
def some_concept_deviates_most(p: Script) -> None:
    """Under the 0-1 loss, the largest deviation is attained."""
    p.use([deviation_is_defined.at(loss="zero_one"), behaviours_are_at_most_growth.at(n=0)])


@theorem(
    "representative(H, zero_one, D, s, m, eps) <=> deviation(H, zero_one, D, s, m) <= eps",
    given=f"{CLASS}, s in Functions(R, {EXAMPLES})",
)
def representative_means_small_deviation(p: Script) -> None:
    """A sample is eps-representative exactly if its largest deviation is at most eps."""
    off = "h -> abs(empirical_risk(zero_one, s, m, h) - risk(zero_one, D, h))"
    p.use([some_concept_deviates_most.at(), max_is_attained_bound.at(A="H", f=off)])
    p.use([representative, deviation])


@theorem(
    "E(exp(t*deviation(H, zero_one, D, s, m)) for s ~ D^m) <= 2*growth(H, 2*m)*exp(t^2*(1/m)/2)",
    given=f"{CLASS}, m in N, m >= 1, t >= 0",
)
def deviation_moments_by_growth(p: Script) -> None:
    """The exponential moments of the largest deviation."""
    p.use(behaviours_are_at_most_growth, n="2*m")
    p.use(deviation_has_small_moments, loss="zero_one", q="growth(H, 2*m)")


@theorem(
    "E(deviation(H, zero_one, D, s, m) for s ~ D^m) <= sqrt(2*log(2*growth(H, 2*m))/m)",
    given=f"{CLASS}, m in N, m >= 1",
)
def expected_deviation(p: Script) -> None:
    """The mean of the largest deviation, by the growth function."""
    p.use(deviation_moments_by_growth.at())
    p.use(
        exponential_moments_bound_the_mean,
        D="D^m",
        f="s -> deviation(H, zero_one, D, s, m)",
        v="1/m",
        n="2*growth(H, 2*m)",
    )


@theorem(
    "P(deviation(H, zero_one, D, s, m) >= eps for s ~ D^m) <= 2*growth(H, 2*m)*exp(-m*eps^2/2)",
    given=f"{CLASS}, m in N, m >= 1, eps >= 0",
)
def vc_inequality(p: Script) -> None:
    """The inequality of Vapnik and Chervonenkis."""
    p.let("t", "m*eps")
    p.let("moment", "E(exp(t*deviation(H, zero_one, D, s, m)) for s ~ D^m)")
    p.have("t >= 0 and -t*eps + t^2*(1/m)/2 == -m*eps^2/2")
    p.have("moment <= 2*growth(H, 2*m)*exp(t^2*(1/m)/2)", by=deviation_moments_by_growth.at())
    p.have(
        "exp(-t*eps)*exp(t^2*(1/m)/2) == exp(-m*eps^2/2)",
        by=exp_of_sum.at(x="-t*eps", y="t^2*(1/m)/2"),
    )
    p.chain(
        "P(deviation(H, zero_one, D, s, m) >= eps for s ~ D^m)",
        (
            "<= exp(-t*eps)*moment",
            chernoff.at(D="D^m", f="s -> deviation(H, zero_one, D, s, m)", a="eps"),
        ),
        "<= exp(-t*eps)*(2*growth(H, 2*m)*exp(t^2*(1/m)/2))",
        "== 2*growth(H, 2*m)*exp(-m*eps^2/2)",
    )


@theorem(
    "d <= 2*m and 2*(e*(2*m)/d)^d*exp(-m*eps^2/2) <= delta",
    given="d >= 1, 0 < eps < 1, 0 < delta < 1, m >= 4*(d*log(8/eps^2) + log(2/delta))/eps^2",
)
def enough_examples_beat_growth(p: Script) -> None:
    """From this size on, the exponential in the VC inequality beats Sauer's bound."""
    p.have("log(8/eps^2) >= 1 and log(2/delta) >= 0")
    p.have("m*eps^2 >= 4*(d*log(8/eps^2) + log(2/delta))")
    p.have("m*eps^2 >= 4*d")
    p.have("m >= 4*d")
    p.have("log(m*eps^2/(4*d)) <= m*eps^2/(4*d) - 1")
    p.have("log(e*(2*m)/d) == 1 + log(m*eps^2/(4*d)) + log(8/eps^2)")
    p.have("d*log(e*(2*m)/d) <= m*eps^2/4 + d*log(8/eps^2)")
    last = p.have("2*y^d*exp(-v) <= delta", given="y > 0, v in R, d*log(y) - v <= -log(2/delta)")
    p.have("e*(2*m)/d > 0")
    p.use(last, y="e*(2*m)/d", v="m*eps^2/2")


@theorem(
    "converges_uniformly(H, zero_one, eps -> delta -> 4*(d*log(8/eps^2) + log(2/delta))/eps^2)",
    given="H in Classes, finite_vc(H), d in N, d >= 1, vc(H) <= d",
)
def finite_dimension_gives_uniform_convergence(p: Script) -> None:
    """A class of dimension at most d converges uniformly, from about d log(1/ε)/ε² examples."""
    p.unfold(converges_uniformly)
    p.fix("eps, delta, m, D")
    p.let("bad", "P(deviation(H, zero_one, D, s, m) >= eps for s ~ D^m)")
    p.have(
        "d <= 2*m and 2*(e*(2*m)/d)^d*exp(-m*eps^2/2) <= delta", by=enough_examples_beat_growth.at()
    )
    p.have("growth(H, 2*m) <= (e*(2*m)/d)^d", by=sauer_closed_form.at(m="2*m"))
    p.chain(
        "bad",
        ("<= 2*growth(H, 2*m)*exp(-m*eps^2/2)", vc_inequality.at()),
        "<= 2*(e*(2*m)/d)^d*exp(-m*eps^2/2)",
    )
    p.have("P(representative(H, zero_one, D, s, m, eps) for s ~ D^m) >= 1 - bad").termwise("s").use(
        representative_means_small_deviation.at()
    )


@theorem("choose(A) in A", given="A in Sets, x in A")
def choice_is_a_member(p: Script) -> None:
    """The element that is chosen from a nonempty set is in it."""
    p.use(Axiom("exception", ["y -> y not in A"]))


@theorem(f"any(is_erm(A, H, zero_one) for A in {LEARNERS})", given="H in Classes")
def erm_exists(p: Script) -> None:
    """Some concept makes the fewest mistakes on a sample."""
    p.let("mistakes(s, m, h)", "sum(zero_one(h, s[i]) for i in 1..m)")
    p.let("best(s, m)", "{h in H : all(mistakes(s, m, g) >= mistakes(s, m, h) for g in H)}")
    p.witness("m -> s -> choose(best(s, m))")
    p.unfold(is_erm)
    p.fix("m, s")
    with p.have("mistakes(s, n, h) in N", given="n in N, h in Sets") as whole:
        whole.induction("n")
    p.obtain("h in best(s, m)", by=naturals_have_min.at(A="H", f="mistakes(s, m)"))
    p.have("choose(best(s, m)) in best(s, m)", by=choice_is_a_member.at(A="best(s, m)", x="h"))
    p.have("1/m > 0")


@theorem(
    "any(risk(zero_one, labelled(C, f), h) == 0 for h in H)",
    given="H in Classes, C in shattered(H), card(C) > 0, f in Sets",
)
def shattered_labelling_is_realisable(p: Script) -> None:
    """However a shattered set is labelled, some concept makes no mistake on it."""
    p.obtain("h in H", "all((x in h) == (x in f) for x in C)", by=[shatters, "f"])
    p.have("sum((x in h) != (x in f) for x in C) == 0")
    p.have("risk(zero_one, labelled(C, f), h) == 0", by=risk_counts_disagreements.at())


@theorem(
    "finite_vc(H)",
    given=f"H in Classes, A in {LEARNERS}, {SIZES}, learns(A, H, zero_one, M)",
)
def learning_needs_finite_dimension(p: Script) -> None:
    """On a shattered set of 2m points, No Free Lunch defeats a learner that sees m examples."""
    p.assume("not finite_vc(H)")
    p.obtain("m in N", "m >= 1, m >= M(1/8, 1/8)").witness("ceil(abs(M(1/8, 1/8))) + 1")
    p.obtain("C in shattered(H)", "card(C) == 2*m", by=shattered_set_of_each_size.at(n="2*m"))
    p.let("cost(f, s)", "risk(zero_one, labelled(C, f), A(m, s))")
    p.obtain(
        "f in Sets",
        "P(cost(f, s) > 1/8 for s ~ labelled(C, f)^m) >= 1/7",
        by=no_free_lunch.at(A="A(m)"),
    )
    p.let("D", "labelled(C, f)")
    p.obtain("h in H", "risk(zero_one, D, h) == 0", by=shattered_labelling_is_realisable.at())
    p.have("P(cost(f, s) <= 1/8 for s ~ D^m) >= 1 - 1/8", by=[learns, "1/8", "m", "D"])
    p.have("P(cost(f, s) <= 1/8 for s ~ D^m) + P(cost(f, s) > 1/8 for s ~ D^m) == 1")


_CONVERGES = f"any(converges_uniformly(H, zero_one, M) {ANY_SIZES})"
_ERM_LEARNS = (
    f"any(all(learns_agnostically(A, H, zero_one, M) for A in {LEARNERS}"
    f" if is_erm(A, H, zero_one)) {ANY_SIZES})"
)
_AGNOSTIC = f"any(learns_agnostically(A, H, zero_one, M) for A in {LEARNERS} {ANY_SIZES})"
_LEARNABLE = f"any(learns(A, H, zero_one, M) for A in {LEARNERS} {ANY_SIZES})"


@theorem(
    " and ".join(
        f"(finite_vc(H) <=> {x})" for x in (_CONVERGES, _ERM_LEARNS, _AGNOSTIC, _LEARNABLE)
    ),
    given="H in Classes",
)
def fundamental_theorem(p: Script) -> None:
    """Finite dimension, uniform convergence, agnostic learning by every ERM, agnostic learnability
    and PAC learnability are equivalent."""
    with p.have(_CONVERGES, given="finite_vc(H)") as q:
        q.witness("eps -> delta -> 4*((vc(H) + 1)*log(8/eps^2) + log(2/delta))/eps^2")
        q.use(finite_dimension_gives_uniform_convergence, d="vc(H) + 1")
    with p.have(_ERM_LEARNS, given=_CONVERGES) as q:
        q.obtain(SIZES, "converges_uniformly(H, zero_one, M)")
        q.witness("eps -> delta -> M(eps/2, delta)")
        q.use(uniform_convergence_suffices)
    p.have(_AGNOSTIC, given=_ERM_LEARNS, by=erm_exists.at())
    p.have(_LEARNABLE, given=_AGNOSTIC, by=agnostic_learning_is_learning)
    p.have("finite_vc(H)", given=_LEARNABLE, by=learning_needs_finite_dimension)
