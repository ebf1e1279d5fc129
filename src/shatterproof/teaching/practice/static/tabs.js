// The tabs. Each is set up when it is first shown, so that one out of sight gives Python no work.

import { readText, writeAddress } from "./address.js";
import { button, byId } from "./dom.js";

export function openTabs(openers) {
  const names = Object.keys(openers);
  const opened = new Set();
  const tabs = names.map((name) => {
    const attributes = { role: "tab", id: `${name}-tab`, "aria-controls": name };
    return button(byId(name).dataset.tab, () => choose(name), attributes);
  });

  function show(chosen) {
    names.forEach((name, at) => {
      byId(name).hidden = name !== chosen;
      tabs[at].setAttribute("aria-selected", name === chosen);
      tabs[at].tabIndex = name === chosen ? 0 : -1;
    });
    if (!opened.has(chosen)) openers[chosen]();
    opened.add(chosen);
  }

  function choose(name) {
    writeAddress({ tab: name });
    show(name);
  }

  const fromAddress = () => show(names.find((name) => name === readText("tab")) ?? names[0]);
  addEventListener("hashchange", fromAddress);
  fromAddress();
  if (names.length === 1) return;
  for (const name of names) {
    byId(name).setAttribute("role", "tabpanel");
    byId(name).setAttribute("aria-labelledby", `${name}-tab`);
  }
  byId("tabs").append(...tabs);
  byId("tabs").hidden = false;
  byId("tabs").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const at = (tabs.indexOf(event.target) + step) % names.length;
    tabs[at].focus();
    choose(names[at]);
  });
}
