// The SDK is a bundle of its own, so that Node 20, which has no compile cache, can start it from compiled code.
import type * as Server from "./server.ts";

// An import of a built-in would load all of its lazy parts.
const fs = process.getBuiltinModule("node:fs");
const modules = process.getBuiltinModule("node:module");

export function loadServer(): typeof Server {
  const require = modules.createRequire(import.meta.url);
  const path = require.resolve("./server.cjs");
  const cache = `${path}.${process.arch}-${process.versions.v8}.cache`;
  // The build sets this for one handshake.
  const isBuilding = process.env.CLONST_BUILD_CODE_CACHE === "1";
  if (!isBuilding && !fs.existsSync(cache)) return require(path) as typeof Server;

  const source = `(function (exports, require) {${fs.readFileSync(path, "utf8")}\n})`;
  const cachedData = isBuilding ? undefined : fs.readFileSync(cache);
  const script = new (process.getBuiltinModule("node:vm").Script)(source, {
    filename: path,
    cachedData,
  });
  if (isBuilding) process.on("exit", () => fs.writeFileSync(cache, script.createCachedData()));
  const exports = {};
  (script.runInThisContext() as (exports: object, require: NodeJS.Require) => void)(
    exports,
    require,
  );
  return exports as typeof Server;
}
