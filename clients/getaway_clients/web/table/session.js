// Provides the table's context: the connection's view, with this viewer's replay, dialog and
// errors.
import { inFormsWords } from "../forms/refusals.js";
import { h, useEffect, useLayoutEffect, useState } from "../ui/html.js";
import { download, request } from "../ui/http.js";
import { lazy, useLoad } from "../ui/load.js";
import { Toast } from "../ui/toast.js";
import { Alerts } from "./layout/alerts.js";
import { ConfirmOffer } from "./layout/confirm-offer.js";
import { Screen } from "./layout/screen.js";
import { address } from "./state/address.js";
import { EMPTY_PANELS, TableContext, viewpointQuery } from "./state/context.js";
import { useSeatPreferences } from "./state/preferences.js";

/** @import { Viewpoint, Table } from "./state/context.js" */

const Overlay = lazy(async () => (await import("./layout/overlay.js")).Overlay);
const AmendDialog = lazy(async () => (await import("./gm/history.js")).AmendDialog);

const TOAST_MS = 7_000;

/**
 * Says that a tap was noticed and its answer is late. A notice says so too while the page is
 * offline, but a dialog covers that.
 * @param {import("./state/connection.js").ConnectionState} connectionState
 * @param {boolean} covered
 */
function waitingNote({ status, storeAway, unsent }, covered) {
  if (unsent.length === 0) return false;
  if (status === "live" && !storeAway) return "Sending…";
  return covered && "This will be sent when the server is back.";
}

/**
 * @param {{
 *   connection: import("./state/connection.js").Connection,
 *   connectionState: import("./state/connection.js").ConnectionState,
 *   view: Wire.View,
 *   leave: () => void,
 * }} props
 */
export function Session({ connection, connectionState, view: liveView, leave }) {
  const [viewpoint, setViewpoint] = useState(/** @type {Viewpoint | null} */ (null));
  const [dialog, open] = useState(/** @type {import("../ui/html.js").Children} */ (null));
  const [toast, setToast] = useState(/** @type {Error | null} */ (null));
  const routes = `/api/encounters/${address.id}`;

  /** @type {Table["api"]} */
  const api = (route, call) => request(routes + route, { token: connection.token, ...call });

  useSeatPreferences(liveView.panels, (command) => connection.send(command));

  const ruleset = liveView.panels.encounter?.ruleset;
  /** @type {{ value?: Wire.Rulebook }} */
  const { value: rulebook } = useLoad(
    ruleset && connectionState.status === "live" ? () => request(`/api/rulesets/${ruleset}`) : null,
    [ruleset, connectionState.status],
  );

  const at = viewpoint && (viewpoint.seq ?? liveView.seq);
  const released = liveView.panels.table?.secrets_released;
  /** @type {{ value?: { view: Wire.View, released?: boolean } | null, error?: Error }} */
  const past = useLoad(
    () =>
      viewpoint &&
      api(`/at/${at}${viewpointQuery(viewpoint)}`).then((view) => ({ view, released })),
    [at, viewpoint?.eyes, released],
  );
  // What was fetched while the secrets were released goes as soon as they are closed.
  const view =
    viewpoint && past.value && (released || !past.value.released) ? past.value.view : liveView;
  const isOutsider = liveView.panels.you?.role !== "gm";
  useEffect(() => (released && isOutsider ? () => open(null) : undefined), [released]);
  useEffect(() => {
    if (!past.error) return;
    setToast(past.error);
    setViewpoint(null);
  }, [past.error]);

  useEffect(() => {
    const timer = setTimeout(setToast, TOAST_MS, null);
    return () => clearTimeout(timer);
  }, [toast]);
  useLayoutEffect(() => {
    for (const { answer } of connection.resumed) answer.catch(setToast);
  }, [connection]);

  /** @type {Table["takeOffer"]} */
  async function act(offer, values = {}, words = "") {
    // In a replay, a GM's tool amends the past, and first opens a preview of what that would change.
    if (viewpoint) {
      const amendment = { at: view.seq, offer: offer.id, values };
      await api("/amend", { body: amendment }); // A fault must show while the form is still open.
      return open(h(AmendDialog, amendment));
    }
    await connection.send({ type: "act", offer: offer.id, values, words });
    open((/** @type {unknown} */ now) => (now === dialog ? null : now));
  }

  /** @type {Table} */
  const table = {
    panels: Object.assign({}, EMPTY_PANELS, view.panels),
    view,
    liveView,
    connectionState,
    resumed: connection.resumed,
    rulebook,
    viewpoint,
    setViewpoint,
    api,
    open,
    leave,
    close: () => open(null),
    toastErrors: (work) => work.then(() => setToast(null), setToast),
    send: (command) => connection.send(command),
    download: (name, route) => download(name, routes + route, { token: connection.token }),
    readSheets: (body) =>
      request(`/api/sheets?ruleset=${ruleset}&encounter=${address.id}`, {
        token: connection.token,
        body,
        type: "text/plain",
      }),
    async takeOffer(offer, values, words) {
      // An offer that is taken from its form has had its second tap.
      if (offer.confirm && !dialog) return open(h(ConfirmOffer, { id: offer.id, values }));
      await act(offer, values, words).catch((refusal) => {
        throw inFormsWords(refusal, offer, values, rulebook);
      });
    },
  };

  if (address.page === "overlay") return h(TableContext.Provider, { value: table }, h(Overlay, {}));
  return h(
    TableContext.Provider,
    { value: table },
    h(Screen, null),
    h(Alerts, null),
    dialog,
    h(Toast, { text: toast?.message }),
    h(Toast, { kind: "waiting-note", text: waitingNote(connectionState, Boolean(dialog)) }),
  );
}
