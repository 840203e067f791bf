// examples/wasm under Node: `node wallet.test.mjs`, beside wallet.wasm and wallet.mjs.
// It prints a seed, a long message's signature and the identity, for the model to check.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { load } from "./wallet.mjs";

const wasm = await readFile("wallet.wasm");
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
assert.deepEqual(imports, [{ module: "host", name: "fill_random", kind: "function" }]);

const wallet = await load(wasm);
const seed = wallet.newSeed();
const identity = wallet.identity(seed);
const data = Uint8Array.from({ length: 20000 }, (_, i) => i % 251);
const signature = wallet.sign(seed, data);
assert.notEqual(wallet.newSeed(), seed);
assert.notDeepEqual(wallet.sign(seed, data), signature);
assert.equal(wallet.verify(identity, data, signature), true);
assert.equal(wallet.verify(identity, data.subarray(1), signature), false);
assert.equal(wallet.verify(wallet.identity("a".repeat(55)), data, signature), false);

for (const wrong of [seed.slice(1), `${seed}a`, seed.repeat(100), `${seed}\u{1f511}`])
  assert.throws(() => wallet.sign(wrong, data), /length/);
assert.throws(() => wallet.identity(seed.toUpperCase()), /private key/);
assert.throws(() => wallet.verify(identity.toLowerCase(), data, signature), /public key/);
assert.throws(() => wallet.verify(identity, data, signature.subarray(1)), TypeError);
assert.throws(() => wallet.sign(seed, "text"), TypeError);

// The seed is a function of what crypto.getRandomValues gives, and of nothing else.
crypto.getRandomValues = (bytes) => bytes.fill(7);
assert.equal(wallet.newSeed(), wallet.newSeed());
crypto.getRandomValues = () => assert.fail();
assert.throws(() => wallet.newSeed(), /random/);
assert.throws(() => wallet.sign(seed, data), /random/);

console.log(seed, Buffer.from(signature).toString("hex"), identity);
