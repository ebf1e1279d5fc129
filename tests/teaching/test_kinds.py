"""Formulas, given points, truth, examples and sample sizes, on a sheet and in `check`."""

import json
import math
from fractions import Fraction
from functools import cache
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shatterproof import InputError, check, sample_size
from shatterproof.cli.app import run
from shatterproof.kernel.reasoning.theorems import true_at
from shatterproof.kernel.terms import number
from shatterproof.results.proofs import ProofResult
from shatterproof.samples.isolation import isolated
from shatterproof.samples.sizes import read_bound
from shatterproof.teaching.grading.marks import mark_answer
from shatterproof.teaching.judge.inequalities import Inequality
from shatterproof.teaching.sheets.keys import Keys
from shatterproof.teaching.sheets.pages import question_blocks
from shatterproof.teaching.sheets.sheet import read_sheet

FAMILY = 'class = "intervals(k)"\nask = "dimension"'
NO_THEOREM = 'class = "{x in {0,1}^n : all(x[i] == a[i] for i in 1..n)}"\nask = "dimension"'
GROWTH = 'class = "intervals()"\nask = "growth"\nsize = "m"'
KEYED = GROWTH + '\nanswer = "C(m + 1, 2) + 1"'
XOR = 'class = "halfspaces(2)"\nask = "is-shattered"\npoints = "(0,0), (1,1), (0,1), (1,0)"'
PAIR = 'class = "intervals()"\nask = "is-shattered"\npoints = [1, 2]'
FALSE = 'goal = "x^2 >= x"\ngiven = "x > 0"\nask = "true-or-false"'
TRUE = 'goal = "x^2 >= 0"\nask = "true-or-false"'
EXAMPLE = 'goal = "x^2 < x"\ngiven = "x != 1/2"\nask = "example"'
THREE = 'goal = "vc(H) == 1 and card(H) == 3"\ngiven = "H in Classes"\nask = "example"'
HOEFFDING = 'goal = "2*exp(-2*0.05^2*m) <= 0.03"\nask = "sample-size"'
LARGE = 'goal = "4*(2*m)^10*exp(-0.05^2*m/8) <= 0.05"\nask = "sample-size"\ntolerance = "1%"'


def sheet_of(question, folder):
    (path := Path(folder, "s.toml")).write_text(f"format = 2\n[[question]]\n{question}\n", "utf-8")
    return path


@cache
def key_of(question):
    with TemporaryDirectory() as folder:
        (read,) = read_sheet(sheet_of(question, folder)).questions
    return Keys(300).key(read, read.variants()[0])


def marks(question, answer):
    return mark_answer(key_of(question), answer, 3, 300).marks


def cases(question, earned, *answers):
    return [pytest.param(question, one, earned, id=one) for one in answers]


