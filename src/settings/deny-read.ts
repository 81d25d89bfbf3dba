import ignore, { type Ignore } from "ignore";

const SECRET_EXTENSIONS = ["env", "pem", "key", "p12", "pfx", "ppk", "jks", "keystore"];

export const DEFAULT_DENY_READ = [
  // A folder such as `Acme.KeyStore/` holds source, so each of these names a file alone.
  ...SECRET_EXTENSIONS.flatMap((extension) => [`*.${extension}`, `!*.${extension}/`]),
  // These follow, since a folder called `.env` or `.keystore` does hold secrets.
  ".env*",
  "!.env.example",
  "!.env*.d.ts",
  "!.envoy/",
  ".key",
  ".pem",
  ".keystore",
  "id_rsa",
  "id_dsa",
  "id_ecdsa",
  "id_ed25519",
  ".ssh",
  ".gnupg",
  ".aws",
  ".netrc",
  ".npmrc",
  ".pypirc",
  ".pgpass",
  ".htpasswd",
  ".git-credentials",
  "credentials.json",
  ".credentials.json",
  "service-account*.json",
  "*.tfstate",
  "*.tfstate.backup",
  "**/.docker/config.json",
  "**/.kube/config",
  "**/.config/gh/hosts.yml",
  "**/.config/gcloud",
  "**/.azure/*token*",
];

/** Tests a relative path with `/` separators against patterns as in `.gitignore`, in any letter case. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  let matcher: Ignore | undefined;
  return (path) => {
    // Compiling the patterns takes milliseconds, and many matchers are never asked.
    matcher ??= ignore({ ignorecase: true, allowRelativePaths: true }).add(patterns);
    return path !== "" && matcher.ignores(path);
  };
}
