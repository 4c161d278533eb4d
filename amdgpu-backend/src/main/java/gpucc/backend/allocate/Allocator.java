package gpucc.backend.allocate;

import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.Liveness;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.RegisterBudget;
import gpucc.backend.mir.Temp;
import gpucc.isa.Feature;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives every temporary one register or slot for its whole life. Scalars go first, since their
 * spills take vector registers. Each file is coalesced, spilled down to its budget, and packed;
 * when packing wastes enough to cost a wave or to fail, other orders are tried before spilling.
 */
public final class Allocator {
  private static final int MOST_ROUNDS = 40;
  private static final int MOST_WEBS_TO_RETRY = 10_000;
  private static final int ORDERS = 3;

  private final MachineFunction function;
  private final Frame frame;
  private @Nullable Liveness liveness;

  private Allocator(MachineFunction function) {
    this.function = function;
    this.frame = function.frame();
  }

  public static void run(MachineFunction function) {
    TiedOperands.run(function);
    Allocator allocator = new Allocator(function);
    allocator.allocate(Bank.SCALAR);
    allocator.reserveLanes();
    allocator.allocate(Bank.VECTOR);
  }

  private void reserveLanes() {
    int lanes = frame.slots(Bank.SCALAR_SLOT) + SavedRegisters.scalars(function).size();
    int count = Math.ceilDiv(lanes, function.target().waveSize()) + frame.keepers();
    frame.setLanes(Stream.generate(() -> reserve(1)).limit(count).toList());
  }

  private Temp reserve(int size) {
    Temp temp = function.newTemp(Bank.VECTOR, size).temp();
    temp.forbidSpilling();
    liveness = null;
    return temp;
  }

