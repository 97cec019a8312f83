// Draws the box that adds a key to an object with free keys, such as a skill to a sheet's traits.
import { html, inputValue, useId, useState } from "../ui/html.js";
import { choiceLabel } from "./schema.js";

/** @param {string} name */
const normalized = (name) => name.toLowerCase().replace(/[\s_-]/g, "");

/**
 * Calls `onPick` with the `known` key that the typed name matches, or else with the name as typed.
 * @param {{ label: string, known: string[], offered: string[], onPick: (key: string) => void }} props
 */
export function KeyPicker({ label, known, offered, onPick }) {
  const id = useId();
  const [text, setText] = useState("");
  /** @param {Event} event */
  function pick(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const name = input.value.trim().replace(/\s+/g, " ");
    if (!name) return;
    // The input is cleared at once, because losing the focus would pick the same name again.
    input.value = "";
    setText("");
    onPick(known.find((key) => normalized(key) === normalized(name)) ?? name);
  }
  /** @param {KeyboardEvent} event */
  function finish(event) {
    const done = event.key === "Enter" || (event.key === "Tab" && text.trim());
    if (!done || event.isComposing) return;
    event.preventDefault();
    pick(event);
  }
  return html`<input
      class="key-picker"
      aria-label="Add to ${label}"
      placeholder=${offered.length > 0 ? "+ Add: pick or type a name" : "+ Add: type a name"}
      list=${id}
      autocomplete="off"
      enterkeyhint="done"
      value=${text}
      onInput=${(/** @type {Event} */ event) => setText(inputValue(event))}
      onChange=${pick}
      onKeyDown=${finish}
    />
    <datalist id=${id}>${offered.map((key) => html`<option value=${choiceLabel(key)} />`)}</datalist>`;
}
