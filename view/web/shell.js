// The page's half of the browser's shell. The other half is src/browser/, and the logic is all there:
// this file only joins it to WebGL2, WebAudio, the devices and the browser's storage.
// `cargo ship` drops each line that begins as a comment does, so no line of code may begin with `*`.

"use strict";

const element = (id) => document.getElementById(id);
const canvas = element("game");

// ---------------------------------------------------------------------------------------------
// The program

/** The WebAssembly program, and the bytes that pass between it and the page. */
class Program {
  exports = null;
  /** A trap leaves the program's memory half changed, so nothing may run after one. */
  hasTrapped = false;
  onTrap = null;
  #queue = [];

  /** Calls an export. Numbers are its arguments, and text and bytes wait for it in the queue. */
  call(name, ...values) {
    if (!this.exports || this.hasTrapped) return false;
    const isQueued = (value) => typeof value === "string" || value instanceof Uint8Array;
    this.#queue = [];
    values.filter(isQueued).forEach((value) => this.give(value));
    try {
      return this.exports[name](...values.filter((value) => !isQueued(value)));
    } catch (error) {
      this.hasTrapped = true;
      this.onTrap(error);
      return false;
    }
  }

  give(value) {
    this.#queue.push(typeof value === "string" ? new TextEncoder().encode(value) : value);
  }

  /** The bytes that a `Span` points to. They are good only until the program runs again. */
  bytes(span) {
    const [start, length] = new Uint32Array(this.exports.memory.buffer, span >>> 0, 2);
    return new Uint8Array(this.exports.memory.buffer, start, length);
  }

  text(span) {
    return new TextDecoder().decode(this.bytes(span));
  }

  imports = {
    next_length: () => this.#queue[0].length,
    take_next: (into) => new Uint8Array(this.exports.memory.buffer).set(this.#queue.shift(), into >>> 0),
    now_milliseconds: () => performance.now(),
    warn: (message) => console.warn(this.text(message)),
  };
}

const program = new Program();
/** Parts that only some games have, each with its imports. */
const extensions = [];

async function download(url, onProgress = () => {}) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  const [reader, parts] = [response.body.getReader(), []];
  for (let received = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    onProgress((received += value.length));
  }
}

/**
 * Unpacks a `.lzma` file with lc = 4, lp = 0 and pb = 0, as `cargo ship` writes it. No browser has this.
 *
 * Each bit is range-coded with a probability of its own, which adapts. The bits spell out literal
 * bytes, and matches that copy from a new distance back or from one of the last four.
 */
