import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { renderHtml } from "../../src/report/html/page.ts";
import { browserPath, launchBrowser } from "./browser.ts";
import { exampleReview } from "./example.ts";
import { reviewOf } from "./hostile.ts";
import { open, PATHS } from "./reviews.ts";

const required = process.env.CI === "true" && process.platform === "linux";

describe(
  "the page in Chromium",
  { skip: !browserPath && !required && "no Chromium is on PATH" },
  () => {
    const ATTACK = `"'></title></style></pre></code>--><script>window.ran = 1</script><img src="/img" onerror="window.ran = 1"><link rel="stylesheet" href="/css"><iframe src="/frame"></iframe><h1>Forged</h1>\`<img src="/code">\`\u202E${"W".repeat(150)}`;
    const example = renderHtml(exampleReview(), PATHS);
    let browser, served, requests;
    const server = createServer((request, response) => {
      if (request.url !== "/favicon.ico") requests.push(request.url);
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(request.url === "/" ? served : "");
    });

    before(async () => {
      browser = await launchBrowser();
      await once(server.listen(0, "127.0.0.1"), "listening");
    });
    after(async () => {
      await browser?.close();
      server.close();
    });

    async function visit(html, options = {}) {
      [served, requests] = [html, []];
      await Promise.all(browser.contexts().map((context) => context.close()));
      const page = await browser.newPage(options);
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      return page;
    }
    const hostile = () => {
      const { review, paths } = reviewOf(() => ATTACK);
      return renderHtml(review, paths);
    };
    const withoutPolicy = (html) => html.replace(/<meta http-equiv[^>]*>/, "");
    const effects = async (page) => ({
      ran: await page.evaluate(() => window.ran === 1),
      loaded: requests.length > 1,
    });

    test("hostile text in every field runs nothing and loads nothing, even without the policy", async () => {
      const page = await visit(withoutPolicy(hostile()));
      assert.deepEqual(await effects(page), { ran: false, loaded: false });
      assert.equal(await page.locator("script, img, link, iframe").count(), 0);
      assert.equal(await page.locator("h1").count(), 1);
      assert.equal(
        await page.locator(".summary .words").textContent(),
        ATTACK.replace("\u202E", "<U+202E>"),
      );
    });

    test("the policy alone stops markup that would otherwise run and load", async () => {
      const injected = example.replace(
        "<main>",
        `<main><script>window.ran = 1</script><img src="/img">`,
      );
      assert.deepEqual(await effects(await visit(withoutPolicy(injected))), {
        ran: true,
        loaded: true,
      });
      assert.deepEqual(await effects(await visit(injected)), { ran: false, loaded: false });
    });

    test("a finding stands beside its code on a wide screen, and above it on a phone", async () => {
      const page = await visit(example, { viewport: { width: 1200, height: 800 } });
      const boxes = () =>
        Promise.all(["#F1 .history", "#F1 figure"].map((part) => page.locator(part).boundingBox()));
      let [words, code] = await boxes();
      assert.ok(code.x >= words.x + words.width);
      assert.match(await page.locator("#F1 .quoted").textContent(), /^43 +const key/);
      await page.setViewportSize({ width: 360, height: 700 });
      [words, code] = await boxes();
      assert.ok(code.y >= words.y + words.height);
    });

    test("nothing runs off a phone's screen or is cut off, however long its words", async () => {
      for (const html of [example, hostile(), renderHtml(open(), PATHS)]) {
        const page = await visit(html, { viewport: { width: 320, height: 700 } });
        const tooWide = await page.evaluate(() =>
          [...document.querySelectorAll("html, .card, figure")]
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map((box) => box.className),
        );
        assert.deepEqual(tooWide, []);
      }
    });

    test("it follows the reader's light or dark scheme", async () => {
      for (const colorScheme of ["light", "dark"]) {
        const page = await visit(example, { colorScheme });
        const [ground, ink] = await page.evaluate(() => {
          const { backgroundColor, color } = getComputedStyle(document.body);
          return [backgroundColor, color].map((rgb) => Number(/\d+/.exec(rgb)[0]));
        });
        assert.ok((colorScheme === "light" ? ground - ink : ink - ground) > 180);
      }
    });

    test("the rounds read as a conversation, with links to the findings", async () => {
      const page = await visit(example);
      assert.deepEqual(await page.locator(".message h4").allTextContents(), [
        "Author",
        "codex",
        "Author",
        "codex",
      ]);
      await page.getByRole("link", { name: "F2 withdrawn" }).click();
      assert.equal(await page.locator(":target").getAttribute("id"), "F2");
    });
  },
);
