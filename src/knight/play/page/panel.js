// Shows the state in the controls, and a view's verdict beside the board.

import { all, byId, setText } from "./dom.js";

/** @import { Changes, State } from "./state.js" */
/** @import { Scene } from "./views/view.js" */

/** @type {Changes | undefined} */
let offered;
let started = 0;

/** @param {(changes: Changes) => void} update */
export function listenToControls(update) {
  for (const control of all("[name]:is(input, select)")) {
    control.addEventListener("change", () => {
      const { name, type, value, checked, valueAsNumber } = control;
      if (!control.reportValidity()) return;
      update({ [name]: { checkbox: checked, number: valueAsNumber }[type] ?? value });
    });
  }
  byId("offer").addEventListener("click", () => {
    byId("frame").focus({ preventScroll: true }); // The button is about to go.
    if (offered) update(offered);
  });
}

/** @param {State} state @param {string} help */
export function showControls(state, help) {
  started = performance.now();
  all("main")[0].dataset.view = state.view;
  setText("effort", "");
  for (const part of all("[data-views]:not(#player)"))
    part.hidden = !part.dataset.views?.split(" ").includes(state.view);
  for (const control of all("[name]:is(input, select):not([name=step])")) {
    const value = state[/** @type {keyof State} */ (control.name)];
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = String(value);
  }
  byId("board").classList.toggle("painting", state.tool === "holes");
  setText("help", help);
}

/** @param {Scene} scene @param {boolean} isWaiting */
export function showVerdict(scene, isWaiting) {
  const {
    tone = "plain",
    title,
    lead = "",
    detail = "",
    offer,
    disabled = {},
    times,
    page = "",
  } = scene;
  byId("verdict").dataset.tone = tone;
  const texts = {
    title,
    lead: asSentence(lead),
    detail: asSentence(detail),
    code: scene.code ?? "",
  };
  for (const [id, text] of Object.entries(texts)) setText(id, text);
  offered = offer?.changes;
  Object.assign(byId("offer"), { hidden: !offer, textContent: offer?.label });
  byId("waiting").hidden = !isWaiting;
  for (const button of all("[data-action]")) {
    button.ariaDisabled = String(disabled[button.dataset.action ?? ""] ?? false);
  }
  byId("download").ariaDisabled = String(isWaiting || !(scene.picture || page));
  setText("download", page ? "Download player" : "Download picture");
  all("[name=step]")[0].value = String(scene.step ?? "");

  const player = /** @type {HTMLIFrameElement} */ (byId("player"));
  player.hidden = !page;
  // A new frame, since a new page in the old frame would be a step for the browser's Back button.
  if (page && player.srcdoc !== page)
    player.replaceWith(Object.assign(player.cloneNode(), { srcdoc: page }));

  byId("bars").hidden = !times;
  times?.forEach((seconds, at) => {
    all("#bars i")[at].style.width = `${(100 * seconds) / Math.max(...times)}%`;
    all("#bars output")[at].value = `${Number((1000 * seconds).toPrecision(3))} ms`;
  });
}

/**
 * Give a message from the package a capital letter, unless a square comes first, and a full stop.
 * @param {string} text
 */
const asSentence = (text) =>
  text.replace(/^[a-z](?![a-z]?\d)/, (letter) => letter.toUpperCase()).replace(/[\w)]$/, "$&.");

/** @param {{ nodes?: number, loading?: string }} progress */
export function showProgress({ nodes = 0, loading }) {
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const work = nodes > 0 ? `${nodes.toLocaleString("en")} tries, ` : "";
  byId("effort").textContent = loading ? `Loading ${loading}` : `${work}${seconds} s`;
}

/**
 * Show a message at the foot of the window, or with "" remove it.
 * @param {string} text
 */
export function showNotice(text) {
  Object.assign(byId("notice"), { hidden: !text, textContent: text });
}
