// A private X server, and what is on its screen.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";

/** Reads the X Window Dump of a screen that has 32 bits a pixel. */
function parseDump(dump) {
  const field = (index) => dump.readUInt32BE(4 * index);
  const [headerBytes, width, height, bigEndian, stride, colors] = [0, 4, 5, 7, 12, 19].map(field);
  const start = headerBytes + 12 * colors;
  const read = (bigEndian ? dump.readUInt32BE : dump.readUInt32LE).bind(dump);
  return { width, height, at: (x, y) => read(start + y * stride + 4 * x) & 0xffffff };
}

export async function startXServer(width, height) {
  const args = ["-displayfd", "3", "-screen", "0", `${width}x${height}x24`, "-nolisten", "tcp", "-noreset"];
  const server = spawn("Xvfb", args, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  const display = await new Promise((resolve, reject) => {
    let number = "";
    server.stdio[3].on("data", (text) => {
      number += text;
      if (number.endsWith("\n")) resolve(`:${number.trim()}`);
    });
    server.on("error", reject).on("exit", (status) => reject(new Error(`Xvfb ended with ${status}`)));
  });
  return {
    display,
    async screenshot() {
      const options = { encoding: "buffer", maxBuffer: 8 * width * height };
      return parseDump(
        (await promisify(execFile)("xwd", ["-root", "-silent", "-display", display], options)).stdout,
      );
    },
    async close() {
      server.kill();
      await once(server, "exit");
    },
  };
}
