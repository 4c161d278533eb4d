package gpucc.backend.emit;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.SourceLine;
import gpucc.isa.Target;
import gpucc.isa.WaitCounts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects physical instructions, and knows the few sequences that several lowerings share. */
final class Output {
  final Target target;
  private List<Instruction> instructions = new ArrayList<>();
  private @Nullable SourceLine line;

  Output(Target target) {
    this.target = target;
  }

  static Operand physical(Arg arg) {
    return switch (arg) {
      case Slice slice -> register(slice.bank(), slice.register(), slice.size());
      case Arg.Imm imm -> Operand.constant(imm.bits());
      case Arg.Fixed fixed -> fixed.operand();
      case Arg.Undef _ -> Operand.constant(0);
    };
  }

  static Register register(Bank bank, int index, int count) {
    if (bank == Bank.ACCUMULATOR) return Register.agpr(index, count);
    return bank == Bank.SCALAR ? Register.sgpr(index, count) : Register.vgpr(index, count);
  }

  void setLine(@Nullable SourceLine where) {
    line = where;
  }

  /** Gives what has been collected, and starts again. */
  List<Instruction> take() {
    List<Instruction> taken = instructions;
    instructions = new ArrayList<>();
    return taken;
  }

  void add(Instruction instruction) {
    instructions.add(line == null ? instruction : instruction.at(line));
  }

  void add(Opcode opcode, Operand... operands) {
    add(Instruction.of(opcode, operands));
  }

  /** Computes the address of a symbol from the program counter. */
  void address(Register result, String symbol) {
    add(Opcode.S_GETPC_B64, result);
    // gfx1200 zero-extends the 48-bit program counter.
    boolean extend = target.family() == Family.GFX1200;
    if (extend) add(Opcode.S_SEXT_I32_I16, result.part(1), result.part(1));
    int literal = extend ? 8 : 4;
    add(
        Opcode.S_ADD_U32,
        result.part(0),
        result.part(0),
        new Operand.Symbol(symbol, literal, false));
    add(
        Opcode.S_ADDC_U32,
        result.part(1),
        result.part(1),
        new Operand.Symbol(symbol, literal + 8, true));
  }

  void add64(Register to, Register from, Operand addend) {
    add(Opcode.S_ADD_U32, to.part(0), from.part(0), addend);
    add(Opcode.S_ADDC_U32, to.part(1), from.part(1), Operand.constant(0));
  }

  /** Waits for the kinds of access that {@link Inst#LOADS} and its kin name. */
  void await(int kinds) {
    boolean loads = (kinds & Inst.LOADS) != 0;
    boolean stores = (kinds & Inst.STORES) != 0;
    boolean lds = (kinds & Inst.LDS) != 0;
    Operand zero = Operand.constant(0);
    if (target.atLeast(Generation.GFX12)) {
      if (loads) add(Opcode.S_WAIT_LOADCNT, zero);
      if (stores) add(Opcode.S_WAIT_STORECNT, zero);
      if (lds) add(Opcode.S_WAIT_DSCNT, zero);
      if ((kinds & Inst.SCALAR_LOADS) != 0) add(Opcode.S_WAIT_KMCNT, zero);
      return;
    }
    boolean storesApart = target.atLeast(Generation.GFX10);
    boolean vm = loads || (stores && !storesApart);
    boolean lgkm = lds || (kinds & Inst.SCALAR_LOADS) != 0;
    WaitCounts none = WaitCounts.none(target);
    WaitCounts counts = new WaitCounts(vm ? 0 : none.vm(), none.exp(), lgkm ? 0 : none.lgkm());
    if (vm || lgkm) add(Instruction.of(Opcode.S_WAITCNT, counts.encode(target)));
    if (stores && storesApart) add(Opcode.S_WAITCNT_VSCNT, Register.NULL, zero);
  }

  /** Adds a volatile or atomic access, which must not be replayed along with an earlier access. */
  void addOnce(Instruction access) {
    if (target.has(Opcode.S_WAIT_XCNT) && access.opcode().format().isVectorMemory()) {
      add(Instruction.of(Opcode.S_WAIT_XCNT, 0));
    }
    add(access);
  }

  int largestScratchOffset() {
    return target.maxOffset(Convention.usesScratchBuffer(target) ? Format.MUBUF : Format.SCRATCH);
  }

  /** Loads or stores VGPRs at an offset that fits the instruction, from a base or from zero. */
  void scratch(boolean store, Register data, @Nullable Register base, int offset) {
    Opcode opcode =
        switch (data.count()) {
          case 1 -> store ? Opcode.SCRATCH_STORE_DWORD : Opcode.SCRATCH_LOAD_DWORD;
          case 2 -> store ? Opcode.SCRATCH_STORE_DWORDX2 : Opcode.SCRATCH_LOAD_DWORDX2;
          default -> store ? Opcode.SCRATCH_STORE_DWORDX4 : Opcode.SCRATCH_LOAD_DWORDX4;
        };
    List<Operand> sources = new ArrayList<>(List.of(Operand.OFF));
    if (Convention.usesScratchBuffer(target)) {
      opcode = opcode.in(Format.MUBUF);
      sources.add(Convention.SCRATCH_RESOURCE);
      sources.add(base == null ? Operand.constant(0) : base);
    } else {
      sources.add(base == null ? Operand.OFF : base);
    }
    if (store) sources.add(data);
    add(
        new Instruction(
            opcode, store ? List.of() : List.of(data), sources, Modifiers.NONE.withOffset(offset)));
  }
}
