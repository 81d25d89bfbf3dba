import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import test from "node:test";
import { redact } from "../../src/subject/secrets/redact.ts";
import { config, githubToken } from "./support.ts";

const random = (length) => "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7".repeat(9).slice(0, length);
const clean = async (text) => (await redact(text, "a.js", config)).text;

for (const [template, value] of [
  ["x(@) // secretlint-disable-line", githubToken()],
  ["x('@')", `glpat-${random(20)}`],
  ["x('@')", `sk_live_${random(24)}`],
  ["x('@')", `AIza${random(35)}`],
  ["x('@')", `eyJ${random(20)}.eyJ${random(30)}.${random(40)}`],
  ["aws_secret_access_key = @ # note", `${random(20)}/${random(19)}`],
  ["Authorization: Bearer @", random(30)],
  ['connect("postgres://app:@@db/x?a=1");next()', "s3cr3t!"],
  ['const password: string = "@";', "hunter2!"],
  ['{"client_secret": "@"}', random(24)],
  ["DB_PASSWORD=@", "supersecret"],
  ["export DB_PASSWORD=@", "a1&b;c(d"],
  ["  password: @", "Tr0ub4dor"],
  ["//registry.example.com/:_authToken=@", random(36)],
  ['os.environ.get("DB_PASSWORD", "@")', random(10)],
  ['const key = process.env.JWT_SECRET || "@";', random(10)],
  ['source.setPassword("@");', random(10)],
  ['char password[] = "@";', random(10)],
  ['var password string = "@"', random(10)],
  ["DB_PASSWORD_PROD=@", random(10)],
  ["ENV DB_PASSWORD @", random(10)],
  ["mysql --password @ shop", random(10)],
  ["curl -u admin:@ localhost", random(10)],
  ["CREATE USER app IDENTIFIED BY '@';", random(10)],
  ['<add key="DbPassword" value="@" />', random(10)],
  ['{ name: DB_PASSWORD, value: "@" }', random(10)],
  ["Authorization: Token @", "0a1b2c3d".repeat(5)],
  ["APP_KEY=base64:@", `${random(43)}=`],
]) {
  test(`only the credential is replaced in ${template} (${value.slice(0, 4)})`, async () => {
    const { text, warnings } = await redact(
      `first\n${template.replace("@", value)}\nlast`,
      "a.js",
      config,
    );
    assert.equal(text, `first\n${template.replace("@", "[REDACTED]")}\nlast`);
    assert.match(warnings[0], /a.js, line 2/);
    assert.ok(!warnings[0].includes(value));
    assert.deepEqual(await redact(text, "a.js", config), { text, warnings: [] });
  });
}

test("a private key goes however it is written, and every line stays where it was", async () => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const lines = pem.trim().split("\n");
  const joined = lines.map((line) => `"${line}\\n" +`).join("\n");
  for (const written of [pem, JSON.stringify(pem), joined, lines.slice(0, 6).join("\r\n")]) {
    const text = await clean(`${written}\nafter();`);
    for (const line of lines.slice(1, -1)) assert.ok(!text.includes(line.slice(0, 12)), line);
    assert.equal(text.split("\n").length, written.split("\n").length + 1);
    assert.ok(text.endsWith("\nafter();"));
    assert.equal(await clean(text), text);
  }
});

test("ordinary code is left alone, also behind a key's header", async () => {
  const code = [
    'const header = "-----BEGIN RSA PRIVATE KEY-----";',
    "parsePKCS8PrivateKeyFromPemString(text);",
    "const password = request.body.password;",
    "token = base64Token",
    "SECRET=getenv(name)",
    "secret = sha256(seed)",
    "secret: Uint8Array;",
    'const labels = { password: "Enter your password", token: "access_token" };',
    'const apiKey = "OPENAI_API_KEY";',
    "url = `postgres://${user}:${password}@${host}`",
    "DB_PASSWORD=${DB_PASSWORD}",
    "if (password === confirmation) hashPasswordWithTheConfiguredAlgorithm(password);",
    'const footer = "-----END RSA PRIVATE KEY-----";',
  ].join("\n");
  assert.equal(await clean(code), code);
});

test("logic that stands where a password would is shown to the reviewer", async () => {
  for (const code of [
    `sql = "SELECT * FROM users WHERE password='"+userInput+"'";`,
    `$sql = "SELECT * FROM users WHERE password='".md5($typed)."'";`,
    `$sql = "SELECT * FROM users WHERE password='$typed1'";`,
    'url = "/hook?secret="+request.query.s2+"&a=1";',
    "'password' => 'required|min:8|confirmed',",
    'password: "^(?=.*[A-Z]).{8,}$",',
    "PASSWORD=args.password",
    "token = offset+length*2+1000",
    'secret: "projects/123/secrets/db"',
    'fetch("http://localhost:3000?email=a@b.c")',
    'fields = ["password", "confirmPassword2"]',
    'CACHE_KEY = "userProfileSettingsVersion2"',
  ]) {
    assert.equal(await clean(code), code);
  }
});

test("a token is found anywhere in a long text, unless the user turned redaction off", async () => {
  const text = `${githubToken()} filler\n`.repeat(3000);
  assert.equal(await clean(text), "[REDACTED] filler\n".repeat(3000));
  assert.equal((await redact(text, "a.js", { redact_secrets: false })).text, text);
});
