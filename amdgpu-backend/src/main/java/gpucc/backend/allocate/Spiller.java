package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves temporaries to slots. Copies take slots as they are; other instructions get a register that
 * is loaded before them or stored after them. Within a block that register serves later uses too
 * while there is room, earliest use first, and a load from scratch memory starts early. Constants
 * are made again instead of being stored.
 */
final class Spiller {
  /** A register that holds a slot's value, and is accounted for up to a position. */
  private static final class Stay {
    final Slice register;
    int until;

    Stay(Slice register, int until) {
      this.register = register;
      this.until = until;
    }
  }

  /** So many instructions hide most of a load's latency. */
  private static final int LONGEST_LEAD = 64;

  private final MachineFunction function;
  private final @Nullable Pressure room;
  private final Arg.@Nullable Imm[] constants;
  private final Map<Slice, Stay> stays = new HashMap<>();
  private int position;

  /** For each instruction of the block so far: it, and the spill code around it. */
  private final List<List<Inst>> groups = new ArrayList<>();

  /** By temporary, and for all: the position up to which a reload may move. */
  private final int[] writtenUntil;

  private int fence;

  /** Without {@code room}, each register serves one instruction and is never spilled itself. */
  Spiller(MachineFunction function, @Nullable Pressure room) {
    this.function = function;
    this.room = room;
    this.constants = new Arg.Imm[function.temps().size()];
    this.writtenUntil = new int[constants.length];
  }

  void spill(List<Web> victims) {
    for (Web web : victims) {
      if (!web.isSpillable()) throw new IllegalStateException("no register for " + web.members);
      for (Temp member : web.members) {
        if (member.isSpillable()) member.spill();
      }
    }
    findConstants();
    for (MachineBlock block : function.blocks()) rewrite(block);
    removeUnreadStores();
  }

  private static @Nullable Slice slot(Arg arg) {
    return arg instanceof Slice slice && slice.bank().isSlot() ? slice : null;
  }

