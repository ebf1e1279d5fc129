// The line that says what Python is doing, with its progress and the button that stops it.

import { byId } from "./dom.js";

const LONG_MS = 1500; // of unbroken work, before it is mentioned
const BREAK_MS = 100;

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function sentence({ state, progress, problem }, long) {
  if (state === "failed") return `Python could not be loaded (${problem}).`;
  if (state === "downloading") return "Downloading Python. You need not wait.";
  if (state === "starting") return "Starting Python. You need not wait.";
  if (state === "restarting") return "Restarting Python.";
  if (progress) return `Downloading ${megabytes(progress.total)} MB more.`;
  return long ? "Working…" : "";
}

export function showStatus(python) {
  const work = { long: false, timer: null, pause: null };

  function draw() {
    const { state, progress } = python;
    const text = sentence(python, work.long);
    if (byId("status-text").textContent !== text) byId("status-text").textContent = text;
    byId("status").hidden = !text;
    byId("status").dataset.state = state;
    byId("stop").hidden = !(work.long && state === "ready");
    byId("retry").hidden = state !== "failed";
    byId("progress").hidden = state === "failed";
    if (progress) byId("progress").value = progress.done / progress.total;
    else byId("progress").removeAttribute("value");
  }

  function set(values) {
    Object.assign(work, values);
    draw();
  }

  function rest() {
    clearTimeout(work.timer);
    set({ long: false, timer: null });
  }

  python.addEventListener("change", () => {
    clearTimeout(work.pause);
    if (python.busy) work.timer ??= setTimeout(() => set({ long: true }), LONG_MS);
    else work.pause = setTimeout(rest, BREAK_MS);
    draw();
  });
  byId("stop").addEventListener("click", () => python.stop());
  byId("retry").addEventListener("click", () => python.start());
}
