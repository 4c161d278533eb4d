package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.Slice;
import gpucc.isa.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Covers a block's scalar loads of unchanging memory from one base with as few loads as it can. A
 * merged load reads the gaps between its parts, but nothing beyond the furthest known byte.
 */
public final class ScalarLoadMerging {
  private static final int WIDEST = 16;

  /** Loads further apart than this many instructions would keep too many SGPRs busy. */
  private static final int REACH = 120;

  private record Load(Inst inst, int position) {
    int start() {
      return inst.modifiers().offset();
    }

    int end() {
      return start() + 4 * inst.results()[0].size();
    }
  }

  private final MachineFunction function;
  private final Map<Inst, List<Inst>> replacements = new HashMap<>();

  private ScalarLoadMerging(MachineFunction function) {
    this.function = function;
  }

  public static void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) new ScalarLoadMerging(function).visit(block);
  }

  private void visit(MachineBlock block) {
    Map<List<Arg>, List<Load>> byBase = new LinkedHashMap<>();
    for (int position = 0; position < block.insts().size(); position++) {
      Inst inst = block.insts().get(position);
      MemoryOperand memory = inst.memory();
      if (memory == null || memory.kind() != MemoryOperand.Kind.INVARIANT_LOAD) continue;
      if (inst.opcode().format() != Format.SMEM) continue;
      List<Load> loads = byBase.computeIfAbsent(List.of(inst.sources()), _ -> new ArrayList<>());
      if (!loads.isEmpty() && position - loads.getFirst().position() > REACH) cover(loads);
      loads.add(new Load(inst, position));
    }
    byBase.values().forEach(this::cover);
    if (replacements.isEmpty()) return;
    List<Inst> insts = new ArrayList<>();
    for (Inst inst : block.insts()) insts.addAll(replacements.getOrDefault(inst, List.of(inst)));
    block.setInsts(insts);
  }

  private void cover(List<Load> loads) {
    loads.sort((a, b) -> Integer.compare(a.start(), b.start()));
    Arg[] address = loads.getFirst().inst().sources();
    int limit = address[1] instanceof Slice ? 0 : function.readableBytes(address[0]);
    for (Load load : loads) limit = Math.max(limit, load.end());
    for (int first = 0, count; first < loads.size(); first += count) {
      count = coverFrom(loads.subList(first, loads.size()), limit);
    }
    loads.clear();
  }

  /** Merges the widest run at the start of the loads that is dense enough, and gives its length. */
  private int coverFrom(List<Load> loads, int limit) {
    int start = loads.getFirst().start();
    for (int words = WIDEST; words > 1; words /= 2) {
      int count = 0;
      int used = 0;
      int end = start;
      while (count < loads.size() && loads.get(count).end() <= start + 4 * words) {
        end = Math.max(end, loads.get(count).end());
        used += loads.get(count++).inst().results()[0].size();
      }
      boolean needsWidth = end - start > 2 * words;
      if (count > 1 && needsWidth && 3 * used >= words && start + 4 * words <= limit) {
        merge(loads.subList(0, count), words);
        return count;
      }
    }
    return 1;
  }

  private void merge(List<Load> loads, int words) {
    Inst lowest = loads.getFirst().inst();
    Slice whole = function.newTemp(Bank.SCALAR, words);
    Load earliest = loads.getFirst();
    List<Inst> merged = new ArrayList<>();
    merged.add(
        Inst.of(Convention.scalarLoad(words), whole, lowest.sources())
            .with(lowest.modifiers())
            .accessing(Objects.requireNonNull(lowest.memory()))
            .at(lowest.line()));
    for (Load load : loads) {
      if (load.position() < earliest.position()) earliest = load;
      Arg result = load.inst().results()[0];
      Arg part = whole.part((load.start() - loads.getFirst().start()) / 4, result.size());
      replacements.put(load.inst(), List.of(Inst.copy(result, part)));
    }
    merged.addAll(Objects.requireNonNull(replacements.get(earliest.inst())));
    replacements.put(earliest.inst(), merged);
  }
}