@pytest.mark.parametrize(
    ("question", "answer", "earned"),
    [
        *cases(
            FAMILY,
            1,
            "2k",
            "2K",
            "k+k",
            "2 x k",
            "VC(H) = 2·k.",
            "2(k+1) - 2",
            r"$2k$ for all $k \ge 1$",
        ),
        *cases(FAMILY, 0, "2", "k^2", "2^k", "inf", "min(2k, 1000)", "2k + 1/2"),
        *cases(FAMILY, None, "2n", "at least 2k", "O(k)", "2k or 2k+1", "2k + 0*1/(k - 5)"),
        *cases(KEYED, 1, "m(m+1)/2+1", "(m+1)(m)/2 + 1", "m_H(m) = (m²+m+2)/2", "mC2 + m + 1"),
        *cases(KEYED, 1, "(m+1 choose 2) + 1", r"\Pi_H(m) = \frac{m(m+1)}{2} + 1", "0.5m^2+0.5m+1"),
        *cases(KEYED, 1, "sum(i for i in 1..m) + 1", r"\sum_{i=0}^2 \binom{m}{i}"),
        *cases(KEYED, 0, "m(m+1)/2", "m^2 - m + 2", "C(m+1, 2) + 1 + C(m, 70)", "11"),
        *cases(KEYED, None, "m!/(2!*(m-2)!) + m + 1"),
        *cases(GROWTH, None, "m(m+1)/2 + 1"),
        *cases(GROWTH, 0, "m + 1"),
        *cases(XOR, 1, "No", "no.", "N", "FALSE", "not shattered", "The set is not shattered"),
        *cases(
            XOR, 1, "no: ++--", "No, (-,-,+,+) fails", "no 1100", "No, since the VC dimension is 3"
        ),
        *cases(
            XOR, 1, "no: (0,1)+, (0,0)-, (1,0)+, (1,1)-", "No, (0,0) and (1,1) cannot be split off"
        ),
        *cases(XOR, 0, "yes", "Y", "It is shattered.", "Yes, all 16 labellings occur"),
        *cases(XOR, None, "no: +-+-", "no: +-+", "yes or no", "No labelling fails", "yes? no", "3"),
        *cases(XOR, None, "Yes, it is not shattered", "no: (0,0)+, (0,1)+, (1,0)-, (1,1)-"),
        *cases(
            XOR,
            1,
            "No, only 14 of 16",
            "H does not shatter them",
            "No - ++--",
            "No, it isn't shattered",
        ),
        *cases(
            XOR,
            1,
            "No, +-+- is possible but ++-- is not",
            "No, 00, 11 are positive",
            "No, not all labellings are possible",
        ),
        *cases(
            XOR, None, "No, wait, it is shattered", "Non lo so", "No, all labellings are possible"
        ),
        *cases(PAIR, None, "Yes, it isn't shattered", "Shattered: 0", "Shattered is impossible"),
        *cases(TRUE, 1, "True for all x", "Always true", "True. No counterexample exists"),
        *cases(TRUE, None, "True, assuming x >= 0", "True, x>=0", "Holds just for positive x"),
        *cases(TRUE, None, "True. Counterexample: x = 2", "It is correct to say that it fails"),
        *cases(FALSE, 1, "False, 1/2"),
        *cases(EXAMPLE, 1, "1/3"),
        *cases(THREE, 1, "{{}, {1}, {2}}"),
        *cases(THREE, 0, "H = {{1/2}, {0.5}, {}}", "H = {{-0}, {0}, {}}", "H = {{x1}, {x_1}, {}}"),
        *cases(KEYED, 1, "1/2 m^2 + 1/2 m + 1", "½m²+½m+1", "C(m+1, 2) + 1 for m >= 1"),
        *cases(KEYED, None, "m+1C2 + 1"),
        *cases(
            KEYED.replace('"m"', '"N"').replace("C(m", "C(N"),
            1,
            "N(N+1)/2 + 1",
            "m_H(N) = n(n+1)/2 + 1",
        ),
        *cases(FAMILY, 1, "VCdim(H_int^k) = 2k"),
        *cases(FAMILY, None, "2k!"),
        *cases(HOEFFDING, 1, "839.94, so 840", "839.94 -> 840", "840 (rounded up)"),
        *cases(HOEFFDING, None, "840 ≈ 800"),
        *cases(LARGE, 1, "453k", "452,956.86"),
        *cases(PAIR, 1, "yes"),
        *cases(PAIR, 0, "no", "no: -+"),
        *cases(
            FALSE, 1, "false: x = 1/2", "False. Counterexample: x=0.5", "F, e.g. x=.1", "x = 1/3"
        ),
        *cases(
            FALSE, 1, "The claim is false, take x = 1/2", "not true for x = 0.9", "false (x = 1/2)"
        ),
        *cases(FALSE, Fraction(1, 2), "false", "FALSO", "f", "false: x = 2", "false: x = -1"),
        *cases(FALSE + "\npartial = false", 0, "false"),
        *cases(FALSE, 0, "true", "T", "True, because squares grow"),
        *cases(FALSE, None, "true if x > 1", "true or false", "false, small x fail", "true/false"),
        *cases(TRUE, 1, "true", "Yes."),
        *cases(TRUE, 0, "false", "false: x = -1", "false, think of i"),
        *cases(EXAMPLE, 1, "x = 1/3"),
        *cases(EXAMPLE, 0, "x = 1/2", "x = 1", "x = -1"),
        *cases(
            HOEFFDING, 1, "840", "m ≥ 840", "at least 840 examples", "N = 840.", "8.4e2", "840,0"
        ),
        *cases(HOEFFDING, 1, "m >= ln(2/0.03)/(2*0.05^2) ≈ 840"),
        *cases(HOEFFDING, 0, "839", "841", "8,400", "0"),
        *cases(HOEFFDING, None, "839.94", "m > 840", "840 or 841", "m <= 840"),
        *cases(HOEFFDING + "\ntolerance = 5", 1, "835", "845"),
        *cases(HOEFFDING + "\ntolerance = 5", 0, "834", "846"),
        *cases(
            LARGE, 1, "452,957", "452 957", "about 453000", "4.5 × 10^5", "$452{,}957$", "4.53x10^5"
        ),
        *cases(LARGE, 0, "400,000"),
        *cases('ask = "text"\ntext = "Prove it."', None, "<b>By</b> induction"),
    ],
)
def test_an_answer_earns_its_marks(question, answer, earned):
    assert marks(question, answer) == earned


