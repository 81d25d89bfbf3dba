// Preloaded into a server to SIGKILL it just before or just after it writes a given text, such as a journal event.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const [when, text] = process.env.KILL_AT.split(" ");
// Reviewers inherit the environment, and some of them are Node programs.
delete process.env.NODE_OPTIONS;

for (const name of ["writeFileSync", "appendFileSync"]) {
  const write = fs[name];
  fs[name] = (file, data, options) => {
    const hit = typeof data === "string" && data.includes(`"${text}"`);
    if (hit && when === "during") write(file, data.slice(0, data.indexOf(`"${text}"`)), options);
    if (!hit || when === "after") write(file, data, options);
    if (hit) process.kill(process.pid, "SIGKILL");
  };
}
syncBuiltinESMExports();
