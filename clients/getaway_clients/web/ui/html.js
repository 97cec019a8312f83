// Templates escape the type checker, so they hold elements only: components go through `h()`.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { h, render } from "../vendor/preact.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Children */

export const html = htm.bind(h);

/**
 * A class attribute from the names that apply.
 * @param {...(string | false | null | undefined)} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * What the input, select or text area behind an event holds.
 * @param {Event} event
 */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @param {Event} event */
export const ticked = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).checked;

/**
 * A form's submit handler that stays on the page.
 * @param {() => unknown} handle
 */
export const submit = (handle) => (/** @type {Event} */ event) => {
  event.preventDefault();
  handle();
};
