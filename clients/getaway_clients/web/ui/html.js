// Exports Preact and htm. Components go through `h()`, because `tsc` cannot check inside a
// template.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { h, render } from "../vendor/preact.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Children */

export const html = htm.bind(h);

/**
 * Joins the class names that are not falsy into a class attribute.
 * @param {...(string | false | null | undefined)} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Returns the value of the input, select or text area that handles an event.
 * @param {Event} event
 */
export const inputValue = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @param {Event} event */
export const inputChecked = (event) =>
  /** @type {HTMLInputElement} */ (event.currentTarget).checked;

/**
 * Returns a form's submit handler that does not reload the page.
 * @param {() => unknown} handle
 */
export const submit = (handle) => (/** @type {Event} */ event) => {
  event.preventDefault();
  handle();
};