function unpack(file) {
  const damaged = new Error("Its program is cut short or damaged.");
  const header = new DataView(file.buffer, file.byteOffset);
  if (file.length < 18 || file[0] !== 4) throw damaged;
  const out = new Uint8Array(header.getUint32(5, true));
  let [read, range, code] = [18, 0xffffffff, header.getUint32(14)];

  const refill = () => {
    if (range >= 1 << 24) return;
    range = (range << 8) >>> 0;
    code = ((code << 8) | file[read++]) >>> 0;
  };
  const bit = (odds, index) => {
    const bound = (range >>> 11) * odds[index];
    const isOne = code >= bound;
    odds[index] += isOne ? -(odds[index] >> 5) : (2048 - odds[index]) >> 5;
    range = isOne ? range - bound : bound;
    if (isOne) code -= bound;
    refill();
    return isOne ? 1 : 0;
  };
  const evenBit = () => {
    range >>>= 1;
    const isOne = code >= range;
    if (isOne) code -= range;
    refill();
    return isOne ? 1 : 0;
  };
  /** A number from its highest bit, each with the bits before it as its context. */
  const highFirst = (odds, start, bits) => {
    let node = 1;
    while (node < 1 << bits) node = (node << 1) | bit(odds, start + node);
    return node - (1 << bits);
  };
  const lowFirst = (odds, start, bits) => {
    const reversed = highFirst(odds, start, bits);
    let value = 0;
    for (let place = 0; place < bits; place++) value |= ((reversed >> (bits - 1 - place)) & 1) << place;
    return value;
  };
  const [isMatch, isOld, isNotLast, isLong, isNotSecond, isFourth, literals, slots, lowBits, alignment, newLengths, oldLengths] =
    [12, 12, 12, 12, 12, 12, 16 * 768, 256, 128, 16, 512, 512].map((count) => new Uint16Array(count).fill(1024));
  const length = (odds) => {
    if (!bit(odds, 0)) return 2 + highFirst(odds, 8, 3);
    return bit(odds, 1) ? 18 + highFirst(odds, 256, 8) : 10 + highFirst(odds, 64, 3);
  };
  const distance = (count) => {
    const slot = highFirst(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + lowFirst(lowBits, value - slot, bits) + 1;
    for (let place = bits - 1; place >= 4; place--) value += evenBit() << place;
    return value + lowFirst(alignment, 0, 4) + 1;
  };

  // `state` sums up the last few codes. Below 7, the last was a literal.
  const distances = [1, 1, 1, 1];
  for (let at = 0, state = 0; at < out.length; ) {
    if (read > file.length) throw damaged;
    if (!bit(isMatch, state)) {
      // After a match, the byte that would have continued it is a context, for as long as it agrees.
      const [start, expected] = [768 * (at && out[at - 1] >> 4), state < 7 ? 0 : out[at - distances[0]]];
      let node = 1;
      for (let place = 7, agrees = state >= 7; place >= 0; place--) {
        const hint = (expected >> place) & 1;
        const found = bit(literals, start + node + (agrees ? 256 + 256 * hint : 0));
        node = (node << 1) | found;
        agrees &&= found === hint;
      }
      out[at++] = node;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    if (!bit(isOld, state)) {
      count = length(newLengths);
      distances.unshift(distance(count));
      distances.pop();
      state = state < 7 ? 7 : 10;
    } else {
      const which = !bit(isNotLast, state) ? 0 : !bit(isNotSecond, state) ? 1 : 2 + bit(isFourth, state);
      distances.unshift(...distances.splice(which, 1));
      if (which > 0 || bit(isLong, state)) count = length(oldLengths);
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    }
    for (; count > 0; count--, at++) out[at] = out[at - distances[0]];
  }
  if (read > file.length || code !== 0) throw damaged;
  return out;
}

/** Tables of constants that `cargo ship` leaves out, as they would not compress. */
const TABLES = [
  // CRC-32, sixteen bytes at a time.
  () => {
    const table = new Uint32Array(16 * 256);
    table.forEach((_, index) => {
      let crc = index < 256 ? index : table[index - 256];
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
      table[index] = crc;
    });
    return table;
  },
  // The first 128 bits of each power of five that a float can have.
  () => {
    const [table, bits] = [new BigUint64Array(2 * 651), (number) => BigInt(number.toString(2).length)];
    for (let exponent = -342; exponent <= 308; exponent++) {
      const power = 5n ** BigInt(Math.abs(exponent));
      const scale = exponent >= -27 ? bits(power) + 127n : 2n * bits(power) + 128n;
      const digits = exponent >= 0 ? power << 128n : (1n << scale) / power + 1n;
      const first = digits >> (bits(digits) - 128n);
      table.set([first >> 64n, first], 2 * (exponent + 342));
    }
    return table;
  },
];

/** The wasm, from the streams that `cargo ship` split it into. ship/src/web/packing/ describes them. */
function reassemble(file) {
  const [REST, OPCODES, DECLARATIONS, LOCALS, BRANCHES, CALLS, OFFSETS, CONSTANTS, ADDRESSES, WIDE] = Array(10).keys();
  const header = new Uint32Array(file.buffer, 0, 3 + TABLES.length + WIDE + 1);
  const [length, functionCount, start] = header;
  let end = header.byteLength;
  /** Where each stream goes on. */
  const next = header.slice(3 + TABLES.length).map((bytes) => (end += bytes) - bytes);
  const [wasm, recentLocals] = [new Uint8Array(length), new Uint8Array(128)];
  let at = 0;

  const copyBytes = (stream, count) => {
    wasm.set(file.subarray(next[stream], (next[stream] += count)), at);
    at += count;
  };
  /** Moves one LEB128 number, and gives its value if that is small. */
  const copy = (stream) => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = (wasm[at++] = file[next[stream]++]);
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  };
  const copyLocal = () => {
    if (file[next[LOCALS]] & 128) return copy(LOCALS);
    let age = file[next[LOCALS]++];
    const local = (wasm[at++] = recentLocals[age]);
    for (; age > 0; age--) recentLocals[age] = recentLocals[age - 1];
    recentLocals[0] = local;
  };
  const copyInstruction = (opcode) => {
    wasm[at++] = opcode === 0xfe ? 0x41 : opcode;
    if (opcode >= 0x20 && opcode <= 0x22) copyLocal();
    else if (opcode >= 0x28 && opcode <= 0x3e) copy(OPCODES), copy(OFFSETS);
    else if (opcode === 0x41) copy(CONSTANTS);
    else if (opcode === 0xfe) copy(ADDRESSES);
    else if (opcode === 0x42) copy(WIDE);
    else if (opcode === 0x43 || opcode === 0x44) copyBytes(WIDE, opcode === 0x43 ? 4 : 8);
    else if (opcode === 0x10) copy(CALLS);
    else if (opcode === 0x0c || opcode === 0x0d) copy(BRANCHES);
    else if (opcode === 0x0e) for (let left = copy(BRANCHES); left >= 0; left--) copy(BRANCHES);
    else if ((opcode >= 2 && opcode <= 4) || opcode === 0x11 || opcode === 0x23 || opcode === 0x24 || opcode === 0xfc) copy(OPCODES);
  };

  copyBytes(REST, start);
  for (let left = functionCount; left > 0; left--) {
    const body = at;
    for (let local = 0; local < 128; local++) recentLocals[local] = local;
    for (let numbers = 2 * copy(DECLARATIONS); numbers > 0; numbers--) copy(DECLARATIONS);
    for (let opcode; (opcode = file[next[OPCODES]++]) < 0xff; ) copyInstruction(opcode);
    wasm[at++] = 0x0b;
    // Its length goes before it.
    const digits = [];
    for (let rest = at - body; rest > 0; rest >>= 7) digits.push(rest > 127 ? (rest & 127) | 128 : rest);
    wasm.copyWithin(body + digits.length, body, at).set(digits, body);
    at += digits.length;
  }
  copyBytes(REST, length - at);
  TABLES.forEach((make, index) => header[3 + index] && wasm.set(new Uint8Array(make().buffer), header[3 + index]));
  return wasm;
}

// ---------------------------------------------------------------------------------------------
// The picture

const VERTEX_BYTES = 24;

/** Fills the program's quads with WebGL2. */
class Screen {
  gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  /** The canvas in the display's own pixels, so that the browser never resamples it. */
  #pixels = null;

  start() {
    this.#prepare();
    // Without this the browser would never give the context back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#prepare();
      program.call("ratchet_textures_lost");
    });
    const observer = new ResizeObserver(([entry]) => {
      const box = entry.devicePixelContentBoxSize?.[0];
      this.#pixels = box && [box.inlineSize, box.blockSize];
    });
    try {
      observer.observe(canvas, { box: "device-pixel-content-box" });
    } catch {
      // Safari does not have it.
    }
  }

  /** Sizes the canvas. That clears it, so it is done only just before a frame. */
  fit() {
    const { width, height } = canvas.getBoundingClientRect();
    const rounded = [width, height].map((side) => Math.round(side * devicePixelRatio));
    // The exact size may be a frame old, and is not scaled where a device is emulated.
    const isExact = this.#pixels?.every((side, axis) => Math.abs(side - rounded[axis]) <= 1);
    const [wide, tall] = (isExact ? this.#pixels : rounded).map((side) => Math.max(side, 1));
    if (canvas.width !== wide || canvas.height !== tall) [canvas.width, canvas.height] = [wide, tall];
  }

  #prepare() {
    const gl = this.gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 12);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 20);
    [0, 1, 3].forEach((attribute) => gl.enableVertexAttribArray(attribute));
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.BLEND);
    this.mostTexturePixels = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    [this.textures, this.programs, this.indexedQuads] = [new Map(), [], 0];
  }

  #bindTexture(page) {
    const gl = this.gl;
    if (this.textures.has(page)) return gl.bindTexture(gl.TEXTURE_2D, this.textures.get(page));
    this.textures.set(page, gl.createTexture());
    this.#bindTexture(page);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  }

  #loadProgram(number, sources) {
    const [gl, logs, linked] = [this.gl, [], this.gl.createProgram()];
    // While the context is lost nothing can be tried, and all is loaded again when it returns.
    if (gl.isContextLost()) return true;
    for (const [index, kind] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, sources[index]);
      gl.compileShader(shader);
      logs.push(gl.getShaderInfoLog(shader));
      gl.attachShader(linked, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(linked);
    const isLinked = gl.getProgramParameter(linked, gl.LINK_STATUS);
    if (!isLinked) program.give([...logs, gl.getProgramInfoLog(linked)].join("\n"));
    gl.deleteProgram(number < 0 ? linked : (this.programs[number]?.linked ?? null));
    if (number >= 0) this.programs[number] = { linked, size: gl.getUniformLocation(linked, "ratchet_size") };
    return isLinked;
  }

  #indexQuads(count) {
    if (count <= this.indexedQuads) return;
    this.indexedQuads = 2 * count;
    const corners = [0, 1, 2, 0, 2, 3];
    const index = (_, at) => 4 * Math.floor(at / 6) + corners[at % 6];
    const indices = Uint32Array.from({ length: 6 * this.indexedQuads }, index);
    this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, indices, this.gl.STATIC_DRAW);
  }

  imports = {
    most_texture_pixels: () => this.mostTexturePixels,
    load_program: (number, ...sources) => this.#loadProgram(number, sources.map((span) => program.text(span))),
    load_texture: (page, width, height, pixels) => {
      const gl = this.gl;
      this.#bindTexture(page);
      const bytes = program.bytes(pixels);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    },
    begin_picture: (vertices) => {
      const [gl, bytes] = [this.gl, program.bytes(vertices)];
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
      this.#indexQuads(bytes.length / VERTEX_BYTES / 4);
    },
    begin_pass: (left, top, right, bottom, clear) => {
      const gl = this.gl;
      this.clip = [left, canvas.height - bottom, right - left, bottom - top];
      gl.scissor(...this.clip);
      if (clear < 0) return;
      gl.clearColor(...[16, 8, 0].map((shift) => ((clear >> shift) & 255) / 255), 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
    },
    use_program: (number, ...factors) => {
      const gl = this.gl;
      this.inUse = this.programs[number];
      if (!this.inUse) return;
      gl.useProgram(this.inUse.linked);
      gl.uniform2f(this.inUse.size, canvas.width, canvas.height);
      gl.blendFunc(...factors);
    },
    set_uniform: (name, span) => {
      const numbers = new Float32Array(program.bytes(span).slice().buffer);
      const place = this.inUse && this.gl.getUniformLocation(this.inUse.linked, program.text(name));
      if (place) this.gl[`uniform${numbers.length}fv`](place, numbers);
    },
    draw_quads: (page, first, count) => {
      const gl = this.gl;
      this.#bindTexture(page);
      if (page < 0) gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, ...this.clip, 0);
      gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_INT, 4 * 6 * first);
    },
  };
}

