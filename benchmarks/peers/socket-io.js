// Node socket.io: whatever one client tells it goes to all the others.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer();
const server = new Server(http, { transports: ["websocket"], perMessageDeflate: false });
server.on("connection", (socket) => {
  socket.on("frame", (frame) => socket.broadcast.emit("frame", frame));
});
http.listen({ host: "127.0.0.1", port: Number(process.argv[2]), backlog: 4096 });
