// Plays Connect Four with grpc-js and the game's .proto alone, and prints the last turn.
// Arguments: PROTO ADDRESS TOKEN unary|streaming [CERTIFICATE]
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import loader from "@grpc/proto-loader";

const [proto, address, token, style, certificate] = process.argv.slice(2);
const { Game } = grpc.loadPackageDefinition(loader.loadSync(proto, { defaults: true })).fray
  .connect4;
const options = { "grpc.enable_http_proxy": 0 };
const client = certificate
  ? new Game(address, grpc.credentials.createSsl(readFileSync(certificate)), {
      ...options,
      "grpc.ssl_target_name_override": "fray.invalid",
    })
  : new Game(address, grpc.credentials.createInsecure(), options);
const metadata = new grpc.Metadata();
metadata.set("authorization", `Bearer ${token}`);

const choose = (turn) => ({ column: turn.state.board.indexOf(0) });

async function playUnary() {
  const call = (name, message) => promisify(client[name].bind(client))(message, metadata);
  let turn = await call("join", {});
  while (!turn.done) {
    turn = await call("doAction", choose(turn));
  }
  return turn;
}

async function playStreaming() {
  const stream = client.play(metadata);
  let last;
  for await (last of stream) {
    if (!last.done) {
      stream.write(choose(last));
    }
  }
  return last;
}

console.log(JSON.stringify(await (style === "unary" ? playUnary() : playStreaming())));
client.close();