def test_a_bare_log_may_be_to_base_two():
    assert marks(FAMILY, "log2(4^k)") == 1
    assert marks(FAMILY, "ln(4^k)") == 0
    assert marks(FAMILY, "log(4^k)") is None


def test_each_labelling_of_given_points_against_the_definition():
    """A labelling is missing just if no integer line gives it."""
    points = [(0, 0), (1, 1), (0, 1), (1, 0)]
    lines = product(range(-3, 4), repeat=3)
    occur = {"".join("-+"[a * x + b * y + c >= 0] for x, y in points) for a, b, c in lines}
    for labels in map("".join, product("+-", repeat=4)):
        assert (marks(XOR, f"no: {labels}") == 1) == (labels not in occur)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(1, 500), st.integers(2, 30), st.integers(1, 20), st.integers(-1, 1))
def test_a_sample_size_against_counting_up(concepts, epsilon, delta, off):
    least = next(m for m in count() if concepts * (1 - epsilon / 100) ** m * 100 < delta - 1e-9)
    bound = f"{concepts}*(1 - {epsilon}/100)^m < {delta}/100"
    assert bool(check(bound, sample_size=least + off, timeout=300)) == (off == 0)


@pytest.mark.parametrize(
    "bound",
    [
        "2*exp(-2*0.05^2*m) <= 0.03",
        "0.05 >= sqrt(log(2*100/0.03)/(2*m))",
        "1000*(1 - 0.1)^m < 0.01",
        "1 - 3/(m + 2)^2 >= 0.999",
        "log(m/3) - 1 > 2",
    ],
)
def test_each_step_towards_the_unknown_says_the_same(bound):
    least, steps = sample_size(bound=bound, timeout=300).m, isolated(read_bound(bound))
    assert steps[-1].args[0].op == "variable"
    for step, m in product(steps, (1, least - 1, least, 10 * least)):
        assert true_at(step, {"m": number(m)}) == (m >= least)
    assert isolated(read_bound("m >= 8*log(m)")) is None
    assert isolated(read_bound("1/(m - 5) <= 0.1")) is None


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('class = "boxes(2)"\nask = "dimension"', "5"),
        ('class = "intervals()"\nask = "shattered-set"', "[1]"),
        ('class = "intervals()"\nask = "unshattered-set"', "[1, 2]"),
        ('class = "intervals()"\nask = "growth"\nsize = 4', "10"),
        ('class = "intervals(k)"\nask = "dimension"\nvary = { k = [1, 2] }', '"k + 1"'),
        (FAMILY, '"k + 1"'),
        (GROWTH, '"m^2 - m + 2"'),
        (GROWTH.replace("intervals()", "intervals(4)"), '"2^m"'),
        (GROWTH.replace("intervals()", "rays() on 1..10"), '"m + 1"'),
        (XOR, "true"),
        (XOR, '"no: +-+-"'),
        (FALSE, "true"),
        (FALSE, '"false: x = 2"'),
        (TRUE, "false"),
        (EXAMPLE, "{ x = 2 }"),
        (HOEFFDING, "839"),
    ],
)
def test_a_wrong_answer_stops_the_sheet(tmp_path, capsys, question, answer):
    sheet = sheet_of(f"{question}\nanswer = {answer}", tmp_path)
    out = tmp_path / "out"
    assert run(["exercise", str(sheet), "-o", str(out), "--json", "--timeout", "300"]) == 3
    (problem,) = json.loads(capsys.readouterr().out)["problems"]
    assert problem.startswith("question q1") and "is wrong" in problem and not out.exists()


