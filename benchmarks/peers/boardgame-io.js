// boardgame.io with its in-memory store, Rooftops, and the least game there can be: one counter.
const { Server } = require("boardgame.io/server");

const counting = {
  name: "counting",
  disableUndo: true,
  setup: () => ({ count: 0 }),
  moves: { count: ({ G }) => ({ count: G.count + 1 }) },
};

// It hands `port` to `listen` as it is, so this keeps it on loopback.
const port = { host: "127.0.0.1", port: Number(process.argv[2]), backlog: 4096 };
Server({ games: [counting, require("./rooftops.js")], origins: [] }).run({ port });
