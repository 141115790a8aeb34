// A static host on loopback, a browser that can reach nothing else, and the desktop's programs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const PAGES = process.env.PAGES;
export const ROOT = path.resolve(path.dirname(new URL(import.meta.url).pathname), "../..");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "ratchet-browser-"));

/** The limit is long, since it only matters on failure. */
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE_MILLISECONDS ?? 120_000);
const QUIET = [
  "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--autoplay-policy=document-user-activation-required",
];

/** Files by path, beside the shipped folders. Each is bytes, or a function of the response. */
export const extras = new Map();
let browser;
let origin;

// Every game is under a subpath, and the only type that is stated is that of HTML.
function serve(request, response) {
  const name = decodeURIComponent(new URL(request.url, origin).pathname).replace(/\/$/, "/index.html");
  const file = path.join(PAGES, name.replace("/some/where/", ""));
  const body = extras.get(name) ?? (name.startsWith("/some/where/") && fs.existsSync(file) && fs.readFileSync(file));
  if (typeof body === "function") return body(response);
  response.writeHead(body ? 200 : 404, name.endsWith(".html") ? { "content-type": "text/html" } : {});
  response.end(body || "");
}

/** The second is another origin, as a portal's page is to the game in its frame. */
const servers = [http.createServer(serve), http.createServer(serve)];
const originOf = (server) => `http://127.0.0.1:${server.address().port}`;

before(async () => {
  for (const server of servers) await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  origin = originOf(servers[0]);
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: QUIET });
});

after(async () => {
  await browser.close();
  servers.forEach((server) => server.close().closeAllConnections());
  fs.rmSync(scratch, { recursive: true });
});

export const urlOf = (game, query = "") => `${origin}/some/where/${game}/${query}`;
export const portalUrl = () => `${originOf(servers[1])}/portal.html`;

/** Asks `probe` until its answer is true, and gives that. */
export async function until(what, probe) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ; ) {
    const answer = await probe();
    if (answer) return answer;
    assert(Date.now() < deadline, `gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

/** A tab with a profile of its own, which ends with the test. `prepare` runs before the page. */
export async function newTab(test, { prepare, size = [256, 256], ...settings } = {}) {
  const context = await browser.newContext({ viewport: { width: size[0], height: size[1] }, ...settings });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  if (prepare) await context.addInitScript(prepare);
  const tab = new Tab(await context.newPage());
  const faults = [];
  tab.page.on("pageerror", (error) => faults.push(String(error)));
  tab.page.on("request", (it) => servers.map(originOf).includes(new URL(it.url()).origin) || faults.push(`asked for ${it.url()}`));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return tab;
}

/** A tab in which a game is playing. */
export async function play(test, game, settings = {}) {
  const tab = await newTab(test, settings);
  await tab.page.goto(urlOf(game, settings.query));
  await tab.status("playing");
  return tab;
}

/** A tab whose frames come only from `runFrames`, and that `hide` hides: a headless one never is. */
export async function playByHand(test, game) {
  const prepare = () => {
    let [waiting, time] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrames = (count, milliseconds) => {
      for (; count > 0; count--) {
        time += milliseconds;
        waiting.splice(0).forEach((callback) => callback(time));
      }
    };
    window.hide = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
  };
  const tab = await newTab(test, { prepare });
  await tab.page.goto(urlOf(game));
  await until("the start", () => tab.page.isHidden("#loading"));
  return tab;
}

class Tab {
  constructor(page) {
    this.page = page;
    /** The frame that holds the game. */
    this.frame = page;
    this.keyboard = page.keyboard;
  }

  status(word) {
    return this.frame.waitForSelector(`canvas[data-status="${word}"]`);
  }

  title(ending) {
    return until(`the title to end in "${ending}"`, async () => (await this.page.title()).endsWith(ending));
  }

  /** Lets at least this many steps of a game at 60 Hz go by, however slow the machine. */
  steps(count) {
    return this.frame.evaluate(async (count) => {
      const frame = () => new Promise(requestAnimationFrame);
      for (let [left, last] = [(count + 2) * 16.7, await frame()]; left > 0; ) {
        const now = await frame();
        [left, last] = [left - Math.min(now - last, 125), now];
      }
    }, count);
  }

  async screenshot() {
    return PNG.sync.read(await this.page.screenshot());
  }

  /** Waits until a pixel has a colour. */
  color([x, y], expected) {
    return until(`${expected} at ${x}, ${y}`, async () => String(pixel(await this.screenshot(), x, y)) === String(expected));
  }

  async message() {
    await this.frame.waitForSelector("#message", { state: "visible" });
    return this.frame.innerText("#message");
  }

  async openMenu() {
    await this.frame.focus("#more");
    await this.keyboard.press("Enter");
  }

  /** Clicks a button that downloads a file, and gives the file's path. */
  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.frame.getByText(label).first().click()]);
    const file = path.join(fs.mkdtempSync(path.join(scratch, "download-")), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** For `playByHand`, where Playwright would wait for a frame before it clicked. */
  async downloadRecordingAtOnce() {
    const click = () => document.getElementById("download").click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.evaluate(click)]);
    return download.path();
  }

  async downloadRecording() {
    await this.openMenu();
    return this.download("Download this play");
  }
}

export const pixel = (picture, x, y) => [...picture.data.subarray(4 * (y * picture.width + x)).subarray(0, 3)];

/** Runs one of the desktop's programs, and gives what it printed. */
export function desktop(program, words, status = 0) {
  const ended = spawnSync(path.join(process.env.PROGRAMS, program), words, { encoding: "utf8" });
  assert.equal(ended.status, status, `${program} ${words.join(" ")}: ${ended.stdout}${ended.stderr}`);
  return ended.stdout + ended.stderr;
}

/** Verifies a recording of the probe or the starter, and gives the dump of its last frame. */
export function verifiedDump(recording) {
  desktop("probe-replay", ["verify", recording]);
  return desktop("probe-replay", ["dump", recording]);
}

export function rendered(program, recording, frame, scale) {
  const out = path.join(scratch, "rendered.png");
  desktop(program, ["render", recording, "--frame", `${frame}`, "--scale", `${scale}`, "--out", out, "--force"]);
  return PNG.sync.read(fs.readFileSync(out));
}

/** How many pixels of `expected` differ in the top left of `shown`. Drivers round a blend either way. */
export function differences(shown, expected) {
  let count = 0;
  for (let y = 0; y < expected.height; y++) {
    for (let x = 0; x < expected.width; x++) {
      const wanted = pixel(expected, x, y);
      count += pixel(shown, x, y).some((channel, index) => Math.abs(channel - wanted[index]) > 2);
    }
  }
  return count;
}
