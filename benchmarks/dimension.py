"""The search for a VC dimension beside the direct Z3 encoding, and whole commands, as Markdown.

    python benchmarks/dimension.py [--cases FILE.jsonl]

The direct encoding asks Z3, for k = 1, 2, ..., whether k sorted points get all 2^k labellings at
once, and gives no certificate. Each row runs in fresh processes; its times leave out imports.
FILE lists more commands to time, one JSON object a line with an "id" and "args". Unix only.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from itertools import count, product
from pathlib import Path

CLASSES = [
    *(f"intervals({k})" for k in (1, 2, 3, 4, 5)),
    *(f"boxes({d})" for d in (2, 3, 4)),
    "cubes(3)",
    *(f"parities({n})" for n in (3, 4, 6)),
    *(f"{name}({d})" for name in ("halfspaces", "balls") for d in range(2, 9)),
    *(f"polygons({k})" for k in (2, 3, 4)),
]
REPEATS = 5


def ours(text, seconds):
    from shatterproof import concept_class, kernel, vc_dimension

    concepts = concept_class(text)
    start = time.perf_counter()
    result = vc_dimension(concepts, timeout=seconds)
    elapsed, saved = time.perf_counter() - start, result.certificate.text()
    start = time.perf_counter()
    kernel.check_text(saved)
    answer = result.lower if result.status == "exact" else f"{result.lower} to {result.upper}"
    cells = [f"{answer} ({result.evidence})", elapsed, time.perf_counter() - start, len(saved)]
    return [*cells, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]


def direct(text, seconds):
    from shatterproof import concept_class
    from shatterproof.dimension.linearity import is_linear_class
    from shatterproof.kernel.classes.dimension import realised_together
    from shatterproof.solving.deadline import Deadline, OutOfTime
    from shatterproof.solving.smt.gateway import Smt

    concepts = concept_class(text)
    start, deadline = time.perf_counter(), Deadline(seconds)
    for size in count(1):
        solver = Smt(deadline, concepts.point + concepts.parameters, not is_linear_class(concepts))
        solver.add(*realised_together(concepts, size, list(product((0, 1), repeat=size)), ()))
        try:
            answer = solver.check()
        except OutOfTime:
            answer = None
        if not answer:
            return None if answer is None else [size - 1, time.perf_counter() - start]


def in_fresh_process(method, text, seconds):
    command = [sys.executable, __file__, "--child", method, text, "--seconds", str(seconds)]
    try:
        return json.loads(subprocess.check_output(command, timeout=seconds + 10))
    except subprocess.TimeoutExpired:
        return None


def searches(seconds, baseline_seconds):
    print("| Class | Dimension | Search | Direct Z3 | Verifying | Certificate | Memory |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for text in CLASSES:
        answer, elapsed, verifying, size, peak = in_fresh_process("ours", text, seconds)
        baseline = in_fresh_process("direct", text, baseline_seconds)
        assert baseline is None or answer.startswith(f"{baseline[0]} "), "the two disagree"
        other = f"{baseline[1]:.2f} s" if baseline else f"> {baseline_seconds:g} s"
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        cells = [f"`{text}`", answer, f"{elapsed:.2f} s", other, f"{verifying:.3f} s"]
        print(
            "|",
            " | ".join([*cells, f"{size / 1e3:,.0f} kB", f"{megabytes:.0f} MB"]),
            "|",
            flush=True,
        )


def processor_time(*arguments, repeats=REPEATS):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(repeats):
        start = used()
        subprocess.run([sys.executable, *arguments], capture_output=True)
        times.append(used() - start)
    return statistics.median(times)


def commands(cases):
    imports = processor_time("-c", "import z3, typer, lark")
    line, boxes = (
        processor_time("-m", "shatterproof", "vc", c) for c in ("intervals()", "boxes(2)")
    )
    print("\n| Command | Time | Baseline | Ratio |\n|---|--:|---|--:|")
    print(f"| `vc intervals()` | {line:.2f} s | imports, {imports:.2f} s | {line / imports:.1f} |")
    for case in cases:
        elapsed = processor_time("-m", "shatterproof", *case["args"], repeats=1)
        baseline = f"`vc boxes(2)`, {boxes:.2f} s"
        print(
            f"| {case['id']} | {elapsed:.2f} s | {baseline} | {elapsed / boxes:.1f} |", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--baseline-seconds", type=float, default=10)
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        method, text = options.child
        print(json.dumps({"ours": ours, "direct": direct}[method](text, options.seconds)))
        return
    searches(options.seconds, options.baseline_seconds)
    lines = options.cases.read_text("utf-8").splitlines() if options.cases else []
    commands(map(json.loads, lines))


if __name__ == "__main__":
    main()
