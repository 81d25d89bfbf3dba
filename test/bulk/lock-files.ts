// One small lock file of each kind, with the package `pad` as the arguments describe it.

const toml = ({ version }) => `[[package]]\nname = "pad"\nversion = "${version}"\n`;
const npmEntry = ({ version, host, sum, extra }) => ({
  version,
  resolved: `https://${host}/pad/-/pad-${version}.tgz`,
  integrity: `sha512-${sum}`,
  ...(extra && { [extra]: true }),
});
const npm = (lockfileVersion, fields) => JSON.stringify({ lockfileVersion, ...fields }, null, 2);
const pnpm = (format, key, { version, host, sum, extra }) =>
  `lockfileVersion: ${format}\npackages:\n  ${key}:\n    resolution: {integrity: sha512-${sum}, tarball: 'https://${host}/pad/-/pad-${version}.tgz'}\n${extra ? `    ${extra}: true\n` : ""}`;
const tomlExtra = ({ extra }) => (extra ? `${extra} = true\n` : "");

export const PAD = { version: "1.9.0", host: "registry.example", sum: "aaaa", extra: "" };

export const LOCK_FILES = {
  "npm 1": ["package-lock.json", (pad) => npm(1, { dependencies: { pad: npmEntry(pad) } })],
  "npm 2": [
    "package-lock.json",
    (pad) =>
      npm(2, {
        packages: { "node_modules/pad": npmEntry(pad) },
        dependencies: { pad: npmEntry(pad) },
      }),
  ],
  "npm 3": [
    "package-lock.json",
    (pad) => npm(3, { packages: { "node_modules/pad": npmEntry(pad) } }),
  ],
  "pnpm 5": ["pnpm-lock.yaml", (pad) => pnpm("5.4", `/pad/${pad.version}`, pad)],
  "pnpm 6": ["pnpm-lock.yaml", (pad) => pnpm("'6.0'", `/pad@${pad.version}`, pad)],
  "pnpm 9": [
    "pnpm-lock.yaml",
    (pad) => `${pnpm("'9.0'", `pad@${pad.version}`, pad)}snapshots:\n  pad@${pad.version}: {}\n`,
  ],
  "Yarn 1": [
    "yarn.lock",
    ({ version, host, sum, extra }) =>
      `# yarn lockfile v1\n\n"pad@^1.0.0", pad@^1.1.0:\n  version "${version}"\n  resolved "https://${host}/pad/-/pad-${version}.tgz"\n  integrity sha512-${sum}\n${extra ? `  ${extra} true\n` : ""}`,
  ],
  "Yarn 4": [
    "yarn.lock",
    ({ version, host, sum, extra }) =>
      `__metadata:\n  version: 8\n\n"pad@npm:^1.0.0":\n  version: ${version}\n  resolution: "pad@npm:${version}${host === PAD.host ? "" : `::__archiveUrl=https://${host}/pad.tgz`}"\n  checksum: 10c0/${sum}\n${extra ? `  ${extra}: true\n` : ""}`,
  ],
  Cargo: [
    "Cargo.lock",
    (pad) =>
      `version = 4\n${toml(pad)}source = "registry+https://${pad.host}/index"\nchecksum = "${pad.sum}"\n${tomlExtra(pad)}`,
  ],
  Poetry: [
    "poetry.lock",
    (pad) =>
      `${toml(pad)}${tomlExtra(pad)}files = [{file = "pad-${pad.version}.tar.gz", hash = "sha256:${pad.sum}"}]\n[package.source]\nurl = "https://${pad.host}/simple"\n`,
  ],
  uv: [
    "uv.lock",
    (pad) =>
      `version = 1\n${toml(pad)}${tomlExtra(pad)}source = { registry = "https://index.example/simple" }\nwheels = [{ url = "https://${pad.host}/files/pad-${pad.version}-py3-none-any.whl", hash = "sha256:${pad.sum}", size = 10 }]\n`,
  ],
  Go: [
    "go.sum",
    ({ version, sum }) => `pad v${version} h1:${sum}=\npad v${version}/go.mod h1:mod=\n`,
  ],
};

export const npmLock = (pad = {}) => LOCK_FILES["npm 3"][1]({ ...PAD, ...pad });
