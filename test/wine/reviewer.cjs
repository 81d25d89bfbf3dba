// A command reviewer that notes each of its runs in a folder, and answers when the test lets it.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { join } = require("node:path");

const [folder, ...args] = process.argv.slice(2);
const number = fs.readdirSync(folder).filter((name) => name.startsWith("run-")).length + 1;
const prompt = fs.readFileSync(0, "utf8");
const child = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "ignore" });

const draft = join(folder, "draft");
fs.writeFileSync(draft, JSON.stringify({ prompt, args, pids: [process.pid, child.pid] }));
fs.renameSync(draft, join(folder, `run-${number}`));

setInterval(() => {
  const answer = join(folder, `answer-${number}`);
  if (!fs.existsSync(answer)) return;
  fs.writeSync(1, fs.readFileSync(answer));
  process.exit(0);
}, 50);
