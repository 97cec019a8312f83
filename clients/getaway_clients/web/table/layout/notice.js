import { icon } from "../../ui/button.js";
import { classes, html } from "../../ui/html.js";

/**
 * Draws one notice under the page's header.
 * @param {string} picture
 * @param {string} text
 * @param {...import("../../ui/html.js").Children} buttons
 */
export const notice = (picture, text, ...buttons) =>
  html`<div class=${classes("notice", picture === "warning" && "trouble")}>
    ${icon(picture)}<p>${text}</p>${buttons}
  </div>`;
