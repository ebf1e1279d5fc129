// Reads what this site offers, starts Python, and opens the tabs.

import { openCertificate } from "./certificate.js";
import { openCounterexample } from "./counterexample.js";
import { byId } from "./dom.js";
import { openPlayground } from "./playground.js";
import { Python } from "./python.js";
import { openSheet } from "./sheet.js";
import { showStatus } from "./status.js";
import { openTabs } from "./tabs.js";

async function open() {
  const response = await fetch("site.json", { cache: "no-cache" });
  if (!response.ok) throw new Error(`site.json: ${response.status}`);
  const site = await response.json();
  const python = new Python({ ...site.runtime, handout: site.sheet?.handout }, site.limits.seconds);
  showStatus(python);
  python.start();
  const tabs = {};
  if (site.sheet) tabs.sheet = () => openSheet(python, site);
  if (site.classes) {
    tabs.playground = () => openPlayground(python, site);
    tabs.counterexample = () => openCounterexample(python);
    tabs.certificate = () => openCertificate(python, site);
  }
  openTabs(tabs);
}

if (location.protocol !== "file:") {
  open().catch((error) => {
    byId("broken").textContent = `The page could not be opened (${error.message}). Try reloading it.`;
    byId("broken").hidden = false;
  });
}
