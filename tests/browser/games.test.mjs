// The shipped starter and the four games, and their recordings on both sides.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PAGES, ROOT, desktop, differences, extras, newTab, play, pixel, playByHand, rendered, scratch, until, urlOf, verifiedDump } from "./support.mjs";

const WIN = path.join(ROOT, "docs/starter/tests/win.rec");
/** What the timeline and the panel take of a window. */
const docked = ([width, height]) => [width + 256, height + 60];

/** Opens a recording by a link, paused, and waits until it has verified and the hint has gone. */
async function watch(t, game, recording, frame, canvas) {
  extras.set("/reports/bug.rec", fs.readFileSync(recording));
  const tab = await newTab(t, { size: docked(canvas) });
  await tab.page.goto(urlOf(game, `?watch=/reports/bug.rec&frame=${frame}`));
  await tab.status("verified");
  await tab.steps(160);
  return tab;
}

test("the starter is at most 600 kB gzipped, with its assets", (t) => {
  const files = fs.readdirSync(path.join(PAGES, "starter"), { withFileTypes: true }).filter((it) => it.isFile());
  const bytes = files.reduce((sum, { name }) => sum + gzipSync(fs.readFileSync(path.join(PAGES, "starter", name))).length, 0);
  t.diagnostic(`${Math.round(bytes / 1000)} kB`);
  assert(bytes > 100_000 && bytes <= 600_000, `${bytes} bytes`);
});

test("the page unpacks the very wasm that Cargo built", async (t) => {
  const prepare = () => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = (bytes, imports) => instantiate((window.wasm = bytes), imports);
  };
  const tab = await play(t, "starter", { prepare });
  const digest = await tab.page.evaluate(async () => [...new Uint8Array(await crypto.subtle.digest("SHA-256", wasm))]);
  const built = fs.readFileSync(path.join(PAGES, "../wasm32-unknown-unknown/ship/play.wasm"));
  assert.deepEqual(digest, [...createHash("sha256").update(built).digest()]);
});

test("real keys play the starter, and the recording that it downloads verifies on the desktop", async (t) => {
  const tab = await play(t, "starter", { size: [576, 336] });
  await tab.keyboard.press("Space");
  await tab.keyboard.down("ArrowRight");
  await tab.steps(20);
  await tab.keyboard.up("ArrowRight");
  await tab.keyboard.press("F7");
  await tab.keyboard.press("KeyP");
  await tab.steps(5);
  const [shown, recording] = [await tab.screenshot(), await tab.downloadRecording()];

  assert.match(path.basename(recording), /^platformer-\d{4}-.*\.rec$/);
  assert.match(verifiedDump(recording), /screen: Paused/);
  assert.match(desktop("probe-replay", ["script", recording]), /jump[^]*right[^]*pause/);
  const { frames } = JSON.parse(desktop("probe-replay", ["info", recording, "--json"]));
  assert.equal(differences(shown, rendered("probe", recording, frames, 3)), 0, "a paused game holds still");
});

test("real keys win the starter's first level, and after a reload it continues from there", async (t) => {
  const keys = { left: "ArrowLeft", right: "ArrowRight", down: "ArrowDown", jump: "Space" };
  const info = (recording) => JSON.parse(desktop("probe-replay", ["info", recording, "--json"]));
  const last = info(WIN).marks.find(({ name }) => name === "level_1_done").frame;
  const spans = [...desktop("probe-replay", ["script", WIN]).matchAll(/^(\d+)(?:-(\d+))? +(.*)$/gm)];
  const heldAt = (frame) => spans.filter(([, first, end]) => first <= frame && frame <= (end ?? first)).flatMap((it) => it[3].split(" "));

  const tab = await playByHand(t, "starter");
  await tab.page.evaluate(() => runFrames(1, 0));
  for (let frame = 0; frame < last; frame++) {
    const [before, now] = [heldAt(frame - 1), heldAt(frame)];
    for (const action of before.filter((it) => !now.includes(it))) await tab.keyboard.up(keys[action]);
    for (const action of now.filter((it) => !before.includes(it))) await tab.keyboard.down(keys[action]);
    await tab.page.evaluate(() => runFrames(1, 16.67));
  }
  assert.deepEqual(info(await tab.downloadRecordingAtOnce()).marks.at(-1), { frame: last, name: "level_1_done" });

  await tab.page.reload();
  await until("the start", () => tab.page.isHidden("#loading"));
  assert.match(verifiedDump(await tab.downloadRecordingAtOnce()), /screen: Title\s+level: 2\b/);
});

test("a link opens a desktop recording, which verifies, looks as it renders, and can be inspected", async (t) => {
  const tab = await watch(t, "starter", WIN, 100, [384, 224]);
  assert.match(await tab.page.title(), /^bug\.rec - .* - frame 100 of \d+$/);
  const expected = rendered("probe", WIN, 100, 2);
  assert.equal(differences(await tab.screenshot(), expected), 0);
  assert(differences(await tab.screenshot(), rendered("probe", WIN, 101, 2)) > 0, "the next frame would not pass");

  await tab.keyboard.press("Home");
  await tab.keyboard.press("ArrowRight");
  const [, x, y] = desktop("probe-replay", ["dump", WIN, "--frame", "1"])
    .split(/^entity /m).find((entity) => /^\s+hero/m.test(entity)).match(/position: \(([\d.]+), ([\d.]+)\)/);
  await tab.page.mouse.click(2 * x, 2 * y);
  await tab.page.waitForFunction(() => / - frame 1 of \d+ - entity/.test(document.title));
});