  private void allocate(Bank bank) {
    boolean choosesSums = bank == Bank.VECTOR && frame.multiplies() && frame.budget().agprs() > 0;
    boolean hasSpilled = false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      if (liveness == null) liveness = new Liveness(function);
      LiveRanges ranges = new LiveRanges(function, liveness, bank.isLinear());
      Coalescer coalescer = new Coalescer(function, ranges, bank.isLinear());
      List<Web> registers = new ArrayList<>();
      List<Web> sums = new ArrayList<>();
      List<Web> slots = new ArrayList<>();
      for (Web web : coalescer.run()) {
        (web.bank == bank ? registers : web.bank.isSlot() ? slots : sums).add(web);
      }
      if (bank == Bank.VECTOR) addReserved(registers, ranges);
      Pressure pressure = new Pressure(registers, ranges.end(), available(bank));
      List<Web> victims =
          sums.isEmpty()
              ? sums
              : fit(
                  Bank.ACCUMULATOR,
                  sums,
                  new Pressure(sums, ranges.end(), available(Bank.ACCUMULATOR)),
                  coalescer,
                  ranges);
      if (!victims.isEmpty()) {
        new Spiller(function, null).spill(victims);
      } else if (round > 0
          || !choosesSums
          || !new Accumulators(function).move(registers, pressure, ranges.end())) {
        victims = fit(bank, registers, pressure, coalescer, ranges);
        if (victims.isEmpty()) {
          slots.sort(order(0));
          RegisterFile file = new RegisterFile(function, bank.slots(), coalescer, ranges.calls());
          file.place(slots);
          frame.setSlots(bank.slots(), file.used());
          return;
        }
        new Spiller(function, hasSpilled ? null : pressure).spill(victims);
        hasSpilled = true;
      }
      if (bank == Bank.VECTOR && frame.shuttle() == null) frame.setShuttle(reserve(2));
      liveness = null;
    }
    throw new IllegalStateException("register allocation did not settle in " + function.name());
  }

  /** Places the webs of a bank, or gives those that have to be spilled first. */
  private List<Web> fit(
      Bank bank, List<Web> webs, Pressure pressure, Coalescer coalescer, LiveRanges ranges) {
    List<Web> victims = pressure.relieve(webs);
    if (victims.isEmpty()) {
      victims = pack(bank, webs, coalescer, ranges, pressure.peak());
      victims.forEach(pressure::remove);
    }
    return victims;
  }

  private int available(Bank bank) {
    int reservedScalars = 8;
    return frame.budget().of(bank) - (bank == Bank.SCALAR ? reservedScalars : 0);
  }

  /** Keepers hold nothing during a call, so they need not be registers that it preserves. */
  private void addReserved(List<Web> webs, LiveRanges ranges) {
    List<Temp> lanes = frame.lanes();
    for (int i = 0; i < lanes.size(); i++) {
      boolean isKeeper = i >= lanes.size() - frame.keepers();
      addReserved(webs, lanes.get(i), ranges.end(), isKeeper ? ranges.calls() : new IntList());
    }
    Temp shuttle = frame.shuttle();
    if (shuttle != null) addReserved(webs, shuttle, ranges.end(), new IntList());
  }

  private static void addReserved(List<Web> webs, Temp temp, int end, IntList gaps) {
    LiveRange[] words = new LiveRange[temp.size()];
    for (int i = 0; i < words.length; i++) {
      words[i] = new LiveRange();
      for (int gap = 0; gap <= gaps.size(); gap++) {
        int start = gap == 0 ? 0 : gaps.get(gap - 1) + 1;
        words[i].add(start, gap < gaps.size() ? gaps.get(gap) : end, -2 - temp.firstWord() - i);
      }
    }
    Web web = new Web(temp, words, 1);
    web.measure();
    webs.add(web);
  }

  /** Assigns registers in the best of a few orders, and gives the webs that have to be spilled. */
  private List<Web> pack(
      Bank bank, List<Web> webs, Coalescer coalescer, LiveRanges ranges, int peak) {
    if (bank == Bank.VECTOR && packsForPairs(webs, coalescer, ranges, peak)) {
      return new ArrayList<>();
    }
    int best = 0;
    double bestCost = Double.MAX_VALUE;
    for (int attempt = 0; ; attempt++) {
      List<Web> ordered = new ArrayList<>(webs);
      ordered.sort(order(attempt == ORDERS ? best : attempt));
      RegisterFile file = new RegisterFile(function, bank, coalescer, ranges.calls());
      List<Web> failed = file.place(ordered);
      boolean ideal =
          bank != Bank.VECTOR
              || webs.size() > MOST_WEBS_TO_RETRY
              || waves(file.used()) >= waves(peak + 1);
      if (bank == Bank.ACCUMULATOR) frame.setAccumulators(file.used());
      if (attempt == ORDERS && !failed.isEmpty() && bank == Bank.VECTOR) {
        Splitter splitter = new Splitter(function, file);
        failed = splitter.route(failed);
        if (failed.isEmpty()) splitter.rewrite();
      }
      if (attempt == ORDERS || (failed.isEmpty() && ideal)) return failed;
      double cost = file.used();
      for (Web web : failed) cost += (web.size() == 1 ? 10 : 1000) * (1 + web.accesses);
      if (cost < bestCost) {
        best = attempt;
        bestCost = cost;
      }
    }
  }

  /** Places the webs for dual issue, and says whether that costs no wave. */
  private boolean packsForPairs(List<Web> webs, Coalescer coalescer, LiveRanges ranges, int peak) {
    Target target = function.target();
    if (!target.has(Feature.DUAL_ISSUE) || target.waveSize() != 32 || !frame.isKernel()) {
      return false;
    }
    List<Web> ordered = new ArrayList<>(webs);
    ordered.sort(order(0));
    RegisterFile file = new RegisterFile(function, Bank.VECTOR, coalescer, ranges.calls());
    file.heed(new Parities(function, coalescer));
    return file.place(ordered).isEmpty()
        && waves(file.used()) >= Math.min(frame.mostWaves(), waves(peak + 1));
  }

  private int waves(int vgprs) {
    return RegisterBudget.wavesWithVgprs(function.target(), vgprs);
  }

  /** Webs that cannot be spilled always go first, so that only the others can fail. */
  private static Comparator<Web> order(int kind) {
    return (a, b) -> {
      if (a.isSpillable() != b.isSpillable()) return a.isSpillable() ? 1 : -1;
      if (!a.isSpillable() && a.length != b.length) return Long.compare(b.length, a.length);
      if (kind < 2 && a.wantsPinned != b.wantsPinned) return a.wantsPinned ? -1 : 1;
      int primary =
          switch (a.isSpillable() ? kind : 0) {
            case 0 -> b.size() - a.size();
            case 1 -> Long.compare(b.length, a.length);
            default -> 0;
          };
      return primary != 0 ? primary : Integer.compare(a.start, b.start);
    };
  }
}
