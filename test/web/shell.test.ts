import { expect, test } from "vitest";
import { openPage } from "../support/browser.ts";
import { soon } from "./play/probe.ts";

test("each view has an address, and Back returns to the one before", async (context) => {
  const page = await openPage(context);
  const current = () => page.locator("nav [aria-current=page]").first().textContent();
  await page.getByRole("link", { name: "Test", exact: true }).click();
  expect(page.url()).toMatch(/#\/test$/);
  await soon(current).toBe("Test");
  await page.goBack();
  await soon(current).toBe("Play");
});
