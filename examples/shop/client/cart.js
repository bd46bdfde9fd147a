import { clampQuantity } from './quantity.js';

const STORAGE_KEY = 'fernhill-cart';

export function cartItems() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '[]');
    return stored.map(({ productId, quantity }) => ({ productId, quantity: clampQuantity(quantity) }));
  } catch {
    return [];
  }
}

function save(items) {
  localStorage.setItem(STORAGE_KEY, JSON.stringify(items));
  dispatchEvent(new Event('cartchange'));
}

export function cartCount() {
  return cartItems().reduce((count, item) => count + item.quantity, 0);
}

/** Returns how many were added, which is fewer than asked for when the limit is reached. */
export function addToCart(productId, quantity) {
  const before = cartCount();
  const existing = cartItems().find((item) => item.productId === productId);
  if (existing) setQuantity(productId, existing.quantity + quantity);
  else save([...cartItems(), { productId, quantity: clampQuantity(quantity) }]);
  return cartCount() - before;
}

export function setQuantity(productId, quantity) {
  save(
    cartItems().map((item) => (item.productId === productId ? { productId, quantity: clampQuantity(quantity) } : item)),
  );
}

export function removeFromCart(productId) {
  save(cartItems().filter((item) => item.productId !== productId));
}

export function emptyCart() {
  save([]);
}

export function dropDiscontinued(products) {
  save(cartItems().filter((item) => products.some(({ id }) => id === item.productId)));
}

export function cartLines(products) {
  return cartItems().flatMap((item) => {
    const product = products.find(({ id }) => id === item.productId);
    return product ? [{ ...item, name: product.name, priceCents: product.priceCents }] : [];
  });
}
