export interface Item {
  listCents: number;
  saleCents: number | null;
}

export function priceCents(item: Item): number {
  return item.saleCents ?? item.listCents;
}
