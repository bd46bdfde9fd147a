export const MAX_QUANTITY = 10;

export function clampQuantity(quantity) {
  if (!Number.isFinite(quantity)) return 1;
  return Math.min(Math.max(Math.trunc(quantity), 1), MAX_QUANTITY);
}
