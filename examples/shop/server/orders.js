import { checkoutErrors } from '../client/checkout-rules.js';
import { clampQuantity } from '../client/quantity.js';
import { totalsOf } from '../client/totals.js';
import { Refusal, refuseInvalid } from './refusal.js';
import { textFields } from './request-body.js';
import { seedOrders } from './seed.js';

const FIRST_ORDER_ID = 1001;

export function createOrders(products) {
  const orders = [];

  // An order keeps its own copy of the name and price, so that later edits to the catalogue do not change it.
  function lineOf(item) {
    if (!products.has(item?.productId)) throw new Refusal(409, 'A product in your cart is no longer for sale.');
    if (clampQuantity(item.quantity) !== item.quantity) throw new Refusal(422, 'A quantity in your cart is not valid.');
    const { id, name, priceCents } = products.get(item.productId);
    return { productId: id, name, priceCents, quantity: item.quantity };
  }

  function place(body, placedAt = new Date().toISOString()) {
    const address = textFields(body, ['name', 'email', 'street', 'city', 'zip']);
    refuseInvalid(checkoutErrors(address));
    if (!Array.isArray(body.items) || body.items.length === 0) throw new Refusal(422, 'Your cart is empty.');
    const lines = body.items.map(lineOf);
    const order = { id: FIRST_ORDER_ID + orders.length, placedAt, address, lines, totals: totalsOf(lines) };
    orders.push(order);
    return order;
  }

  for (const order of seedOrders()) place(order, order.placedAt);

  return {
    place,
    list: () => orders.toReversed(),
    get(id) {
      const order = orders.find((candidate) => candidate.id === id);
      if (!order) throw new Refusal(404, 'We have no order with this number.');
      return order;
    },
  };
}
