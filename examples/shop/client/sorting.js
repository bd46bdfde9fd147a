export const SORT_ORDERS = [
  { value: '', label: 'Featured', compare: (a, b) => a.id - b.id },
  { value: 'name', label: 'Name: A to Z', compare: (a, b) => a.name.localeCompare(b.name, 'en') },
  { value: 'price-asc', label: 'Price: low to high', compare: (a, b) => a.priceCents - b.priceCents },
  { value: 'price-desc', label: 'Price: high to low', compare: (a, b) => b.priceCents - a.priceCents },
];

export function sortProducts(products, sort) {
  const order = SORT_ORDERS.find(({ value }) => value === sort) ?? SORT_ORDERS[0];
  return products.toSorted(order.compare);
}
