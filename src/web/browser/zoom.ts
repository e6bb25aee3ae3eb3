import { closest, element, factsOf, timeAt } from './charts.ts';

const MINUTE_MS = 60_000;
/** Anything shorter is a click. */
const LEAST_DRAG_PX = 8;

/** Dragging a mouse across a chart makes that time the window of the whole page. A finger scrolls, as everywhere. */
export function allowZooming(go: (address: URL) => void): void {
  addEventListener('pointerdown', (start) => {
    const plot = closest(start, '.plot');
    if (!plot || start.pointerType === 'touch' || start.button !== 0 || factsOf(plot).isClock) return;
    start.preventDefault();
    const { top, height, left, right } = plot.getBoundingClientRect();
    const edgesAt = ({ clientX }: PointerEvent) =>
      [start.clientX, Math.min(Math.max(clientX, left), right)].sort((a, b) => a - b);
    const selection = document.body.appendChild(Object.assign(element('div'), { id: 'selection' }));
    const dragging = new AbortController();
    const { signal } = dragging;
    signal.addEventListener('abort', () => selection.remove());

    function draw(event: PointerEvent): void {
      const [from = 0, to = 0] = edgesAt(event);
      selection.style.cssText = `top:${top}px;height:${height}px;left:${from}px;width:${to - from}px`;
    }
    const finish = (event: PointerEvent) => {
      dragging.abort();
      const [from = 0, to = 0] = edgesAt(event);
      if (to - from < LEAST_DRAG_PX) return;
      const address = new URL(location.href);
      address.searchParams.set('since', new Date(Math.floor(timeAt(plot, from) / MINUTE_MS) * MINUTE_MS).toJSON());
      address.searchParams.set('until', new Date(Math.ceil(timeAt(plot, to) / MINUTE_MS) * MINUTE_MS).toJSON());
      go(address);
    };
    addEventListener('pointermove', draw, { signal });
    addEventListener('pointerup', finish, { signal });
    for (const type of ['pointercancel', 'keydown']) addEventListener(type, () => dragging.abort(), { signal });
  });
}
