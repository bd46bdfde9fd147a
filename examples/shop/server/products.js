import { productErrors } from './product-rules.js';
import { Refusal, refuseInvalid } from './refusal.js';
import { textFields } from './request-body.js';
import { seedProducts } from './seed.js';

export function createProducts() {
  const products = new Map(seedProducts().map((product) => [product.id, product]));
  let lastId = products.size;

  const list = () => [...products.values()];

  function get(id) {
    if (!products.has(id)) throw new Refusal(404, 'This product is not in our catalogue.');
    return products.get(id);
  }

  function validDetails(body, ownId) {
    const fields = textFields(body, ['name', 'category', 'price', 'description']);
    const takenNames = list()
      .filter(({ id }) => id !== ownId)
      .map(({ name }) => name);
    refuseInvalid(productErrors(fields, takenNames));
    const { price, ...details } = fields;
    return { ...details, priceCents: Math.round(Number(price) * 100) };
  }

  return {
    list,
    get,
    has: (id) => products.has(id),
    create(body) {
      const product = { ...validDetails(body), id: ++lastId };
      products.set(product.id, product);
      return product;
    },
    update: (id, body) => Object.assign(get(id), validDetails(body, id)),
    remove(id) {
      products.delete(get(id).id);
    },
  };
}
