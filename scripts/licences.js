// A rolldown plugin that writes the licence of every library whose code is really in the bundle.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGE_FOLDER = /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = "-".repeat(80);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Null for a file that is Clonst's own. */
function packageOf(path) {
  const match = PACKAGE_FOLDER.exec(path);
  if (match === null) return null;
  const [folder, name] = match;
  return { folder, name: name.replace("\\", "/") };
}

/** The packages that a library has bundled without their licences. Its source map names them. */
function inlinedIn(file) {
  if (!existsSync(`${file}.map`)) return [];
  const { sources = [] } = JSON.parse(readFileSync(`${file}.map`, "utf8"));
  return sources.flatMap((source) => packageOf(source)?.name ?? []);
}

/** `scripts/licences/` holds the texts that are not installed, by package name with `+` for `/`. */
function licenceOf(name, folder) {
  const files = existsSync(folder)
    ? readdirSync(folder).filter((file) => LICENCE_FILE.test(file))
    : [];
  if (files.length > 0) {
    return files.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n");
  }
  const kept = here(`licences/${name.replace("/", "+")}.txt`);
  if (existsSync(kept)) return readFileSync(kept, "utf8").trim();
  throw new Error(`${name} is bundled, but has no licence file. Save its licence as ${kept}`);
}

function notices(files) {
  const entries = new Map();
  for (const file of files) {
    const { name, folder } = packageOf(file);
    const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const title = `${name} ${version}`;
    if (!entries.has(title)) entries.set(title, licenceOf(name, folder));
    for (const inner of new Set(inlinedIn(file))) {
      entries.set(`${inner} (inside ${name})`, licenceOf(inner, here(`../node_modules/${inner}`)));
    }
  }
  const titles = [...entries.keys()].sort((one, other) => one.localeCompare(other, "en"));
  return titles.map((title) => `${RULE}\n${title}\n${RULE}\n\n${entries.get(title)}\n`);
}

export const licences = () => ({
  name: "licences",
  generateBundle(_options, bundle) {
    const files = Object.values(bundle)
      .flatMap((chunk) => Object.entries(chunk.modules ?? {}))
      .filter(([file, module]) => module.renderedLength > 0 && packageOf(file))
      .map(([file]) => file);
    const heading = "Clonst's bundle holds code of these libraries.\n";
    const source = [heading, ...notices(files)].join("\n");
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source });
  },
});
