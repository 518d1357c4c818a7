// The playground. Each change makes a new state, stops any search, and asks the view for its scene.
//
// state.js  link.js       what a person has chosen or played; the same as an address
// views/                  the five views; view.js says what a view is
// solver.js  send.js      questions for the package; how they get there
// board.js  input.js      drawing the board; taps, drags and keys on it
// panel.js  share.js      the controls and the verdict; the link, the download and the code

import { drawBoard } from "./board.js";
import { all, byId, onPress } from "./dom.js";
import { listenToBoard } from "./input.js";
import { fromLink, setAddress } from "./link.js";
import { listenToControls, showControls, showNotice, showVerdict } from "./panel.js";
import { listenToSharing } from "./share.js";
import { ask, movesOf } from "./solver.js";
import { DEFAULTS, changed, losesWork } from "./state.js";
import { compare } from "./views/compare.js";
import { paths } from "./views/paths.js";
import { play } from "./views/play.js";
import { puzzle } from "./views/puzzle.js";
import { solve } from "./views/solve.js";

/** @import { Changes } from "./state.js" */
/** @import { Scene, View } from "./views/view.js" */

/** @type {Record<string, View>} */
const VIEWS = { solve, play, puzzle, paths, compare };
// Most answers come sooner than this. Showing a wait for each of them would make the page flicker.
const PATIENCE_MS = 60;
const STOPPED = new Error("You stopped the search, so the question is still open.");

let state = DEFAULTS;
/** @type {Scene} */
let scene = { title: "" };
let search = new AbortController();
let pendingDraw = 0;
let pendingAddress = 0;
let isAddressStale = false;

/**
 * @param {Changes} changes
 * @param {boolean} isByPerson whether a person made the changes, and so has seen any notice
 */
function update(changes, isByPerson = true) {
  const old = state;
  state = changed(old, changes);
  const isLoss = losesWork(old, state);
  const wasPlaying = old.game.length > 1 || old.filled.length > 0;
  if (isByPerson) showNotice("");
  if (isLoss && wasPlaying) showNotice("Your browser's Back button returns to where you were.");
  if (isLoss) {
    setAddress("replaceState", old);
    setAddress("pushState", state);
  }
  isAddressStale = true;
  refresh();
}

function openLink() {
  const link = fromLink(location.hash);
  state = link.state;
  isAddressStale = false;
  const damaged = link.damaged.join(", ").slice(0, 100);
  showNotice(
    damaged &&
      `This link is damaged, so a part of it was left out: ${damaged}. Was all of it copied?`,
  );
  refresh();
}

async function refresh() {
  search.abort();
  const { signal } = (search = new AbortController());
  const [asked, view] = [state, VIEWS[state.view]];
  all("main")[0].ariaBusy = "true";
  showControls(asked, view.help);

  /** @param {Scene} unfinished */
  function meanwhile(unfinished) {
    if (signal.aborted) return;
    scene = unfinished;
    pendingDraw ||= setTimeout(draw, PATIENCE_MS, true);
  }
  meanwhile({ title: "One moment…" });
  try {
    const result = await view.show(asked, {
      meanwhile,
      ask: (question) => ask(asked, question, signal),
    });
    if (signal.aborted) return;
    if ("changes" in result) return update(result.changes, false);
    scene = result;
    draw(false);
  } catch (error) {
    if (!signal.aborted) giveUp(/** @type {Error} */ (error));
  }
}

/** @param {boolean} isWaiting */
function draw(isWaiting) {
  clearTimeout(pendingDraw);
  pendingDraw = 0;
  drawBoard(state, scene);
  showVerdict(scene, isWaiting);
  all("main")[0].ariaBusy = String(isWaiting);
  // A new address is much work for the browser, so it must not compete with the question.
  keepAddress();
}

/** Put the state in the address. If the browser refuses, try again later. */
function keepAddress() {
  clearTimeout(pendingAddress);
  isAddressStale &&= !setAddress("replaceState", state);
  if (isAddressStale) pendingAddress = setTimeout(keepAddress, 1000);
}

/** @param {Error} error */
function giveUp(error) {
  const title = error === STOPPED ? "Stopped" : "No answer";
  const offer = { label: "Try again", changes: { request: state.request } };
  scene = { ...scene, tone: "unknown", title, lead: error.message, detail: "", offer };
  draw(false);
}

function stop() {
  if (byId("waiting").hidden) return;
  const hadFocus = document.activeElement === byId("stop");
  search.abort();
  giveUp(STOPPED);
  if (hadFocus) byId("offer").focus();
}

/** @param {string} action */
function act(action) {
  const changes = VIEWS[state.view].actions?.[action]?.(state);
  if (changes) update(changes);
}

/** @param {string[]} squares @param {boolean} isHole */
function paint(squares, isHole) {
  const holes = new Set(state.holes);
  for (const square of squares) holes[isHole ? "add" : "delete"](square);
  if (holes.size !== state.holes.length) update({ holes: [...holes] });
}

/** @param {string} square */
async function pick(square) {
  const isHole = state.holes.includes(square);
  if (state.tool === "holes") return paint([square], !isHole);
  if (isHole) return;
  // Taps that wait for the moves keep their order, and each sees the state that the last one left.
  const moves = state.view === "play" ? await movesOf(state).catch(() => ({})) : {};
  const changes = VIEWS[state.view].pick?.(state, square, moves);
  if (changes) update(changes);
}

listenToBoard({
  state: () => state,
  pick,
  paint,
  type: (step) => state.view === "puzzle" && update({ step }),
});
listenToControls(update);
listenToSharing(() => ({ state, scene }));
for (const button of all("[data-action]")) onPress(button, () => act(button.dataset.action ?? ""));
onPress(byId("stop"), stop);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") stop();
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  const isTyping = document.activeElement?.matches("[type=number]");
  if (action && (event.ctrlKey || event.metaKey) && !isTyping) {
    event.preventDefault();
    act(action);
  }
});
addEventListener("hashchange", openLink);
openLink();