// ---------------------------------------------------------------------------------------------
// Sound

/** How many times one sound can overlap itself. */
const VOICES = 4;
/** A loop's loudness follows each frame's about this fast, so that a fade does not crackle. */
const GLIDE_SECONDS = 0.01;

/** Plays sounds with WebAudio, which a browser allows only after the first input. */
class Speakers {
  #context = null;
  #output = null;
  #sounds = new Map();
  #loops = new Map();
  #gain = 1;

  /** Call it from each input event. */
  wake() {
    if (!this.#context && this.#sounds.size > 0 && window.AudioContext) {
      this.#context = new AudioContext();
      this.#output = new GainNode(this.#context, { gain: this.#gain });
      this.#output.connect(this.#context.destination);
    }
    if (this.#context?.state !== "running") this.#context?.resume();
  }

  stopLoops() {
    this.#loops.forEach((loop) => loop.voice?.source.stop());
    this.#loops.clear();
  }

  /** A context that plays nothing can decode before the first input. */
  async #decode(name, file) {
    try {
      return await new OfflineAudioContext(2, 1, 48000).decodeAudioData(file.slice().buffer);
    } catch {
      console.warn(`this browser cannot decode the sound "${name}"`);
      return null;
    }
  }

  /** `levels` are the gains of the left and the right. A mono sound goes to both. */
  #play(settings, levels) {
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, settings);
    const stereo = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
    const splitter = source.connect(stereo).connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
    const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
    const sides = levels.map((gain, side) => {
      const node = splitter.connect(new GainNode(context, { gain }), side);
      node.connect(merger, 0, side);
      return node.gain;
    });
    merger.connect(this.#output);
    source.onended = () => merger.disconnect();
    source.start();
    return { source, sides, levels };
  }

  imports = {
    // Decoded music is large, so only the pieces that are playing are kept so.
    load_sound: (nameSpan, fileSpan, isMusic) => {
      const [name, file] = [program.text(nameSpan), program.bytes(fileSpan).slice()];
      this.#sounds.set(name, { file, voices: [], decoded: isMusic ? null : this.#decode(name, file) });
    },
    start_sound: async (nameSpan, left, right, playbackRate) => {
      const name = program.text(nameSpan);
      const sound = this.#sounds.get(name);
      // Sounds that waited for the context would all come at once when it started.
      const isHeard = this.#context?.state === "running" || navigator.userActivation?.isActive;
      const buffer = this.#context && isHeard && (await (sound.decoded ??= this.#decode(name, sound.file)));
      if (!buffer) return;
      sound.voices.push(this.#play({ buffer, playbackRate }, [left, right]));
      if (sound.voices.length > VOICES) sound.voices.shift().source.stop();
    },
    keep_loop: (nameSpan, left, right, playbackRate) => {
      const [name, levels] = [program.text(nameSpan), [left, right]];
      if (!this.#loops.has(name)) {
        const [sound, loop] = [this.#sounds.get(name), { buffer: null, voice: null }];
        (sound.decoded ?? this.#decode(name, sound.file)).then((buffer) => (loop.buffer = buffer));
        this.#loops.set(name, loop);
      }
      const loop = this.#loops.get(name);
      if (!loop.buffer || !this.#context) return;
      const voice = (loop.voice ??= this.#play({ buffer: loop.buffer, loop: true, playbackRate }, levels));
      if (voice.source.playbackRate.value !== playbackRate) voice.source.playbackRate.value = playbackRate;
      voice.sides.forEach((gain, side) => {
        if (levels[side] !== voice.levels[side]) gain.setTargetAtTime(levels[side], this.#context.currentTime, GLIDE_SECONDS);
      });
      voice.levels = levels;
    },
    stop_loop: (nameSpan) => {
      const name = program.text(nameSpan);
      this.#loops.get(name)?.voice?.source.stop();
      this.#loops.delete(name);
    },
    set_gain: (gain) => {
      if (this.#output && gain !== this.#gain) this.#output.gain.value = gain;
      this.#gain = gain;
    },
  };
}

// ---------------------------------------------------------------------------------------------
// Devices

/** Keyboard, mouse, touch and gamepads. */
class Devices {
  #keysDown = new Set();
  #mouseButtons = 0;
  /** What each key types in the user's layout, as far as that is known. */
  #caps = new Map();

  start(onInput) {
    const learn = (layout) => layout.forEach((cap, code) => this.#caps.set(code, cap));
    navigator.keyboard?.getLayoutMap?.().then(learn, () => {});
    for (const kind of ["keydown", "pointerdown", "pointerup"]) addEventListener(kind, onInput, true);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#keyUp(event));
    addEventListener("blur", () => this.releaseAll());
    for (const kind of ["pointerdown", "pointermove", "pointerup"]) {
      canvas.addEventListener(kind, (event) => this.#point(event));
    }
    canvas.addEventListener("pointercancel", () => this.#setMouseButtons(0));
    // The menu, and going back with a mouse's side button.
    for (const kind of ["contextmenu", "mouseup"]) {
      canvas.addEventListener(kind, (event) => event.preventDefault());
    }
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
  }

  releaseAll() {
    this.#keysDown.forEach((code) => program.call("ratchet_key", code, false, false, false));
    this.#keysDown.clear();
    this.#setMouseButtons(0);
  }

  reportPads() {
    let pads = [];
    try {
      pads = [...navigator.getGamepads()];
    } catch {
      // A frame may be denied them, and so is a page that is not served securely.
    }
    for (const pad of pads.filter((pad) => pad?.mapping === "standard")) {
      const pressed = pad.buttons.slice(0, 17).reduce((bits, it, number) => bits | (it.pressed << number), 0);
      const sticks = [0, 1, 2, 3].map((axis) => pad.axes[axis] ?? 0);
      const triggers = [6, 7].map((number) => pad.buttons[number]?.value ?? 0);
      program.call("ratchet_pad", pad.index, pressed, ...sticks, ...triggers);
    }
  }

  #keyDown(event) {
    if (event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement) return;
    if (event.code === "F11" && document.fullscreenEnabled) {
      event.preventDefault();
      return void (event.repeat || toggleFullscreen());
    }
    // AltGr is Ctrl and Alt together, and types.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if ([...event.key].length === 1 && !isShortcut) {
      program.call("ratchet_type", event.key.codePointAt(0));
      if (!event.shiftKey && !event.altKey) this.#caps.set(event.code, event.key);
    }
    if (program.call("ratchet_key", event.code, true, this.#keysDown.has(event.code), isShortcut)) {
      this.#keysDown.add(event.code);
      event.preventDefault();
    }
  }

  #keyUp(event) {
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") this.releaseAll();
    if (!this.#keysDown.delete(event.code)) return;
    program.call("ratchet_key", event.code, false, false, false);
    event.preventDefault();
  }

  /** The first finger is the mouse and its left button. */
  #point(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") {
      canvas.focus();
      canvas.setPointerCapture(event.pointerId);
    }
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    program.call("ratchet_point", x, ((event.clientY - box.top) * canvas.height) / box.height);
    // A second button comes as a move. A drag that began elsewhere is not the game's.
    if (event.type !== "pointermove" || this.#mouseButtons) this.#setMouseButtons(event.buttons);
  }

  #setMouseButtons(buttons) {
    program.call("ratchet_mouse_buttons", this.#mouseButtons, buttons);
    this.#mouseButtons = buttons;
  }

  #turnWheel(event) {
    event.preventDefault();
    const unitsANotch = [100, 3, 1][event.deltaMode];
    program.call("ratchet_wheel", -event.deltaY / unitsANotch);
  }

  imports = {
    key_cap: (code) => {
      const cap = this.#caps.get(program.text(code));
      if (cap) program.give(cap);
      return Boolean(cap);
    },
  };
}

function toggleFullscreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch((error) => console.warn(`no fullscreen: ${error.message}`));
}

// ---------------------------------------------------------------------------------------------
// Stored values

/** Queues the answer of some work on localStorage, or why the browser refused it. */
function answer(work) {
  try {
    program.give(work() ?? "");
    return true;
  } catch (error) {
    program.give(error.message);
    return false;
  }
}

// localStorage holds text, so each byte is one character. It replaces a value in one step.
const storageImports = {
  read_stored: (key) =>
    answer(() => Uint8Array.from(localStorage.getItem(program.text(key)) ?? "", (it) => it.charCodeAt(0))),
  write_stored: (key, bytes) =>
    answer(() => {
      const text = Array.from(program.bytes(bytes), (byte) => String.fromCharCode(byte)).join("");
      localStorage.setItem(program.text(key), text);
    }),
  set_stored_aside: (keySpan) =>
    answer(() => {
      const key = program.text(keySpan);
      let aside = `${key}.damaged`;
      for (let number = 2; localStorage.getItem(aside) !== null; number++) aside = `${key}-${number}.damaged`;
      localStorage.setItem(aside, localStorage.getItem(key));
      localStorage.removeItem(key);
      return aside;
    }),
};

// ---------------------------------------------------------------------------------------------
// Recordings

const RECENT_RECORDINGS = 5;
/** A game that hangs leaves a recording that is at most this old. */
const KEEPING_MILLISECONDS = 10_000;

/** The last few recordings. They are in IndexedDB, so that they never crowd out stored values. */
class Recordings {
  /** The newest of this visit. */
  latest = null;
  #began = new Map();
  #database = new Promise((resolve, reject) => {
    const request = indexedDB.open("ratchet-recordings", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("recordings");
    [request.onsuccess, request.onerror] = [() => resolve(request.result), reject];
  }).catch(() => null);

  /** Those of earlier plays, newest first. */
  earlier(game) {
    return this.#with(game, (store, all) => store.getAll(all)).then((found) =>
      found.filter(({ time }) => time !== this.latest?.time).reverse(),
    );
  }

  /** Gives the result of a request on one game's recordings, or none if storage is denied. */
  async #with(game, request) {
    try {
      const store = (await this.#database).transaction("recordings", "readwrite").objectStore("recordings");
      const asked = request(store, IDBKeyRange.bound([game, 0], [game, Infinity]));
      return await new Promise((resolve, reject) => {
        asked.addEventListener("success", () => resolve(asked.result));
        asked.addEventListener("error", reject);
      });
    } catch {
      return [];
    }
  }

  imports = {
    keep_recording: (gameSpan, number, bytes) => {
      if (!this.#began.has(number)) this.#began.set(number, Date.now() + number);
      const [game, time] = [program.text(gameSpan), this.#began.get(number)];
      const recording = (this.latest = { game, time, bytes: program.bytes(bytes).slice() });
      this.#with(game, (store, all) => {
        store.put(recording, [game, time]);
        const keys = store.getAllKeys(all);
        keys.onsuccess = () => keys.result.slice(0, -RECENT_RECORDINGS).forEach((key) => store.delete(key));
        return keys;
      });
    },
  };
}

function saveAsFile({ game, time, bytes }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = `${game}-${new Date(time).toISOString().slice(0, 19).replaceAll(":", "-")}Z.rec`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// ---------------------------------------------------------------------------------------------
// The page

function button(label, onclick) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick });
}

/** Runs the frames, and shows the messages and the menu. */
class Page {
  screen = new Screen();
  speakers = new Speakers();
  devices = new Devices();
  recordings = new Recordings();
  #query = new URLSearchParams(location.search);
  #game = "";
  #isRunning = false;
  #isWatching = false;
  /** When the last frame was. Missing while the game stands still, so that it owes no time. */
  #lastFrame = null;

  async start() {
    if (!window.WebAssembly) return this.#tell("This browser cannot run the game", "It needs WebAssembly.");
    if (!this.screen.gl) {
      const advice = "Turn on hardware acceleration in the browser's settings, or try another browser.";
      return this.#tell("This game needs WebGL2", advice);
    }
    try {
      await this.#load();
    } catch (error) {
      const advice = location.protocol === "file:" ? "It has to come from a web server, not from a file." : "";
      return this.#tell("The game could not be loaded", advice || error.message, { Reload: () => location.reload() });
    }
    program.onTrap = (error) => this.#trapped(error);
    this.screen.start();
    this.devices.start(() => this.speakers.wake());
    this.#startMenu();
    program.call("main", 0, 0);
    const link = this.#query.get("watch");
    if (link) await this.#watchLink(link);
    else this.#play();
    element("loading").hidden = true;

    document.addEventListener("visibilitychange", () => document.hidden && this.#standStill());
    addEventListener("pagehide", () => this.#standStill());
    setInterval(() => this.#lastFrame && program.call("ratchet_keep_recording", false), KEEPING_MILLISECONDS);
    requestAnimationFrame((time) => this.#frame(time));
  }

  async #load() {
    const { wasm, wasmBytes } = canvas.dataset;
    const bytes = await download(wasm, (received) => (element("progress").value = received / wasmBytes));
    const parts = [program, this, this.screen, this.speakers, this.devices, this.recordings, ...extensions];
    const page = Object.assign({}, storageImports, ...parts.map((part) => part.imports));
    program.exports = (await WebAssembly.instantiate(reassemble(unpack(bytes)), { page })).instance.exports;
  }

  #frame(time) {
    if (!program.hasTrapped) requestAnimationFrame((time) => this.#frame(time));
    if (!this.#isRunning || document.hidden || !element("message").hidden || this.screen.gl.isContextLost()) {
      return this.#standStill();
    }
    const elapsed = time - (this.#lastFrame ?? time);
    this.#lastFrame = time;
    this.screen.fit();
    this.devices.reportPads();
    program.call("ratchet_frame", elapsed, canvas.width, canvas.height, devicePixelRatio);
  }

  #standStill() {
    if (this.#lastFrame === null) return;
    this.#lastFrame = null;
    this.devices.releaseAll();
    program.call("ratchet_stand_still");
    program.call("ratchet_keep_recording", true);
  }

  #play() {
    const whole = (name, otherwise) => (/^\d{1,19}$/.test(this.#query.get(name)) ? this.#query.get(name) : otherwise);
    const seed = BigInt(whole("seed", Math.floor(Math.random() * 1_000_000)));
    if (program.call("ratchet_play", seed, Math.min(Number(whole("players", -1)), 255))) this.#began(false);
  }

  async #watchLink(link) {
    try {
      const name = decodeURIComponent(new URL(link, location.href).pathname.split("/").pop());
      this.#watch(name, await download(link), this.#query.get("frame") ?? "");
    } catch (error) {
      this.#refuse(`${error.message}\nA recording on another site needs that site to allow cross-origin requests.`);
    }
  }

  async #watchFile(file) {
    if (file) this.#watch(file.name, new Uint8Array(await file.arrayBuffer()), "");
  }

  #watch(name, bytes, frame) {
    if (program.call("ratchet_watch", name, bytes, frame)) this.#began(true);
  }

  #began(isWatching) {
    [this.#isRunning, this.#isWatching] = [true, isWatching];
    element("download").hidden = isWatching;
    element("menu").hidden = false;
    this.#closeMessage();
  }

  #refuse(details) {
    const choice = this.#isRunning ? { "Go on": () => this.#closeMessage() } : { Play: () => this.#play() };
    this.#tell("This cannot be opened", details, choice);
  }

  #ended(crash) {
    this.#isRunning = false;
    this.speakers.stopLoops();
    const { latest } = this.recordings;
    const offer = latest && !this.#isWatching ? { "Download the recording": () => saveAsFile(latest) } : {};
    const again = { "Play again": () => (program.hasTrapped ? this.#reload() : this.#play()) };
    if (!crash || (this.#isWatching && !program.hasTrapped)) return this.#tell("The game has ended", crash, again);
    console.error(crash);
    const advice = Object.keys(offer).length ? "\n\nThe recording lets the game's author see it happen." : "";
    this.#tell("The game has crashed", crash + advice, { ...offer, ...again });
  }

  /** A panic has said what it is just before. Any other trap, such as a full stack, has not. */
  #trapped(error) {
    try {
      program.exports.ratchet_keep_recording(false);
    } catch {
      // The last one that was kept will have to do.
    }
    this.#ended(this.lastWords || String(error));
  }

  #reload() {
    ["watch", "frame"].forEach((name) => this.#query.delete(name));
    history.replaceState(null, "", `${location.pathname}${this.#query.size ? `?${this.#query}` : ""}`);
    location.reload();
  }

  #tell(heading, details, choices = {}) {
    element("heading").textContent = heading;
    element("details").textContent = details;
    const buttons = Object.entries(choices).map(([label, onclick]) => button(label, onclick));
    element("choices").replaceChildren(...buttons.flatMap((it) => [it, " "]));
    [element("loading").hidden, element("message").hidden] = [true, false];
  }

  #closeMessage() {
    element("message").hidden = true;
    canvas.focus();
  }

  /** It is out of sight until the pointer moves, so that a game on keys has the page to itself. */
  #startMenu() {
    let sleeping;
    for (const kind of ["pointermove", "pointerup"]) {
      addEventListener(kind, () => {
        element("menu").classList.add("awake");
        clearTimeout(sleeping);
        sleeping = setTimeout(() => element("menu").classList.remove("awake"), 2500);
      });
    }
    element("more").onclick = () => this.#showTools(element("tools").hidden);
    element("tools").addEventListener("click", () => this.#showTools(false));
    canvas.addEventListener("pointerdown", () => this.#showTools(false));
    element("fullscreen").hidden = !document.fullscreenEnabled;
    element("fullscreen").onclick = toggleFullscreen;
    element("sound").onclick = () => program.call("ratchet_toggle_sound");
    element("download").onclick = () => {
      program.call("ratchet_keep_recording", true);
      saveAsFile(this.recordings.latest);
    };
    element("open").onclick = () => element("file").click();
    element("file").onchange = ({ target }) => this.#watchFile(target.files[0]).then(() => (target.value = ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#watchFile(event.dataTransfer.files[0]);
    });
  }

  async #showTools(isOpen) {
    element("tools").hidden = !isOpen;
    element("more").setAttribute("aria-expanded", isOpen);
    if (!isOpen) return canvas.focus();
    const offer = (it) => button(`Download that of ${new Date(it.time).toLocaleString()}`, () => saveAsFile(it));
    element("earlier").replaceChildren(...(await this.recordings.earlier(this.#game)).map(offer));
  }

  imports = {
    is_fullscreen: () => Boolean(document.fullscreenElement),
    toggle_fullscreen: () => document.fullscreenEnabled && toggleFullscreen(),
    refuse: (message) => this.#refuse(program.text(message)),
    end: (message) => this.#ended((this.lastWords = program.text(message))),
    show_state: (game, titleSpan, statusSpan, isMuted) => {
      const [title, status] = [program.text(titleSpan), program.text(statusSpan)];
      const sound = `Turn the sound ${isMuted ? "on" : "off"}`;
      this.#game = program.text(game);
      if (document.title !== title) document.title = title;
      if (canvas.dataset.status !== status) canvas.dataset.status = status;
      if (element("sound").textContent !== sound) element("sound").textContent = sound;
    },
  };
}

new Page().start();
