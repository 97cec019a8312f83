// Loads data and code for components, and draws their errors.
import { network, serverHealth } from "./health.js";
import { h, html, useEffect, useState } from "./html.js";
import { readInTab, writeInTab } from "./storage.js";
import { Toast } from "./toast.js";

/** @import { ComponentType } from "../vendor/preact.js" */

const RETRY_MS = 1_000;
const SLOW_MS = 1_000;
const BETWEEN_RELOADS_MS = 60_000;

/**
 * Loads something, and again whenever one of `inputs` changes. The last value stays until the
 * next one comes, and an answer that has been overtaken is dropped. With no `load`, nothing changes.
 * `load` is given a signal that says when its answer is no longer wanted.
 * @template T
 * @param {((signal: AbortSignal) => T | Promise<T>) | null} load
 * @param {unknown[]} inputs
 */
export function useLoad(load, inputs) {
  const [state, setState] = useState(
    /** @type {{ value?: T, error?: Error, loading: boolean }} */ ({ loading: true }),
  );
  useEffect(() => {
    if (!load) return;
    const unwanted = new AbortController();
    const { signal } = unwanted;
    setState(({ value }) => ({ value, loading: true }));
    Promise.resolve(load(signal)).then(
      (value) => signal.aborted || setState({ value, loading: false }),
      (error) => signal.aborted || setState({ error, loading: false }),
    );
    return () => unwanted.abort();
  }, inputs);
  return state;
}

/**
 * Draws an error's message as an alert, or nothing if there is no error.
 * @param {{ message: string } | null | undefined} error
 */
export const errorMessage = (error) =>
  error && html`<p class="fault" role="alert">${error.message}</p>`;

/** @param {AbortSignal} signal */
async function untilServerAnswers(signal) {
  while (!signal.aborted && (await serverHealth()) === "away")
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  signal.throwIfAborted();
}

/**
 * Runs an import when it can succeed, because Firefox never repeats one that has failed.
 * @template T
 * @param {() => Promise<T>} load
 * @param {AbortSignal} signal
 */
async function patiently(load, signal) {
  if (network.isDoubtful) await untilServerAnswers(signal);
  return load().catch(() => untilServerAnswers(signal).then(load));
}

/**
 * Reloads the page, as the last way to get a module whose import failed. It does not if an open
 * form would be lost, or if a reload has just failed to help.
 */
function reloadIfHarmless() {
  const justTried = Date.now() - (readInTab("reloaded") ?? 0) < BETWEEN_RELOADS_MS;
  if (justTried || document.querySelector("dialog[open] form")) return;
  writeInTab("reloaded", Date.now());
  location.reload();
}

/**
 * Returns a component whose code is fetched when it is first drawn. Without a network it says that
 * it is waiting, and appears when the network is back.
 * @template {object} P
 * @param {() => Promise<ComponentType<P>>} load
 * @returns {ComponentType<P>}
 */
export function lazy(load) {
  /** @type {ComponentType<P> | undefined} */
  let Loaded;
  return (props) => {
    const [slow, setSlow] = useState(false);
    const { error } = useLoad(async (signal) => {
      if (Loaded) return;
      const timer = setTimeout(setSlow, SLOW_MS, true);
      Loaded = await patiently(load, signal).finally(() => clearTimeout(timer));
    }, []);
    useEffect(() => error && reloadIfHarmless(), [error]);
    if (Loaded) return h(Loaded, props);
    if (error) return errorMessage({ message: "This part did not load. Reload the page." });
    return slow ? h(Toast, { kind: "waiting-note", text: "Waiting for the server…" }) : null;
  };
}
