// The link, the download and the Python code.

import { byId, onPress } from "./dom.js";
import { toLink } from "./link.js";
import { showNotice } from "./panel.js";
import { ask } from "./solver.js";

/** @import { State } from "./state.js" */
/** @import { Scene } from "./views/view.js" */

/** @param {() => { state: State, scene: Scene }} shown */
export function listenToSharing(shown) {
  onClick("copy-link", (button) =>
    copy(button, new URL(toLink(shown().state), location.href).href),
  );
  onClick("copy-code", (button) => copy(button, shown().scene.code ?? ""));
  onClick("download", async () => {
    const { state, scene } = shown();
    if (scene.page) return save(scene.page, "knight-search.html");
    showNotice("Drawing the picture…");
    const { svg } = await ask(state, { ask: "picture", ...scene.picture });
    showNotice("");
    save(svg, `knight-${state.view}.svg`);
  });
}

/** @param {string} id @param {(button: HTMLElement) => Promise<void>} act */
function onClick(id, act) {
  onPress(byId(id), (button) =>
    act(button).catch((error) => showNotice(`That did not work: ${error.message}`)),
  );
}

/** @param {HTMLElement} button @param {string} text */
async function copy(button, text) {
  if (!isSecureContext) throw new Error("only a secure page may copy. Please copy it yourself.");
  await navigator.clipboard.writeText(text);
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
}

/** @param {string} text @param {string} name */
function save(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
