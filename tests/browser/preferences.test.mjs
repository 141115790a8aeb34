// Loops, volumes, fullscreen and rebinding, tried on the probe.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { ROOT, play, until, verifiedDump } from "./support.mjs";

const [COUNT, CORNER] = [[64, 192], [192, 192]];
const [WAITING, NAMED_Z, BLACK] = [[255, 255, 0], [0, 255, 255], [0, 0, 0]];
const BEEP_HERTZ = 400;

async function reload(tab) {
  await tab.page.reload();
  await tab.status("playing");
}

/** Runs in the page: puts an ear on each side of what goes to the speakers. */
function listen() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const splitter = connect.call(this, new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
      window.ears = [0, 1].map((side) => connect.call(splitter, new AnalyserNode(this.context, { fftSize: 8192 }), side));
    }
    return connect.call(this, target, ...rest);
  };
}

/** The peak and the strongest frequency of each side. */
const heard = (tab) =>
  tab.page.evaluate(() =>
    (window.ears ?? []).map((ear) => {
      const [samples, spectrum] = [new Float32Array(8192), new Float32Array(4096)];
      ear.smoothingTimeConstant = 0;
      ear.getFloatTimeDomainData(samples);
      ear.getFloatFrequencyData(spectrum);
      return { peak: Math.max(...samples), hertz: (spectrum.indexOf(Math.max(...spectrum)) * ear.context.sampleRate) / 8192 };
    }),
  );

const settlesAt = (tab, level) =>
  until(`a level of ${level} on the left`, async () => {
    const sides = await heard(tab);
    return Math.abs(sides[0]?.peak - level) < 0.02 && sides;
  });

test("a loop has its pitch and its pan, obeys a volume that lasts, and stops", async (t) => {
  const tab = await play(t, "probe", { prepare: listen });
  await tab.keyboard.press("Numpad1");
  await settlesAt(tab, 0.5);
  await tab.steps(60);
  const [left, right] = await settlesAt(tab, 0.5);
  assert.equal(right.peak, 0);
  assert(Math.abs(left.hertz - 2 * BEEP_HERTZ) < 30, `${left.hertz} Hz`);
  await tab.keyboard.press("Numpad2");
  await settlesAt(tab, 0.125);
  await tab.keyboard.press("Numpad1");
  await until("silence", async () => (await heard(tab))[0].peak === 0);

  await reload(tab);
  await tab.keyboard.press("Numpad1");
  await tab.steps(60);
  await settlesAt(tab, 0.125);
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await settlesAt(tab, 0);
});

test("a rebinding takes a key from the game, lasts, and is undone", async (t) => {
  const tab = await play(t, "probe");
  await tab.keyboard.press("Insert");
  await tab.color(CORNER, WAITING);
  await tab.keyboard.press("z");
  await tab.color(CORNER, NAMED_Z);
  await tab.keyboard.press("F2");
  await tab.keyboard.press("Space");
  await tab.steps(3);
  await tab.keyboard.press("z");
  await tab.color(COUNT, [10, 0, 0]);
  const state = verifiedDump(await tab.downloadRecording());
  [/count: 1\b/, /name: " z"/, /presses: 3\b/].forEach((it) => assert.match(state, it));

  await reload(tab);
  await tab.color(CORNER, NAMED_Z);
  await tab.keyboard.press("PageUp");
  await tab.color(CORNER, BLACK);
  await tab.keyboard.press("Space");
  await tab.color(COUNT, [20, 0, 0]);
});

test("the settings that an earlier release kept are read", async (t) => {
  const tab = await play(t, "probe");
  const kept = fs.readFileSync(`${ROOT}/tests/released/0.2.0/settings.stored`, "latin1");
  await tab.page.evaluate((text) => localStorage.setItem("ratchet/probe/settings", text), kept);
  await reload(tab);
  await tab.color(CORNER, NAMED_Z);
});

test("the game goes to fullscreen and back, also after the player has", async (t) => {
  const tab = await play(t, "probe");
  for (const first of ["Numpad3", "F11"]) {
    await tab.keyboard.press(first);
    await tab.page.waitForFunction(() => document.fullscreenElement);
    await tab.keyboard.press("Numpad3");
    await tab.page.waitForFunction(() => !document.fullscreenElement);
  }
});
