package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachineLoop;
import gpucc.backend.mir.MachinePhi;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shares equal computations and hoists invariant ones out of loops, before linearisation. What it
 * finds is mostly selection's own making: constants, copies between banks and parts of addresses.
 */
public final class ValueNumbering {
  /** How many words of each bank may become live throughout one loop. */
  private static final int HOISTED_VECTORS = 20;

  private static final int HOISTED_SCALARS = 40;

  private static final int NEARBY = 8;

  private record Available(Inst inst, MachineBlock block) {}

  private final MachineFunction function;
  private final Map<Key, Available> table = new HashMap<>();
  private final @Nullable Temp[] replacements;
  private final int[] definedIn;
  private final int[] treeStart;
  private final int[] treeSize;
  private final int[][] hoisted;

  private ValueNumbering(MachineFunction function) {
    this.function = function;
    replacements = new Temp[function.temps().size()];
    definedIn = new int[replacements.length];
    treeStart = new int[function.blocks().size()];
    treeSize = new int[treeStart.length];
    hoisted = new int[2][treeStart.length];
  }

  public static void run(MachineFunction function) {
    ValueNumbering pass = new ValueNumbering(function);
    pass.numberDominatorTree();
    for (MachineBlock block : function.blocks()) pass.visit(block);
    for (MachineBlock block : function.blocks()) {
      for (MachinePhi phi : block.phis()) phi.inputs().replaceAll(pass::renamed);
    }
  }

  private void numberDominatorTree() {
    for (MachineBlock block : function.blocks().reversed()) {
      MachineBlock parent = block.dominator();
      treeSize[block.index()]++;
      if (parent != null) treeSize[parent.index()] += treeSize[block.index()];
    }
    int[] next = new int[treeStart.length];
    for (MachineBlock block : function.blocks()) {
      MachineBlock parent = block.dominator();
      if (parent != null) {
        treeStart[block.index()] = next[parent.index()];
        next[parent.index()] += treeSize[block.index()];
      }
      next[block.index()] = treeStart[block.index()] + 1;
    }
  }

  private Arg renamed(Arg arg) {
    if (!(arg instanceof Slice slice)) return arg;
    Temp replacement = replacements[slice.temp().id()];
    return replacement == null ? arg : new Slice(replacement, slice.offset(), slice.size());
  }

  private void visit(MachineBlock block) {
    for (MachinePhi phi : block.phis()) definedIn[phi.result().id()] = block.index();
    List<Inst> insts = block.insts();
    BitSet passesScc = sccWriters(insts);
    List<Inst> kept = new ArrayList<>(insts.size());
    for (int i = 0; i < insts.size(); i++) {
      Inst inst = insts.get(i);
      Arg[] sources = inst.sources();
      for (int k = 0; k < sources.length; k++) sources[k] = renamed(sources[k]);
      MachineBlock home = block;
      if (!passesScc.get(i) && isPure(inst)) {
        Key key = new Key(inst);
        Available known = table.get(key);
        if (known != null && (reaches(known, block) || share(key, known, block))) {
          reuse(known.inst(), inst);
          continue;
        }
        home = outermostHome(inst, block);
        table.put(key, new Available(inst, home));
      }
      define(inst, home);
      if (home == block) kept.add(inst);
      else home.addBeforeBranch(inst);
    }
    block.setInsts(kept);
  }

  /** The instructions whose SCC something reads. */
  private static BitSet sccWriters(List<Inst> insts) {
    BitSet writers = new BitSet();
    boolean live = false;
    for (int i = insts.size() - 1; i >= 0; i--) {
      if (insts.get(i).writesScc()) {
        if (live) writers.set(i);
        live = false;
      }
      live |= insts.get(i).readsScc();
    }
    return writers;
  }

