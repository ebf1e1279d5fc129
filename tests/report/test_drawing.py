import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from matplotlib.path import Path

from shatterproof.kernel.terms import number
from shatterproof.language.formulas.classes import parse_class
from shatterproof.report.drawing.contours import loops, off_the_frame
from shatterproof.report.drawing.marks import Drawing, Label
from shatterproof.report.drawing.pdf import pdf
from shatterproof.report.drawing.svg import svg
from shatterproof.report.plots import rendered
from shatterproof.report.solutions.pictures import unnumbered
from shatterproof.report.solutions.scene import Scene


@pytest.mark.parametrize("seed", range(5))
def test_the_loops_go_round_exactly_the_positive_samples(seed):
    xs, values = np.arange(12.0), np.random.default_rng(seed).choice([-2.0, -1, 1, 3], (12, 12))
    paths = [Path([*one, one[0]], closed=True) for one in loops(xs, xs, values)]
    for i, j in np.ndindex(10, 10):
        turns = sum(path.contains_point((j + 1, i + 1)) for path in paths)
        assert turns % 2 == (values[i + 1, j + 1] > 0)


def test_the_frame_is_no_boundary():
    xs = np.arange(11.0)
    (loop,) = loops(xs, xs, np.tile(xs - 4.5, (11, 1)))
    assert {x for line in off_the_frame(loop, xs, xs) for x, _ in line} == {4.5}


def test_a_label_is_never_markup():
    drawing = Drawing(99, 20, [Label((0, 5), "<b>&) Tj α李", 10)])
    assert "<b>&) Tj α李" in "".join(ElementTree.fromstring(svg(drawing)).itertext())
    content = pdf(drawing)
    assert b") Tj" not in content
    for at, offset in enumerate(re.findall(rb"(\d{10}) 00000 n", content), 1):
        assert content[int(offset) :].startswith(b"%d 0 obj" % at)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")
def test_the_pdf_looks_as_matplotlib_draws_it_and_reads_in_grey(tmp_path):
    ring = parse_class("{(x, y) in R^2 : a <= x^2 + y^2 <= b}")
    scene = Scene(ring, [(number(x), number(y)) for x, y in ((0, 0), (2, 0), (-2, 1))])
    drawing = unnumbered(scene, (0, 1, 1), (number(1), number(7)))
    (tmp_path / "a.pdf").write_bytes(pdf(drawing))
    (tmp_path / "b.png").write_bytes(rendered(drawing, ".png"))
    subprocess.run(
        ["pdftoppm", "-r", "150", "-png", "-singlefile", "a.pdf", "a"], cwd=tmp_path, check=True
    )
    ours, theirs = (imread(tmp_path / f"{name}.png")[:316, :316, :3].mean(2) for name in "ab")
    assert np.mean(abs(ours - theirs) > 0.1) < 0.04
    assert 0.2 < np.mean((ours > 0.7) & (ours < 0.9)) < 0.6  # the ring, between black and white
