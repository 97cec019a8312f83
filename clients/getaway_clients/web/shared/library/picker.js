// Draws a search of the host's library, from which a dialog takes a copy of an item.
import { summaryOf } from "../../forms/summary.js";
import { h, html, inputValue, useRef, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { errorMessage, useLoad } from "../../ui/load.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { hasHostKey, nameOfItem, searchLibrary } from "./requests.js";

await stylesheet("/static/shared/library/library.css");

/**
 * Returns an item in one line: a sheet's numbers, or a scenario's rules and cast.
 * @param {Wire.LibraryItem} item
 * @param {Wire.Rulebook | undefined} rulebook
 */
export function describeItem({ kind, content }, rulebook) {
  if (kind !== "scenario") return rulebook ? summaryOf(rulebook[kind], content) : "";
  const scene = rulebook?.scenes.find((each) => each.kind === content.scene.kind);
  const cast = [...(content.vehicles ?? []), ...(content.characters ?? [])];
  return [scene?.label, cast.map(({ name }) => name).join(", ")].filter(Boolean).join(": ");
}

/** @param {{ value: string, onChange: (words: string) => void }} props */
export const SearchBox = ({ value, onChange }) =>
  html`<input
    type="search"
    aria-label="Search your library"
    placeholder="Search by name, Edge, weapon or note"
    maxlength="200"
    value=${value}
    onInput=${(/** @type {Event} */ event) => onChange(inputValue(event))}
    onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault()}
  />`;

/**
 * Says what a list of matches leaves out, if anything.
 * @param {Wire.LibraryMatches} matches
 */
export function shortfall({ items, total }) {
  if (total === 0) return "Nothing matches.";
  return total > items.length ? `${total - items.length} more. Search to find them.` : "";
}

/**
 * Draws nothing for somebody who is not the host, or while the library has nothing that fits.
 * @param {{
 *   rulebooks: Wire.Rulebook[], kinds: Wire.LibraryItem["kind"][],
 *   onPick: (item: Wire.LibraryItem) => unknown,
 * }} props with a single rulebook, only what that ruleset can use is listed
 */
export function LibraryPicker({ rulebooks, kinds, onPick }) {
  const [q, setQ] = useState("");
  const only = rulebooks.length === 1 ? rulebooks[0] : undefined;
  const load = async () => {
    const found = await Promise.all(
      kinds.map((kind) => searchLibrary({ q, kind, ruleset: only?.id })),
    );
    const total = found.reduce((sum, each) => sum + each.total, 0);
    return { items: found.flatMap(({ items }) => items), total, unreadable: [] };
  };
  const { value, error } = useLoad(hasHostKey() ? load : null, [q, only?.id, `${kinds}`]);
  const shown = useRef(false);
  shown.current ||= Boolean(value?.total);
  if (!shown.current) {
    const isHost = !(error instanceof Refusal && error.code === "unauthorized");
    return errorMessage(
      isHost && error ? { message: `Your library did not load. ${error.message}` } : null,
    );
  }
  const row = (/** @type {Wire.LibraryItem} */ item) =>
    html`<li key=${item.id}>
      <button type="button" class="library-item" onClick=${() => onPick(item)}>
        <b>${nameOfItem(item)}</b>
        <span class="muted">${describeItem(item, only ?? rulebooks.find(({ id }) => id === item.ruleset))}</span>
      </button>
    </li>`;
  return html`<section class="library stack" aria-label="Your library">
    <h3 class="eyebrow">From your library</h3>
    ${h(SearchBox, { value: q, onChange: setQ })}
    ${errorMessage(error)}
    <ul class="library-list short">${value?.items.map(row)}</ul>
    <p class="muted" role="status">${value && shortfall(value)}</p>
  </section>`;
}
