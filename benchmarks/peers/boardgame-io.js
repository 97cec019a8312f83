// boardgame.io, with its in-memory store and the least game there can be: one counter, no undo.
const { Server } = require("boardgame.io/server");

const counting = {
  name: "counting",
  disableUndo: true,
  setup: () => ({ count: 0 }),
  moves: { count: ({ G }) => ({ count: G.count + 1 }) },
};

Server({ games: [counting], origins: [] }).run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
