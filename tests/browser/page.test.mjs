// A page is not a window: the ways in which it differs, tried on the probe.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PAGES, desktop, extras, newTab, pixel, play, playByHand, portalUrl, until, urlOf, verifiedDump } from "./support.mjs";

// A pixel of each quarter of the probe, in a tab of 256×256.
const [SPRITE, COUNT, RIGHT] = [[64, 64], [64, 192], [192, 192]];
const [GREEN, WHITE, BLACK] = [[0, 200, 0], [255, 255, 255], [0, 0, 0]];
const counted = (count) => [10 * count, 0, 0];

const stateOf = async (tab) => verifiedDump(await tab.downloadRecording());
const framesOf = (recording) => JSON.parse(desktop("probe-replay", ["info", recording, "--json"])).frames;
const fileEndingIn = (game, ending) => fs.readdirSync(path.join(PAGES, game)).find((name) => name.endsWith(ending));

async function reload(tab) {
  await tab.page.reload();
  await tab.status("playing");
}

test("the script and the wasm share a name that no other build has", () => {
  const stems = ["probe", "shump", "starter"].map((game) => {
    const [script, wasm] = [".js", ".wasm.bin"].map((ending) => fileEndingIn(game, ending));
    const page = fs.readFileSync(path.join(PAGES, game, "index.html"), "utf8");
    assert(page.includes(`"${script}"`) && page.includes(`"${wasm}"`));
    assert.equal(wasm, script.replace(".js", ".wasm.bin"));
    return wasm;
  });
  assert.equal(new Set(stems).size, 3);
});

test("a bar shows the loading, and a page whose wasm is damaged or gone says to reload", async (t) => {
  const name = fileEndingIn("probe", ".wasm.bin");
  const [route, wasm] = [`/some/where/probe/${name}`, fs.readFileSync(path.join(PAGES, "probe", name))];
  t.after(() => extras.delete(route));
  let finish;
  extras.set(route, (response) => {
    response.write(wasm.subarray(0, wasm.length >> 1));
    finish = () => response.end(wasm.subarray(wasm.length >> 1));
  });
  const tab = await newTab(t);
  await tab.page.goto(urlOf("probe"));
  await tab.page.waitForFunction(() => Math.abs(document.querySelector("progress").value - 0.5) < 0.01);
  assert(await tab.page.isVisible("progress"));
  finish();
  await tab.color(SPRITE, GREEN);

  extras.set(route, wasm.subarray(0, wasm.length - 1000));
  await tab.page.reload();
  assert.match(await tab.message(), /could not be loaded[^]*cut short or damaged/);

  extras.set(route, (response) => response.writeHead(404).end());
  await tab.page.reload();
  assert.match(await tab.message(), /could not be loaded[^]*404[^]*Reload/);
});

