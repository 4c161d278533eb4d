package gpucc.backend.allocate;

import static gpucc.backend.allocate.LiveRanges.STEP;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Places single words for which no VGPR is free for their whole life, though one is at each point:
 * tuples leave such gaps. Within a block a word moves on whenever its register is wanted. Between
 * blocks it is always in one register, its home, since a move on an edge would cost a change of
 * exec.
 */
final class Splitter {
  private static final int NONE = -1;

  /** Where a word is from some position on, and whether a move brings it there. */
  private record Stay(int register, boolean isMoved) {}

  private record Route(int home, TreeMap<Integer, Stay> stays) {}

  private final MachineFunction function;
  private final RegisterFile file;
  private final int limit;

  /** The first position of each block, and the end of the last. */
  private final int[] starts;

  private final Map<Web, Route> routes = new LinkedHashMap<>();

  private final Map<List<Object>, Slice> temps = new HashMap<>();

  Splitter(MachineFunction function, RegisterFile file) {
    this.function = function;
    this.file = file;
    limit = function.frame().budget().vgprs();
    List<MachineBlock> blocks = function.blocks();
    starts = new int[blocks.size() + 1];
    for (int i = 0; i < blocks.size(); i++) {
      starts[i + 1] = starts[i] + blocks.get(i).insts().size() * STEP;
    }
  }

  /** Finds ways for the webs through the file's gaps, and gives those that have none. */
  List<Web> route(List<Web> webs) {
    List<Web> failed = new ArrayList<>();
    for (Web web : webs) {
      if (web.size() > 1
          || !web.isSpillable()
          || file.wordsLiveAcrossCalls(web) != 0
          || !route(web)) failed.add(web);
    }
    return failed;
  }

  private boolean route(Web web) {
    List<int[]> stretches = stretches(web.words[0]);
    int home = home(stretches);
    if (home == NONE) return false;
    TreeMap<Integer, Stay> route = new TreeMap<>();
    for (int[] stretch : stretches) {
      if (!travel(stretch[0], stretch[1], home, route)) return false;
    }
    for (int[] stretch : stretches) {
      for (Map.Entry<Integer, Stay> stay : route.subMap(stretch[0], stretch[1]).entrySet()) {
        Integer next = route.higherKey(stay.getKey());
        file.take(
            stay.getValue().register(),
            stay.getKey(),
            next == null ? stretch[1] : Math.min(next, stretch[1]));
      }
    }
    routes.put(web, new Route(home, route));
    return true;
  }

  /** Where the word is live, cut at the ends of blocks. An instruction may read it and write it. */
  private List<int[]> stretches(LiveRange range) {
    List<int[]> stretches = new ArrayList<>();
    int block = 0;
    for (int i = 0; i < range.segmentCount(); i++) {
      for (int from = range.start(i); from < range.end(i); from = starts[block + 1]) {
        while (starts[block + 1] <= from) block++;
        int to = Math.min(range.end(i), starts[block + 1]);
        if (from > starts[block] && !stretches.isEmpty() && from - stretches.getLast()[1] <= 1) {
          stretches.getLast()[1] = to;
        } else {
          stretches.add(new int[] {from, to});
        }
      }
    }
    return stretches;
  }

  private boolean isBoundary(int position) {
    return Arrays.binarySearch(starts, position) >= 0;
  }

  /**
   * The register that is free at each edge of a block where the word is live, and longest after.
   */
  private int home(List<int[]> stretches) {
    int best = NONE;
    long longest = -1;
    for (int register = 0; register < limit; register++) {
      long length = 0;
      for (int[] stretch : stretches) {
        int free = Math.min(file.freeUntil(register, stretch[0]), stretch[1]);
        boolean enters = !isBoundary(stretch[0]) || free >= stretch[0] + STEP || free == stretch[1];
        boolean leaves =
            !isBoundary(stretch[1]) || file.freeUntil(register, stretch[1] - STEP) >= stretch[1];
        length = enters && leaves && length >= 0 ? length + free - stretch[0] : -1;
      }
      if (length > longest) {
        best = register;
        longest = length;
      }
    }
    return best;
  }

  /**
   * Each move comes just before the instruction that takes the register, or after one that frees
   * the home.
   */
  private boolean travel(int from, int to, int home, Map<Integer, Stay> route) {
    int returns =
        isBoundary(to) ? Math.max(from, Math.ceilDiv(file.freeSince(home, to), STEP) * STEP) : to;
    int at = from;
    int register = isBoundary(from) || returns == from ? home : longestFree(from);
    route.put(from, new Stay(register, false));
    while (true) {
      int free = file.freeUntil(register, at);
      int next = Math.min(free >= to ? to : free / STEP * STEP, returns == from ? to : returns);
      if (next >= to) return true;
      if (next <= at) return false;
      register = next == returns ? home : longestFree(next);
      route.put(next, new Stay(register, true));
      if (next == returns) return true;
      at = next;
    }
  }

  private int longestFree(int position) {
    int best = 0;
    for (int register = 1; register < limit; register++) {
      if (file.freeUntil(register, position) > file.freeUntil(best, position)) best = register;
    }
    return best;
  }

  /** Gives each routed word one temporary for each of its registers, and adds the moves. */
  void rewrite() {
    Map<Temp, Web> owners = new HashMap<>();
    Map<Integer, List<Web>> movers = new HashMap<>();
    routes.forEach(
        (web, route) -> {
          web.members.forEach(member -> owners.put(member, web));
          route
              .stays()
              .forEach(
                  (position, stay) -> {
                    if (stay.isMoved()) {
                      movers.computeIfAbsent(position, _ -> new ArrayList<>()).add(web);
                    }
                  });
        });
    int position = 0;
    for (MachineBlock block : function.blocks()) {
      List<Inst> insts = new ArrayList<>();
      for (Inst inst : block.insts()) {
        List<Web> moved = movers.get(position);
        if (moved != null) insts.add(move(moved, position));
        rename(inst.sources(), owners, position);
        rename(inst.results(), owners, position + 2);
        insts.add(inst);
        position += STEP;
      }
      block.setInsts(insts);
    }
  }

  private Inst move(List<Web> webs, int position) {
    Arg[] results = webs.stream().map(web -> temp(web, position)).toArray(Arg[]::new);
    return new Inst(
        Inst.Kind.COPY,
        results,
        webs.stream().map(web -> temp(web, position - 1)).toArray(Arg[]::new));
  }

  private void rename(Arg[] args, Map<Temp, Web> owners, int position) {
    for (int i = 0; i < args.length; i++) {
      Web web = args[i] instanceof Slice slice ? owners.get(slice.temp()) : null;
      if (web != null) args[i] = temp(web, position);
    }
  }

  private Slice temp(Web web, int position) {
    Route route = Objects.requireNonNull(routes.get(web));
    // Where the word is undefined, any register will do.
    int register =
        web.words[0].covers(position)
            ? route.stays().floorEntry(position).getValue().register()
            : route.home();
    return temps.computeIfAbsent(
        List.of(web, register), _ -> function.newPinned(Bank.VECTOR, register, 1));
  }
}
