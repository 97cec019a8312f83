import { classes, html } from "./html.js";

/**
 * Draws an icon from icons.svg. Screen readers skip it, since the words beside it carry the
 * meaning.
 * @param {string} name
 */
export const icon = (name) =>
  html`<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#${name}" /></svg>`;

/**
 * @typedef {object} ButtonProps
 * @property {string} label
 * @property {() => unknown} [onClick] left out, the button submits its form
 * @property {"primary" | "quiet" | "danger"} [tone]
 * @property {string} [icon]
 * @property {boolean} [iconOnly] the label is then for screen readers and the tooltip
 * @property {string} [hint] the tooltip
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 */

/** @param {ButtonProps} props */
export function Button({ label, onClick, tone, icon: picture, iconOnly, hint, disabled, pressed }) {
  return html`<button
    type=${onClick ? "button" : "submit"}
    class=${classes("button", tone, iconOnly && "square")}
    title=${hint ?? (iconOnly ? label : undefined)}
    disabled=${disabled}
    aria-pressed=${pressed}
    onClick=${onClick && (() => onClick())}
  >
    ${picture && icon(picture)}<span class=${classes("label", iconOnly && "unseen")}>${label}</span>
  </button>`;
}
