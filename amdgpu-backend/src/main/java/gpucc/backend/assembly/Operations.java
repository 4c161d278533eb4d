package gpucc.backend.assembly;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.encoding.Printer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Translates the instructions that do not branch. Most become one {@link Intrinsic#GCN_PURE} or its
 * kin, whose operands are the line's text and then the words of: each source that is a register,
 * each implicit source, and what it keeps of its results. It gives the words of all results, and
 * SCC.
 */
final class Operations {
  private final Builder builder;
  private final Registers registers;
  private final Target target;
  private final boolean inOrder;

  /** With {@code inOrder}, no instruction may move past another. */
  Operations(Builder builder, Registers registers, Target target, boolean inOrder) {
    this.builder = builder;
    this.registers = registers;
    this.target = target;
    this.inOrder = inOrder;
  }

  void translate(Line line) {
    Instruction it = line.instruction();
    checkSizes(line);
    switch (it.opcode()) {
      case S_SETPC_B64, S_SWAPPC_B64, S_CALL_B64, S_CODE_END, S_SETHALT ->
          throw new IllegalArgumentException("control may not leave the statement");
      case S_MOVRELS_B32,
          S_MOVRELS_B64,
          S_MOVRELD_B32,
          S_MOVRELD_B64,
          V_MOVRELS_B32,
          V_MOVRELD_B32,
          S_SET_GPR_IDX_ON,
          S_SET_GPR_IDX_OFF,
          S_SET_GPR_IDX_IDX,
          S_SET_GPR_IDX_MODE ->
          throw new IllegalArgumentException("registers cannot be indexed");
      case S_BARRIER -> builder.intrinsic(Intrinsic.AMDGCN_S_BARRIER);
      case S_TRAP -> builder.intrinsic(it.immediate() == 3 ? Intrinsic.DEBUGTRAP : Intrinsic.TRAP);
      case S_MOV_B32, S_MOV_B64 -> set(it, 0, uniform(source(line, 0)));
      case V_ACCVGPR_READ_B32, V_ACCVGPR_WRITE_B32, V_ACCVGPR_MOV_B32 ->
          set(it, 0, source(line, 0));
      case V_READFIRSTLANE_B32 -> set(it, 0, uniform(source(line, 0)));
      case V_READLANE_B32 ->
          set(
              it,
              0,
              List.of(builder.intrinsic(Intrinsic.AMDGCN_READLANE, word(line, 0), word(line, 1))));
      case V_WRITELANE_B32 -> {
        Value value = uniform(source(line, 0)).getFirst();
        set(
            it,
            0,
            List.of(
                builder.intrinsic(Intrinsic.AMDGCN_WRITELANE, value, word(line, 1), old(it, 0))));
      }
      case V_SWAP_B32 -> {
        Value first = old(it, 0);
        set(it, 0, List.of(old(it, 1)));
        set(it, 1, List.of(first));
      }
      default -> {
        if (it.opcode().signature().writesExec() && it.opcode().format().isSalu()) saveExec(line);
        else if (it.opcode().format().isMatrix()) {
          multiply(line);
        } else {
          generic(line);
        }
      }
    }
  }

  private void checkSizes(Line line) {
    Instruction it = line.instruction();
    for (int i = 0; i < it.results().size(); i++) {
      checkSize(it.result(i), it.opcode().results().get(i));
    }
    for (int i = 0; i < it.sources().size(); i++) {
      checkSize(it.source(i), it.opcode().sources().get(i));
    }
  }

  private void checkSize(Operand operand, OperandType type) {
    if (!(operand instanceof Register register)
        || register.isNull()
        || type == OperandType.ADDRESS) {
      return;
    }
    int wanted = type.registers(target);
    boolean isWideMask = type == OperandType.MASK && register.count() == 2;
    if (register.count() != wanted && !isWideMask) {
      throw new IllegalArgumentException(
          "an operand has " + 32 * register.count() + " bits instead of " + 32 * wanted);
    }
  }

  private List<Value> source(Line line, int index) {
    return switch (line.instruction().source(index)) {
      case Register register ->
          registers.read(builder, register, line.wordsOfSource(index, target));
      case Operand.Constant(long bits) ->
          Registers.wordsOf(
              builder, Constant.of(Type.integer(32 * line.wordsOfSource(index, target)), bits));
      default -> throw new IllegalArgumentException("'off' is not expected");
    };
  }

  private Value word(Line line, int index) {
    return source(line, index).getFirst();
  }

  private Value old(Instruction it, int result) {
    return registers.oldWord(builder, (Register) it.result(result), 0);
  }

  private void set(Instruction it, int result, List<Value> words) {
    registers.write(builder, (Register) it.result(result), words);
  }

  private List<Value> uniform(List<Value> words) {
    return words.stream()
        .map(word -> builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, word))
        .toList();
  }

  private void saveExec(Line line) {
    List<Value> words = uniform(source(line, 0));
    Type type = Type.integer(32 * words.size());
    Register exec = Register.sgpr(Register.EXEC.index(), words.size());
    List<Value> before = registers.read(builder, exec, words.size());
    Value lanes = builder.concatenate(before, type);
    Value given = builder.concatenate(words, type);
    Value after =
        switch (line.opcode()) {
          case S_AND_SAVEEXEC_B32, S_AND_SAVEEXEC_B64 -> builder.and(given, lanes);
          case S_OR_SAVEEXEC_B32, S_OR_SAVEEXEC_B64 -> builder.or(given, lanes);
          case S_XOR_SAVEEXEC_B32, S_XOR_SAVEEXEC_B64 -> builder.xor(given, lanes);
          case S_ANDN1_SAVEEXEC_B32, S_ANDN1_SAVEEXEC_B64 -> builder.and(builder.not(given), lanes);
          case S_ORN1_SAVEEXEC_B32, S_ORN1_SAVEEXEC_B64 -> builder.or(builder.not(given), lanes);
          case S_ANDN2_SAVEEXEC_B32, S_ANDN2_SAVEEXEC_B64 -> builder.and(given, builder.not(lanes));
          case S_ORN2_SAVEEXEC_B32, S_ORN2_SAVEEXEC_B64 -> builder.or(given, builder.not(lanes));
          default -> throw new IllegalStateException("no rule for " + line.opcode());
        };
    set(line.instruction(), 0, before);
    registers.writeMask(builder, exec, after);
    registers.write(
        builder,
        Register.SCC,
        List.of(builder.zext(builder.compare(Predicate.NE, after, 0), Type.I32)));
  }

  private void multiply(Line line) {
    Instruction it = line.instruction();
    Register result = (Register) it.result(0);
    List<Value> words = new ArrayList<>(source(line, 0));
    words.addAll(source(line, 1));
    if (it.addend() instanceof Register addend) {
      words.addAll(registers.read(builder, addend, result.count()));
    } else if (it.addend() instanceof Operand.Constant(long bits)
        && (bits == 0 || it.opcode().matrix().result().bits() == 32)) {
      words.addAll(Collections.nCopies(result.count(), Constant.i32(bits)));
    } else {
      throw new IllegalArgumentException("its C must be registers or 0");
    }
    if (it.opcode().signature().accumulates()) words.addAll(source(line, 2));
    String text = Printer.printMatrix(it, target);
    set(
        it,
        0,
        Registers.wordsOf(
            builder, builder.assembly(Intrinsic.GCN_MATRIX, text, result.count(), words)));
  }

  private void generic(Line line) {
    Instruction it = line.instruction();
    Opcode opcode = it.opcode();
    boolean writesScc = opcode.signature().writesScc();
    int total = writesScc ? 1 : 0;
    for (int i = 0; i < it.results().size(); i++) {
      total += opcode.results().get(i).registers(target);
    }
    Intrinsic kind =
        line.hasEffect() || inOrder
            ? Intrinsic.GCN_EFFECT
            : line.crossesLanes() ? Intrinsic.GCN_CROSS_LANE : Intrinsic.GCN_PURE;
    List<Value> words =
        Registers.wordsOf(builder, builder.assembly(kind, line.text(), total, inputs(line)));
    int next = 0;
    for (int i = 0; i < it.results().size(); i++) {
      List<Value> result = words.subList(next, next + opcode.results().get(i).registers(target));
      next += result.size();
      if (line.isScalarResult(i)) result = uniform(result);
      set(it, i, result);
      if (opcode.signature().writesExec()) registers.write(builder, Register.EXEC, result);
    }
    if (writesScc) registers.write(builder, Register.SCC, uniform(List.of(words.getLast())));
  }

  private List<Value> inputs(Line line) {
    Instruction it = line.instruction();
    List<Value> inputs = new ArrayList<>();
    for (int i = 0; i < it.sources().size(); i++) {
      if (!(it.source(i) instanceof Register)) continue;
      // A buffer's parts may differ between lanes, as in clang's builtins.
      boolean isUniform = line.isScalarSource(i) && it.opcode().format() != Format.MUBUF;
      inputs.addAll(isUniform ? uniform(source(line, i)) : source(line, i));
    }
    for (Register implicit : it.opcode().signature().implicitSources()) {
      int count = implicit.equals(Register.VCC) ? target.maskRegisters() : 1;
      inputs.addAll(uniform(registers.read(builder, implicit, count)));
    }
    int kept = !line.keepsResult() ? 0 : it.sources().isEmpty() ? 2 : 1;
    for (int i = 0; i < kept; i++) {
      Register result = (Register) it.result(i);
      for (int word = 0; word < result.count(); word++) {
        inputs.add(registers.oldWord(builder, result, word));
      }
    }
    return inputs;
  }
}
