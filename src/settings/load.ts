import { lstatSync, readFileSync } from "node:fs";
import { codeOf, messageOf } from "../api/error.ts";
import type { Home } from "../store/home.ts";
import { emptyLayer, type Layer, readLayer, unreadableLayer } from "./layer.ts";
import { resolveConfig, type ResolvedConfig } from "./resolve.ts";

/** A link to a file that is gone is not absent: it stands for settings that cannot be read. */
function isAbsent(path: string): boolean {
  try {
    lstatSync(path);
    return false;
  } catch (error) {
    return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
  }
}

function loadLayer(path: string): Layer {
  if (isAbsent(path)) return emptyLayer(path);
  try {
    return readLayer(readFileSync(path), path);
  } catch (error) {
    const problem = `it cannot be read (${messageOf(error)})`;
    return unreadableLayer(path, problem, "make it a file that can be read, or remove it");
  }
}

/** Call it once for each call, at the door. It never fails, so that a command which sends nothing works. */
export const loadConfig = (home: Home): ResolvedConfig => resolveConfig([loadLayer(home.config)]);
