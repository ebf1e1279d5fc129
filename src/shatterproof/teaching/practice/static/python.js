// The queue of requests to Python. It stops a worker that is told to, or is stuck, and starts another.

import { downloadAll } from "./downloads.js";

const LOADING_SECONDS = 300; // to start Python or import a part, on a slow phone
const GRACE_MS = 400; // for a search to end by itself, which saves a restart
const PICTURES = ["picture", "thumbnail"];

export class Python extends EventTarget {
  /** "downloading", "starting", "restarting", "ready" or "failed", with the `problem`. */
  state = "downloading";
  problem = "";
  /** Of the download under way: its `done` and `total` bytes. */
  progress = null;

  #runtime;
  #patience;
  #worker = null;
  #files = {}; // kept, so that a restart needs no second download
  #parts = new Map(); // each part's download
  #installed = new Set();
  #queue = [];
  #running = null;
  #latest = new Map(); // each channel's job
  #interrupt = null;

  /** A search has `seconds`, and a request makes two at most. One that takes much longer is stuck. */
  constructor(runtime, seconds) {
    super();
    this.#runtime = runtime;
    this.#patience = 2.5 * seconds;
  }

  /** Whether anyone is kept waiting. Nobody waits for a picture. */
  get busy() {
    const matters = (job) => job && !PICTURES.includes(job.request.ask);
    return this.#running !== null && [this.#running, ...this.#queue].some(matters);
  }

  /**
   * Gives `{value}`, `{error}` for bad input, or `{stopped}` with the reason. Gives null if a later
   * request on the same channel has taken its place, so a stale verdict is never shown.
   */
  ask(channel, request) {
    this.cancel(channel);
    return new Promise((resolve) => {
      const job = { channel, request, resolve };
      this.#latest.set(channel, job);
      this.#queue.push(job);
      this.#next();
    });
  }

  cancel(channel) {
    this.#finish(this.#latest.get(channel), null);
  }

  stop() {
    const running = this.#running;
    for (const job of [...this.#latest.values()]) this.#finish(job, { stopped: "You stopped the search." });
    setTimeout(() => running && running === this.#running && this.#interrupt({ stuck: true }), GRACE_MS);
  }

  async start(state = "starting") {
    try {
      if (!this.#files.core) {
        const { wasm, stdlib, core } = this.#runtime.first;
        this.#change({ state: "downloading" });
        await this.#download({ wasm, stdlib, core });
      }
      this.#change({ state });
      this.#installed.clear();
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      const reply = await this.#send({ runtime: this.#runtime, files: this.#files }, LOADING_SECONDS);
      if (reply.stuck || reply.crash) throw new Error(reply.crash ?? "it took too long");
      this.#change({ state: "ready" });
      this.#next();
    } catch (error) {
      this.#worker?.terminate();
      this.#change({ state: "failed", problem: error.message });
    }
  }

  #change(values = {}) {
    Object.assign(this, values);
    this.dispatchEvent(new Event("change"));
  }

  async #download(files) {
    try {
      const report = (done, total) => this.#change({ progress: { done, total } });
      Object.assign(this.#files, await downloadAll(files, report));
    } finally {
      this.#change({ progress: null });
    }
  }

  #send(message, seconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => end({ stuck: true }), 1000 * seconds);
      const end = (reply) => {
        clearTimeout(timer);
        resolve(reply);
      };
      this.#interrupt = end;
      this.#worker.onmessage = ({ data }) => end(data);
      this.#worker.onerror = (event) => end({ crash: event.message ?? "the worker did not load" });
      this.#worker.postMessage(message);
    });
  }

  #finish(job, reply) {
    if (!job || this.#latest.get(job.channel) !== job) return;
    this.#latest.delete(job.channel);
    this.#queue = this.#queue.filter((other) => other !== job);
    job.resolve(reply);
  }

  async #next() {
    if (this.state !== "ready" || this.#running || !this.#queue.length) return;
    const job = this.#queue.shift();
    this.#running = job;
    this.#change();
    const reply = await this.#run(job);
    this.#running = null;
    if (reply.stuck || reply.crash) {
      // After a crash nothing in that Python is trusted again.
      this.#worker.terminate();
      this.start("restarting");
      const why = reply.crash ? `The checker failed (${reply.crash})` : "The search took too long";
      this.#finish(job, { stopped: `${why}, and Python was restarted.` });
    } else if (reply.needs) this.#await(job, reply.needs);
    else this.#finish(job, reply);
    this.#change();
    this.#next();
  }

  async #run({ request, part }) {
    if (part && !this.#installed.has(part)) {
      const reply = await this.#send({ part, files: this.#files }, LOADING_SECONDS);
      if (reply.stuck || reply.crash) return reply;
      this.#installed.add(part);
    }
    const reply = await this.#send({ request }, this.#patience);
    return this.#installed.has(reply.needs) ? { crash: `${reply.needs} cannot be imported` } : reply;
  }

  /** Other requests go on while this one's part is fetched. */
  async #await(job, part) {
    try {
      if (!this.#parts.has(part)) this.#parts.set(part, this.#download({ [part]: this.#runtime.parts[part] }));
      await this.#parts.get(part);
    } catch {
      this.#parts.delete(part);
      return this.#finish(job, { stopped: "This needs a download, which failed. Check your connection." });
    }
    if (this.#latest.get(job.channel) !== job) return;
    job.part = part;
    this.#queue.push(job);
    this.#next();
  }
}