def test_nobody_is_marked_against_a_wrong_answer():
    wrong = GROWTH + '\nanswer = "m^2 + 1"'
    assert (marks(wrong, "m^2 + 1"), marks(wrong, "m(m+1)/2 + 1")) == (0, None)


def test_an_answer_that_fits_the_instances_is_relied_on_and_says_so():
    mark = mark_answer(key_of(KEYED), "C(m, 2) + m + 1", 3, 300)
    assert (mark.verdict, mark.evidence) == ("correct", "instances")
    assert mark_answer(key_of(KEYED), "m + 1", 3, 300).evidence == "certified"
    assert "needs an answer (2, 4, 7, 11" in key_of(GROWTH).problem()


def test_a_family_with_no_theorem():
    assert "needs an answer (n = 1: 1; n = 2: 1" in key_of(NO_THEOREM).problem()
    assert (marks(NO_THEOREM, "1"), marks(NO_THEOREM, "n")) == (None, 0)
    keyed = NO_THEOREM + "\nanswer = 1"
    assert key_of(keyed).problem() is None
    assert (marks(keyed, "n - n + 1"), marks(keyed, "1 + floor(n/50)")) == (1, 0)


def test_a_student_can_refute_an_answer_that_was_relied_on(monkeypatch):
    monkeypatch.setattr(Inequality, "search", lambda *_: ProofResult("undecided", ""))
    question = 'goal = "x^3 >= x"\ngiven = "x > 0"\nask = "true-or-false"\nanswer = true'
    assert mark_answer(key_of(question), "true", 3, 300).evidence == "cited"
    assert marks(question, "false: x = 2") == 0
    mark = mark_answer(key_of(question), "false: x = 1/2", 3, 300)
    assert (mark.verdict, mark.marks) == ("correct", None) and "refutes" in mark.feedback


def written(tmp_path, capsys, question):
    arguments = [str(sheet_of(question, tmp_path)), "-o", str(tmp_path), "--timeout", "300"]
    assert run(["exercise", *arguments, "--json"]) == 0
    pages = (tmp_path / f"{name}/{name}.md" for name in ("questions", "solutions"))
    notes = json.loads(capsys.readouterr().out)["notes"]
    return *(page.read_text("utf-8") for page in pages), " ".join(notes)


def test_the_instructor_hears_what_needs_a_solution_or_stays_text(tmp_path, capsys):
    _, solutions, notes = written(tmp_path, capsys, TRUE + "\ntext = '$\\R$ and $\\input{a}$'")
    assert "The claim is true." in solutions
    assert "q1: it needs a solution" in notes and r"\R is not known" in notes


@pytest.mark.parametrize(
    ("family", "printed"),
    [("parities(n)", r"x \in \lbrace 0, 1 \rbrace ^{n}"), ("polygons(k)", r"a_{i}\,x_{1}")],
)
def test_a_family_is_printed_for_every_size(family, printed):
    blocks = question_blocks(key_of(f'class = "{family}"\nask = "dimension"'))
    assert printed in blocks[1].latex


