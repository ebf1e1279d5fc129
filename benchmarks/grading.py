"""Grading the example sheet here and in another installation, in one run, as Markdown.

    python benchmarks/grading.py PYTHON [--students 300] [--repeats 3]

PYTHON is the other installation's interpreter. The answers are invented, and no two students give
the same points or values. Times are of fresh processes, workers included, and the sides take
turns, with their bytecode compiled. Unix only.
"""

import argparse
import csv
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from release import COMPILE, cost, row

SHEET = Path(__file__).parent.parent / "examples/sheet.toml"


def for_rectangles(generator):
    """Mostly a diamond; else any four points, or three."""
    x, y = generator.choices(range(-9, 10), k=2)
    a, b, c, d = generator.choices(range(1, 7), k=4)
    diamond = [(x - a, y), (x, y + b), (x + c, y), (x, y - d)]
    return generator.choices([diamond, anywhere(generator, 4), diamond[:3]], [6, 3, 1])[0]


def for_half_planes(generator):
    """Mostly three points on a line; else any three."""
    x, y = generator.choices(range(-9, 10), k=2)
    dx, dy = generator.randint(1, 3), generator.randint(-3, 3)
    line = [(x + step * dx, y + step * dy) for step in generator.sample(range(4), 3)]
    return generator.choices([line, anywhere(generator, 3)], [7, 3])[0]


def for_the_gap(generator):
    """Mostly two points that are near; else two that are not, or three."""
    x = generator.randint(-3000, 3000)
    near, far = generator.randint(1, 9), generator.randint(10, 50)
    tenths = generator.choices([[x, x + near], [x, x + far], [x, x + near, x + far]], [6, 3, 1])[0]
    return [one / 10 for one in tenths]


def for_the_lemma(generator):
    """About half lie between a*log(a) and the root above it."""
    a = generator.randint(30, 300) / 10
    return [f"a = {a}", f"x = {round(a * math.log(a) * generator.uniform(0.9, 1.9), 1)}"]


def anywhere(generator, size):
    return [(at // 19 - 9, at % 19 - 9) for at in generator.sample(range(19 * 19), size)]


def answers(count):
    """A row for each student. A longer list extends a shorter."""
    generator, seen = random.Random(0), set()

    def new(invent):
        while (invent, frozenset(parts := invent(generator))) in seen:
            pass
        seen.add((invent, frozenset(parts)))
        return ", ".join(map(str, parts))

    def number(right, *wrong):
        return right if generator.random() < 0.7 else generator.choice(wrong)

    for at in range(count):
        yield [
            f"s{at}",
            number(4, 3, 5, 8),
            new(for_rectangles),
            new(for_half_planes),
            number(3, 2, 4, "infinite"),
            new(for_the_gap),
            number(11, 10, 15, 16),
            new(for_the_lemma),
        ]


def write_answers(path, count):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["student", *(f"q{n}" for n in range(1, 8))], *answers(count)])
    return path


class Run(NamedTuple):
    processor: float
    elapsed: float
    result: dict


def run(python, *arguments):
    before, start = os.times(), time.monotonic()
    command = [python, "-m", "shatterproof", *map(str, arguments), "--json"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return Run(
        sum(os.times()[2:4]) - sum(before[2:4]), time.monotonic() - start, json.loads(output)
    )


def median(runs):
    return Run(*(statistics.median(one[at] for one in runs) for at in (0, 1)), runs[0].result)


def marks(found):
    students = found.result["students"]
    answers = (mark for one in students for mark in one["answers"].values())
    return [(one["variant"], one["verdict"], one["marks"], one["evidence"]) for one in answers]


def compared(name, ours, theirs):
    cells = [f"{seconds:.2f} s" for seconds in (*ours[:2], *theirs[:2])]
    row(name, *cells, *(f"{theirs[at] / ours[at]:.1f}" for at in (0, 1)))


def grading(folder, other, count, repeats):
    small, large = (write_answers(folder / f"{n}.csv", n) for n in (count, 10 * count))
    here = sys.executable, "grade", SHEET
    commands = [(*here, small, "--jobs", 1), (*here, small), (other, "grade", SHEET, small)]
    rounds = [[run(*command) for command in commands] for _ in range(repeats)]
    one, several, theirs = map(median, zip(*rounds, strict=True))
    compared(f"`grade --jobs 1`, {count:,} students", one, theirs)
    compared(f"`grade`, {count:,} students", several, theirs)
    more = run(*here, large)
    assert marks(one) == marks(theirs), "the two installations give different marks"
    assert one.result == several.result, "the result depends on the number of cores"
    assert more.result["students"][:count] == one.result["students"], "or on the other students"
    verdicts = Counter(verdict for _, verdict, _, _ in marks(one))
    return (
        f"{10 * count:,} students take {more.processor:.1f} s of processor time and "
        f"{more.elapsed:.1f} s in all: {more.processor / several.processor:.1f} and "
        f"{more.elapsed / several.elapsed:.1f} times as long as {count:,}.\n"
        f"Both sides give the same marks ({', '.join(f'{n:,} {x}' for x, n in verdicts.items())}), "
        "and one core gives the same feedback as several."
    )


def exercises(folder, other, repeats):
    runs = [[], []]
    for at in range(repeats):
        for side, python in enumerate((sys.executable, other)):
            runs[side].append(run(python, "exercise", SHEET, "-o", folder / f"out-{side}-{at}"))
    compared("`exercise`", *map(median, runs))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("python")
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        for side, python in enumerate((sys.executable, options.python)):
            cost(python, "-c", COMPILE)
            run(python, "exercise", SHEET, "-o", folder / f"first-{side}")  # it loads yet more
            run(python, "grade", SHEET, write_answers(folder / "first.csv", 5))
        sides = (f"{x}, {y}" for x in ("Here", "Other", "Speed-up") for y in ("CPU", "elapsed"))
        row("Run", *sides)
        row("---", *["--:"] * 6)
        exercises(folder, options.python, options.repeats)
        summary = grading(folder, options.python, options.students, options.repeats)
    print(f"\n{summary}")


if __name__ == "__main__":
    main()
