import { adminProductsPage } from './pages/admin-products.js';
import { cartPage } from './pages/cart.js';
import { cataloguePage } from './pages/catalogue.js';
import { checkoutPage } from './pages/checkout.js';
import { orderPage } from './pages/order.js';
import { ordersPage } from './pages/orders.js';
import { notFoundPage } from './pages/problem.js';
import { editProductPage, newProductPage } from './pages/product-editor.js';
import { productPage } from './pages/product.js';
import { signInPage } from './pages/sign-in.js';

const routes = [
  { path: /^\/$/, page: cataloguePage },
  { path: /^\/products\/(\d+)$/, page: productPage },
  { path: /^\/cart$/, page: cartPage },
  { path: /^\/sign-in$/, page: signInPage },
  { path: /^\/checkout$/, page: checkoutPage, needsUser: true },
  { path: /^\/orders$/, page: ordersPage, needsUser: true },
  { path: /^\/orders\/(\d+)$/, page: orderPage, needsUser: true },
  { path: /^\/admin\/products$/, page: adminProductsPage, needsUser: true },
  { path: /^\/admin\/products\/new$/, page: newProductPage, needsUser: true },
  { path: /^\/admin\/products\/(\d+)\/edit$/, page: editProductPage, needsUser: true },
];

export function matchRoute(pathname) {
  const route = routes.find(({ path }) => path.test(pathname));
  return route ? { ...route, id: pathname.match(route.path)[1] } : { page: notFoundPage };
}
