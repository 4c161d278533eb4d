package gpucc.backend.assembly;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.assembly.Parser;
import gpucc.isa.encoding.OperandPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The registers that a function's assembly names, each as a variable. They keep their values from
 * one statement to the next, but for the operands and {@code exec}.
 */
final class Registers {
  private final Variables variables;
  private final Target target;
  private final Map<Register, Instruction> written = new HashMap<>();

  Registers(Variables variables, Target target) {
    this.variables = variables;
    this.target = target;
  }

  static Register operand(int first, int count) {
    return Register.vgpr(Parser.FIRST_WORD + first, count);
  }

  void beginStatement(Builder builder, List<Value> operands) {
    written.keySet().removeIf(it -> !it.isScalar() && it.index() >= Parser.FIRST_WORD);
    write(builder, operand(0, operands.size()), operands);
    writeMask(builder, Register.EXEC, active(builder));
  }

  Value active(Builder builder) {
    return builder.intrinsic(Intrinsic.AMDGCN_BALLOT, maskType(), Flags.NONE, Constant.bool(true));
  }

  Type maskType() {
    return Type.integer(target.waveSize());
  }

  List<Value> read(Builder builder, Register register, int count) {
    List<Value> words = new ArrayList<>();
    for (int i = 0; i < count; i++) words.add(word(builder, register, i));
    return words;
  }

  /** What is to be kept of a result's register, which may be nothing. */
  Value oldWord(Builder builder, Register register, int index) {
    Instruction variable = written.get(register.part(index));
    return variable == null ? Constant.undef(Type.I32) : Variables.read(builder, variable);
  }

  private Value word(Builder builder, Register register, int index) {
    if (register.isNull() || index >= register.count()) return Constant.i32(0);
    if (register.equals(Register.VCCZ) || register.equals(Register.EXECZ)) {
      Value mask = readMask(builder, register.equals(Register.VCCZ) ? Register.VCC : Register.EXEC);
      return builder.zext(builder.compare(Predicate.EQ, mask, 0), Type.I32);
    }
    Instruction variable = written.get(register.part(index));
    if (variable == null) {
      throw new IllegalArgumentException(
          "no earlier assembly in this function writes '"
              + OperandPrinter.register(register, target)
              + "'");
    }
    return Variables.read(builder, variable);
  }

  Value readMask(Builder builder, Register register) {
    return builder.concatenate(read(builder, register, target.maskRegisters()), maskType());
  }

  void writeMask(Builder builder, Register register, Value mask) {
    write(builder, register, wordsOf(builder, mask));
  }

  /** A mask may have more or fewer words than its register. */
  void write(Builder builder, Register register, List<Value> words) {
    for (int i = 0; i < register.count() && !register.isNull(); i++) {
      Instruction variable =
          written.computeIfAbsent(register.part(i), _ -> variables.create(Type.I32));
      Variables.write(builder, variable, i < words.size() ? words.get(i) : Constant.i32(0));
    }
  }

  static List<Value> wordsOf(Builder builder, Value value) {
    if (value.type().isVoid()) return List.of();
    List<Value> words = new ArrayList<>();
    for (int i = 0; i < value.type().bits() / 32; i++) {
      words.add(
          value.type().isVector()
              ? builder.extractElement(value, i)
              : builder.slice(value, 32 * i, Type.I32));
    }
    return words;
  }
}
