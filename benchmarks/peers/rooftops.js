// Rooftops, the manual's small ruleset, as a game for boardgame.io. Player 0 is the GM, who plays
// the masked Watchman, and alone sees his Legs, Nerve and dice.
const { INVALID_MOVE } = require("boardgame.io/core");

const LEDGE = 5;
const SAFETY = 6;
const GM = 0;

const roofs = (G, side) => G.runners.filter((each) => each.side === side).map(({ roof }) => roof);

function outcome(G) {
  if (Math.min(...roofs(G, "quarry")) <= Math.max(...roofs(G, "pursuer"))) return "caught";
  return Math.max(...roofs(G, "quarry")) >= SAFETY ? "escaped" : null;
}

function beginRound(G) {
  G.round += 1;
  G.waiting = [...G.runners.keys()].sort((a, b) => G.runners[b].roof - G.runners[a].roof);
}

function endTurn({ G, events }, across) {
  if (across) G.runners[G.waiting[0]].roof += 1;
  G.asked = false;
  G.outcome = outcome(G);
  G.waiting.shift();
  if (G.waiting.length === 0) beginRound(G);
  events.endTurn({ next: String(G.outcome ? GM : G.waiting[0]) });
}

const isRunning = (G) => G.round > 0 && !G.outcome && !G.asked;

const moves = {
  start({ G, events }) {
    if (G.round > 0) return INVALID_MOVE;
    beginRound(G);
    events.endTurn({ next: String(G.waiting[0]) });
  },
  leap(context) {
    const { G, random } = context;
    if (!isRunning(G)) return INVALID_MOVE;
    const runner = G.runners[G.waiting[0]];
    const face = random.D6();
    G.roll = { by: G.waiting[0], face, total: face + runner.legs };
    if (G.roll.total >= LEDGE || runner.nerve === 0) endTurn(context, G.roll.total >= LEDGE);
    else G.asked = true;
  },
  wait: (context) => (isRunning(context.G) ? endTurn(context, false) : INVALID_MOVE),
  scramble(context) {
    const { G } = context;
    if (!G.asked) return INVALID_MOVE;
    G.runners[G.waiting[0]].nerve -= 1;
    endTurn(context, true);
  },
  keep: (context) => (context.G.asked ? endTurn(context, false) : INVALID_MOVE),
  newScene({ G }) {
    if (!G.outcome) return INVALID_MOVE;
    Object.assign(G, { round: 0, waiting: [], outcome: null, roll: null });
    for (const runner of G.runners) runner.roof = runner.side === "quarry" ? 2 : 0;
  },
};

function playerView({ G, playerID }) {
  if (playerID === String(GM)) return G;
  const [{ legs, nerve, ...watchman }, ...others] = G.runners;
  return {
    ...G,
    runners: [watchman, ...others],
    roll: G.roll?.by === GM ? null : G.roll,
    asked: G.asked && playerID === String(G.waiting[0]),
  };
}

const setup = () => ({
  runners: [
    { name: "Watchman", side: "pursuer", roof: 0, legs: 2, nerve: 20 },
    ...[1, 2, 3, 4].map((n) => ({ name: `Burglar ${n}`, side: "quarry", roof: 2, legs: 1, nerve: 20 })),
  ],
  round: 0,
  waiting: [],
  asked: false,
  roll: null,
  outcome: null,
});

module.exports = { name: "rooftops", setup, moves, playerView };
