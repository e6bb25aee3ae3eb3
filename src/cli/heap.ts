import { setFlagsFromString } from 'node:v8';

/** On a large machine, Node would let the heap grow to four times what is in use before it collects the garbage. */
export const limitHeapGrowth = (): void => setFlagsFromString('--heap-growing-percent=100');
