/**
 * Return the element that has this id.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Return the elements that match.
 * @param {string} selector
 */
export const all = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Call `act` when a button is pressed, unless it is disabled. A button that is disabled through
 * ARIA keeps the keyboard's focus, so Undo can be pressed until nothing is left.
 * @param {HTMLElement} button
 * @param {(button: HTMLElement) => unknown} act
 */
export function onPress(button, act) {
  button.addEventListener("click", () => button.ariaDisabled !== "true" && act(button));
}

/**
 * Set an element's text. The same text again would be laid out, and read aloud, a second time.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
