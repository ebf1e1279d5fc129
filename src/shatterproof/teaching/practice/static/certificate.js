// The tab that verifies a certificate.

import { byId, element } from "./dom.js";
import { Slot, aside, paragraph, problem, verdict } from "./verdicts.js";

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function openCertificate(python, site) {
  const slot = new Slot(byId("certificate-result"));
  let latest = null;

  async function verify(file) {
    if (!file) return;
    latest = file;
    python.cancel("certificate");
    if (file.size > site.limits.certificate) return slot.show(problem(`${file.name} is too large for a certificate.`));
    slot.show();
    slot.wait(`Checking ${file.name}…`);
    const content = await inBase64(file).catch(() => null);
    if (file !== latest) return;
    if (content === null) return slot.show(problem(`${file.name} cannot be read.`));
    const found = slot.valueOf(await python.ask("certificate", { ask: "certificate", content }), () => verify(file));
    if (!found) return;
    if (!found.valid) {
      const caution = aside("That says nothing about whether its statement is true.");
      return slot.show(verdict("no", `${file.name} is not valid`, [element("pre", {}, found.reason), caution]));
    }
    const statement = [found.statement, ...(found.definitions ?? [])].join("\n  where ");
    slot.show(verdict("yes", `${file.name} is valid`, [paragraph("It proves:"), element("pre", {}, statement)]));
  }

  byId("file").addEventListener("change", ({ target }) => {
    verify(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  });
  // Anywhere on the page, as a near miss would open the file in place of it.
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (byId("certificate").hidden) return;
      event.preventDefault();
      byId("drop").classList.toggle("over", type === "dragover");
      if (type === "drop") verify(event.dataTransfer.files[0]);
    });
  }
}
