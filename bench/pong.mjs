// The barest Node bot: answers each message on descriptor 3 with four bytes.
import { readSync, writeSync } from "node:fs";

const question = Buffer.alloc(200);
const answer = Buffer.alloc(4);
while (readSync(3, question) > 0) {
  writeSync(3, answer);
}
