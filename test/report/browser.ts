import { chromium } from "playwright-core";
import which from "which";

export const browserPath = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);

export function launchBrowser() {
  if (!browserPath) {
    throw new Error(
      "No Chromium is on PATH. Install it, for example with `apt-get install chromium`.",
    );
  }
  return chromium.launch({
    executablePath: browserPath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}
