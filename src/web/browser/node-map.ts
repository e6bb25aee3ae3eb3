/** The cells of a large map of nodes are too many to be links, so the script tells which one is pointed at. */
import { BLOCK_SIDE, type BlockCells } from '../charts/readings.ts';
import { closest } from './charts.ts';

export function cellAt(event: MouseEvent): { name: string; text: string } | null {
  const block = closest(event, '[data-cells]');
  if (!block) return null;
  const { names, texts, textOfEach }: BlockCells = JSON.parse(block.dataset.cells ?? '');
  const { left, top, width } = block.getBoundingClientRect();
  const cellsIn = (distance: number) =>
    Math.min(Math.floor((BLOCK_SIDE * Math.max(distance, 0)) / width), BLOCK_SIDE - 1);
  const place = cellsIn(event.clientY - top) * BLOCK_SIDE + cellsIn(event.clientX - left);
  const name = names[place];
  return name === undefined ? null : { name, text: texts[textOfEach[place] ?? 0] ?? '' };
}

export function linkCells(): void {
  addEventListener('click', (event) => {
    const cell = cellAt(event);
    const base = closest(event, '[data-address]')?.dataset.address;
    if (!cell || !base) return;
    const address = new URL(base, location.href);
    address.pathname += encodeURIComponent(cell.name);
    location.assign(address);
  });
}
