// Windows-1252, the one legacy encoding that is read without the detector.
export const WINDOWS_1252 = "Windows-1252";

// Bytes 0x80 to 0x9f. Some releases of Node decode "windows-1252" as Latin-1, which differs there.
const HIGH_SIGNS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

const WORD_WITH_HIGH_BYTES = /[A-Za-z]?[\u0080-\uffff]+(?=([^]?))/g;
const COMMON_SIGNS = /[£€¥¢©®™°§µ±×“”„‘’–—…«»¿¡·ºª²½\u00a0]/g;
const ACCENTED = /^[A-Za-z]?[À-ÖØ-öø-ÿŒœŠšŽž]{1,2}$/;

export const decodeWestern = (bytes: Buffer): string =>
  bytes
    .toString("latin1")
    .replace(/[\u0080-\u009f]/g, (code) => HIGH_SIGNS.charAt(code.charCodeAt(0) - 0x80));

/** Western text has single accents inside words. Other scripts, read as Western, come in long runs. */
export function looksWestern(text: string): boolean {
  for (const [run, next = ""] of text.matchAll(WORD_WITH_HIGH_BYTES)) {
    if (!isWesternRun(run, next)) return false;
  }
  return true;
}

function isWesternRun(run: string, next: string): boolean {
  if (run === "•") return next === " ";
  const letters = run.replace(COMMON_SIGNS, "");
  if (run.length - letters.length > 3) return false;
  if (/^[A-Za-z]?$/.test(letters)) return true;
  if (!ACCENTED.test(letters)) return false;
  const isInWord = /[A-Za-z]/.test(letters + next);
  return isInWord || run.length === 1;
}
