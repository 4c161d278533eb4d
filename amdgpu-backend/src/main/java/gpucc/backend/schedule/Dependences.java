package gpucc.backend.schedule;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachineLoop;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.Slice;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Matrix;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the graph of what has to come before what in a run of instructions. */
final class Dependences {
  /** Latencies, in instructions of one wave. Their order matters more than their size. */
  private static final int VECTOR_MEMORY = 160;

  private static final int SHORT_MEMORY = 24;

  /** After so many accesses one becomes a fence, which keeps the graph linear in size. */
  private static final int MOST_OPEN_ACCESSES = 96;

  private final Target target;
  private final @Nullable Node[] writers;

  /** The last node that reads each VGPR by itself. */
  private final @Nullable Node[] readers;

  /** For the next value of a loop variable, one more than the word of its current value. */
  private final int[] replaces;

  private final BitSet carried = new BitSet();
  private final Map<Integer, List<Node>> carriedReaders = new HashMap<>();
  private final List<Node> accesses = new ArrayList<>();
  private @Nullable Node fence;
  private @Nullable Node lastFixed;

  Dependences(MachineFunction function) {
    target = function.target();
    writers = new Node[function.wordCount()];
    readers = new Node[function.wordCount()];
    replaces = new int[function.wordCount()];
    for (MachineBlock block : function.blocks()) {
      MachineLoop loop = block.loop();
      if (loop != null && loop.header() == block) noteCarried(block, loop.latch());
    }
  }

  /** Matches the copies that a header's phis became with those at the end of the latch. */
  private void noteCarried(MachineBlock header, MachineBlock latch) {
    Inst in = header.insts().getFirst();
    if (!in.isCopy() || latch.insts().size() < 2) return;
    Inst out = latch.insts().get(latch.insts().size() - 2);
    List<Arg> carriers = List.of(in.sources());
    for (int i = 0; out.isCopy() && i < out.results().length; i++) {
      int phi = carriers.indexOf(out.results()[i]);
      if (phi < 0
          || !(out.sources()[i] instanceof Slice next)
          || !(in.results()[phi] instanceof Slice old)) {
        continue;
      }
      for (int k = 0; k < next.size(); k++) {
        replaces[next.firstWord() + k] = old.firstWord() + k + 1;
      }
      carried.set(old.firstWord(), old.firstWord() + old.size());
    }
    // The halves of a pointer are stepped one by one, and only then put together.
    for (Inst inst : latch.insts().reversed()) {
      for (int i = 0; inst.isCopy() && inst != in && i < inst.results().length; i++) {
        if (!(inst.results()[i] instanceof Slice to && inst.sources()[i] instanceof Slice from)
            || to.bank() != from.bank()) {
          continue;
        }
        for (int k = 0; k < to.size(); k++) {
          if (replaces[from.firstWord() + k] == 0) {
            replaces[from.firstWord() + k] = replaces[to.firstWord() + k];
          }
        }
      }
    }
  }

  List<Node> of(List<Inst> insts) {
    List<Node> nodes = group(insts);
    accesses.clear();
    carriedReaders.clear();
    fence = null;
    lastFixed = null;
    for (Node node : nodes) {
      for (Inst inst : node.insts) link(node, inst);
      if (node.last().isMatrix()) node.matrixSlots = matrixSlots(node.last());
    }
    for (Node node : nodes.reversed()) {
      MemoryOperand memory = node.last().memory();
      boolean slow = node.last().isMemoryFormat() && node.last().results().length > 0;
      if (slow && (memory == null || !memory.isOrdered())) {
        node.leadsToLoad = node.index;
        continue;
      }
      for (Node.Edge edge : node.successors) {
        int load = edge.to().leadsToLoad;
        if (load >= 0 && (node.leadsToLoad < 0 || load < node.leadsToLoad)) node.leadsToLoad = load;
      }
      if (node.last().hasEffect()) node.leadsToLoad = -1;
    }
    return nodes;
  }

