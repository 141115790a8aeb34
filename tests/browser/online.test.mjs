// A page and a window in one match of shump, through the relay, all on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { desktop, newTab, scratch, until, urlOf } from "./support.mjs";

/** Starts a program that ends with the test. `said` is all that it has printed. */
function start(test, program, words, environment = {}) {
  const child = spawn(program, words, { env: { ...process.env, ...environment } });
  const running = { said: "", status: undefined, child };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.said += text));
  child.on("close", (status) => (running.status = status));
  test.after(() => child.kill("SIGKILL"));
  running.says = async (pattern) => (await until(`${program} to say ${pattern}`, () => running.said.match(pattern)))[1];
  return running;
}

const ours = (name) => path.join(process.env.PROGRAMS, name);
const startRelay = (test) => start(test, ours("ratchet-relay"), ["127.0.0.1:0"]).says(/listening at (\S+)/);
const lastHash = (file) => JSON.parse(desktop("ratchet-replay", ["info", file, "--json"])).hash;

test("a window and a page play shump with real keys, and record the same match", async (test) => {
  const [relay, file] = [await startRelay(test), path.join(scratch, "window.rec")];
  const display = await start(test, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x640x24"]).says(/^(\d+)$/m);
  const environment = { DISPLAY: `:${display}`, XDG_DATA_HOME: scratch, XDG_CONFIG_HOME: scratch };
  const xdotool = (...words) => execFileSync("xdotool", words, { env: { ...process.env, ...environment } });
  const window = start(test, ours("ratchet-view"), ["play", "shump", "--relay", relay, "--host", "--record", file], environment);
  const code = await window.says(/code is (\w+)/);

  const tab = await newTab(test);
  await tab.page.goto(urlOf("shump", `?relay=${relay}&room=${code}`));
  await tab.status("playing");
  await tab.title("p2");
  xdotool("search", "--sync", "--name", "shump", "windowfocus", "--sync", "key", "Left");
  await tab.keyboard.press("ArrowRight");
  const script = () => desktop("ratchet-replay", ["script", file]);
  await until("both keys", () => /\d +left$/m.test(script()) && /p2 right$/m.test(script()));

  window.child.kill("SIGINT");
  await tab.status("ended");
  await until("the window to close", () => window.status === 0);
  const downloaded = await tab.downloadRecording();
  desktop("ratchet-replay", ["verify", file, downloaded]);
  assert.match(lastHash(file), /^[0-9a-f]{16}$/);
  assert.equal(lastHash(downloaded), lastHash(file));
});

test("a page hosts, and goes on while it is hidden", async (test) => {
  const [relay, file] = [await startRelay(test), path.join(scratch, "guest.rec")];
  const tab = await newTab(test);
  const opened = tab.page.waitForEvent("console", (message) => message.text().includes("code is ATTIC"));
  await tab.page.goto(urlOf("shump", `?relay=ws://${relay}/&host&room=attic`));
  await opened;
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const guest = start(test, ours("ratchet-replay"), ["run", "shump", "--bot", "--relay", relay, "--room", "attic", "--record", file]);
  const frames = () => desktop("ratchet-replay", ["script", file]).match(/^frames (\d+)/m)[1];
  await guest.says(/(p1) has joined/);
  await until("two seconds of play", () => fs.existsSync(file) && frames() > 120);
  await tab.page.close();
  await until("the guest to end", () => guest.status !== undefined);
  assert.match(guest.said, /the host has gone/);
  desktop("ratchet-replay", ["verify", file]);
});
