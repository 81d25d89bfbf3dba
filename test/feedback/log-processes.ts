// Preloaded into the server: notes each program that it starts.
import childProcess from "node:child_process";
import { appendFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";

for (const name of ["spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "fork"]) {
  childProcess[name] = new Proxy(childProcess[name], {
    apply(original, self, args) {
      appendFileSync(process.env.PROCESS_LOG, `${args[0]}\n`);
      return Reflect.apply(original, self, args);
    },
  });
}
syncBuiltinESMExports();
