// A Battlesnake on Node's own HTTP server. It chases its tail.
import { createServer } from "node:http";

const CIRCLE = ["up", "right", "down", "left"];
const ROUTES = {
  "/": () => ({ apiversion: "1" }),
  "/start": () => ({}),
  "/move": (body) => ({ move: CIRCLE[JSON.parse(body).turn % CIRCLE.length] }),
  "/end": () => ({}),
};

const server = createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(ROUTES[request.url](Buffer.concat(chunks).toString())));
  });
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
