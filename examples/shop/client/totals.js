export const FREE_SHIPPING_FROM_CENTS = 7500;
export const SHIPPING_CENTS = 595;
export const TAX_PERCENT = 8;

export function lineTotal({ priceCents, quantity }) {
  return priceCents * quantity;
}

export function totalsOf(lines) {
  const subtotal = lines.reduce((sum, line) => sum + lineTotal(line), 0);
  const shipping = subtotal === 0 || subtotal >= FREE_SHIPPING_FROM_CENTS ? 0 : SHIPPING_CENTS;
  const tax = Math.round((subtotal * TAX_PERCENT) / 100);
  return { subtotal, shipping, tax, total: subtotal + shipping + tax };
}
