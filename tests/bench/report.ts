/** One measured figure, beside its baseline from the same run. */
export interface Row {
  what: string;
  unit: string;
  value: number;
  /** The most that the figure should be. */
  goal?: number;
  baseline: { what: string; value: number };
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export function printRows(rows: Row[]) {
  for (const { what, unit, value, goal, baseline } of rows) {
    const show = (figure) => `${Number(figure.toPrecision(3))} ${unit}`;
    const verdict = goal === undefined ? '' : `${value <= goal ? 'within' : 'MISSES'} ${show(goal)}`;
    console.log(
      `${what.padEnd(58)}${show(value).padEnd(14)}${verdict.padEnd(22)}${baseline.what}: ${show(baseline.value)}`,
    );
  }
}
