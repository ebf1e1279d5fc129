// Fetching the runtime's files, with progress.

async function download({ url, bytes }, report) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    report(read.value.length);
  }
  const file = new Blob(chunks);
  if (file.size !== bytes) throw new Error(`${url} is damaged`);
  return file;
}

/** A blob for each file, under the same names. `report` is told the bytes so far, and in all. */
export async function downloadAll(files, report) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  const count = { done: 0, failed: false };
  const counted = (more) => count.failed || report((count.done += more), total);
  const each = Object.entries(files).map(async ([name, file]) => [name, await download(file, counted)]);
  counted(0);
  try {
    return Object.fromEntries(await Promise.all(each));
  } catch (error) {
    count.failed = true;
    throw error;
  }
}
