export interface Item {
  listCents: number;
  saleCents: number | null;
}

export function priceCents(item: Item, couponPercent = 0): number {
  const cents = item.saleCents ?? item.listCents;
  return Math.round((cents * (100 - couponPercent)) / 100);
}
