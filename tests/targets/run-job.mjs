// Usage: node run-job.mjs MODULE.wasm JOB
// Prints the transcript of a job, as `run-job` does on the other targets.
import { readFileSync } from "node:fs";

const [module, job] = process.argv.slice(2).map((path) => readFileSync(path));
// With no imports, it can reach no clock, file or randomness.
const { exports } = (await WebAssembly.instantiate(module, {})).instance;

job.forEach((byte) => exports.push_byte(byte));
const succeeded = exports.run();
const text = Uint8Array.from({ length: exports.byte_count() }, (_, index) => exports.byte_at(index));
(succeeded ? process.stdout : process.stderr).write(text);
process.exitCode = succeeded ? 0 : 1;
