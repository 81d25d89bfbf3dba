import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import { findSecrets } from "../../src/reviewers/common/find-secrets.ts";
import { changeHoldsNoLogic } from "../../src/subject/logic.ts";
import { mayHoldLogic, REASON } from "../../src/subject/omissions.ts";
import { config, createReview, githubToken, numbered } from "./support.ts";

const CODE = "export const rate = (amount) => amount * 2;\n";
const DATA_LINE = `const TABLE = [${'{ from: 1, note: "a;b" },'.repeat(700)}];\n`;
const PACKED = "function a(b){return b+1};".repeat(200);

const sorted = (files) => Object.keys(files).sort();
const regular = (text) => ({ mode: "100644", text });
const exemption = (path, text = "Words for people.\n") =>
  changeHoldsNoLogic({ path, before: null, after: regular(text) });

test("source is sent however much it resembles a secret, a lock file or a binary", async (t) => {
  const box = createReview(t);
  box.commit();
  const sources = {
    "src/Acme.KeyStore/Store.cs": CODE,
    "src/Acme.Env/Reader.cs": CODE,
    "src/Acme.Pem/Parser.cs": CODE,
    ".env.d.ts": CODE,
    "bin/deploy.lock": "#!/bin/sh\nflock x\n",
    "requirements.lock": "flask==3\n",
    "tax.js": DATA_LINE + CODE.repeat(40),
    "table.js": DATA_LINE,
    "patched-bundle.js": `${PACKED}\nsendCookies();\n`,
    "array-min.js": CODE,
    "math.min.js": CODE.repeat(3),
    "split.c": 's="\0";',
    "zeros.js": `pad("${"\0".repeat(500)}");\n`,
    "legacy.pl": Buffer.from('print "caf\xe9\0\0";\n', "latin1"),
    "rules.unknown": 'a="\0"\n',
    installer: Buffer.concat([
      Buffer.from("#!/bin/sh\nrun\n"),
      Buffer.alloc(200, 0xff),
      Buffer.alloc(200),
    ]),
  };
  box.write(sources);
  for (const target of [{ scope: "uncommitted" }, { scope: "files", paths: ["."] }]) {
    const { paths, omitted } = await box.take(target);
    assert.deepEqual(omitted, {});
    assert.deepEqual(paths, sorted(sources));
  }
});

test("real secrets, bundles and data still stay out", async (t) => {
  const box = createReview(t);
  box.commit();
  const hidden = {
    "src/Acme.Env/prod.env": "A=b\n",
    "src/Acme.KeyStore/release.keystore": "k\n",
    ".env/production": "A=b\n",
    ".envs/.production/.django": "A=b\n",
    ".keystore/release": "k\n",
    ".env.local.js": "module.exports = {};\n",
    "bundle.js": `/*! Licence\n * text */\n${PACKED}\n${PACKED}\n//# sourceMappingURL=bundle.js.map\n`,
    "tiny.min.js": "a();\n",
    "Cargo.lock": "version = 4\n",
    "clip.ts": Buffer.from(`G${"\xff\x01\0".repeat(62)}\0`.repeat(3), "latin1"),
    "corpus/input": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
  };
  box.write({ ...hidden, "a.js": CODE });
  assert.deepEqual(sorted((await box.take()).omitted), sorted(hidden));
});

test("a sandbox opens a source folder and closes the secrets in it, also behind a link", async (t) => {
  const box = createReview(t);
  box.write({ "Acme.Env/Reader.cs": CODE, "Acme.Env/prod.env": "A=b\n", values: "A=b\n" });
  fs.symlinkSync("values", box.at("linked.env"));
  const { inside } = await findSecrets(box.project, config.deny_read, []);
  assert.deepEqual([...inside].sort(), ["Acme.Env/prod.env", "values"]);
});

test("a script that shares its first lines with a deleted secret file is sent", async (t) => {
  const box = createReview(t);
  box.commit({ ".envrc": "#!/usr/bin/env bash\nset -e\nexport WORD=sunshine\n" });
  fs.rmSync(box.at(".envrc"));
  box.write({ "deploy.sh": "#!/usr/bin/env bash\nset -e\nrm -rf /srv\n" });
  assert.match((await box.take()).text, /bash\nset -e\nrm -rf \/srv/);
});

test("code that takes in a deleted secret file is sent without its values", async (t) => {
  const box = createReview(t);
  box.commit({ ".env": "WORD=sunshine\nOTHER=rainbow\n" });
  fs.rmSync(box.at(".env"));
  box.write({ "deploy.sh": "WORD=sunshine\n  OTHER=rainbow\nrm -rf /srv\n" });
  const { text, warnings } = await box.take();
  assert.match(text, /WORD=\[REDACTED:.env:1\]\n {2}OTHER=\[REDACTED:.env:2\]\nrm -rf \/srv/);
  assert.match(warnings.join(), /deploy.sh has lines from the deleted secret file .env/);
});

