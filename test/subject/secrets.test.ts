import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import test from "node:test";
import { redact, redactFile } from "../../src/subject/secrets/redact.ts";
import { config, githubToken } from "./support.ts";

const random = (length) => "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7".repeat(9).slice(0, length);
const clean = async (text) => (await redact(text, "a.js", config)).text;
const KEY = { markerKey: () => "key" };
const inFile = async (path, text) =>
  (await redactFile(text, { path, place: path }, config, KEY)).text;
const untagged = (text) => text.replaceAll(/\[REDACTED-[\da-f]{8}\]/g, "[REDACTED]");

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
    for (const path of ["deploy.sh", "app.yml", "README.md", null]) {
      const tagged = await inFile(path, `first\n${template.replace("@", value)}\nlast`);
      assert.equal(untagged(tagged), text);
      assert.equal(await clean(tagged), tagged);
    }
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
    const tagged = await inFile("key.js", `${written}\nafter();`);
    assert.equal(untagged(tagged), text);
    assert.equal(await clean(tagged), tagged);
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

test("in program code an identifier is not a credential", async () => {
  for (const [path, code] of [
    ["a.js", "client.getOAuthAccessToken = getOAuth2AccessToken"],
    ["a.ts", "sign({ privateKey: ed25519PrivateKey, token: sha256Hex, secret: s3Cfg1 })"],
    ["a.js", "const quote = '\"'; // It's here.\nconst password = pbkdf2out;"],
    ["a.py", 'text = """a\n"""\nconnect(\n    PASSWORD=db_password\n)'],
    ["a.go", "Config{Secret: hmacSHA256, Token: oauth2JWTSource}"],
    ["a.rs", "fn f<'a>(x: &'a str) {}\nstruct A<'a> { credential: CredentialV3 }"],
    ["bin/sign", "#!/usr/bin/env node\nsign({ privateKey: ed25519PrivateKey })"],
    ["ci/Jenkinsfile", "client.getOAuthAccessToken = getOAuth2AccessToken"],
    ["Rakefile", "client.getOAuthAccessToken = getOAuth2AccessToken"],
    ["A.JAVA", "this.secret = x25519Shared;"],
    ["a.js", "// token: ed25519PrivateKey"],
    ["plan.md", "Pass `{ privateKey: ed25519PrivateKey }`."],
    [null, "+client.getOAuthAccessToken = getOAuth1AccessToken"],
  ]) {
    assert.notEqual(await clean(code), code);
    assert.equal(await inFile(path, code), code);
  }
});

test("an unquoted value is still a credential in settings, strings and comments", async () => {
  for (const [path, template] of [
    ["app.yml", "password: @"],
    ["app.ini", "password = @"],
    ["run.sh", "PASSWORD=@"],
    ["Dockerfile", "ENV DB_PASSWORD=@"],
    [null, "password: @"],
    ["a.js", 'password = "@"'],
    ["a.js", 'const quote = /"/, password = "@";'],
    ["a.js", "// password: @"],
    ["a.js", "/*\npassword: @\n*/"],
    ["a.js", "const env = `\nDB_PASSWORD=@\n`;"],
    ["a.cs", 'Open("Server=db;Password=@;");'],
    ["a.py", "CONFIG = '''\npassword: @\n'''"],
    ["a.rb", "config = <<~YAML\n  password: @\nYAML"],
    ["a.php", "$config = '\npassword=@\n';"],
    ["a.rs", 'fn f<\'a>() { let config = "\npassword=@\n"; }'],
  ]) {
    const text = await inFile(path, template.replace("@", "Tr0ub4dor"));
    assert.equal(untagged(text), template.replace("@", "[REDACTED]"));
  }
  assert.equal(untagged(await inFile("a.js", `token = ${random(30)}`)), "token = [REDACTED]");
  assert.equal(untagged(await inFile("a.yml", "secret: sha256Hex")), "secret: [REDACTED]");
});

test("what stands beside a credential, or in for one, stays visible in a file", async () => {
  for (const text of [
    "SMTP_PASSWORD=password",
    `CLIENT_SECRET=${"A".repeat(24)}`,
    "Credential=KEYNAME1/20240131/eu-west-1/s3/aws4_request, SignedHeaders=host",
    'key_passphrase = "PuTTY-User-Key-File-2: ssh-rsa\\n" +',
  ]) {
    assert.notEqual(await clean(text), text);
    assert.equal(await inFile("example.txt", text), text);
  }
});
