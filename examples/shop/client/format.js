const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const dates = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium' });

export const formatMoney = (cents) => dollars.format(cents / 100);
export const formatDate = (isoTime) => dates.format(new Date(isoTime));
export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
