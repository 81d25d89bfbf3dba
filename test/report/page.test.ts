// The page of a real review of several rounds, as an owner and an engineer read it.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { renderHtml } from "../../src/report/html/page.ts";
import { browserPath, launchBrowser } from "./browser.ts";
import { objection, open, PATHS, play, ruling } from "./reviews.ts";
import { reportRig } from "./rig.ts";
import { INTERNAL_WORDS, playStory, QUESTION, SECRET } from "./story.ts";

const required = process.env.CI === "true" && process.platform === "linux";
const skip = !browserPath && !required && "no Chromium is on PATH";
const SCREENS = { desktop: { width: 1200, height: 800 }, phone: { width: 360, height: 740 } };

/** Five rounds on seven findings, of which the last is critical. */
function longReview(more = {}) {
  const titles = ["A", "B", "C", "D", "E", "F"].map((name) => `Defect ${name}`);
  const review = play(open(), objection([...titles, { title: "Data loss", severity: "critical" }]));
  for (const round of [2, 3, 4, 5]) {
    const rulings = [ruling(`F${round}`, "resolved", `Mended in step ${round}.`)];
    play(review, objection([], { critique: `Critique number ${round}.`, rulings }), more);
  }
  return renderHtml(review, PATHS);
}

const textsOf = (page, selector) => page.locator(selector).allInnerTexts();
const unfold = (page) =>
  page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));

describe("the page of a review of several rounds", { skip }, () => {
  const pages = { asking: "", deadlock: "" };
  let browser, cleanUp;

  before(async () => {
    const rig = reportRig({ after: (given) => (cleanUp = given) });
    await playStory(rig, async (step) => {
      if (step === 2) pages.asking = await rig.report("html");
    });
    pages.deadlock = await rig.report("html");
    browser = await launchBrowser();
  });
  after(async () => {
    await browser?.close();
    await cleanUp();
  });

  for (const [screen, viewport] of Object.entries(SCREENS)) {
    describe(`on a ${screen}`, () => {
      let tab;
      before(async () => (tab = await browser.newPage({ viewport })));
      async function show(html) {
        await tab.goto("about:blank");
        await tab.setContent(html);
        return tab;
      }

      test("a resolved finding shows its code before and after, and its round the difference", async () => {
        const page = await show(pages.deadlock);
        assert.match(await page.locator("#F2 .before-code").innerText(), /^Before[^]*randomUUID/);
        assert.match(
          await page.locator("#F2 .after-code .added").innerText(),
          /^10\s+const key = order/,
        );
        assert.deepEqual(await textsOf(page, "#round-2 .file > summary code"), [
          "src/charge.js",
          "test/charge.test.js",
        ]);
        assert.match(
          await page.locator("#round-2 .removed").innerText(),
          /^6\s+const key = random/,
        );
        await page.locator("#F3").getByRole("link", { name: "the changes of round 2" }).click();
        assert.match(await page.locator(":target").innerText(), /test\("a retry"/);
        assert.ok(!pages.deadlock.includes(SECRET));
      });

      test("the files, those left out and the look-ups are listed, folded", async () => {
        const page = await show(pages.deadlock);
        const lists = {
          "3 files reviewed": /src\/charge\.js new\s+src\/index\.js new\s+test\/charge\.test\.js/,
          "1 file left out": /\.env secret file/,
          "2 look-ups": /Round 1[^]*gateway\.charge[^]*src\/gateway\.js/,
        };
        for (const [summary, content] of Object.entries(lists)) {
          const fold = page.locator(".overview details", { hasText: summary });
          assert.doesNotMatch(await fold.innerText(), content);
          await fold.locator("summary").click();
          assert.match(await fold.innerText(), content);
        }
      });

      test("where the owner must decide, it says not approved, then each choice with its command", async () => {
        const cases = [
          [pages.deadlock, "Deadlock", [/--fix F1$/, /--waive F1=/]],
          [longReview(), "Checkpoint", [/--thread \S+$/, /--reject F1=/, /--waive F1=/]],
          [
            longReview({ settings: { max_rounds: 5 } }),
            "Round limit",
            [/--max-rounds 6/, /--waive/],
          ],
        ] as const;
        for (const [html, situation, flags] of cases) {
          const page = await show(html);
          assert.ok(
            (await page.locator("main").innerText()).startsWith(`Not approved · ${situation}`),
          );
          const commands = await textsOf(page, ".verdict + .choices .command");
          assert.equal(commands.length, flags.length + 1);
          flags.forEach((flag, index) => assert.match(commands[index], flag));
          assert.match(commands.at(-1), /^clonst close /);
          await page.locator(".choices a").first().click();
          assert.equal(await page.locator(":target").getAttribute("id"), "F1");
        }
      });

      test("a question stands under the verdict on the first screen, its reason and options apart", async () => {
        const page = await show(pages.asking);
        const question = page.locator(".verdict + .question");
        const box = await question.boundingBox();
        assert.ok(box.y + box.height <= viewport.height);
        assert.equal(await question.locator("h3").innerText(), QUESTION.question);
        assert.equal(await question.locator(".passage .words").innerText(), QUESTION.why_now);
        assert.deepEqual(await textsOf(page, ".question .options b"), ["Yes", "No"]);
      });

      test("an open finding and a minor defect stand at their code's new lines", async () => {
        const page = await show(pages.deadlock);
        assert.equal(await page.locator("#F1 figcaption").innerText(), "src/charge.js:13");
        assert.match(await page.locator("#F1 .quoted").innerText(), /^13\s+if \(!error/);
        assert.equal(await page.locator("#M1 figcaption").innerText(), "src/charge.js:16");
      });

      test("critical findings come first and are counted, each has a link, and a long page an index", async () => {
        const page = await show(longReview());
        const order = ["F7", "F1", "F6", "F2", "F3", "F4", "F5"];
        assert.deepEqual(await textsOf(page, ".finding .id"), order);
        assert.deepEqual(await textsOf(page, ".index .id"), order);
        assert.match(
          await page.locator(".verdict").innerText(),
          /3 findings are open, 1 of them critical/,
        );
        await page.locator("#F6 .id").click();
        assert.ok(page.url().endsWith("#F6"));
        await page.locator(".index").getByRole("link", { name: "Round 2" }).click();
        assert.ok(await page.getByText("Critique number 2.").isVisible());
        assert.equal(await (await show(pages.asking)).locator(".index").count(), 0);
      });

      test("nothing is said twice, no internal word is shown, and nothing is too wide", async () => {
        for (const html of [pages.asking, pages.deadlock]) {
          const page = await show(html);
          await unfold(page);
          const said = await textsOf(page, "h1, .words:not(code), .options b");
          assert.ok(said.length > 15);
          assert.deepEqual(said, [...new Set(said)]);
          const whole = await page.locator("body").innerText();
          for (const words of [QUESTION.question, "charges the customer twice", "Retry card"]) {
            assert.equal(whole.split(words).length, 2, words);
          }
          assert.doesNotMatch(whole, INTERNAL_WORDS);
          assert.equal(
            await page.evaluate(() => document.documentElement.scrollWidth),
            viewport.width,
          );
        }
      });

      test("print includes the folded rounds", async () => {
        const page = await show(longReview());
        const isShown = () =>
          page.getByText("Critique number 2.").evaluate((each) => each.checkVisibility());
        assert.equal(await isShown(), false);
        await page.emulateMedia({ media: "print" });
        assert.equal(await isShown(), true);
        await page.emulateMedia({ media: "screen" });
      });
    });
  }
});
