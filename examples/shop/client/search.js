export function searchProducts(products, { text, category }) {
  const words = (text ?? '').toLowerCase().split(/\s+/);
  return products
    .filter((product) => !category || product.category === category)
    .filter((product) => words.every((word) => product.name.toLowerCase().includes(word)));
}
