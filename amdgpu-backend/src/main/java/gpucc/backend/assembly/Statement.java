package gpucc.backend.assembly;

import gpucc.backend.wave.LaneValues;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The control flow of one statement. Labels become blocks. The real {@code exec} never changes:
 * where the statement writes it, each vector instruction is under a branch on the lane's bit.
 */
final class Statement {
  private final Instruction call;
  private final Registers registers;
  private final Target target;
  private final Builder builder;
  private final Source source;
  private final Operations operations;
  private final Map<Integer, Block> labelled = new HashMap<>();
  private final boolean changesExec;

  /** Whether its instructions only compute, and so can stand among those around it. */
  private final boolean isPlain;

  Statement(Instruction call, Registers registers, Target target) {
    this.call = call;
    this.registers = registers;
    this.target = target;
    builder = Builder.before(call);
    source = new Source(call, target);
    changesExec = source.checkRestores("exec", Line::writesExec);
    boolean changesMode = source.checkRestores("the floating-point mode", Line::writesMode);
    operations = new Operations(builder, registers, target, changesMode);
    isPlain = !changesExec && !changesMode && source.onlyComputes();
  }

  /** Starts a block at the statement, if it needs blocks of its own. */
  void makeRoom() {
    if (isPlain) return;
    Block first = call.block();
    Block after = first.splitAt(call, "assembled");
    Builder.atEnd(first).branch(after);
  }

  void expand() {
    if (isPlain) {
      builder.positionBefore(call);
    } else {
      Block first = call.block().predecessors().getFirst();
      first.terminator().erase();
      builder.positionAtEnd(first);
    }
    builder.setLocation(call.location());
    registers.beginStatement(builder, call.operands().subList(1, call.operandCount()));
    Value entered = registers.readMask(builder, Register.EXEC);
    for (int n = 0; n < source.lines.size(); n++) {
      passLabels(n);
      Line line = source.lines.get(n);
      try {
        translate(line, n, entered);
      } catch (IllegalArgumentException e) {
        throw source.error(line.text(), String.valueOf(e.getMessage()));
      }
    }
    passLabels(source.lines.size());
    if (changesExec) trapIfAny(builder.and(entered, builder.not(exec())));
    if (!isPlain) builder.branch(call.block());
    builder.positionBefore(call);
    giveResults();
  }

  private void passLabels(int position) {
    if (!source.isLabelled(position)) return;
    builder.branch(blockAt(position));
    builder.positionAtEnd(blockAt(position));
  }

  private Block blockAt(int position) {
    return labelled.computeIfAbsent(position, _ -> newBlock());
  }

  private Block newBlock() {
    return builder.function().addBlock("asm");
  }

  private Value exec() {
    return registers.readMask(builder, Register.EXEC);
  }

  private void translate(Line line, int position, Value entered) {
    Opcode opcode = line.opcode();
    if (opcode.isBranch()) {
      Operand.Symbol label = (Operand.Symbol) line.instruction().source(0);
      Block next = newBlock();
      Block there = blockAt(source.positionOf(label.name(), position));
      if (opcode == Opcode.S_BRANCH) builder.branch(there);
      else builder.branch(isTaken(opcode), there, next);
      builder.positionAtEnd(next);
    } else if (opcode == Opcode.S_ENDPGM) {
      builder.intrinsic(Intrinsic.GPUCC_EXIT);
      builder.unreachable();
      builder.positionAtEnd(newBlock());
    } else if (changesExec && line.heedsExec()) {
      trapIfAny(builder.and(exec(), builder.not(entered)));
      translateUnderExec(line);
    } else {
      operations.translate(line);
    }
  }

  private Value isTaken(Opcode branch) {
    Register tested =
        switch (branch) {
          case S_CBRANCH_SCC0, S_CBRANCH_SCC1 -> Register.SCC;
          case S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ -> Register.VCCZ;
          default -> Register.EXECZ;
        };
    boolean ifSet =
        branch == Opcode.S_CBRANCH_SCC1
            || branch == Opcode.S_CBRANCH_VCCZ
            || branch == Opcode.S_CBRANCH_EXECZ;
    Value bit =
        builder.intrinsic(
            Intrinsic.AMDGCN_READFIRSTLANE, registers.read(builder, tested, 1).getFirst());
    return builder.compare(ifSet ? Predicate.NE : Predicate.EQ, bit, 0);
  }

  /** Lanes that the code around has switched off cannot be switched on, and no others left off. */
  private void trapIfAny(Value lanes) {
    Block trap = newBlock();
    Block next = newBlock();
    builder.branch(builder.compare(Predicate.NE, lanes, 0), trap, next);
    builder.positionAtEnd(trap);
    builder.intrinsic(Intrinsic.TRAP);
    builder.branch(next);
    builder.positionAtEnd(next);
  }

  /** Scalar results are then passed to the lanes that stood aside. */
  private void translateUnderExec(Line line) {
    Value lanes = exec();
    Value lane = builder.zext(LaneValues.lane(builder, target.waveSize()), lanes.type());
    Block enabled = newBlock();
    Block next = newBlock();
    builder.branch(builder.trunc(builder.binary(Op.LSHR, lanes, lane), Type.I1), enabled, next);
    builder.positionAtEnd(enabled);
    operations.translate(line);
    builder.branch(next);
    builder.positionAtEnd(next);
    Value isEmpty = builder.compare(Predicate.EQ, lanes, 0);
    Value first =
        builder.trunc(builder.intrinsic(Intrinsic.CTTZ, lanes, Constant.bool(false)), Type.I32);
    for (Register result : line.scalarResults()) {
      List<Value> words = new ArrayList<>();
      for (Value word : registers.read(builder, result, result.count())) {
        Value shared =
            builder.intrinsic(
                Intrinsic.AMDGCN_READLANE,
                word,
                builder.binary(Op.AND, first, target.waveSize() - 1));
        words.add(builder.select(isEmpty, Constant.i32(0), shared));
      }
      registers.write(builder, result, words);
    }
  }

  /** Each word goes straight to its users, so that those which are uniform are seen to be. */
  private void giveResults() {
    if (call.isUnused()) {
      call.erase();
      return;
    }
    int count = call.type().bits() / 32;
    List<Value> words = registers.read(builder, Registers.operand(0, count), count);
    for (Instruction user : call.users()) {
      if (user.is(Op.EXTRACTELEMENT) && user.operand(1) instanceof Constant.Int index) {
        user.replaceWith(words.get((int) index.value()));
      }
    }
    call.replaceWith(call.type().isVector() ? builder.vector(words) : words.getFirst());
  }
}