  private static boolean isPure(Inst inst) {
    MemoryOperand memory = inst.memory();
    if (inst.results().length == 0 || !(inst.results()[0] instanceof Slice first)) return false;
    if (inst.isCopy()
        && !(inst.results()[inst.results().length - 1] instanceof Slice last
            && last.temp() == first.temp())) {
      return false;
    }
    return !inst.hasEffect()
        && !inst.isCrossLane()
        && !inst.readsScc()
        && !inst.touchesFixedRegisters()
        && (memory == null || memory.kind() == MemoryOperand.Kind.INVARIANT_LOAD);
  }

  /** After a loop, a scalar holds the wave's last iteration rather than each lane's. */
  private boolean reaches(Available known, MachineBlock block) {

    MachineLoop loop = known.block().loop();
    return dominates(known.block(), block) && (loop == null || loop.contains(block));
  }

  /** Moves a computation up to where it serves a nearby block too: a wave mostly runs both. */
  private boolean share(Key key, Available known, MachineBlock block) {
    MachineBlock from = known.block();
    if (known.inst().memory() != null || block.index() - from.index() > NEARBY) return false;
    MachineBlock common = block;
    while (!dominates(common, from)) common = Objects.requireNonNull(common.dominator());
    if (common.loop() != block.loop() || common.loop() != from.loop()) return false;
    from.insts().remove(known.inst());
    common.addBeforeBranch(known.inst());
    define(known.inst(), common);
    table.put(key, new Available(known.inst(), common));
    return true;
  }

  private void define(Inst inst, MachineBlock home) {
    for (Arg result : inst.results()) {
      if (result instanceof Slice slice) definedIn[slice.temp().id()] = home.index();
    }
  }

  private boolean dominates(MachineBlock above, MachineBlock block) {
    int distance = treeStart[block.index()] - treeStart[above.index()];
    return distance >= 0 && distance < treeSize[above.index()];
  }

  private void reuse(Inst known, Inst duplicate) {
    for (int i = 0; i < known.results().length; i++) {
      if (duplicate.results()[i] instanceof Slice result) {
        replacements[result.temp().id()] = ((Slice) known.results()[i]).temp();
      }
    }
  }

  private MachineBlock outermostHome(Inst inst, MachineBlock block) {
    if (inst.memory() != null) return block;
    int latest = 0;
    for (Arg source : inst.sources()) {
      if (source instanceof Slice slice) latest = Math.max(latest, definedIn[slice.temp().id()]);
    }
    Temp result = ((Slice) inst.results()[0]).temp();
    boolean vector = result.bank() == Bank.VECTOR;
    int[] used = hoisted[vector ? 1 : 0];
    MachineBlock home = block;
    for (MachineLoop loop = block.loop(); loop != null; loop = loop.parent()) {
      int header = loop.header().index();
      if (latest >= header || used[header] >= (vector ? HOISTED_VECTORS : HOISTED_SCALARS)) break;
      used[header] += result.size();
      home = loop.preheader();
    }
    return home;
  }

  /** An instruction, compared by what it computes. */
  private static final class Key {
    private final Inst inst;

    Key(Inst inst) {
      this.inst = inst;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Key key)) return false;
      Inst that = key.inst;
      if (inst.kind() != that.kind() || inst.results().length != that.results().length) {
        return false;
      }
      for (int i = 0; i < inst.results().length; i++) {
        if (inst.results()[i].getClass() != that.results()[i].getClass()) return false;
      }
      return (inst.kind() != Inst.Kind.HARDWARE || that.is(inst.opcode()))
          && inst.results()[0].isVector() == that.results()[0].isVector()
          && Arrays.equals(inst.sources(), that.sources())
          && inst.modifiers().equals(that.modifiers())
          && Objects.equals(inst.symbol(), that.symbol());
    }

    @Override
    public int hashCode() {
      int operation =
          inst.kind() == Inst.Kind.HARDWARE
              ? inst.opcode().ordinal()
              : Objects.hashCode(inst.symbol());
      return (Arrays.hashCode(inst.sources()) * 31 + operation) * 31 + inst.modifiers().offset();
    }
  }
}
