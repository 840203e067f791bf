// Qubic seeds and signatures in a browser or in Node, on wallet.wasm. See docs/webassembly.md.

const NCV_ERR_VERIFY = 1;
const [SEED, IDENTITY, SIGNATURE] = [55, 60, 64];

/** `wasm` holds the bytes of wallet.wasm. */
export async function load(wasm) {
  const view = (at, length) => new Uint8Array(c.memory.buffer, at, length);
  const host = {
    // An exception must not unwind through C, which would skip its wiping.
    fill_random(_user, at, length) {
      try {
        crypto.getRandomValues(view(at, length));
        return 0;
      } catch {
        return 1;
      }
    },
  };
  const c = (await WebAssembly.instantiate(wasm, { host })).instance.exports;
  const buffer = view(c.buffer_at(), c.buffer_size()); // The memory never grows.
  const text = (bytes) => new TextDecoder().decode(bytes);

  function check(status) {
    if (status === 0) return;
    const rest = view(c.status_text(status));
    throw new Error(text(rest.subarray(0, rest.indexOf(0))));
  }

  // Text too long for the buffer arrives cut, and still has a wrong length.
  const write = (string, at) => new TextEncoder().encodeInto(string, buffer.subarray(at)).written;

  function hash(data) {
    if (!(data instanceof Uint8Array)) throw new TypeError("the data must be a Uint8Array");
    check(c.begin_message());
    for (let at = 0; at < data.length; at += buffer.length) {
      const piece = data.subarray(at, at + buffer.length);
      buffer.set(piece);
      c.append(piece.length);
    }
  }

  const wiping = (call) => (...parts) => {
    try {
      return call(...parts);
    } finally {
      c.forget();
    }
  };

  return {
    newSeed: wiping(() => {
      check(c.new_seed());
      return text(buffer.subarray(0, SEED));
    }),
    identity: wiping((seed) => {
      check(c.load_seed(write(seed, 0)));
      return text(buffer.subarray(0, IDENTITY));
    }),
    sign: wiping((seed, data) => {
      check(c.load_seed(write(seed, 0)));
      hash(data);
      check(c.sign());
      return buffer.slice(0, SIGNATURE);
    }),
    verify: wiping((identity, data, signature) => {
      if (!(signature instanceof Uint8Array && signature.length === SIGNATURE))
        throw new TypeError(`the signature must be a Uint8Array of ${SIGNATURE} bytes`);
      hash(data);
      buffer.set(signature);
      const status = c.verify(write(identity, SIGNATURE));
      if (status !== NCV_ERR_VERIFY) check(status);
      return status === 0;
    }),
  };
}
