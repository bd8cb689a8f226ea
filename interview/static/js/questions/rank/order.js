// How an order changes. No DOM here.

/** The order with one item at another place. @template T @param {T[]} order @param {T} item @param {number} place */
export function moved(order, item, place) {
  const others = order.filter((each) => each !== item);
  const at = Math.max(0, place);
  return [...others.slice(0, at), item, ...others.slice(at)];
}

/**
 * How many lead the order by their digits, once this one's is pressed. One that leads already starts afresh.
 * @template T @param {T[]} order @param {T} item @param {number} placed How many do so now.
 */
export function placedAfter(order, item, placed) {
  return order.indexOf(item) < placed ? 1 : placed + 1;
}
