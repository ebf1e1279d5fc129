// A student's work on a sheet: kept in the browser, and written as a file that `grade` reads.

export class Work {
  /** Whether the browser has kept everything so far. It may refuse, as in a private window. */
  kept = true;
  #unkept = new Map();

  /** By the sheet's place and title, so that work outlives a correction to a question. */
  constructor(title) {
    this.sheet = [location.pathname.replace(/index\.html$/, ""), title];
  }

  // An entry for each answer, so that a second window overwrites only what is typed in it.
  #key(name) {
    return JSON.stringify(["shatterproof", ...this.sheet, ...name]);
  }

  get(...name) {
    try {
      return this.#unkept.get(this.#key(name)) ?? localStorage.getItem(this.#key(name)) ?? "";
    } catch {
      this.kept = false;
      return "";
    }
  }

  set(text, ...name) {
    try {
      localStorage.setItem(this.#key(name), text);
      this.#unkept.delete(this.#key(name));
    } catch {
      this.kept = false;
      this.#unkept.set(this.#key(name), text);
    }
  }
}

/** Every cell is quoted, and the mark at the start tells a spreadsheet that it is UTF-8. */
export function csv(rows) {
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  return "\ufeff" + rows.map((row) => row.map(quoted).join(",") + "\r\n").join("");
}
