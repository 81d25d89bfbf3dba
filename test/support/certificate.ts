// A throwaway certificate for a server on loopback. Needs `openssl`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Leaves `cert.pem` in the folder, for the client to trust. */
export function makeCertificate(folder, validFor = "IP:127.0.0.1") {
  const key = join(folder, "key.pem");
  const cert = join(folder, "cert.pem");
  const args = [
    ["req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=loopback"],
    ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"],
    ["-addext", `subjectAltName=${validFor}`, "-addext", "basicConstraints=critical,CA:FALSE"],
    ["-keyout", key, "-out", cert],
  ];
  execFileSync("openssl", args.flat(), { stdio: "pipe" });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}
