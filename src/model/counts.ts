/** Says how many there are of each value. A value whose count comes to 0 is forgotten. */
export class Counts<Value> extends Map<Value, number> {
  add(value: Value, count: number): void {
    const sum = (this.get(value) ?? 0) + count;
    if (sum === 0) this.delete(value);
    else this.set(value, sum);
  }

  /** Takes one away, and returns false if there was none. */
  take(value: Value): boolean {
    if (!this.has(value)) return false;
    this.add(value, -1);
    return true;
  }
}
