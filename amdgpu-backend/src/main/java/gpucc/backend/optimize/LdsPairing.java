package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.Slice;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Joins two LDS reads or writes from one base register into a two-address instruction. */
public final class LdsPairing {
  private static final int REACH = 48;
  private static final int MOST_ELEMENTS = 255;
  private static final int STRIDE = 64;

  private final MachineFunction function;
  private final List<Inst> insts;
  private final List<List<Inst>> replacements = new ArrayList<>();
  private final boolean inLoop;

  /** Words that go into tuples of their own, where a paired read would cost moves. */
  private final Set<Arg> seated = new HashSet<>();

  private LdsPairing(MachineFunction function, MachineBlock block) {
    this.function = function;
    this.insts = block.insts();
    this.inLoop = block.loop() != null;
    if (!function.frame().multiplies()) return;
    for (Inst inst : insts) {
      if (!inst.isCopy() || inst.sources().length == 1) continue;
      for (Arg source : inst.sources()) {
        if (source instanceof Slice slice) seated.add(slice.temp().whole());
      }
    }
  }

  public static void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      if (block.insts().size() > 2) block.setInsts(new LdsPairing(function, block).pairAll());
    }
  }

  private List<Inst> pairAll() {
    for (Inst inst : insts) replacements.add(List.of(inst));
    List<Inst> result = new ArrayList<>(insts.size());
    for (int i = 0; i < insts.size(); i++) {
      if (elementBytes(insts.get(i)) > 0 && isUnpaired(i)) findPartner(i);
      result.addAll(replacements.get(i));
    }
    return result;
  }

  private boolean isUnpaired(int index) {
    List<Inst> now = replacements.get(index);
    return now.size() == 1 && now.getFirst() == insts.get(index);
  }

  private int elementBytes(Inst inst) {
    if (inst.isOrdered() || (inst.results().length > 0 && seated.contains(inst.results()[0]))) {
      return 0;
    }
    if (inst.is(Opcode.DS_READ_B32) || inst.is(Opcode.DS_WRITE_B32)) return 4;
    return inst.is(Opcode.DS_READ_B64) || inst.is(Opcode.DS_WRITE_B64) ? 8 : 0;
  }

  /** A read moves up to its partner and a write down, past nothing that it may conflict with. */
  private void findPartner(int index) {
    Inst first = insts.get(index);
    MemoryOperand memory = Objects.requireNonNull(first.memory());
    for (int i = index + 1; i < Math.min(insts.size(), index + REACH); i++) {
      Inst second = insts.get(i);
      if (second.isOrdered()) return;
      MemoryOperand other = second.memory();
      if (other == null) continue;
      boolean twin = second.is(first.opcode()) && second.sources()[0].equals(first.sources()[0]);
      if (twin && elementBytes(second) > 0 && isUnpaired(i) && pair(index, i)) return;
      // Which variable a later partner is in is not known yet, so any LDS write stops a read.
      boolean conflicts =
          memory.writes() ? memory.mayOverlap(other) : other.writes() && memory.sharesSpace(other);
      if (conflicts) return;
    }
  }

  private boolean pair(int firstIndex, int secondIndex) {
    Inst first = insts.get(firstIndex);
    Inst second = insts.get(secondIndex);
    int bytes = elementBytes(first);
    int a = first.modifiers().offset();
    int b = second.modifiers().offset();
    if (a == b || (a - b) % bytes != 0) return false;
    int wide = bytes * STRIDE;
    int low = Math.min(a, b);
    int high = Math.max(a, b);
    int[] bases = {0, low & -(bytes << 8), low % wide, low};
    for (int attempt = 0; attempt < (inLoop ? bases.length : bases.length - 1); attempt++) {
      int base = bases[attempt];
      for (int unit : new int[] {bytes, wide}) {
        boolean whole = (a - base) % unit == 0 && (b - base) % unit == 0;
        if (!whole || (high - base) / unit > MOST_ELEMENTS) continue;
        if (base != 0 && !function.target().has(Opcode.V_ADD_U32)) return false;
        Modifiers offsets =
            Modifiers.NONE.withOffset((a - base) / unit).withOffset1((b - base) / unit);
        join(firstIndex, secondIndex, base, offsets, unit == wide);
        return true;
      }
    }
    return false;
  }

  private void join(int firstIndex, int secondIndex, int base, Modifiers offsets, boolean strided) {
    Inst first = insts.get(firstIndex);
    Inst second = insts.get(secondIndex);
    List<Inst> joined = new ArrayList<>();
    Arg address = first.sources()[0];
    if (base != 0) {
      Slice moved = function.newTemp(Bank.VECTOR, 1);
      joined.add(Inst.of(Opcode.V_ADD_U32, moved, Arg.imm(base), address));
      address = moved;
    }
    MemoryOperand memory =
        Objects.requireNonNull(first.memory()).with(Objects.requireNonNull(second.memory()));
    int words = elementBytes(first) / 4;
    Opcode opcode = opcode(memory.writes(), words, strided);
    if (memory.writes()) {
      Inst write = Inst.of(opcode, Inst.NONE, address, first.sources()[1], second.sources()[1]);
      joined.add(write.with(offsets).accessing(memory).at(second.line()));
      replacements.set(firstIndex, List.of());
      replacements.set(secondIndex, joined);
      return;
    }
    Slice both = function.newTemp(Bank.VECTOR, 2 * words);
    joined.add(Inst.of(opcode, both, address).with(offsets).accessing(memory).at(first.line()));
    joined.add(Inst.copy(first.results()[0], both.part(0, words)));
    replacements.set(firstIndex, joined);
    replacements.set(secondIndex, List.of(Inst.copy(second.results()[0], both.part(words, words))));
  }

  private static Opcode opcode(boolean write, int words, boolean strided) {
    if (write && words == 1) return strided ? Opcode.DS_WRITE2ST64_B32 : Opcode.DS_WRITE2_B32;
    if (write) return strided ? Opcode.DS_WRITE2ST64_B64 : Opcode.DS_WRITE2_B64;
    if (words == 1) return strided ? Opcode.DS_READ2ST64_B32 : Opcode.DS_READ2_B32;
    return strided ? Opcode.DS_READ2ST64_B64 : Opcode.DS_READ2_B64;
  }
}
