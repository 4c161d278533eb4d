package gpucc.backend.mir;

import gpucc.isa.Format;
import gpucc.isa.OperandType;
import gpucc.isa.Target;
import java.util.BitSet;
import java.util.List;

/**
 * Checks the rules of machine IR that hold after every pass. The encoder checks each generation's
 * limits on operands, and the allocator's own verifier checks the registers.
 */
public final class MachineVerifier {
  private final MachineFunction function;
  private final Target target;
  private final BitSet defined = new BitSet();

  private MachineVerifier(MachineFunction function) {
    this.function = function;
    this.target = function.target();
  }

  /** Throws an {@link IllegalStateException} that names the rule and the instruction. */
  public static void verify(MachineFunction function) {
    MachineVerifier verifier = new MachineVerifier(function);
    for (MachineBlock block : function.blocks()) verifier.check(block);
  }

  private void check(MachineBlock block) {
    for (MachinePhi phi : block.phis()) {
      boolean linear = function.isLinearized() && phi.result().bank().isLinear();
      if (phi.inputs().size() != block.predecessors(linear).size()) {
        throw new IllegalStateException(
            "a phi needs one input for each predecessor: " + phi.result());
      }
      define(phi.result().whole());
    }
    boolean scc = false;
    for (Inst inst : block.insts()) {
      require(scc || !inst.readsScc(), "SCC is written in the block that reads it", inst);
      scc |= inst.writesScc();
      for (Arg source : inst.sources()) {
        if (!(source instanceof Slice slice)) continue;
        int end = slice.firstWord() + slice.size();
        require(
            slice.offset() + slice.size() <= slice.temp().size(),
            "a slice lies in its temporary",
            inst);
        require(
            defined.nextClearBit(slice.firstWord()) >= end, "definitions come before uses", inst);
      }
      if (inst.isCopy()) checkCopy(inst);
      if (inst.kind() == Inst.Kind.HARDWARE) checkHardware(inst);
      for (Arg result : inst.results()) {
        if (result instanceof Slice slice) define(slice);
      }
    }
  }

  private void define(Slice slice) {
    defined.set(slice.firstWord(), slice.firstWord() + slice.size());
  }

  private void checkCopy(Inst copy) {
    require(copy.results().length == copy.sources().length, "a copy pairs its operands", copy);
    for (int i = 0; i < copy.results().length; i++) {
      require(copy.results()[i].size() == copy.sources()[i].size(), "a copy keeps the size", copy);
      boolean toScalar = !(copy.results()[i] instanceof Slice to) || to.bank().isLinear();
      boolean fromVector = copy.sources()[i] instanceof Slice from && !from.bank().isLinear();
      require(!(toScalar && fromVector), "a vector is not copied to a scalar", copy);
    }
  }

  private void checkHardware(Inst inst) {
    require(target.has(inst.opcode()), "the target has the instruction", inst);
    Format format = inst.opcode().format();
    checkOperands(
        inst, inst.results(), inst.opcode().results(), format.isSalu() || format == Format.SMEM);
    checkOperands(
        inst, inst.sources(), inst.opcode().sources(), format.isSalu() || format == Format.SMEM);
  }

  private void checkOperands(Inst inst, Arg[] operands, List<OperandType> types, boolean scalar) {
    for (int i = 0; i < Math.min(operands.length, types.size()); i++) {
      if (!(operands[i] instanceof Slice slice)) continue;
      OperandType type = types.get(i) == OperandType.LABEL ? OperandType.MASK : types.get(i);
      require(!slice.bank().isSlot(), "only copies touch slots", inst);
      require(
          !(scalar || type == OperandType.MASK) || !slice.isVector(),
          "the operand is scalar",
          inst);
      require(
          type == OperandType.ADDRESS || slice.size() == type.registers(target),
          "sizes match",
          inst);
      int alignment = Convention.alignment(target, slice.bank(), slice.size());
      require(slice.offset() % alignment == 0, "tuples are aligned", inst);
    }
  }

  private static void require(boolean holds, String rule, Inst inst) {
    if (!holds) {
      throw new IllegalStateException("broken rule (" + rule + "): " + MachinePrinter.print(inst));
    }
  }
}