test("a dropped recording opens on the timeline, and a bad one leaves the game as it was", async (t) => {
  const tab = await play(t, "starter");
  const drop = (name, bytes) =>
    tab.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, [...bytes]]);
  const bad = [
    ["notes.txt", Buffer.from("no recording"), /notes\.txt: .*not a/],
    ["shump.rec", fs.readFileSync(path.join(ROOT, "tests/golden/shump.rec")), /shump\.rec: .*no game "shump"/],
  ];
  for (const [name, bytes, cause] of bad) {
    await drop(name, bytes);
    assert.match(await tab.message(), cause);
    await tab.page.getByText("Go on").click();
  }
  verifiedDump(await tab.downloadRecording());
  await drop("win.rec", fs.readFileSync(WIN));
  await tab.status("verified");
  await tab.title("win.rec - Platformer - 1x");
});

test("a link to a recording that is not there says so, and offers to play", async (t) => {
  const tab = await newTab(t);
  await tab.page.goto(urlOf("starter", "?watch=gone.rec"));
  assert.match(await tab.message(), /gone\.rec: 404/);
  await tab.page.getByText("Play", { exact: true }).click();
  await tab.status("playing");
});

for (const [game, input] of [["shump", /fire/], ["colony", /\bpointer\b/], ["towers", /\bpointer\b/]]) {
  test(`${game} plays in the page, and its recording verifies and looks the same on the desktop`, async (t) => {
    const tab = await play(t, game, { size: [640, 400], query: "?seed=7" });
    await tab.keyboard.press("Space");
    await tab.page.mouse.click(320, 200);
    await tab.steps(40);
    const recording = await tab.downloadRecording();
    desktop("ratchet-replay", ["verify", recording]);
    const script = desktop("ratchet-replay", ["script", recording]);
    assert.match(script, input);
    assert.match(script, /seed\W+7\b/);
    await tab.page.close();

    const expected = rendered("ratchet-view", recording, 40, 1);
    const watching = await watch(t, game, recording, 40, [expected.width, expected.height]);
    // The timeline draws a cross of 81 pixels where the mouse pointed. Beside that, a pixel on a slanted
    // edge may round either way, and how many such edges show depends on when the input came.
    const count = differences(await watching.screenshot(), expected);
    assert(count <= 81 + (expected.width * expected.height) / 500, `${count} pixels differ`);
  });
}

test("horde's menus work by key and by mouse in the page, and it looks as it renders", async (t) => {
  const tab = await play(t, "horde", { size: [640, 360] });
  await tab.keyboard.press("F7");
  await tab.page.mouse.click(320, 226);
  await tab.steps(5);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight"]) await tab.keyboard.press(key);
  await tab.steps(10);
  const recording = await tab.downloadRecording();
  desktop("ratchet-replay", ["verify", recording]);
  assert.match(desktop("ratchet-replay", ["dump", recording]), /screen: Options[^]*language: 1/);
  await tab.page.close();

  // Darkness, lights, a panel, a clip, a bitmap font and TrueType.
  const { frames } = JSON.parse(desktop("ratchet-replay", ["info", recording, "--json"]));
  const watching = await watch(t, "horde", recording, frames, [640, 360]);
  const count = differences(await watching.screenshot(), rendered("ratchet-view", recording, frames, 2));
  assert(count <= 81, `${count} pixels differ, and the timeline's cross has 81`);
});

/** A hero who stands still is hurt in the end. Gives the recording, and a frame just after that. */
function hurtInHorde() {
  const recording = path.join(scratch, "hurt.rec");
  desktop("ratchet-replay", ["run", "horde", "--set", "minute=7", "--frames", "900", "--record", recording, "--force"]);
  const isHurt = (frame) => !/health: 8\b/.test(desktop("ratchet-replay", ["dump", recording, "--frame", `${frame}`, "--section", "game"]));
  let [before, after] = [0, 900];
  assert(!isHurt(before) && isHurt(after));
  while (after - before > 4) {
    const middle = (before + after) >> 1;
    [before, after] = isHurt(middle) ? [before, middle] : [middle, after];
  }
  return [recording, after];
}

test("a shader runs in the page, and render says that it leaves it out", async (t) => {
  const [recording, frame] = hurtInHorde();
  const out = path.join(scratch, "hurt.png");
  assert.match(desktop("ratchet-view", ["render", recording, "--frame", `${frame}`, "--out", out, "--force"]), /leaves out the shader "pain"/);
  const [shown, plain] = [await (await watch(t, "horde", recording, frame, [320, 180])).screenshot(), rendered("ratchet-view", recording, frame, 1)];
  const redder = (x, y) => pixel(shown, x, y)[0] - pixel(plain, x, y)[0];
  assert(redder(2, 177) > 50 && redder(317, 177) > 50, "the corners redden");
  assert.deepEqual(pixel(shown, 160, 90)[1], pixel(plain, 160, 90)[1], "green stays in the middle");
});

test("a shader that the browser cannot compile is an error with its line", async (t) => {
  const prepare = () => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, source.replace("smoothstep", "smoothstop"));
    };
  };
  const tab = await newTab(t, { prepare });
  await tab.page.goto(urlOf("horde"));
  assert.match(await tab.message(), /horde\/pain\.glsl:7: the shader does not compile: .*smoothstop/);
});
