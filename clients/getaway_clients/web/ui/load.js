// Loads data and code for components, and draws their errors.
import { h, html, useEffect, useState } from "./html.js";

/** @import { ComponentType } from "../vendor/preact.js" */

/**
 * Loads something, and again whenever one of `inputs` changes. The last value stays until the
 * next one comes, and an answer that has been overtaken is dropped. With no `load`, nothing changes.
 * @template T
 * @param {(() => T | Promise<T>) | null} load
 * @param {unknown[]} inputs
 */
export function useLoad(load, inputs) {
  const [state, setState] = useState(
    /** @type {{ value?: T, error?: Error, loading: boolean }} */ ({ loading: true }),
  );
  useEffect(() => {
    if (!load) return;
    let wanted = true;
    setState(({ value }) => ({ value, loading: true }));
    Promise.resolve(load()).then(
      (value) => wanted && setState({ value, loading: false }),
      (error) => wanted && setState({ error, loading: false }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}

/**
 * Draws an error's message as an alert, or nothing if there is no error.
 * @param {{ message: string } | null | undefined} error
 */
export const errorMessage = (error) =>
  error && html`<p class="fault" role="alert">${error.message}</p>`;

/**
 * Returns a component whose code is fetched when it is first drawn.
 * @template {object} P
 * @param {() => Promise<ComponentType<P>>} load
 * @returns {ComponentType<P>}
 */
export function lazy(load) {
  /** @type {ComponentType<P> | undefined} */
  let Loaded;
  return (props) => {
    const { error } = useLoad(async () => {
      Loaded = await load();
    }, []);
    if (Loaded) return h(Loaded, props);
    return errorMessage(
      error && { message: "This part of the page did not load. Reload the page." },
    );
  };
}
