// Runs the engine off the page's thread. The first message is the engine, gzipped and in base64;
// each later one is a request. `src/worker.rs` is the other side.

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {() => number} answer
 */

/** @type {Promise<Engine> | undefined} */
let engine;

/** @param {string} packed */
async function start(packed) {
  const letters = atob(packed);
  const gzipped = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) gzipped[at] = letters.charCodeAt(at);
  const unpacked = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  // Some crates import a clock or chance from their host. The engine uses neither.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`the engine called ${name}`);
    };
  }
  imports.page = {
    progress: (/** @type {number} */ done, /** @type {number} */ due) => postMessage({ progress: [done, due] }),
    panicked: (/** @type {number} */ at, /** @type {number} */ length) => {
      throw new Error(new TextDecoder().decode(copyOut(own, at, length)));
    },
    store: (/** @type {number} */ at, /** @type {number} */ length) => hand("stored", copyOut(own, at, length)),
  };
  const own = /** @type {Engine} */ ((await WebAssembly.instantiate(module, imports)).exports);
  return own;
}

/** @type {(engine: Engine, at: number, length: number) => Uint8Array} */
const copyOut = ({ memory }, at, length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0).slice();

/** @type {(name: string, bytes: Uint8Array) => void} */
const hand = (name, bytes) => postMessage({ [name]: bytes }, { transfer: [bytes.buffer] });

onmessage = async (/** @type {MessageEvent<string | Uint8Array>} */ { data }) => {
  if (typeof data === "string") {
    engine = start(data);
    return;
  }
  try {
    const own = await /** @type {Promise<Engine>} */ (engine);
    const at = own.buffer(data.length) >>> 0;
    new Uint8Array(own.memory.buffer, at, data.length).set(data);
    const length = own.answer();
    hand("answer", copyOut(own, own.buffer(0), length));
  } catch (error) {
    postMessage({ crashed: String(error) });
  }
};
