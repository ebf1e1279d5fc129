"""From a sheet to the students' copies, their solutions, and the key with its certificates."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...language.data.delimited import csv_text
from ...report.documents.authored import surprises
from ...report.documents.blocks import (
    Document,
    DocumentBlock,
    Grid,
    Heading,
    Paragraph,
    literal,
    say,
    strong,
)
from ...report.documents.formats import SUFFIXES, document_files
from ...report.solutions.dimension import evidence
from ...report.solutions.statement import is_printed
from ...results.base import Json, Result, counted
from ...results.errors import InputError
from ...results.evidence import Evidence
from ...results.marking.feedback import Verdict
from . import pages
from .keys import ClassKey, Key, Keys
from .sheet import Ask, Sheet, digest, identity, show_variant
from .solutions import Solution, solution, topic

Contents = dict[Path, str | bytes]
Report = Callable[[str, int, int], None]


@dataclass(frozen=True, repr=False)
class WrittenFiles(Result):
    files: tuple[Path, ...] = ()
    problems: tuple[str, ...] = ()  # questions with no settled answer; then nothing is written
    notes: tuple[str, ...] = ()

    def as_json(self) -> Json:
        return {
            "files": list(map(str, self.files)),
            "problems": list(self.problems),
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        if self.problems:
            return "\n  ".join(
                ["nothing was written, because not every answer is settled", *self.problems]
            )
        folders = dict.fromkeys(path.parent for path in self.files)
        lines = [f"wrote {counted(len(self.files), 'file')}"]
        for folder in folders:
            names = [
                path.name
                for path in self.files
                if path.parent == folder and not re.search(r"^\.|-figure-", path.name)
            ]
            more = f" and {len(names) - 6} more" if len(names) > 7 else ""
            lines.append(f"  {folder}: {', '.join(names[:6] if more else names)}{more}")
        return "\n".join([*lines, *(f"note: {note}" for note in self.notes)])


class Exercise:
    def __init__(
        self, sheet: Sheet, students: Sequence[str] | None, timeout: float, report: Report
    ) -> None:
        """`report` is told what is being counted, how many are done and how many there are."""
        self.sheet, self.students, self.all, self._report = sheet, students, Keys(timeout), report
        self.keys: Mapping[str, list[Key]] = {one.id: [] for one in sheet.questions}
        # Of every variant, so that a student who joins late has a key too.
        wanted = [(one, x) for one in sheet.questions for x in dict.fromkeys(one.variants())]
        for done, (question, variant) in enumerate(wanted):
            report("answers found", done, len(wanted))
            key = self.all.key(question, variant)
            shown = key.subject.concepts if isinstance(key, ClassKey) else None
            if shown and question.show_class and not is_printed(shown):
                problem = f"{key.place}: the class is too large to print on a sheet"
                raise InputError(problem, advice="describe it in text, with show_class = false")
            self.keys[question.id].append(key)

    def problems(self) -> tuple[str, ...]:
        keys = [key for keys in self.keys.values() for key in keys]
        return tuple(f"{key.place}: {problem}" for key in keys if (problem := key.problem()))

    def notes(self) -> tuple[str, ...]:
        notes = []
        if self.sheet.varies and self.students is None:
            notes.append(
                "the students' copy lists every variant; --students makes a copy for each student"
            )
        keys = [key for keys in self.keys.values() for key in keys if isinstance(key, ClassKey)]
        asked = {
            key.subject.concepts: key
            for key in keys
            if key.question.ask in (Ask.DIMENSION, Ask.SHATTERED) and not key.question.size
        }
        for key in keys:
            other = asked.get(key.subject.concepts)
            if (
                other
                and key.question.ask == Ask.SHATTERED
                and key.question.size == other.dimension.lower
            ):
                notes.append(
                    f"the size in {key.place} is the answer to {other.place}; leave it out to ask "
                    "for a largest set"
                )
        notes += _about_text(self.sheet.text, self.sheet.mathematics)
        for question in self.sheet.questions:
            said = [x for key in self.keys[question.id] for x in self._remarks(key)]
            said += _about_text(
                f"{question.text}\n\n{question.solution}", question.mathematics, question.vary
            )
            notes += [f"question {question.id}: {one}" for one in dict.fromkeys(said)]
        return tuple(notes)

    def contents(self, folder: Path) -> Contents:
        contents: Contents = {}
        if self.students is None:
            contents |= _formats(self._questions(None), folder / "questions" / "questions")
        for done, student in enumerate(students := self.students or ()):
            self._report("students' copies made", done, len(students))
            contents |= _formats(
                self._questions(student), folder / "questions" / self._file(student)
            )
        document, certificates = self._key(folder / "key" / "certificates")
        solved = [block for key in self._solutions for block in self._solved(key)]
        solutions = Document(self.sheet.title, "Solutions", solved)
        contents |= _formats(solutions, folder / "solutions" / "solutions")
        contents |= _formats(document, folder / "key" / "key")
        if self.students is not None:
            contents[folder / "key" / "students.csv"] = csv_text(self._assignments(self.students))
        return contents | certificates

    def _file(self, student: str) -> str:
        """An id may hold anything, so it never becomes a path."""
        return f"student-{digest(identity(student)):064x}"[:20]

    def _assignments(self, students: Sequence[str]) -> list[list[str]]:
        varied = [question for question in self.sheet.questions if question.vary]
        rows = [
            [
                one,
                self._file(one),
                *(show_variant(self.sheet.variant(question, one)) for question in varied),
            ]
            for one in students
        ]
        return [["student", "file", *(question.id for question in varied)], *rows]

    def _questions(self, student: str | None) -> Document:
        blocks: list[DocumentBlock] = [*pages.paragraphs(self.sheet.text, self.sheet.mathematics)]
        for question in self.sheet.questions:
            blocks.append(pages.heading(question))
            keys = self.keys[question.id]
            if student is not None:
                keys = [self.all.key(question, self.sheet.variant(question, student))]
            if len(keys) > 1:
                blocks.append(say("Answer the variant that you were given."))
            for key in keys:
                if len(keys) > 1:
                    blocks.append(Heading(2, f"Variant with {show_variant(key.variant)}"))
                blocks += pages.question_blocks(key)
        return Document(self.sheet.title, f"For {student}" if student is not None else "", blocks)

    @cached_property
    def _solutions(self) -> dict[Key, Solution]:
        keys, found = [key for keys in self.keys.values() for key in keys], dict[Key, Solution]()
        told: dict[object, Key] = {}
        for done, key in enumerate(keys):
            self._report("solutions written", done, len(keys))
            earlier = told.setdefault(topic(key), key)
            found[key] = solution(key, None if earlier is key else pages.title(earlier))
        return found

    def _solved(self, key: Key) -> list[DocumentBlock]:
        found = self._solutions[key]
        return [
            pages.heading(key.question, pages.title(key)),
            *pages.question_blocks(key, for_student=False),
            *[Paragraph(found.answer or strong("Solution."))]
            * bool(found.answer or found.argument),
            *found.argument,
        ]

    def _key(self, folder: Path) -> tuple[Document, Contents]:
        blocks: list[DocumentBlock] = []
        certificates: Contents = {}
        for position, question in enumerate(self.sheet.questions, 1):
            plain = re.fullmatch(r"[A-Za-z0-9][\w-]*", question.id, re.ASCII)
            stem = question.id if plain else f"question.{position}"
            for at, key in enumerate(self.keys[question.id], 1):
                blocks += self._solved(key)
                for remark in self._remarks(key):
                    blocks.append(
                        Paragraph(literal(f"{remark[0].upper()}{remark[1:]}."), aside=True)
                    )
                for part, certificate in self._solutions[key].certificates.items():
                    name = f"{stem}{f'.variant-{at}' * bool(question.vary)}{part}.json"
                    certificates[folder / name] = certificate.text()
                    blocks.append(evidence(certificate, f"{folder.name}/{name}"))
        if self.students is not None and self.sheet.varies:
            header, *rows = (
                [literal(cell) for cell in (row[0], *row[2:])]
                for row in self._assignments(self.students)
            )
            blocks += [Heading(1, "Who has which variant"), Grid(header, rows)]
        return Document(self.sheet.title, "Key: not for students", blocks), certificates

    def _remarks(self, key: Key) -> Iterator[str]:
        """What the instructor has to know of one key."""
        if key.relied_on:
            yield f"its answer was checked {key.checked}, and answers are marked against it"
        elif key.own is not None and key.own.verdict == Verdict.UNDECIDED:
            yield "its answer could not be checked, and is not used"
        elif self._solutions[key].evidence != Evidence.CERTIFIED:
            yield f"its evidence is {self._solutions[key].evidence}, not certified"
        if gaps := self._solutions[key].gaps:
            yield f"it needs a solution, as there is no readable argument for {' or '.join(gaps)}"


def _about_text(text: str, mathematics: bool, varied: Collection[str] = ()) -> Iterable[str]:
    if mathematics:
        return surprises(text, varied)
    typeset = re.search(r"\$[^$]*[\\^_][^$]*\$", text)
    return ["mathematics is typeset only in a sheet with format = 2"] * bool(typeset)


def _formats(document: Document, stem: Path) -> Contents:
    found = (document_files(document, stem.with_suffix(suffix)) for suffix in SUFFIXES)
    return {path: content for some in found for path, content in some.items()}
