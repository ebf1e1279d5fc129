// A sheet: who the student is, their questions, and the file that they hand in.

import { byId, saveFile } from "./dom.js";
import { Question } from "./question.js";
import { typeset } from "./typeset.js";
import { Work, csv } from "./work.js";

const HONESTY = "This page holds no key. It works each verdict out on your device";

export function openSheet(python, site) {
  const { sheet } = site;
  const work = new Work(sheet.title);
  const student = byId("student");
  const ids = sheet.questions.map((one) => one.id);
  const questions = ids.map((id, at) => new Question(python, site, at, (answer) => keep(answer, "answer", id)));
  const varying = questions.filter((one) => one.about.varies);
  const answers = () => questions.map((one) => one.field.value);

  function keep(text, ...name) {
    work.set(text, ...name);
    count();
  }

  function count() {
    const done = answers().filter((answer) => answer.trim()).length;
    const kept = work.kept ? "Your work is kept in this browser." : "This browser does not keep your work, so download it before you leave.";
    byId("answered").textContent = `You have answered ${done} of ${ids.length}. ${kept}`;
    byId("download-note").textContent = "";
  }

  async function chooseVariants() {
    const wait = (why) => varying.forEach((one) => one.showVariant(null, why));
    python.cancel("variants");
    if (!student.value.trim()) return wait("This question differs between students. Type your id above to see yours.");
    if (!varying.length) return;
    wait("Finding your version of this question…");
    const reply = await python.ask("variants", { ask: "variants", student: student.value });
    if (reply?.value) varying.forEach((one) => one.showVariant(reply.value.variants[one.at]));
    else if (reply) wait(`${reply.stopped ?? reply.error} Type your id again.`);
  }

  function restore() {
    questions.forEach((one, at) => one.restore(work.get("answer", ids[at])));
    student.value = work.get("student");
    chooseVariants();
    count();
  }

  function download() {
    const id = student.value.trim();
    if (!id) {
      byId("download-note").textContent = "Type your id first, so that the answers count as yours.";
      student.setCustomValidity(byId("download-note").textContent);
      return student.reportValidity();
    }
    const name = `answers-${id.replace(/[^\p{L}\p{N}@.-]+/gu, "-").slice(0, 60)}.csv`;
    saveFile(name, csv([[sheet.studentColumn, ...ids], [id, ...answers()]]), "text/csv");
    byId("download-note").textContent = `Saved as ${name}. Nothing has been sent: give this file to your instructor.`;
  }

  document.title = byId("sheet-title").textContent = sheet.title;
  byId("sheet-text").append(...typeset(sheet.html));
  byId("student-note").textContent = `It goes into the file that you hand in${varying.length ? ", and chooses your version of some questions" : ""}.`;
  byId("sheet-honesty").textContent = sheet.feedback
    ? `${HONESTY}, so a determined student can compute whatever it can. Your instructor's marking decides.`
    : "This sheet carries marks, so the page shows how each answer is read, and not whether it is right. It holds no key, though a determined student can compute whatever the checker can.";
  byId("questions").append(...questions.map((one) => one.node));
  for (const one of questions) if (!one.about.varies) one.showVariant(0);
  student.addEventListener("input", () => {
    student.setCustomValidity("");
    keep(student.value, "student");
    chooseVariants();
  });
  byId("download").addEventListener("click", download);
  addEventListener("storage", restore);
  restore();
}
