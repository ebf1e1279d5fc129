"""Several processes give the marks of one, whatever becomes of them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from shatterproof.cli.app import run
from shatterproof.teaching.grading import workers

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEET = '[[question]]\nclass = "intervals()"\nask = "shattered-set"\n'


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The workers. Each does all that it can before the first process marks anything."""
    monkeypatch.chdir(tmp_path)
    Path("sheet.toml").write_text(SHEET)
    Path("a.csv").write_text("id,q1\n" + "".join(f"s{n},2..{n + 2}\n" for n in range(5)))
    processes, start = [], workers._Pool.start

    def waiting(pool, count):
        start(pool, count)
        for process, feeder in pool._workers:
            processes.append(process)
            feeder.join()

    monkeypatch.setattr(workers._Pool, "start", waiting)
    yield processes
    assert all(process.returncode is not None for process in processes)


@pytest.fixture
def here(monkeypatch):
    """The questions of the answers that the first process marks."""
    marked, mark = [], workers.mark_answer

    def noting(key, *rest):
        marked.append(key.question.id)
        return mark(key, *rest)

    monkeypatch.setattr(workers, "mark_answer", noting)
    return marked


def graded(capsys, jobs, files=("sheet.toml", "a.csv"), code=0):
    options = ["--jobs", str(jobs), "--timeout", "100000", "--json"]
    assert run(["grade", *map(str, files), *options]) == code
    return json.loads(capsys.readouterr().out)


def test_workers_give_the_same_marks_and_feedback(started, here, capsys):
    files = EXAMPLES / "sheet.toml", EXAMPLES / "answers.csv"
    several = graded(capsys, 3, files)
    assert (len(started), here) == (2, ["q1"])
    assert several == graded(capsys, 1, files)


def test_a_key_about_any_class_stays_in_the_first_process(started, here, capsys):
    general = '[[question]]\nask = "counterexample"\ngoal = "vc(H) <= 0"\ngiven = "H in Classes"'
    Path("sheet.toml").write_text(SHEET + general)
    Path("a.csv").write_text('id,q1,q2\na,1 2,"H = {{1}, {}}"\nb,{5},H = {{1}}\nc,1 2 3,\n')
    found = graded(capsys, 2)
    assert here == ["q1", "q2", "q2", "q2"]
    assert [one["total"] for one in found["students"]] == [2, 0.5, 0]


@pytest.mark.parametrize("end", ["", "w.mark_answer = lambda *_: os._exit(1); w.serve()"])
def test_a_worker_that_dies_costs_no_mark(started, capsys, monkeypatch, end):
    start = workers._START.partition("; from")[0]
    monkeypatch.setattr(workers, "_START", f"{start}; import os, {workers.__name__} as w; {end}")
    assert graded(capsys, 2) == graded(capsys, 1)
    assert len(started) == 1


def test_where_no_process_can_start(started, capsys, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert (graded(capsys, 2), started) == (graded(capsys, 1), [])


def test_an_interruption_keeps_the_workers_marks_and_ends_them(started, capsys, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(workers, "mark_answer", interrupt)
    assert graded(capsys, 2, code=130)["review"] == [{"student": "s0", "question": "q1"}]


def test_an_answer_that_waited_for_a_core_is_marked_again_alone(started, capsys, monkeypatch):
    alone, late = graded(capsys, 1), workers.Mark("", "undecided", None, "The time ran out.")
    monkeypatch.setattr(workers, "_timed", lambda *_: workers._Outcome(late, crowded=True))
    assert graded(capsys, 2) == alone


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    shutil.copy(EXAMPLES / "sheet.toml", tmp_path)
    shutil.copy(EXAMPLES / "answers.csv", tmp_path)
    (tmp_path / "script.py").write_text(
        "from shatterproof.cli.app import run\n"
        "print('once', file=open('runs', 'a'))\n"
        "raise SystemExit(run('grade sheet.toml answers.csv --jobs 2'.split()))\n"
    )
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "runs").read_text() == "once\n"
