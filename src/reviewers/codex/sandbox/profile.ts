import { PROFILE } from "../options.ts";
import { type Overrides, tableOf } from "../toml.ts";

export interface ProfilePaths {
  /** Absolute: what commands may read besides the project and the system's folders. */
  readable: readonly string[];
  /** Relative to the project. */
  denied?: readonly string[];
  /** Absolute. */
  deniedOutside?: readonly string[];
}

/** On macOS, `:minimal` also opens these shared folders to reads and writes. */
const MAC_TEMPORARY_FOLDERS = ["/private/tmp", "/private/var/tmp"];

/** Codex's own profile that writes nothing and reads everything. */
export const READ_ONLY: Overrides = { default_permissions: ":read-only" };

/** A profile that reads the project, less its secrets, and writes nothing. */
export function projectProfile(paths: ProfilePaths, platform = process.platform): Overrides {
  const { readable, denied = [], deniedOutside = [] } = paths;
  const temporary = platform === "darwin" ? MAC_TEMPORARY_FOLDERS : [];
  return {
    default_permissions: PROFILE,
    [`permissions.${PROFILE}.filesystem`]: {
      ...tableOf([":minimal", ...readable], "read"),
      ...tableOf([...temporary, ...deniedOutside], "deny"),
      ":workspace_roots": { ".": "read", ...tableOf(denied, "deny") },
    },
  };
}
