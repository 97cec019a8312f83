// Holds the small hooks that both pages use.
import { useLayoutEffect, useRef, useState } from "./html.js";
import { readInTab, writeInTab } from "./storage.js";

/**
 * Listens to one of the window's events for as long as the component is drawn.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 */
export function useEvent(type, listener) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (/** @type {WindowEventMap[Type]} */ event) => latest.current(event);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/**
 * Works like `useState`, but the value outlasts a reload of this tab.
 * @template T
 * @param {string} key
 * @param {T} initial
 */
export function useTabState(key, initial) {
  const state = useState(() => /** @type {T} */ (readInTab(key) ?? initial));
  useLayoutEffect(() => writeInTab(key, state[0]), [state[0]]);
  return state;
}

/**
 * Calls `step` for Ctrl+Z, and for Ctrl+Shift+Z or Ctrl+Y. The keys are left to the browser in a
 * dialog, or in a box with text to undo.
 * @param {(direction: "undo" | "redo") => void} step
 */
export function useUndoKeys(step) {
  useEvent("keydown", (event) => {
    const key = event.key?.toLowerCase(); // Picking a box's suggestion sends no key.
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    const { target } = event;
    const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    const typing = isBox && !["radio", "checkbox"].includes(target.type) && target.value !== "";
    if (typing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) step(event.shiftKey || key === "y" ? "redo" : "undo");
  });
}
