// The two ways to serve the page, both on loopback: the real server, and a static host as plain as can be.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

async function spawnServer(folder, port) {
  assert(process.env.SLIDEBASE_BIN, "set SLIDEBASE_BIN to the slidebase binary");
  const child = spawn(process.env.SLIDEBASE_BIN, ["serve", "--port", port, "--tables", folder], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/[\d.:]+/)?.[0];
    // A process that was stopped ends only once it goes on.
    if (url) return { url, child, kill: () => (child.kill(), child.kill("SIGCONT"), exited) };
  }
  assert.fail("the server ended without printing its address");
}

/** Serves from `tables`, or from an empty folder that `stop` removes. */
export async function startServer(tables) {
  const folder = tables || mkdtempSync(join(tmpdir(), "slidebase-"));
  let running = await spawnServer(folder, "0");
  const { url } = running;
  const api = async (route, parameters) => {
    const request = { method: "POST", body: new URLSearchParams(parameters), headers: { origin: url } };
    return (await fetch(`${url}/api/${route}`, request)).json();
  };
  return {
    url,
    folder,
    api,
    async ensureTable(board, more = {}) {
      let table = await api("build", { board, ...more });
      while (table.state === "building") {
        await sleep(50);
        table = await api("table", { board, ...more });
      }
      assert.equal(table.state, "ready", JSON.stringify(table));
    },
    hang: () => running.child.kill("SIGSTOP"),
    wake: () => running.child.kill("SIGCONT"),
    goDown: () => running.kill(),
    async comeBack() {
      running = await spawnServer(folder, new URL(url).port);
    },
    async stop() {
      await running.kill();
      if (!tables) rmSync(folder, { recursive: true });
    },
  };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const SUB_FOLDER = "/some/where";

/** Serves `folder` under a sub-folder, and the files of `tables` under /tables. */
export async function startStaticHost(folder, tables) {
  const requests = [];
  const host = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    requests.push(`${request.method} ${request.url}`);
    const [prefix, root] = pathname.startsWith("/tables/") ? ["/tables", tables] : [SUB_FOLDER, folder];
    if (!pathname.startsWith(`${prefix}/`)) return response.writeHead(404).end();
    const file = join(root, pathname.slice(prefix.length).replace(/\/$/, "/index.html"));
    response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream");
    createReadStream(file)
      .on("error", () => response.writeHead(404).end())
      .pipe(response);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${host.address().port}${SUB_FOLDER}`,
    requests,
    stop() {
      host.close();
      host.closeAllConnections();
    },
  };
}
