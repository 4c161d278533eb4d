package gpucc.backend.allocate;

/** A number for each position, with its maximum over any range: a segment tree. */
final class Excess {
  private final int leaves;

  /** By node: the most under it, less what was added to the nodes above. */
  private final int[] most;

  private final int[] added;

  Excess(int[] values) {
    leaves = Integer.highestOneBit(2 * values.length);
    most = new int[2 * leaves];
    added = new int[2 * leaves];
    System.arraycopy(values, 0, most, leaves, values.length);
    for (int node = leaves - 1; node > 0; node--) update(node);
  }

  boolean isPositiveWithin(int from, int to) {
    return exceeds(1, 0, leaves, from, to, 0);
  }

  void decrement(int from, int to) {
    decrement(1, 0, leaves, from, to);
  }

  private boolean exceeds(int node, int low, int high, int from, int to, int bound) {
    if (to <= low || high <= from || most[node] <= bound) return false;
    if (from <= low && high <= to) return true;
    int middle = (low + high) >>> 1;
    return exceeds(2 * node, low, middle, from, to, bound - added[node])
        || exceeds(2 * node + 1, middle, high, from, to, bound - added[node]);
  }

  private void decrement(int node, int low, int high, int from, int to) {
    if (to <= low || high <= from) return;
    if (from <= low && high <= to) {
      added[node]--;
      most[node]--;
      return;
    }
    int middle = (low + high) >>> 1;
    decrement(2 * node, low, middle, from, to);
    decrement(2 * node + 1, middle, high, from, to);
    update(node);
  }

  private void update(int node) {
    most[node] = added[node] + Math.max(most[2 * node], most[2 * node + 1]);
  }
}
