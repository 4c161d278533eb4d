package gpucc.backend.lanes;

import gpucc.ir.Instruction;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives the values that are live at a point their slots: where possible, the ones they last had.
 */
final class Slots {
  private final Map<Instruction, Integer> last = new HashMap<>();

  /** The first slot of each value. */
  int[] assign(List<Instruction> values) {
    int[] starts = new int[values.size()];
    BitSet taken = new BitSet();
    for (int n = 0; n < starts.length; n++) {
      Integer wanted = last.get(values.get(n));
      starts[n] = wanted != null && take(taken, wanted, values.get(n)) ? wanted : -1;
    }
    for (int n = 0; n < starts.length; n++) {
      if (starts[n] >= 0) continue;
      int start = taken.nextClearBit(0);
      while (!take(taken, start, values.get(n))) start = taken.nextClearBit(start + 1);
      starts[n] = start;
      last.put(values.get(n), start);
    }
    return starts;
  }

  private static boolean take(BitSet taken, int start, Instruction value) {
    int end = start + Words.count(value.type());
    int next = taken.nextSetBit(start);
    if (next >= 0 && next < end) return false;
    taken.set(start, end);
    return true;
  }
}