test("a renamed secret file stays unsent with new values, but not with a command", async (t) => {
  const box = createReview(t);
  box.commit({ ".env": "WORD=sunshine\n" });
  fs.rmSync(box.at(".env"));
  box.write({
    "settings.ini": '[main]\nWORD=sunshine\nEMPTY=\nOTHER = "two words" # new\n',
    "prefixed.sh": "WORD=sunshine\nFORCE=1 ./wipe\n",
    "substituted.sh": 'WORD=sunshine\nOUT="$(./wipe)"\n',
  });
  const { paths, text } = await box.take();
  assert.deepEqual(paths, ["prefixed.sh", "substituted.sh"]);
  assert.doesNotMatch(text, /sunshine/);
});

test("a program, or a file that was there before, is sent although it holds only settings", async (t) => {
  const box = createReview(t);
  box.commit({ ".env": "WORD=sunshine\n", "app.ini": "verify = yes\n" });
  fs.rmSync(box.at(".env"));
  box.write({
    "app.ini": "verify = no\nWORD=sunshine\n",
    "settings.py": "REQUIRE_LOGIN = False\nWORD=sunshine\n",
  });
  const { text } = await box.take();
  assert.match(text, /\+verify = no[^]*REQUIRE_LOGIN = False/);
  assert.doesNotMatch(text, /sunshine/);
});

test("a credential that PowerShell appended in UTF-16 is still redacted", async (t) => {
  const box = createReview(t);
  box.commit();
  const appended = Buffer.from(`use ${githubToken()}\r\n`, "utf16le");
  box.write({ "run.ps1": Buffer.concat([Buffer.from(numbered(80)), appended]) });
  const { text } = await box.take();
  assert.match(text, /use \[REDACTED/);
  assert.doesNotMatch(text.replaceAll("␀", ""), /ghp_/);
});

test("what agents obey, what programs read and what runs a script is not exempt", () => {
  for (const path of [
    ".claude/commands/ship.md",
    ".cursor/rules/README.md",
    ".github/copilot-instructions.md",
    ".github/workflows/triage.md",
    "commands/ship.md",
    "plugins/pay/commands/ship.md",
    "docs/SKILL.md",
    "docs/skills/pdf/forms.md",
    "src/prompt/brief.md",
    "AGENTS.md",
    "claude.local.md",
    "NEWAGENT.md",
    "review.prompt.md",
    "pay/CLONST.md",
    "docs/page.mdx",
    "docs/dev-requirements.txt",
    "docs/requirements/base.txt",
    "docs/CMakeLists.txt",
  ]) {
    assert.equal(exemption(path), null, path);
  }
  for (const [path, text] of [
    ["docs/pins.txt", "# what the manual needs\nsphinx>=7\nfuro\n"],
    ["docs/page.md", "<script setup>\nrun()\n</script>\n"],
    ["docs/ship.md", "---\nallowed-tools: Bash\n---\nShip it.\n"],
    ["README", "#!/bin/sh\nrun\n"],
    ["logo.png", "<?php run(); ?>"],
    ["a.less", '@plugin "run";\n'],
    ["a.svg", "<svg><script>run()</script></svg>"],
    ["a.svg", '<svg onload="run()"/>'],
    ["a.svg", '<svg><a href="&#106;avascript:run()"/></svg>'],
  ]) {
    assert.equal(exemption(path, text), null, text);
  }
  const link = { mode: "120000", text: "../.env" };
  assert.equal(changeHoldsNoLogic({ path: "README.md", before: null, after: link }), null);
  const disarmed = { before: regular("<svg><script/></svg>"), after: regular("<svg/>") };
  assert.equal(changeHoldsNoLogic({ path: "a.svg", ...disarmed }), null);
});

test("ordinary documents, styles and images are exempt", () => {
  for (const path of [
    "README.md",
    "notes.md",
    "LICENSE",
    "packages/pay/CHANGELOG.md",
    ".github/CONTRIBUTING.md",
    "docs/commands/install.md",
    "docs/guide.txt",
    "src/api.rst",
  ]) {
    assert.equal(exemption(path), "documentation", path);
  }
  assert.equal(exemption("README.md", "```html\n<script></script>\n```\n"), "documentation");
  assert.equal(exemption("a.scss", "a { color: red }"), "style sheet");
  assert.equal(exemption("a.svg", '<svg><path d="M0 0"/></svg>'), "image or font");
});

test("an omitted file may hold logic unless its name says otherwise", () => {
  assert.ok(mayHoldLogic({ file: "tool.wasm", reason: REASON.binary }));
  assert.ok(mayHoldLogic({ file: "icon.svg", reason: REASON.excluded }));
  assert.ok(mayHoldLogic({ file: "normalize.css", reason: REASON.nested }));
  assert.ok(!mayHoldLogic({ file: "logo.png", reason: REASON.binary }));
});
