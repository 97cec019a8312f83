// Joins the live feed to what this viewer is doing with it: a replay, a dialog, a refusal.
import { h, html, useEffect, useState } from "../ui/html.js";
import { download, request } from "../ui/http.js";
import { lazy, useLoad } from "../ui/load.js";
import { address } from "./address.js";
import { Alerts } from "./alerts.js";
import { BLANK, TableContext, through } from "./context.js";
import { Screen } from "./screen.js";

/** @import { Lens, Table } from "./context.js" */

const Overlay = lazy(async () => (await import("./overlay.js")).Overlay);
const AmendDialog = lazy(async () => (await import("./gm/history.js")).AmendDialog);

const TOAST_MS = 7_000;

/**
 * @param {{
 *   connection: import("./connection.js").Connection,
 *   feed: import("./connection.js").Feed,
 *   view: Wire.View,
 *   leave: () => void,
 * }} props
 */
export function Session({ connection, feed, view: present, leave }) {
  const [lens, look] = useState(/** @type {Lens | null} */ (null));
  const [dialog, open] = useState(/** @type {import("../ui/html.js").Children} */ (null));
  const [toast, setToast] = useState(/** @type {Error | null} */ (null));
  const routes = `/api/encounters/${address.id}`;

  /** @type {Table["api"]} */
  const api = (route, call) => request(routes + route, { token: connection.token, ...call });

  const ruleset = present.panels.encounter?.ruleset;
  /** @type {{ value?: Wire.Rulebook }} */
  const { value: rulebook } = useLoad(
    ruleset && feed.status === "live" ? () => request(`/api/rulesets/${ruleset}`) : null,
    [ruleset, feed.status],
  );

  const at = lens && (lens.seq ?? present.seq);
  /** @type {{ value?: Wire.View | null, error?: Error }} */
  const past = useLoad(() => lens && api(`/at/${at}${through(lens)}`), [at, lens?.eyes]);
  const view = (lens && past.value) || present;
  useEffect(() => {
    if (!past.error) return;
    setToast(past.error);
    look(null);
  }, [past.error]);

  useEffect(() => {
    const timer = setTimeout(setToast, TOAST_MS, null);
    return () => clearTimeout(timer);
  }, [toast]);

  /** @type {Table} */
  const table = {
    panels: Object.assign({}, BLANK, view.panels),
    view,
    present,
    feed,
    rulebook,
    lens,
    look,
    api,
    open,
    leave,
    close: () => open(null),
    report: (work) => work.then(() => setToast(null), setToast),
    send: (command) => connection.send(command),
    download: (name, route) => download(name, routes + route, { token: connection.token }),
    readSheets: (body) =>
      request(`/api/sheets?ruleset=${ruleset}&encounter=${address.id}`, {
        token: connection.token,
        body,
        type: "text/plain",
      }),
    async take(offer, values = {}, words = "") {
      // In a replay the GM's tools mend the past, after a look at what that would change.
      if (lens) {
        const amendment = { at: view.seq, offer: offer.id, values };
        await api("/amend", { body: amendment }); // a fault must show in the form, while it is open
        return open(h(AmendDialog, amendment));
      }
      await connection.send({ type: "act", offer: offer.id, values, words });
      open((/** @type {unknown} */ now) => (now === dialog ? null : now));
    },
  };

  if (address.page === "overlay") return h(TableContext.Provider, { value: table }, h(Overlay, {}));
  return h(
    TableContext.Provider,
    { value: table },
    h(Screen, null),
    h(Alerts, null),
    dialog,
    html`<div class="toast" role="alert">${toast?.message}</div>`,
  );
}
