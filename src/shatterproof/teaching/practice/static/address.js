// The state in the address, after the #, which a browser never sends to the host.

const encoded = (text) => encodeURIComponent(text).replaceAll("%2F", "/");

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a link that was cut short
  }
}

function fields() {
  const pairs = location.hash.slice(1).split("&").filter(Boolean);
  return new Map(pairs.map((pair) => pair.split(/=(.*)/, 2)));
}

export function readText(name) {
  return fields().has(name) ? decoded(fields().get(name) ?? "") : null;
}

/** Rows such as 0,1;1/2,3. */
export function readRows(name) {
  if (!fields().has(name)) return null;
  const rows = (fields().get(name) ?? "").split(";").filter(Boolean);
  return rows.map((row) => row.split(",").map(decoded));
}

/** Each value is text, or rows of text. */
export function writeAddress(values) {
  const all = fields();
  for (const [name, value] of Object.entries(values)) {
    const rows = Array.isArray(value) ? value : [[value]];
    all.set(name, rows.map((row) => row.map(encoded).join(",")).join(";"));
  }
  try {
    history.replaceState(null, "", "#" + [...all].map((pair) => pair.join("=")).join("&"));
  } catch {
    // A browser may refuse many changes in a row, as from a key that is held. The next will do.
  }
}