def test_a_hidden_class_stays_hidden_in_the_solution(tmp_path, capsys):
    hidden = "{x in R : q <= x <= q + 1 or x >= q + 3}"
    question = f'class = "{hidden}"\nask = "dimension"\nshow_class = false\ntext = "In words."'
    for page in written(tmp_path, capsys, question)[:2]:
        assert "In words." in page and not any(x in page for x in ("q +", "$q", "q ="))


def test_values_vary_in_the_text_the_points_and_the_answer(tmp_path, capsys):
    question = """class = "{x in R : a <= x <= a + w}"
        ask = "is-shattered"
        points = "0, 2w"
        vary = { w = ["1/3"], z = [7] }
        text = 'Width {w}, or $w^2$, in room $z$.'
        solution = 'They are $2w$ apart.'
        answer = "no: ++"
    """
    questions, solutions, _ = written(tmp_path, capsys, question)
    assert r"Width 1/3, or $(\tfrac{1}{3})^2$, in room $7$." in questions
    assert r"\tfrac{2}{3}" in questions and r"$2\cdot \tfrac{1}{3}$ apart" in solutions


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ('ask = "text"', "text is missing"),
        ('ask = "text"\ntext = "a"\nanswer = 1', "takes text and solution, not answer"),
        (FAMILY + "\nshow_class = false", "text is missing"),
        (FAMILY + '\ntext = "$\\frac12$"', r"backslash of \\frac"),
        (FAMILY + '\ntext = "$\\le$"', "single quotation marks"),
        (FAMILY + '\nanswer = "2n"', "its answer: n has no meaning"),
        (GROWTH.replace('"m"', '"size"'), "one letter"),
        (HOEFFDING + "\ntolerance = 0.02", '"2%"'),
        (HOEFFDING.replace("0.03", "d"), "one unknown"),
        (PAIR.replace("[1, 2]", '"1, 2/2"'), "the same point"),
        (PAIR.replace("points = [1, 2]", ""), "points is missing"),
    ],
)
def test_a_bad_question_names_the_cause(question, said):
    with pytest.raises(InputError, match=said):
        key_of(question)


@pytest.mark.parametrize(
    ("about", "answer", "verdict"),
    [
        ("intervals()", {"growth": 11, "size": 4}, "correct"),
        ("intervals()", {"growth": "2^n", "size": "n"}, "incorrect"),
        ("intervals()", {"growth": "C(m+1, 2) + 1"}, "undecided"),
        ("intervals(k)", {"vc": "k(k+2) - k^2"}, "correct"),
        ("x^2 >= 0", {"truth": True}, "correct"),
        ("x^2 >= x", {"truth": False}, "incomplete"),
        ("x^2 >= x", {"truth": "false: x = 1/2"}, "correct"),
        ("x^2 < x", {"example": {"x": 0.5}}, "correct"),
        ("x^2 < 0", {"example": "x = 0"}, "incorrect"),
        ("vc(H) == 1", {"given": "H in Classes", "example": "H = {{}, {1}}"}, "correct"),
        ("not vc(H) == 1", {"given": "H in Classes", "example": "H = {{}, {1}}"}, "incorrect"),
        ("2*exp(-m/200) <= 0.03", {"sample_size": math.ceil(200 * math.log(2 / 0.03))}, "correct"),
        ("2*exp(-m/200) <= 0.03", {"sample_size": 850, "tolerance": "2%"}, "correct"),
        ("m <= 5", {"sample_size": 5}, "incorrect"),
    ],
)
def test_check_takes_each_kind(about, answer, verdict):
    found = check(about, **answer, timeout=300)
    assert found.verdict == verdict
    assert (found.certificate is None) == (verdict == "undecided" or answer == {"example": "x = 0"})
