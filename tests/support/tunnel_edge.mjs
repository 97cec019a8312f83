// A proxy on loopback that behaves as a quick tunnel's edge is documented to. It speaks HTTP/2, so
// that a browser sends any number of requests at once, and answers 429 past a limit in flight.
// Usage: node tunnel_edge.mjs KEY CERTIFICATE SERVER_PORT LIMIT DELAY_MS. It prints its port, gives
// its counts at /edge, and ends when its standard input does.
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { createSecureServer } from "node:http2";
import { connect } from "node:net";

const [key, cert] = process.argv.slice(2, 4).map((file) => readFileSync(file));
const [port, limit, delay] = process.argv.slice(4).map(Number);
const agent = new Agent({ keepAlive: true });
const counts = { inFlight: 0, most: 0, refused: 0, all: 0 };
const forwarded = { "x-forwarded-proto": "https", "x-forwarded-for": "192.0.2.1" };

function admit(stream) {
  counts.all++;
  if (counts.inFlight >= limit) return void counts.refused++;
  counts.most = Math.max(counts.most, ++counts.inFlight);
  return stream.once("close", () => counts.inFlight--);
}

const edge = createSecureServer({ key, cert, allowHTTP1: true }, (asked, answer) => {
  if (asked.url === "/edge") return answer.end(JSON.stringify(counts));
  if (!admit(answer)) return answer.writeHead(429).end();
  const plain = Object.entries(asked.headers).filter(([name]) => !name.startsWith(":"));
  const headers = { host: asked.authority, ...Object.fromEntries(plain), ...forwarded };
  const options = { host: "127.0.0.1", port, agent, method: asked.method, path: asked.url, headers };
  const onward = request(options, (reply) => {
    for (const name of ["connection", "keep-alive", "transfer-encoding"]) delete reply.headers[name];
    setTimeout(() => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)), delay);
  });
  asked.pipe(onward).on("error", () => answer.headersSent || answer.writeHead(502).end());
});

edge.on("upgrade", (asked, socket) => {
  socket.on("error", () => {});
  if (!admit(socket)) return socket.end("HTTP/1.1 429 Too Many Requests\r\n\r\n");
  const lines = Object.entries({ ...asked.headers, ...forwarded }).map((pair) => pair.join(": "));
  const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
  onward.write([`GET ${asked.url} HTTP/1.1`, ...lines, "", ""].join("\r\n"));
  socket.pipe(onward).pipe(socket);
});

edge.listen(0, "127.0.0.1", () => console.log(edge.address().port));
process.stdin.resume().on("end", () => process.exit());
