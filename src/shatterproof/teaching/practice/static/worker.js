// Python, away from the page's thread. Each message gets one reply.

const PACKAGES = "/packages";
const NOWHERE = "https://held.invalid/"; // where Pyodide looks for what we already hold

let pyodide, reply, arrived;

async function unpack(archive) {
  pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir: PACKAGES });
}

async function start({ first, lock, handout }, { wasm, stdlib, core }) {
  const [loader, module] = await Promise.all([first.loader, first.module].map((x) => import(`./${x.url}`)));
  const binary = wasm.stream().pipeThrough(new DecompressionStream("gzip"));
  const held = {
    "pyodide.asm.wasm": new Response(binary, { headers: { "Content-Type": "application/wasm" } }),
    "python_stdlib.zip": new Response(stdlib),
  };
  // From here on the worker asks nothing of the network.
  self.fetch = async (url) => held[String(url).replace(NOWHERE, "")] ?? Response.error();
  pyodide = await loader.loadPyodide({
    indexURL: NOWHERE,
    lockFileContents: lock,
    createPyodideModule: module.default,
  });
  await unpack(core);
  pyodide.pyimport("sys").path.append(PACKAGES);
  pyodide.pyimport("gc").set_threshold(100_000); // as the command line does
  const onDemand = pyodide.pyimport("shatterproof.teaching.practice.browser.on_demand");
  onDemand.watch_imports();
  arrived = onDemand.arrived;
  const { Requests } = pyodide.pyimport("shatterproof.teaching.practice.browser.requests");
  reply = Requests(JSON.stringify(handout ?? null)).reply;
}

async function handle({ runtime, files, part, request }) {
  if (request) return JSON.parse(reply(JSON.stringify(request)));
  if (runtime) await start(runtime, files);
  else await unpack(files[part]).then(() => arrived(part));
  return {};
}

onmessage = async ({ data }) => {
  try {
    postMessage(await handle(data));
  } catch (error) {
    console.error(error);
    postMessage({ crash: String(error.message ?? error).trim().split("\n").pop() });
  }
};
