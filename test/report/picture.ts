// Draws docs/report.png: node --import ./test/support/asset-loader.ts test/report/picture.ts

import { renderHtml } from "../../src/report/html/page.ts";
import { launchBrowser } from "./browser.ts";
import { EXAMPLE_EVIDENCE, exampleReview } from "./example.ts";
import { PATHS } from "./reviews.ts";

const browser = await launchBrowser();
const page = await browser.newPage({
  viewport: { width: 1120, height: 800 },
  deviceScaleFactor: 1.5,
});
await page.setContent(renderHtml(exampleReview(), PATHS, EXAMPLE_EVIDENCE));
const last = await page.locator("#F2").boundingBox();
const clip = { x: 0, y: 0, width: 1120, height: last.y + last.height + 20 };
await page.screenshot({ path: "docs/report.png", fullPage: true, clip });
await browser.close();
