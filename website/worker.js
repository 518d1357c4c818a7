// Runs the package in Pyodide, in a thread of its own so that the page never freezes.
// Like the server of `knight play`, it replies with lines of JSON: any progress, then the answer.

/** @type {Awaited<ReturnType<typeof loadPython>> | undefined} */
let python;
const loading = loadPython();

async function loadPython() {
  const here = (/** @type {string} */ file) => new URL(file, import.meta.url).href;
  /** @type {[typeof import("pyodide"), { knight: string, numpy: string }]} */
  const [{ loadPyodide }, wheels] = await Promise.all([
    import(here("pyodide/pyodide.mjs")),
    fetch("wheels.json").then((response) => response.json()),
  ]);
  const pyodide = await loadPyodide({ packages: [here(wheels.knight)] });
  const { answer } = pyodide.pyimport("knight.play.answers");
  return { answer, loadNumPy: () => pyodide.loadPackage(here(wheels.numpy)) };
}

/**
 * Throw if the page no longer wants the answer. send.js explains the lease.
 * @param {string} lease
 */
function checkLease(lease) {
  const request = new XMLHttpRequest();
  request.open("GET", lease, false);
  request.send();
}

/**
 * @param {string} question
 * @param {string} lease
 * @param {(line: string) => void} reply
 */
async function respond(question, lease, reply) {
  const sayLoading = (/** @type {string} */ name) =>
    reply(JSON.stringify({ progress: { loading: name } }));
  if (!python) sayLoading("the solver");
  const { answer, loadNumPy } = (python = await loading);

  const run = () => {
    checkLease(lease);
    return answer(question, (/** @type {string} */ progress) => {
      checkLease(lease);
      reply(progress);
    });
  };
  try {
    return run();
  } catch (error) {
    // NumPy would nearly double the first load, and most questions do not need it.
    if (!String(error).includes("No module named 'numpy'")) throw error;
    sayLoading("NumPy");
    await loadNumPy();
    return run();
  }
}

addEventListener("message", ({ data: { question, lease }, ports: [port] }) => {
  const reply = (/** @type {string} */ line) => port.postMessage(line);
  respond(question, lease, reply).then(reply, (error) => {
    const cause = String(error).trim().split("\n").at(-1);
    reply(JSON.stringify({ error: `The solver failed (${cause}). Reload the page.` }));
  });
});
