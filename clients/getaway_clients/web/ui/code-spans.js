import { html } from "./html.js";

/**
 * Draws the server's advice, in which backticks mark what is to be typed.
 * @param {string} advice
 */
export const withCode = (advice) =>
  advice.split("`").map((text, index) => (index % 2 ? html`<code>${text}</code>` : text));
