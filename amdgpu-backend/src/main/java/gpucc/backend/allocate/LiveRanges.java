package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.Liveness;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The live range of every word of one register file and its slots. An instruction has three
 * positions: it reads at the first, a call clobbers at the second, and results appear at the third.
 * A copy holds the same value as its source, so the two never conflict. A word with several
 * definitions holds a new value at the start of each block.
 */
final class LiveRanges {
  static final int STEP = 3;

  private final Target target;
  private final boolean linear;
  private final @Nullable LiveRange[] ranges;
  private final byte[] definitions;
  private final int[] values;
  private final int[] starts;
  private final int[] ends;
  private final IntList open = new IntList();
  private final IntList calls = new IntList();
  private final BitSet loading = new BitSet();
  private int nextValue;
  private int position;

  /** Computes the ranges of the scalar banks if {@code linear}, else those of the vector banks. */
  LiveRanges(MachineFunction function, Liveness liveness, boolean linear) {
    this.target = function.target();
    this.linear = linear;
    int words = function.wordCount();
    ranges = new LiveRange[words];

    definitions = new byte[words];
    values = new int[words];
    starts = new int[words];
    ends = new int[words];
    countDefinitions(function);
    for (MachineBlock block : function.blocks()) scan(block, liveness);
  }

  LiveRange of(int word) {
    LiveRange range = ranges[word];
    if (range == null) {
      range = new LiveRange();
      ranges[word] = range;
    }
    return range;
  }

  /** The positions at which calls clobber registers. */
  IntList calls() {
    return calls;
  }

  /** One more than the last position. */
  int end() {
    return position;
  }

  private boolean isMine(Slice slice) {
    return slice.bank().isLinear() == linear;
  }

  private void countDefinitions(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        for (Arg result : inst.results()) {
          // A tied result and the copy before it make one definition, as far as other blocks see.
          if (!(result instanceof Slice slice) || (inst.isTied() && result == inst.results()[0])) {
            continue;
          }
          for (int word = slice.firstWord(); word < slice.firstWord() + slice.size(); word++) {
            if (definitions[word] < 2) definitions[word]++;
          }
        }
      }
    }
  }

  private void scan(MachineBlock block, Liveness liveness) {
    IntList in = liveness.liveIn(block);
    for (int i = 0; i < in.size(); i++) {
      int word = in.get(i);
      if (liveness.owner(word).bank().isLinear() != linear) continue;
      boolean single = definitions[word] == 1;
      // A word that was only ever undefined has no value, and needs no register.
      if (!single || values[word] != 0) begin(word, position, single ? values[word] : ++nextValue);
    }
    List<Inst> insts = block.insts();
    int clauseEnd = -1;
    for (int index = 0; index < insts.size(); index++) {
      Inst inst = insts.get(index);
      if (index > clauseEnd) clauseEnd = replayedUntil(insts, index);
      boolean replayed = clauseEnd > index || (index > 0 && sameClause(insts.get(index - 1), inst));
      int readUntil = position + 1;
      if (replayed || clobbersEarly(inst)) readUntil = position + (clauseEnd - index + 1) * STEP;
      read(inst, readUntil);
      if (inst.kind() == Inst.Kind.CALL) calls.add(position + 1);
      write(inst);
      position += STEP;
    }
    IntList out = liveness.liveOut(block);
    for (int i = 0; i < out.size(); i++) {
      if (ends[out.get(i)] != 0) ends[out.get(i)] = position;
    }
    while (!open.isEmpty()) close(open.removeLast());
  }

  /** With xnack a run of loads may be replayed, so its sources have to outlive all of it. */
  private int replayedUntil(List<Inst> insts, int first) {
    int last = first;
    while (last + 1 < insts.size() && sameClause(insts.get(last), insts.get(last + 1))) last++;
    return last;
  }

  private boolean sameClause(Inst first, Inst second) {
    return isReplayable(first)
        && isReplayable(second)
        && (first.opcode().format() == Format.SMEM) == (second.opcode().format() == Format.SMEM);
  }

  private boolean isReplayable(Inst inst) {
    return target.xnack().mayBeOn()
        && inst.isMemoryFormat()
        && inst.opcode().format() != Format.DS
        && inst.results().length > 0
        && !inst.isTied();
  }

  private boolean clobbersEarly(Inst inst) {
    if (inst.isMatrix()) {
      return inst.results()[0].size() > 4 || inst.opcode().format() != Format.MFMA;
    }
    if (inst.is(Opcode.V_MAD_U64_U32) || inst.is(Opcode.V_MAD_I64_I32)) {
      return target.has(Feature.WIDE_MAD_CLOBBERS_SOURCES);
    }
    return isReplayable(inst)
        && inst.opcode().format() == Format.SMEM
        && inst.results()[0].size() > 1;
  }

  private void read(Inst inst, int until) {
    for (Arg source : inst.sources()) {
      if (!(source instanceof Slice slice) || !isMine(slice)) continue;
      boolean isOverwritten = inst.isTied() && source.equals(inst.results()[0]);
      int end = isOverwritten ? position + 1 : until;
      // Until a load is first used, writing even a dead word of it would have to wait for it.
      Slice held = loading.get(slice.temp().id()) ? slice.temp().whole() : slice;
      loading.clear(slice.temp().id());
      for (int word = held.firstWord(); word < held.firstWord() + held.size(); word++) {
        if (ends[word] != 0) ends[word] = Math.max(ends[word], end);
      }
    }
  }

  private void write(Inst inst) {
    Arg[] results = inst.results();
    for (int i = 0; i < results.length; i++) {
      if (!(results[i] instanceof Slice result) || !isMine(result)) continue;
      if (inst.isCopy() && inst.sources()[i] instanceof Arg.Undef) continue;
      if (inst.isMemoryFormat()) loading.set(result.temp().id());
      Slice source = inst.isCopy() && inst.sources()[i] instanceof Slice s && isMine(s) ? s : null;
      for (int k = 0; k < result.size(); k++) {
        int word = result.firstWord() + k;
        int from = source == null ? -1 : source.firstWord() + k;
        // A word that this very copy has overwritten no longer holds what was read from it.
        boolean inherits = from >= 0 && ends[from] != 0 && starts[from] <= position;
        int value = inherits ? values[from] : ++nextValue;
        close(word);
        begin(word, position + 2, value);
      }
    }
  }

  private void begin(int word, int start, int value) {
    starts[word] = start;
    ends[word] = start + 1;
    values[word] = value;
    open.add(word);
  }

  private void close(int word) {
    if (ends[word] == 0) return;
    of(word).add(starts[word], ends[word], values[word]);
    ends[word] = 0;
  }
}
