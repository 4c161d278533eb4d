package gpucc.emulator.wave;

import java.util.Arrays;

/**
 * The barriers of a work-group, in gfx12's split form: a wave signals, and later waits. The older
 * {@code s_barrier} is one of each. The work-group barrier counts the waves that have not ended; a
 * named barrier counts as many signals as it was told, and wakes the waves that have joined it.
 */
public final class Barriers {
  /** The id of the barrier that all waves belong to. Id 0 is no barrier; named ones follow. */
  public static final int WORK_GROUP = -1;

  private final Wave[] waves;
  private final Lds lds;

  // By slot: 0 for the work-group barrier, else the named barrier's id.
  private final int[] members;
  private final int[] signals;

  /** For each wave, the named barrier that it has joined, or 0. */
  private final int[] joined;

  // Sets of waves, for the work-group barrier (0) and for whichever named one each has joined (1).
  private final int[] completed = new int[2];
  private final int[] waiting = new int[2];

  Barriers(Wave[] waves, int namedBarriers, Lds lds) {
    this.waves = waves;
    this.lds = lds;
    members = new int[namedBarriers + 1];
    signals = new int[namedBarriers + 1];
    joined = new int[waves.length];
  }

  void reset() {
    Arrays.fill(members, 0);
    Arrays.fill(signals, 0);
    Arrays.fill(joined, 0);
    Arrays.fill(completed, 0);
    Arrays.fill(waiting, 0);
    members[0] = waves.length;
  }

  /**
   * Arrives at a barrier, and says whether this signal is its first.
   *
   * @param memberCount if not 0, a named barrier's new member count
   */
  public boolean signal(int id, int memberCount) {
    if (id == 0) return false;
    int slot = slot(id);
    if (slot > 0 && memberCount != 0) members[slot] = memberCount;
    boolean first = signals[slot]++ == 0;
    completeIfDue(slot);
    return first;
  }

  /** Stops the wave until the work-group barrier, or else the named one it joined, completes. */
  public void await(Wave wave, int id) {
    int set = id == WORK_GROUP ? 0 : 1;
    if (set == 1 && joined[wave.index] == 0) return;
    int bit = 1 << wave.index;
    if ((completed[set] & bit) != 0) {
      completed[set] &= ~bit;
    } else {
      waiting[set] |= bit;
      wave.status = Wave.Status.AT_BARRIER;
    }
  }

  public void initialise(int id, int memberCount) {
    if (id <= 0) return;
    if (memberCount != 0) members[slot(id)] = memberCount;
    signals[slot(id)] = 0;
  }

  public void join(Wave wave, int id) {
    if (id < 0) return;
    joined[wave.index] = id == 0 ? 0 : slot(id);
    completed[1] &= ~(1 << wave.index);
  }

  /** Takes the wave out of its named barrier's members, and says whether it was the last. */
  public boolean leave(Wave wave) {
    int slot = joined[wave.index];
    if (slot == 0) return false;
    joined[wave.index] = 0;
    members[slot]--;
    completeIfDue(slot);
    return members[slot] == 0;
  }

  public void waveEnded() {
    members[0]--;
    completeIfDue(0);
  }

  /** The result of {@code s_get_barrier_state}. */
  public int state(int id) {
    int slot = slot(id);
    return ((members.length - 1) / 4) << 24 | signals[slot] << 16 | members[slot] << 4 | 1;
  }

  /** Says what a stopped wave waits for. */
  public String describeWait(Wave wave) {
    int slot = (waiting[0] >> wave.index & 1) != 0 ? 0 : joined[wave.index];
    return (slot == 0 ? "the barrier" : "named barrier " + slot)
        + " can never complete: "
        + signals[slot]
        + " of its "
        + members[slot]
        + " waves have arrived";
  }

  private int slot(int id) {
    if (id == WORK_GROUP) return 0;
    if (id < 0 || id >= members.length) {
      throw WaveFault.illegal(
          "barrier " + id + " is used, but the kernel has " + (members.length - 1) + " named ones");
    }
    return id;
  }

  private void completeIfDue(int slot) {
    if (members[slot] <= 0 || signals[slot] < members[slot]) return;
    signals[slot] = 0;
    int set = slot == 0 ? 0 : 1;
    for (Wave wave : waves) {
      if (slot != 0 && joined[wave.index] != slot) continue;
      int bit = 1 << wave.index;
      if ((waiting[set] & bit) == 0) {
        completed[set] |= bit;
      } else {
        waiting[set] &= ~bit;
        wave.status = Wave.Status.RUNNING;
      }
    }
    if (lds.races != null) lds.races.barrierCompleted();
  }
}
