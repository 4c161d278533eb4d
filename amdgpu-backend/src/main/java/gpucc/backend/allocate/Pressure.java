package gpucc.backend.allocate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How many registers are in use at each position, and which webs to spill to meet a limit. */
final class Pressure {
  private final int[] demand;
  private int peak;

  Pressure(List<Web> webs, int end) {
    demand = new int[end + 1];
    for (Web web : webs) {
      for (LiveRange word : web.words) {
        for (int i = 0; i < word.segmentCount(); i++) {
          demand[word.start(i)]++;
          demand[word.end(i)]--;
        }
      }
    }
    for (int position = 1; position <= end; position++) {
      demand[position] += demand[position - 1];
      peak = Math.max(peak, demand[position]);
    }
  }

  int peak() {
    return peak;
  }

  /** The webs with the fewest accesses for their length whose removal meets the limit. */
  List<Web> relieve(List<Web> webs, int limit) {
    List<Web> victims = new ArrayList<>();
    if (peak <= limit) return victims;
    int roomForReloads = Math.min(4, limit / 8);
    List<Web> cheapestFirst = new ArrayList<>(webs);
    cheapestFirst.sort(Comparator.comparingDouble(Web::spillWeight));
    for (Web web : cheapestFirst) {
      if (!web.isSpillable() || !exceeds(web, limit - roomForReloads)) continue;
      victims.add(web);
      for (LiveRange word : web.words) {
        for (int i = 0; i < word.segmentCount(); i++) {
          for (int position = word.start(i); position < word.end(i); position++) demand[position]--;
        }
      }
    }
    return victims;
  }

  private boolean exceeds(Web web, int limit) {
    for (LiveRange word : web.words) {
      for (int i = 0; i < word.segmentCount(); i++) {
        for (int position = word.start(i); position < word.end(i); position++) {
          if (demand[position] > limit) return true;
        }
      }
    }
    return false;
  }
}
