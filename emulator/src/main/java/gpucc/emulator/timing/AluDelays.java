package gpucc.emulator.timing;

/**
 * When a wave's last ALU instructions finish, and the {@code s_delay_alu} that refers to them. Its
 * immediate names an earlier instruction that the next must wait for, then how many to skip, then
 * one more for the instruction after those.
 */
final class AluDelays {
  private static final int FIRST_VECTOR = 1;
  private static final int FIRST_TRANSCENDENTAL = 5;
  private static final int RESERVED = 8;
  private static final int HISTORY = 4;

  // Newest first.
  private final long[] vector = new long[HISTORY];
  private final long[] transcendental = new long[HISTORY];
  private long scalarIssue;

  private int first;
  private int skip;
  private int second;

  void announce(int immediate) {
    first = immediate & 15;
    skip = (immediate >> 4) & 7;
    second = (immediate >> 7) & 15;
  }

  /** The time until which the instruction that comes now is held back. */
  long release() {
    long time = finish(first);
    first = 0;
    if (second != 0 && skip-- == 0) {
      time = Math.max(time, finish(second));
      second = 0;
    }
    return time;
  }

  void issued(Cost cost, long now) {
    if (cost.unit == Unit.SCALAR) scalarIssue = now;
    if (!cost.unit.isVector()) return;
    long[] history = cost.unit == Unit.VECTOR ? vector : transcendental;
    System.arraycopy(history, 0, history, 1, HISTORY - 1);
    history[0] = now + cost.latency;
  }

  /** When the vector pipelines are empty. */
  long drained() {
    return Math.max(vector[0], transcendental[0]);
  }

  private long finish(int code) {
    if (code > RESERVED) return scalarIssue + 1 + code - RESERVED;
    if (code == 0 || code == RESERVED) return 0;
    return code < FIRST_TRANSCENDENTAL
        ? vector[code - FIRST_VECTOR]
        : transcendental[code - FIRST_TRANSCENDENTAL];
  }
}
