import assert from "node:assert/strict";
import test from "node:test";
import { decodeText } from "../../src/text/decode.ts";

const TEXT = "price = “5 €”; // café\r\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

test("a text reads the same in each encoding that people save", () => {
  const marked = `\ufeff${TEXT}`;
  const legacy = Buffer.from("price = \x935 \x80\x94; // caf\xe9\r\n", "latin1");
  const saved = [
    Buffer.from(marked),
    utf16(marked),
    utf16(marked).swap16(),
    utf16(TEXT),
    utf16(TEXT).swap16(),
    legacy,
  ];
  for (const bytes of saved) assert.equal(decodeText(bytes), TEXT);
});

test("one stray byte does not garble the rest of a UTF-8 file", () => {
  assert.equal(decodeText(Buffer.concat([Buffer.from(TEXT), Buffer.of(0xe9)])), `${TEXT}\ufffd`);
});

test("a binary is no text", () => {
  for (const hex of ["89504e470d0a1a0a0000000d", "0100020003000400", "00000000", "ff0102e903"]) {
    assert.equal(decodeText(Buffer.from(hex, "hex")), null);
  }
});

test("source code with one zero byte is still text", () => {
  assert.equal(
    decodeText(Buffer.from(`${TEXT.repeat(5)}split("\0")`)),
    `${TEXT.repeat(5)}split("␀")`,
  );
});
