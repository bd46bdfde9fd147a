import { chromium, expect as expectPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { startShop } from '../../examples/shop/server.mjs';
import { browserPath } from '../../src/project/browser';

test('a customer finds a product, signs in at checkout and buys it', { timeout: 60_000 }, async () => {
  const shop = await startShop({ port: 0 });
  onTestFinished(() => shop.close());
  const browser = await chromium.launch({ executablePath: await browserPath() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));

  await page.goto(shop.url);
  await page.getByLabel('Search products').fill('teapot');
  await page.getByRole('button', { name: 'Search' }).click();
  await expectPage(page.getByRole('listitem')).toHaveCount(1);
  await page.getByRole('link', { name: 'Enamel Teapot' }).click();
  await page.getByRole('button', { name: 'Add to cart' }).click();

  await page.getByRole('link', { name: 'Cart 1' }).click();
  await expectPage(page.getByRole('definition')).toHaveText(['$42.00', '$5.95', '$3.36', '$51.31']);
  await page.getByLabel('Quantity of Enamel Teapot').selectOption('2');
  await page.getByRole('link', { name: 'Go to checkout' }).click();

  await page.getByLabel('Email').fill(shop.user);
  await page.getByLabel('Password').fill(shop.password);
  await page.getByRole('button', { name: 'Sign in' }).click();

  await page.getByLabel('Full name').fill('<b>Kit</b> Moss');
  await page.getByLabel('Email').fill('kit@example.com');
  await page.getByLabel('Street address').fill('3 Mill Road');
  await page.getByLabel('City').fill('Fernhill');
  await page.getByRole('button', { name: 'Place order' }).click();
  await expectPage(page.getByLabel('ZIP code')).toHaveAccessibleDescription(/five-digit/);
  await page.getByLabel('ZIP code').fill('12345');
  await page.getByRole('button', { name: 'Place order' }).click();

  await expectPage(page.getByRole('status')).toHaveText('Thank you! Your order has been placed.');
  await page.reload();
  await expectPage(page.getByRole('definition')).toHaveText(['$84.00', 'Free', '$6.72', '$90.72']);
  await expectPage(page.getByRole('main')).toContainText('<b>Kit</b> Moss');
  await expectPage(page.getByRole('link', { name: 'Cart 0' })).toBeVisible();
  expect(errors).toEqual([]);
});
