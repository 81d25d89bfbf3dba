import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { decodeFile, decodeText } from "../../src/text/decode.ts";
import { fuzzing } from "../support/fuzzing.ts";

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
    iconv.encode(marked, "utf-32le"),
    iconv.encode(marked, "utf-32be"),
    legacy,
  ];
  for (const bytes of saved) assert.equal(decodeText(bytes), TEXT);
});

test("one stray byte does not garble the rest of a UTF-8 file", () => {
  assert.equal(decodeText(Buffer.concat([Buffer.from(TEXT), Buffer.of(0xe9)])), `${TEXT}⟦0xE9⟧`);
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

const program = (words) => `int main(void) {\n  puts("${words}");\n}\n`;

test("a legacy encoding is read rightly, and named as a guess", async () => {
  for (const [encoding, words] of [
    ["shift_jis", "表"],
    ["shift_jis", "能"],
    ["shift_jis", "セーブ時チェック"],
    ["shift_jis", "金額を表示する"],
    ["euc-jp", "金額を表示する"],
    ["gbk", "计算订单总金额"],
    ["big5", "計算訂單總金額，許功蓋"],
    ["euc-kr", "주문 금액을 계산합니다"],
    ["windows-1251", "Привет, мир"],
    ["koi8-r", "Сумма заказа не найдена"],
    ["cp866", "Сумма заказа не найдена"],
    ["windows-1250", "Zażółć gęślą jaźń"],
    ["windows-1253", "Καλημέρα κόσμε"],
  ]) {
    const { text, doubt } = await decodeFile(iconv.encode(program(words), encoding));
    assert.equal(text, program(words));
    assert.match(doubt, /is a guess/);
  }
});

test("a long file is read rightly wherever the detector's sample ends", async () => {
  for (const indent of ["", " "]) {
    const text = indent + "// 注文の金額を表示する。\n".repeat(2000);
    assert.equal((await decodeFile(iconv.encode(text, "shift_jis"))).text, text);
  }
});

test("Western text draws no doubt", async () => {
  for (const words of ["£", "café €", "à la crème\\n", "Größe ändern", "não há ação", "“x” – y"]) {
    const decoded = await decodeFile(iconv.encode(program(words), "windows-1252"));
    assert.deepEqual(decoded, { text: program(words), encoding: "Windows-1252" });
  }
});

test("ISO-2022-JP, which is valid UTF-8, draws a doubt", async () => {
  assert.match((await decodeFile(Buffer.from(program("\x1b$BI=\x1b(B")))).doubt, /ISO-2022/);
});

test("different bytes never give the same text in the same encoding", async () => {
  const starts = [
    Buffer.from("é ü ß "),
    iconv.encode("金額を表示する", "shift_jis"),
    iconv.encode("計算訂單總金額", "big5"),
    Buffer.from("\ufeffab", "utf16le"),
    Buffer.from("plain "),
  ];
  const lookAlikes = [
    ...["", "\0", "␀", "\ufffd", "⟦0xA3⟧", "\ufeff", "a\0b\0c\0d\0", "⟦UTF-16⟧abcd⟦end⟧"].map(
      (text) => Buffer.from(text),
    ),
    // Stray bytes, lone surrogates, and pairs of codes for one character in Shift_JIS and in Big5.
    ...["a3", "a5", "00d8", "01d8", "a3dc", "81e0", "8790", "a451", "a2cc"].map((hex) =>
      Buffer.from(hex, "hex"),
    ),
  ];
  const pieces = fc.array(fc.constantFrom(...lookAlikes), { maxLength: 2 });
  const property = fc.asyncProperty(fc.constantFrom(...starts), pieces, async (start, rest) => {
    const bytesByReading = new Map();
    for (const piece of lookAlikes) {
      const bytes = Buffer.concat([start, piece, ...rest]);
      const { text, encoding } = await decodeFile(bytes, "a.c");
      const reading = `${encoding}: ${text}`;
      assert.deepEqual(bytesByReading.get(reading) ?? bytes, bytes, reading);
      bytesByReading.set(reading, bytes);
    }
  });
  await fc.assert(property, fuzzing(60));
});
