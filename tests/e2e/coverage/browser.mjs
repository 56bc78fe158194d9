// Uses the HTML coverage report as a reader would. Takes the paths of the browser and of the report's index.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, index] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ offline: true });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("requestfailed", (request) => troubles.push(request.url()));
  const texts = (selector) => page.locator(selector).allTextContents();
  const files = async () => (await texts("tbody tr:visible a")).map((path) => path.replace("assembly/", ""));
  const odd = "<b> #1 é.ts";

  await page.goto(pathToFileURL(index).href);
  assert.deepEqual(await files(), [odd, "sign.ts", "zero.ts"]);
  assert.deepEqual(await texts(".card strong"), ["66.6%", "50%", "50%", "50%"]);
  const byLines = page.getByRole("button", { name: /^Lines/ });
  await byLines.click();
  await byLines.click();
  assert.deepEqual(await files(), ["zero.ts", "sign.ts", odd]);
  await page.getByRole("searchbox").fill("SIGN");
  assert.deepEqual(await files(), ["sign.ts"]);

  await page.getByRole("link", { name: "sign.ts" }).click();
  await page.waitForLoadState();
  assert.deepEqual(await texts(".hits"), ["2×", "2×", "0×", "", "2×", ""]);
  assert.deepEqual(await texts("#L2.partial :is(.arms, .note)"), ["1/2", "condition never true"]);
  assert.equal((await texts("#L3.missed .never-ran")).join(""), "return -1;");
  for (const line of ["L2", "L3", "L2"]) {
    await page.keyboard.press("n");
    await page.waitForSelector(`#${line}:target`);
  }

  await page.getByRole("link", { name: "Coverage" }).click();
  await page.getByRole("link", { name: odd }).click();
  await page.waitForLoadState();
  assert.equal(await page.title(), `${odd} · Coverage`);
  assert.match((await texts("#L1 code"))[0], /"😀<\/code><script>.*<\/script>";$/u);
  assert.deepEqual(troubles, []);
} finally {
  await browser.close();
}
