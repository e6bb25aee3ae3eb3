/** What makes a page. Each is in a file of this folder, and `app.tsx` gives it its address and that of its JSON. */
import { HTTPException } from 'hono/http-exception';
import type { Child } from 'hono/jsx';
import type { PageScope } from '../address.ts';
import type { Frame } from '../data/frame.ts';
import type { Uses } from '../view.ts';

/** `names` are the parts of the path. */
type Loader<Data> = (scope: PageScope, frame: Frame, names: Record<string, string>) => Promise<Data>;

export interface Page<Data> {
  path: string;
  uses: Uses;
  load: Loader<Data>;
  /** The JSON comes from this in place of `load`, where it has other fields than the page needs. */
  json?: Loader<object>;
  /**
   * Or it comes from this, where it has lists that are too long to hold. This only finds the page's subject, and returns
   * the function that loads the rest once the answer has begun.
   */
  stream?: Loader<() => Promise<object>>;
  title(data: Data, frame: Frame): string;
  draw(data: Data): Child;
}

/** A refusal whose page can lead the reader on. `root` is the address of the overview. */
export class Refusal extends HTTPException {
  readonly waysOn?: (root: string) => Child;

  constructor(status: 403 | 404, message: string, waysOn?: (root: string) => Child) {
    super(status, { message });
    this.waysOn = waysOn;
  }
}

export function notFound(message: string, waysOn?: Refusal['waysOn']): never {
  throw new Refusal(404, message, waysOn);
}
