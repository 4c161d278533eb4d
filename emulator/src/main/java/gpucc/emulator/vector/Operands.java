package gpucc.emulator.vector;

import gpucc.emulator.wave.Wave;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import java.util.List;

/** Turns the operands and modifiers of a vector instruction into rows and a destination. */
final class Operands {
  private static final int HIGH_RESULT = 8;

  final Instruction instruction;
  final Target target;

  /** The opcode's name without its prefix. */
  final String name;

  private final Modifiers modifiers;

  Operands(Instruction instruction, Target target) {
    this.instruction = instruction;
    this.target = target;
    this.modifiers = instruction.modifiers();
    String full = instruction.opcode().name();
    this.name = full.substring(isPacked() ? "V_PK_".length() : "V_".length());
  }

  boolean isPacked() {
    return instruction.opcode().name().startsWith("V_PK_");
  }

  OperandType resultType() {
    return instruction.opcode().results().getFirst();
  }

  /** The old result follows the sources of an instruction that accumulates. */
  private boolean isAccumulator(int index) {
    return index == instruction.sources().size() && instruction.opcode().signature().accumulates();
  }

  OperandType type(int index) {
    List<OperandType> types = instruction.opcode().sources();
    if (index < types.size()) return types.get(index);
    return isAccumulator(index) ? resultType() : OperandType.B32;
  }

  private Operand operand(int index) {
    if (index < instruction.sources().size()) return instruction.source(index);
    return isAccumulator(index) ? instruction.result(0) : Operand.OFF;
  }

  boolean hasWideOperand() {
    return resultType().bits() == 64 || type(0).bits() == 64 || type(1).bits() == 64;
  }

  /** A source, or the low word of a 64-bit one. An absent source is zero. */
  Row low(int index) {
    OperandType type = type(index);
    if (type.bits() == 64) return row(index, 0, Row.Edit.NONE, 0);
    boolean half = type.isHalf() || (name.endsWith("16") && type == OperandType.IMM32);
    int sign = half ? 0x8000 : 0x80000000;
    Sdwa sdwa = modifiers.sdwa();
    if (sdwa != null && index < 2) {
      Sdwa.Select select = index == 0 ? sdwa.source0() : sdwa.source1();
      return row(index, 0, edit(index, select, isSet(sdwa.signExtend(), index), sign), 0);
    }
    if (name.startsWith("DOT") && !resultType().isHalf()) return row(index, 0, dotEdit(index), 0);
    boolean high = half && isSet(modifiers.opSel(), isAccumulator(index) ? 3 : index);
    return row(
        index, 0, edit(index, high ? Sdwa.Select.WORD_1 : Sdwa.Select.DWORD, false, sign), 0);
  }

  /** The high word of a source; zero if it has none. */
  Row high(int index) {
    if (type(index).bits() != 64) return new Row(new int[target.waveSize()], 2 * index + 1);
    return row(index, 1, edit(index, Sdwa.Select.DWORD, false, 0x80000000), 1);
  }

  /** What a source of a packed instruction gives to the low or the high result. */
  Row packed(int index, boolean forHigh) {
    boolean upper = isSet(forHigh ? modifiers.opSelHigh() : modifiers.opSel(), index);
    boolean negated = isSet(forHigh ? modifiers.negHigh() : modifiers.neg(), index);
    if (resultType() != OperandType.PK_F32) {
      return row(index, 0, new Row.Edit(upper ? 16 : 0, 16, false, 0, negated ? 0x8000 : 0), 0);
    }
    // gfx1250 reads one word of a scalar source for both results.
    boolean replicated = target.atLeast(Generation.GFX12) && !VectorSteps.isVector(operand(index));
    Row.Edit edit = new Row.Edit(0, 32, false, 0, negated ? 0x80000000 : 0);
    return row(index, upper && !replicated ? 1 : 0, edit, 0);
  }

  /** A source of {@code v_fma_mix}: a float, or either half. */
  Row mixed(int index) {
    boolean half = isSet(modifiers.opSelHigh(), index);
    boolean high = half && isSet(modifiers.opSel(), index);
    Sdwa.Select select = high ? Sdwa.Select.WORD_1 : Sdwa.Select.DWORD;
    return row(index, 0, edit(index, select, false, half ? 0x8000 : 0x80000000), 0);
  }

  private Row row(int index, int word, Row.Edit edit, int slot) {
    Operand operand = operand(index);
    int present = operand == Operand.OFF ? 0 : word;
    return new Row(operand, present, edit, 2 * index + slot, target.waveSize());
  }

  private Row.Edit edit(int index, Sdwa.Select select, boolean signed, int sign) {
    return new Row.Edit(
        offsetOf(select),
        widthOf(select),
        signed,
        isSet(modifiers.abs(), index) ? sign : 0,
        isSet(modifiers.neg(), index) ? sign : 0);
  }

  private Row.Edit dotEdit(int index) {
    if (!resultType().isFloat()) return Row.Edit.NONE;
    int low = isSet(modifiers.neg(), index) ? (index == 2 ? 0x80000000 : 0x8000) : 0;
    int high = index < 2 && isSet(modifiers.negHigh(), index) ? 0x80000000 : 0;
    return new Row.Edit(0, 32, false, 0, low | high);
  }

  Destination destination() {
    Sdwa sdwa = modifiers.sdwa();
    int register = Wave.indexOf(instruction.result(0));
    if (sdwa != null && sdwa.result() != Sdwa.Select.DWORD) {
      return destination(register, resultType(), sdwa.result(), sdwa.unused());
    }
    if (!resultType().isHalf()) {
      return destination(register, resultType(), Sdwa.Select.DWORD, Sdwa.Unused.PAD);
    }
    boolean high = (modifiers.opSel() & HIGH_RESULT) != 0;
    return destination(
        register,
        resultType(),
        high ? Sdwa.Select.WORD_1 : Sdwa.Select.WORD_0,
        high || (sdwa == null && keepsOtherHalf()) ? Sdwa.Unused.PRESERVE : Sdwa.Unused.PAD);
  }

  Destination destination(int register, OperandType type, Sdwa.Select select, Sdwa.Unused unused) {
    boolean real = type.isFloat();
    return new Destination(
        register,
        type,
        new Destination.Placement(offsetOf(select), widthOf(select), unused),
        real ? modifiers.outputScale() : 0,
        real && modifiers.clamp(),
        target);
  }

  /** gfx8 zeroes the high half after a 16-bit result; gfx9 does unless op_sel can choose it. */
  private boolean keepsOtherHalf() {
    if (target.generation() != Generation.GFX9) return target.atLeast(Generation.GFX10);
    return (instruction.sources().size() == 3 && !name.contains("LEGACY"))
        || name.startsWith("CVT_PK")
        || name.equals("ADD_I16")
        || name.equals("SUB_I16");
  }

  private static int offsetOf(Sdwa.Select select) {
    return switch (select) {
      case BYTE_0, WORD_0, DWORD -> 0;
      case BYTE_1 -> 8;
      case BYTE_2, WORD_1 -> 16;
      case BYTE_3 -> 24;
    };
  }

  private static int widthOf(Sdwa.Select select) {
    if (select == Sdwa.Select.DWORD) return 32;
    return select == Sdwa.Select.WORD_0 || select == Sdwa.Select.WORD_1 ? 16 : 8;
  }

  private static boolean isSet(int bits, int index) {
    return ((bits >> index) & 1) != 0;
  }
}
