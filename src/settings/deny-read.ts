import ignore from "ignore";

export const DEFAULT_DENY_READ = [
  ".env*",
  "!.env.example",
  "*.env",
  "*.pem",
  "*.key",
  "*.p12",
  "*.pfx",
  "*.ppk",
  "*.jks",
  "*.keystore",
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
  const matcher = ignore({ ignorecase: true, allowRelativePaths: true }).add(patterns);
  return (path) => path !== "" && matcher.ignores(path);
}
