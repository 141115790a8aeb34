// The page's half of online play. The other half is src/browser/sockets.rs.
// `cargo ship` adds this to shell.js, for a game that is built with the feature `online`.

/** Past this, packets are dropped, as on any slow line. */
const MOST_UNSENT_BYTES = 256 * 1024;
const MOST_WAITING_PACKETS = 4096;

/** WebSockets to a relay. Each message is one packet. */
class Sockets {
  #open = new Map();
  #count = 0;
  #metronome = null;

  /** A hidden page gets no frames and few timers, but a match must go on. A worker's timer does. */
  #keepTime() {
    if (this.#open.size === 0) {
      this.#metronome?.terminate();
      this.#metronome = null;
    } else if (!this.#metronome) {
      this.#metronome = new Worker(`data:text/javascript,setInterval(()=>postMessage(0),16)`);
      let last = performance.now();
      this.#metronome.onmessage = () => {
        const now = performance.now();
        program.call("ratchet_keep_up", now - last);
        last = now;
      };
    }
  }

  #connect(url, arrivals) {
    try {
      const socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
      socket.onopen = () => arrivals.push([1]);
      socket.onclose = () => arrivals.push([2]);
      socket.onmessage = ({ data }) => {
        const isPacket = data instanceof ArrayBuffer && data.byteLength <= 1300;
        if (isPacket && arrivals.length < MOST_WAITING_PACKETS) arrivals.push([3, new Uint8Array(data)]);
      };
      return socket;
    } catch (error) {
      // Such as ws:// from a page that came by https://.
      arrivals.push([4, error.message]);
    }
  }

  imports = {
    url_value: (name) => {
      const value = new URLSearchParams(location.search).get(program.text(name));
      if (value !== null) program.give(value);
      return value !== null;
    },
    random_number: () => crypto.getRandomValues(new BigInt64Array(1))[0],
    open_socket: (url) => {
      const arrivals = [];
      this.#open.set(++this.#count, { arrivals, socket: this.#connect(program.text(url), arrivals) });
      this.#keepTime();
      return this.#count;
    },
    send_packet: (number, packet) => {
      const socket = this.#open.get(number)?.socket;
      const isReady = socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_UNSENT_BYTES;
      if (isReady) socket.send(program.bytes(packet));
    },
    close_socket: (number) => {
      this.#open.get(number)?.socket?.close();
      this.#open.delete(number);
      // Not at once, since calling again closes one and opens the next.
      queueMicrotask(() => this.#keepTime());
    },
    next_arrival: (number) => {
      const [kind, contents] = this.#open.get(number)?.arrivals.shift() ?? [0];
      if (contents !== undefined) program.give(contents);
      return kind;
    },
  };
}

extensions.push(new Sockets());
