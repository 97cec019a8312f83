// Finds the token, keeps the connection, and draws the page again whenever it has news.
import { h, render } from "../ui/html.js";
import { recall, remember } from "../ui/storage.js";
import { address } from "./address.js";
import { Connection } from "./connection.js";
import { Join, Lockout, Waiting } from "./door.js";
import { Session } from "./session.js";

const SEAT = `seat:${address.id}`;
const isPlayer = address.page === "play";

/** @type {Connection | null} */
let connection = null;
let turnedAway = "";

/**
 * @param {string} token
 * @param {string} [name]
 */
function connect(token, name) {
  connection = new Connection(address.id, { token, name, presence: address.page === "gm" }, hear);
  draw();
}

function hear() {
  if (!connection) return;
  const { token, feed } = connection;
  if (isPlayer && feed.status === "revoked" && token !== address.token) {
    turnedAway = "Your seat is no longer at this table.";
    remember(SEAT, null);
    connection = null;
  } else if (token !== address.token) {
    // A seat's token stays out of the address bar, where it would be passed on with the link.
    if (isPlayer) remember(SEAT, token);
    else history.replaceState(null, "", `#${token}`);
    if (!isPlayer) address.token = token;
  }
  draw();
}

function leave() {
  remember(SEAT, null);
  location.reload();
}

function page() {
  if (!connection && !address.token) {
    return h(Lockout, { reason: "The end of the link, after the #, is missing." });
  }
  if (!connection) return h(Join, { turnedAway, onJoin: (name) => connect(address.token, name) });
  const { feed } = connection;
  if (feed.status === "refused" || feed.status === "revoked")
    return h(Lockout, { reason: feed.reason });
  if (!feed.view) return h(Waiting, { reason: feed.reason });
  return h(Session, { connection, feed, view: feed.view, leave });
}

// A burst of frames is drawn once. Timers and animation frames would stall in a hidden tab.
const nextTask = new MessageChannel();
let drawn = true;
nextTask.port1.onmessage = () => {
  drawn = true;
  render(page(), document.body);
};

function draw() {
  if (drawn) nextTask.port2.postMessage(null);
  drawn = false;
}

document.documentElement.dataset.page = address.page;
document.body.replaceChildren();
document.addEventListener("visibilitychange", () => connection?.check());
addEventListener("online", () => connection?.check());
addEventListener("offline", () => connection?.check());
addEventListener("hashchange", () => location.reload());

const token = isPlayer ? recall(SEAT) : address.token;
if (token) connect(token);
else draw();
