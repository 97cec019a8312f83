// Calls the library's routes, which only the host key opens. A table's page has that key only in
// the host's own browser, so anybody else's page shows no library.
import { download, request } from "../../ui/http.js";
import { readStored, writeStored } from "../../ui/storage.js";

let token = readStored("host-key") ?? undefined;

/** @param {string} key one that the server has accepted */
export function keepHostKey(key) {
  token = key;
  writeStored("host-key", key);
}

export const hasHostKey = () => token !== undefined;

/** @param {Wire.LibraryItem} item */
export const nameOfItem = ({ content }) => String(content.name ?? content.title);

/**
 * @param {{ q: string, kind?: string, ruleset?: string }} query
 * @returns {Promise<Wire.LibraryMatches>}
 */
export function searchLibrary(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return request(`/api/library?${new URLSearchParams(given)}`, { token });
}

/**
 * @param {Wire.LibraryItem[] | File} items or an export
 * @param {"refuse" | "replace" | "keep-both"} ifTaken
 * @returns {Promise<Wire.LibrarySaved>}
 */
export function saveToLibrary(items, ifTaken) {
  const content =
    items instanceof File ? { body: items, type: "application/json" } : { body: { items } };
  return request(`/api/library?if_taken=${ifTaken}`, { token, ...content });
}

/** @param {string} id */
export const deleteFromLibrary = (id) =>
  request(`/api/library/items/${encodeURIComponent(id)}`, { token, method: "DELETE" });

export const downloadLibrary = () =>
  download("Getaway library.json", "/api/library/export", { token });
