package gpucc.backend.allocate;

import java.util.ArrayList;
import java.util.List;

/** How many registers are in use at each position, and which webs to spill to meet a limit. */
final class Pressure {
  /** Kept free for the operands of one instruction, and for the alignment of tuples. */
  private static final int RESERVE = 6;

  /** A value is loaded again rather than kept in a register for more positions than this. */
  private static final int LONGEST_STAY = 600 * LiveRanges.STEP;

  private final int[] demand;
  private final int limit;
  private int peak;

  Pressure(List<Web> webs, int end, int limit) {
    this.limit = limit;
    demand = new int[end + 1];
    changeAll(webs, 1);
    for (int live : demand) peak = Math.max(peak, live);
  }

  /** Notes where each range starts and ends, and sums that up once. */
  private void changeAll(List<Web> webs, int by) {
    int[] steps = new int[demand.length];
    for (Web web : webs) {
      for (LiveRange word : web.words) {
        for (int i = 0; i < word.segmentCount(); i++) {
          steps[word.start(i)] += by;
          steps[word.end(i)] -= by;
        }
      }
    }
    int change = 0;
    for (int position = 0; position < demand.length; position++) {
      change += steps[position];
      demand[position] += change;
    }
  }

  int peak() {
    return peak;
  }

  /**
   * The webs with the fewest accesses for their length whose removal meets the limit. The further
   * it is exceeded, the more room is made for spilled values to stay in between nearby uses.
   */
  List<Web> relieve(List<Web> webs) {
    List<Web> victims = new ArrayList<>();
    if (peak <= limit) return victims;
    int room = Math.clamp((peak - limit) / 2, Math.min(4, limit / 8), limit * 2 / 3);
    List<Web> cheapestFirst = new ArrayList<>(webs);
    cheapestFirst.sort((a, b) -> Float.compare(a.spillWeight(), b.spillWeight()));
    int[] tooMany = new int[demand.length];
    for (int position = 0; position < demand.length; position++) {
      int over = demand[position] - limit;
      if (over > 0) tooMany[position] = over + Math.min(room, Math.max(RESERVE, over / 2));
    }
    Excess excess = new Excess(tooMany);
    for (Web web : cheapestFirst) {
      if (!web.isSpillable() || !crowds(web, excess)) continue;
      victims.add(web);
      for (LiveRange word : web.words) {
        for (int i = 0; i < word.segmentCount(); i++) excess.decrement(word.start(i), word.end(i));
      }
    }
    changeAll(victims, -1);
    return victims;
  }

  /** Whether the web is live where the demand leaves too little room for packing. */
  boolean isCrowdedBy(Web web) {
    return exceeds(web, limit - limit / 8);
  }

  /** Adds a web if the limit allows it, and says whether it did. */
  boolean admit(Web web) {
    if (exceeds(web, limit - web.size())) return false;
    change(web, 1);
    return true;
  }

  private boolean exceeds(Web web, int most) {
    for (LiveRange word : web.words) {
      for (int i = 0; i < word.segmentCount(); i++) {
        for (int position = word.start(i); position < word.end(i); position++) {
          if (demand[position] > most) return true;
        }
      }
    }
    return false;
  }

  void remove(Web web) {
    change(web, -1);
  }

  private void change(Web web, int by) {
    for (LiveRange word : web.words) {
      for (int i = 0; i < word.segmentCount(); i++) {
        for (int position = word.start(i); position < word.end(i); position++) {
          demand[position] += by;
        }
      }
    }
  }

  private static boolean crowds(Web web, Excess excess) {
    for (LiveRange word : web.words) {
      for (int i = 0; i < word.segmentCount(); i++) {
        if (excess.isPositiveWithin(word.start(i), word.end(i))) return true;
      }
    }
    return false;
  }

  /**
   * Takes registers for as many whole instructions before a position as are free, and counts those.
   */
  int claimBefore(int position, int earliest, int registers) {
    int from = position;
    while (from > earliest && demand[from - 1] + registers <= limit - RESERVE) from--;
    int instructions = (position - from) / LiveRanges.STEP;
    for (int at = position - instructions * LiveRanges.STEP; at < position; at++) {
      demand[at] += registers;
    }
    return instructions;
  }

  /** Takes registers between two positions, if they are free. */
  boolean claim(int from, int to, int registers) {
    if (to - from > LONGEST_STAY) return false;
    boolean adjacent = to - from <= LiveRanges.STEP;
    for (int position = from; position < to && !adjacent; position++) {
      if (demand[position] + registers > limit - RESERVE) return false;
    }
    for (int position = from; position < to; position++) demand[position] += registers;
    return true;
  }
}