  private static List<Node> group(List<Inst> insts) {
    boolean[] joinsNext = new boolean[insts.size()];
    boolean live = false;
    for (int i = insts.size() - 1; i >= 0; i--) {
      joinsNext[i] = live;
      live = (live && !insts.get(i).writesScc()) || insts.get(i).readsScc();
    }
    List<Node> nodes = new ArrayList<>();
    for (int i = 0, start = 0; i < insts.size(); i++) {
      if (joinsNext[i]) continue;
      nodes.add(new Node(nodes.size(), insts.subList(start, i + 1)));
      start = i + 1;
    }
    return nodes;
  }

  private void link(Node node, Inst inst) {
    for (Arg source : inst.sources()) {
      if (!(source instanceof Slice slice)) continue;
      Node reader = readers[slice.firstWord()];
      if (slice.size() == 1 && slice.isVector() && reader != node) {
        readers[slice.firstWord()] = node;
        node.readsAfter(reader, slice.firstWord());
      }
      Node previous = null;
      for (int word = slice.firstWord(); word < slice.firstWord() + slice.size(); word++) {
        if (carried.get(word)) {
          carriedReaders.computeIfAbsent(word, _ -> new ArrayList<>()).add(node);
        }
        Node writer = writers[word];
        if (writer == null || writer.scheduled || writer == previous) continue;
        writer.precedes(node, latency(writer.last(), inst, slice.bank()));
        previous = writer;
      }
    }
    for (Arg result : inst.results()) {
      if (!(result instanceof Slice slice)) continue;
      for (int word = slice.firstWord(); word < slice.firstWord() + slice.size(); word++) {
        writers[word] = node;
        // Were the old value read after the new one is made, they could not share a register.
        if (replaces[word] == 0) continue;
        for (Node reader : carriedReaders.getOrDefault(replaces[word] - 1, List.of())) {
          reader.precedes(node, 0);
        }
      }
    }
    if (inst.touchesFixedRegisters()) {
      if (lastFixed != null) lastFixed.precedes(node, 0);
      lastFixed = node;
    }
    linkMemory(node, inst);
  }

  private void linkMemory(Node node, Inst inst) {
    MemoryOperand memory = inst.memory();
    if (!inst.isOrdered()
        && (memory == null || memory.kind() == MemoryOperand.Kind.INVARIANT_LOAD)) {
      return;
    }
    if (fence != null) fence.precedes(node, 0);
    if (memory == null
        || inst.isOrdered()
        || accesses.size() == MOST_OPEN_ACCESSES
        || node.insts.size() > 1) {
      for (Node access : accesses) access.precedes(node, 0);
      accesses.clear();
      fence = node;
      return;
    }
    for (Node access : accesses) {
      MemoryOperand earlier = Objects.requireNonNull(access.last().memory());
      if ((memory.writes() || earlier.writes()) && memory.mayOverlap(earlier)) {
        access.precedes(node, 0);
      }
    }
    accesses.add(node);
  }

  /** For how many other instructions a matrix instruction has time. */
  private int matrixSlots(Inst inst) {
    int passes = inst.opcode().matrix().passes(target.family());
    return target.atLeast(Generation.GFX10) ? passes * Matrix.PASS_CYCLES : passes;
  }

  private int latency(Inst writer, Inst reader, Bank bank) {
    if (writer.isMemoryFormat()) {
      return writer.opcode().format().isVectorMemory() ? VECTOR_MEMORY : SHORT_MEMORY;
    }
    if (!writer.isValu()) return 0;
    if (writer.isMatrix()) {
      boolean accumulates =
          reader.isMatrix()
              && reader.sources()[reader.sources().length - 1].equals(writer.results()[0]);
      return accumulates ? 0 : matrixSlots(writer) + 4;
    }
    if (reader.isMatrix() && !target.atLeast(Generation.GFX10)) return 3;
    if (target.atLeast(Generation.GFX10)) {
      return writer.opcode().signature().transcendental() ? 10 : 4;
    }
    boolean strict = target.has(Feature.SCOPE_CACHE_BITS);
    if (bank == Bank.VECTOR) {
      if (reader.modifiers().dpp() != null) return 3;
      return strict && (writer.opcode().signature().transcendental() || reader.isCrossLane())
          ? 2
          : 0;
    }
    if (reader.isCopy() || (reader.isMemoryFormat() && reader.opcode().format() != Format.SMEM)) {
      return 5;
    }
    return strict && reader.isValu() ? 3 : 0;
  }
}