test("with no WebGL2 it says so", async (t) => {
  const tab = await newTab(t, { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await tab.page.goto(urlOf("probe"));
  assert.match(await tab.message(), /needs WebGL2/);
});

test("in a frame of another origin, arrows, Space and the wheel go to the game and scroll nothing", async (t) => {
  const frame = `<iframe src="${urlOf("probe")}" width=256 height=256 style="border:0"></iframe>`;
  extras.set("/portal.html", `<body style="margin:0;height:3000px;width:3000px">${frame}`);
  const tab = await newTab(t, { size: [400, 300] });
  await tab.page.goto(portalUrl());
  tab.frame = await (await tab.page.$("iframe")).contentFrame();
  await tab.status("playing");
  await tab.page.mouse.click(100, 100);
  for (const key of ["ArrowDown", "ArrowRight", "PageDown", "Space"]) await tab.keyboard.press(key);
  await tab.page.mouse.wheel(0, 200);
  await tab.color(COUNT, counted(1));
  await tab.steps(20);
  assert.deepEqual(await tab.page.evaluate(() => [scrollX, scrollY]), [0, 0]);
  assert.match(await stateOf(tab), /wheel: -2\b/);
});

test("sound starts at the first input, music loops, and the choice of silence lasts", async (t) => {
  const prepare = () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) connect.call(this, (window.ear = new AnalyserNode(this.context, { fftSize: 32768 })));
      return connect.call(this, target);
    };
  };
  const tab = await play(t, "probe", { prepare });
  const level = () =>
    tab.page.evaluate(() => {
      const samples = new Float32Array(32768);
      window.ear?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  assert.equal(await tab.page.evaluate(() => window.ear), undefined);
  await tab.keyboard.press("Space");
  const beep = await until("the beep", async () => ((await level()) > 0.3) && level());
  assert(Math.abs(beep - 0.5 * 0.6875) < 0.03, `as loud as on the desktop, not ${beep}`);
  await until("its end", async () => (await level()) === 0);

  // The piece is a tenth of a second long.
  await tab.keyboard.press("Home");
  await until("the music", async () => (await level()) > 0.1);
  await tab.steps(90);
  assert((await level()) > 0.1);
  await tab.keyboard.press("F10");
  await until("silence", async () => (await level()) === 0);
  await reload(tab);
  await tab.keyboard.press("Home");
  await tab.steps(30);
  assert.deepEqual([await tab.page.textContent("#sound"), await level()], ["Turn the sound on", 0]);
});

test("a hidden tab lets go of the keys, and owes no time on its return", async (t) => {
  const tab = await playByHand(t, "probe");
  await tab.keyboard.down("ArrowRight");
  await tab.page.evaluate(() => (runFrames(11, 16.67), hide(true), hide(false), runFrames(1, 60_000), runFrames(5, 16.67)));
  const recording = await tab.downloadRecordingAtOnce();
  assert.equal(framesOf(recording), 15);
  assert.match(desktop("probe-replay", ["script", recording]), /^0\s+right any_button\n1-9\s+right\n$/m);
});

test("losing the focus lets go of the keys", async (t) => {
  const tab = await play(t, "probe");
  await tab.keyboard.down("ArrowRight");
  await tab.color(RIGHT, WHITE);
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tab.color(RIGHT, BLACK);
});

for (const ratio of [1, 1.5, 2, 3]) {
  test(`at a pixel ratio of ${ratio}, clicks and touches are true and pixels are crisp`, async (t) => {
    const tab = await play(t, "probe", { size: [300, 256], deviceScaleFactor: ratio, hasTouch: true });
    await tab.color([Math.round(100 * ratio), Math.round(100 * ratio)], GREEN);
    const picture = await tab.screenshot();
    const row = Array.from({ length: picture.width }, (_, x) => String(pixel(picture, x, 100)));
    const runs = row.filter((color, x) => color !== row[x - 1]);
    assert.deepEqual(runs, ["0,0,0", "0,200,0", "0,0,100", "0,0,0"], "no pixel is a blend of two");
    assert.equal(row.filter((color) => color === "0,200,0").length, 128 * ratio);

    await tab.page.mouse.click(22 + 4 * 10, 4 * 20);
    await tab.steps(2);
    await tab.page.mouse.click(22 + 4 * 30, 4 * 40, { button: "right" });
    await tab.steps(2);
    await tab.page.touchscreen.tap(22 + 4 * 50, 4 * 60);
    await tab.steps(3);
    assert.deepEqual((await stateOf(tab)).match(/\(\d+, \d+\)/g).slice(0, 3), ["(10, 20)", "(30, 40)", "(50, 60)"]);
  });
}

test("Tiled's JSON, LDtk and Aseprite files load as they do on the desktop", async (t) => {
  const tab = await play(t, "probe");
  await tab.color([8, 8], [200, 0, 200]);
  assert.match(await stateOf(tab), /has_a_wall: true/);
});

test("a lost WebGL context is restored", async (t) => {
  const tab = await play(t, "probe");
  await tab.color(SPRITE, GREEN);
  await tab.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    loser.loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => setTimeout(resolve, 100)));
    loser.restoreContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
  });
  await tab.keyboard.press("Space");
  await tab.color(COUNT, counted(1));
  await tab.color(SPRITE, GREEN);
});

