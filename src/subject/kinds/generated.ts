// Files that a tool writes, told by name. Any other name that ends in `.lock` may be source.

import { posix } from "node:path";

const LOCK_FILES = new Set(
  `package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb deno.lock
  Cargo.lock go.sum go.work.sum Gopkg.lock glide.lock poetry.lock uv.lock pdm.lock pixi.lock
  Pipfile.lock conda-lock.yml Gemfile.lock Berksfile.lock composer.lock symfony.lock mix.lock
  rebar.lock pubspec.lock Podfile.lock Package.resolved packages.lock.json paket.lock gradle.lockfile
  buildscript-gradle.lockfile settings-gradle.lockfile MODULE.bazel.lock conan.lock renv.lock
  shard.lock stack.yaml.lock flake.lock devbox.lock devenv.lock Chart.lock buf.lock
  .terraform.lock.hcl`
    .toLowerCase()
    .split(/\s+/),
);
const GEMFILE_LOCK = /\.gemfile\.lock$/i;
const SOURCE_MAP = /\.([cm]?js|css|[cm]?ts)\.map$/i;

export const isLockFile = (path: string): boolean =>
  LOCK_FILES.has(posix.basename(path).toLowerCase()) || GEMFILE_LOCK.test(path);

export const isSourceMap = (path: string): boolean => SOURCE_MAP.test(path);