  private void findConstants() {
    boolean[] defined = new boolean[constants.length];
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        for (Arg result : inst.results()) {
          Slice slot = slot(result);
          if (slot == null) continue;
          int id = slot.temp().id();
          boolean alone = !defined[id] && inst.isCopy() && inst.results().length == 1;
          constants[id] = alone && inst.sources()[0] instanceof Arg.Imm imm ? imm : null;
          defined[id] = true;
        }
      }
    }
  }

  private Arg contents(Slice slot) {
    Arg.Imm constant = constants[slot.temp().id()];
    return constant == null ? slot : constant.part(slot.offset(), slot.size());
  }

  private void rewrite(MachineBlock block) {
    stays.clear();
    groups.clear();
    fence = position + LiveRanges.STEP;
    for (Inst inst : block.insts()) {
      int next = position + LiveRanges.STEP;
      List<Inst> group = new ArrayList<>(2);
      groups.add(group);
      Arg[] results = inst.results().clone();
      if (inst.isCopy()) {
        rewriteCopy(inst, group);
      } else {
        rewriteInstruction(inst, group);
      }
      for (Arg result : results) {
        Slice slot = slot(result);
        if (slot != null) writtenUntil[slot.temp().id()] = next;
      }
      if (inst.isOrdered() || inst.touchesFixedRegisters()) fence = next;
      position = next;
    }
    List<Inst> insts = new ArrayList<>(groups.size());
    for (List<Inst> group : groups) insts.addAll(group);
    block.setInsts(insts);
  }

  /** By how many instructions a reload can precede its use. Its register is claimed for those. */
  private int claimLead(Slice slot) {
    boolean isInMemory = slot.bank() == Bank.VECTOR_SLOT && function.frame().budget().agprs() == 0;
    if (room == null || !isInMemory || constants[slot.temp().id()] != null) return 0;
    int bound = Math.max(fence, writtenUntil[slot.temp().id()]);
    int from = Math.max(bound, position - LONGEST_LEAD * LiveRanges.STEP);
    return room.claimBefore(position, from, slot.size());
  }

  /** The register that still holds a slot's value, if it can be kept until now. */
  private @Nullable Slice stillHeld(Slice slot) {
    Stay stay = stays.get(slot);
    if (stay == null || stay.register.bank() != slot.temp().home()) return null;
    if (stay.until < position && (room == null || !room.claim(stay.until, position, slot.size()))) {
      return null;
    }
    stay.until = position;
    return stay.register;
  }

  private void rewriteCopy(Inst copy, List<Inst> insts) {
    Arg[] sources = copy.sources();
    @Nullable Stay[] passed = new Stay[sources.length];
    for (int i = 0; i < sources.length; i++) {
      Slice from = slot(sources[i]);
      if (from == null) continue;
      boolean betweenSlots = copy.results()[i] instanceof Slice to && to.bank() == from.bank();
      passed[i] = betweenSlots ? stays.get(from) : null;
      Slice held = betweenSlots ? null : stillHeld(from);
      sources[i] = held != null ? held : contents(from);
    }
    for (int i = 0; i < sources.length; i++) {
      Slice to = slot(copy.results()[i]);
      if (to == null) continue;
      Stay stay = passed[i];
      if (stay == null) stays.remove(to);
      else stays.put(to, stay);
    }
    insts.add(copy);
  }

  private void rewriteInstruction(Inst inst, List<Inst> insts) {
    Arg[] sources = inst.sources();
    for (int i = 0; i < sources.length; i++) {
      Slice slot = slot(sources[i]);
      if (slot == null) continue;
      Slice register = inst.isTied() && i == sources.length - 1 ? null : stillHeld(slot);
      if (register == null) {
        register = standIn(slot, inst.isMatrix() && i < 2 ? Bank.VECTOR : slot.temp().home());
        Inst reload = Inst.copy(register, contents(slot));
        int lead = claimLead(slot);
        // After the instruction before, so that reloads keep the order of their uses.
        (lead == 0 ? insts : groups.get(groups.size() - 2 - lead)).add(reload);
        stays.put(slot, new Stay(register, position));
      }
      sources[i] = register;
    }
    insts.add(inst);
    Arg[] results = inst.results();
    for (int i = 0; i < results.length; i++) {
      Slice slot = slot(results[i]);
      if (slot == null) continue;
      Slice register =
          inst.isTied() ? (Slice) sources[sources.length - 1] : standIn(slot, slot.temp().home());
      results[i] = register;
      stays.put(slot, new Stay(register, position));
      for (int word = 0; slot.size() > 2 && word + 1 < slot.size(); word += 2) {
        stays.put(slot.part(word, 2), new Stay(register.part(word, 2), position));
      }
      for (int word = 0; slot.size() > 1 && word < slot.size(); word++) {
        stays.put(slot.part(word, 1), new Stay(register.part(word, 1), position));
      }
      insts.add(Inst.copy(slot, register));
    }
    if (inst.kind() == Inst.Kind.CALL) stays.clear();
  }

  private Slice standIn(Slice slot, Bank bank) {
    Slice register = function.newTemp(bank, slot.size());
    if (room == null) register.temp().forbidSpilling();
    return register;
  }

  /** A value whose uses all found it in a register, or made it again, need not be stored. */
  private void removeUnreadStores() {
    BitSet read = new BitSet();
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        for (Arg source : inst.sources()) {
          Slice slot = slot(source);
          if (slot != null) read.set(slot.temp().id());
        }
      }
    }
    for (MachineBlock block : function.blocks()) {
      block
          .insts()
          .removeIf(
              inst ->
                  inst.results().length == 1
                      && inst.results()[0] instanceof Slice slot
                      && slot.bank().isSlot()
                      && !read.get(slot.temp().id()));
    }
  }
}