test("a reload keeps what was stored, and the earlier play's recording", async (t) => {
  const tab = await play(t, "probe", { size: [256, 256] });
  await tab.keyboard.press("Space");
  await tab.keyboard.press("Space");
  await tab.color(COUNT, counted(2));
  await tab.downloadRecording();
  await reload(tab);
  await tab.color(COUNT, counted(2));
  assert.match(await stateOf(tab), /count: 2\b/, "on a machine that has nothing stored");
  await tab.openMenu();
  assert.match(desktop("probe-replay", ["script", await tab.download("Download that of")]), /count[^]*count/);
});

test("damaged storage is kept aside, and the game starts with nothing", async (t) => {
  const tab = await play(t, "probe");
  await tab.page.evaluate(() => localStorage.setItem("ratchet/probe/values", "scribble"));
  await reload(tab);
  await tab.keyboard.press("Space");
  await tab.color(COUNT, counted(1));
  assert.equal(await tab.page.evaluate(() => localStorage.getItem("ratchet/probe/values.damaged")), "scribble");
});

test("with storage denied, the game plays and its recording can be had", async (t) => {
  const prepare = () => {
    const get = () => { throw new DOMException("denied", "SecurityError"); };
    ["localStorage", "indexedDB"].forEach((name) => Object.defineProperty(window, name, { get }));
  };
  const tab = await play(t, "probe", { prepare });
  await tab.keyboard.press("Space");
  await tab.color(COUNT, counted(1));
  assert.match(await stateOf(tab), /count: 1\b/);
});

test("a panic is told, and its recording panics on the desktop and opens in the page", async (t) => {
  const tab = await play(t, "probe", { size: [400, 400] });
  await tab.steps(5);
  await tab.keyboard.press("Delete");
  assert.match(await tab.message(), /has crashed[^]*game\.rs:\d+[^]*planted/);
  const recording = await tab.download("Download the recording");
  assert.match(desktop("probe-replay", ["verify", recording], 1), /the game panicked.*planted/);
  await tab.page.getByText("Play again").click();
  await tab.page.waitForSelector("#message", { state: "hidden" });

  extras.set("/crash.rec", fs.readFileSync(recording));
  await tab.page.goto(urlOf("probe", "?watch=/crash.rec"));
  await tab.status("panics");
  await tab.title(`frame ${framesOf(recording)} of ${framesOf(recording)}`);
  assert(await tab.page.isHidden("#message"));
});

test("a game that quits can be played again", async (t) => {
  const tab = await play(t, "probe");
  await tab.keyboard.press("Space");
  await tab.keyboard.press("End");
  assert.match(await tab.message(), /has ended/);
  await tab.page.getByText("Play again").click();
  await tab.keyboard.press("Space");
  await tab.color(COUNT, counted(2));
});

test("a gamepad plays, and unplugging it lets go", async (t) => {
  const tab = await play(t, "probe", { prepare: () => (navigator.getGamepads = () => [null, window.pad]) });
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, number) => ({ pressed: number === 0, value: Number(number === 0) }));
    window.pad = { index: 1, mapping: "standard", axes: [1, 0, 0, 0], buttons };
  });
  await tab.color(COUNT, counted(1));
  await tab.color(RIGHT, WHITE);
  await tab.page.evaluate(() => (window.pad = null));
  await tab.color(RIGHT, BLACK);
});

test("the keyboard types, and F11 and the menu fill the screen", async (t) => {
  const tab = await play(t, "probe");
  await tab.keyboard.type("Grx");
  await tab.keyboard.press("Backspace");
  const session = await tab.page.context().newCDPSession(tab.page);
  for (const type of ["keyDown", "keyUp"]) await session.send("Input.dispatchKeyEvent", { type, key: "ü", code: "BracketLeft" });
  await tab.steps(3);
  assert.match(await stateOf(tab), /name: "Grü"/);

  await tab.keyboard.press("F11");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  await tab.openMenu();
  await tab.page.getByText("Fullscreen").click();
  await tab.page.waitForFunction(() => !document.fullscreenElement);
});
