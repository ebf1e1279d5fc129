"""This installation beside another, such as the first release, in one run, as Markdown.

    python benchmarks/release.py PYTHON [--notes FOLDER]

PYTHON is the other installation's interpreter, and FOLDER its own `theorems/`. Times are medians of
processor times, the two sides take turns, and both have all their bytecode compiled. Unix only.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from dimension import CLASSES

SAUER = "growth(H, m) <= sum(binomial(m, k) for k in 0..vc(H))", "--given", "H in Classes, m in N"
UNCHANGED = [("catalog",), ("vc", "intervals()"), ("prove", "exp(x) >= 1 + x")]
COMPILE = """
import importlib, pkgutil, numpy.random, sympy, shatterproof
for module in pkgutil.walk_packages(shatterproof.__path__, "shatterproof."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""
# Each search runs in a copy of a process that has made the usual imports and nothing else, so it
# pays for any other import. The collection keeps the garbage of those imports out of its time.
SEARCH = """
import gc, os, sys, time, sympy, shatterproof
read, search = shatterproof.concept_class, shatterproof.vc_dimension
for text in sys.stdin:
    if not os.fork():
        concepts = read(text.strip())
        gc.collect()
        start = time.process_time()
        result = search(concepts, timeout=300)
        print(result.lower, result.upper, result.evidence, time.process_time() - start, flush=True)
        os._exit(0)
    assert not os.wait()[1]
"""
MOST_RUNS = 9
ENOUGH, LONG = 2, 25  # seconds on one class, after which three runs will do, or fewer


def cost(*command, folder=None):
    """Seconds and megabytes."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder)
    _, status, usage = os.wait4(child.pid, 0)
    assert not status, f"{command} failed"
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return usage.ru_utime + usage.ru_stime, megabytes


def medians(commands, repeats):
    runs = [
        [cost(python, "-m", "shatterproof", *rest) for python, *rest in commands]
        for _ in range(repeats)
    ]
    return [
        [statistics.median(x) for x in zip(*one, strict=True)] for one in zip(*runs, strict=True)
    ]


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def compared(name, ours, theirs):
    row(name, f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}")


def search_times(text, sides):
    times, answers = [[] for _ in sides], set()
    for runs in range(1, MOST_RUNS + 1):
        for side, spent in zip(sides, times, strict=True):
            print(text, file=side.stdin, flush=True)
            *answer, seconds = side.stdout.readline().split()
            answers.add(tuple(answer))
            spent.append(float(seconds))
        assert len(answers) == 1, f"the two disagree on {text}"
        in_all = sum(map(sum, times))
        if in_all > LONG or (runs in (3, 5, 7) and in_all > ENOUGH):
            break
    return map(statistics.median, times)


def searcher(python):
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-c", SEARCH], stdin=pipe, stdout=pipe, text=True)


def beside(other, notes):
    print("| Run | Here | Other | Ratio |\n|---|--:|--:|--:|")
    for command in UNCHANGED:
        (ours, _), (theirs, _) = medians([(sys.executable, *command), (other, *command)], 9)
        compared(f"`{' '.join(command)}`", ours, theirs)
    with searcher(sys.executable) as here, searcher(other) as there:
        for text in CLASSES:
            compared(f"the search for `{text}`", *search_times(text, (here, there)))
    if notes:
        sides = (sys.executable, Path(__file__).parent.parent), (other, notes.parent)
        ours, theirs = (cost(x, "-m", "pytest", "theorems", folder=y)[0] for x, y in sides)
        compared("`pytest theorems/`", ours, theirs)


def with_the_library():
    print("\n| Command | Time | Memory | Baseline | Ratio |\n|---|--:|--:|---|--:|")
    for name, command, small in [
        ("Sauer's lemma", ("prove", *SAUER), "intervals()"),
        ("`vc intervals(30)`", ("vc", "intervals(30)"), "intervals(1)"),
        ("`vc halfspaces(100)`", ("vc", "halfspaces(100)"), "halfspaces(3)"),
    ]:
        both = [(sys.executable, *command), (sys.executable, "vc", small)]
        (seconds, megabytes), (baseline, _) = medians(both, 3)
        cells = f"{seconds:.2f} s", f"{megabytes:.0f} MB", f"`vc {small}`, {baseline:.2f} s"
        row(name, *cells, f"{seconds / baseline:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("python")
    parser.add_argument("--notes", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        for python in (sys.executable, options.python):
            cost(python, "-c", COMPILE)
        beside(options.python, options.notes)
        with_the_library()


if __name__ == "__main__":
    main()
