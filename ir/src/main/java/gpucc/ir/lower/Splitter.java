package gpucc.ir.lower;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The frame of a pass that replaces each value of some types with a list of simpler parts. It
 * visits definitions before uses and handles phis and selects; subclasses rewrite the other
 * operations.
 */
abstract class Splitter {
  final Builder builder = new Builder();
  private final Map<Local, Value[]> parts = new HashMap<>();

  abstract boolean isSplit(Type type);

  abstract List<Type> partTypes(Type type);

  abstract Value[] partsOf(Constant constant);

  /** Takes apart a value that stays, such as an argument, at the builder's position. */
  abstract Value[] takeApart(Value whole);

  /** Handles an instruction whose result or operands are split. */
  abstract void rewrite(Instruction instruction);

  final void split(Function function) {
    if (!isNeeded(function)) return;
    List<Instruction> phis = new ArrayList<>();
    for (Block block : Edges.removeUnreachable(function)) {
      for (Instruction i : block) {
        if (!isAffected(i)) continue;
        builder.positionBefore(i);
        if (i.is(Op.PHI)) {
          phis.add(i);
          List<Type> types = partTypes(i.type());
          Value[] fresh = new Value[types.size()];
          for (int n = 0; n < fresh.length; n++) fresh[n] = builder.phi(types.get(n));
          define(i, fresh);
        } else if (i.is(Op.SELECT) && !isSplit(i.operand(0).type())) {
          define(i, select(i.operand(0), parts(i.operand(1)), parts(i.operand(2))));
        } else if (i.is(Op.FREEZE)) {
          Value[] frozen = parts(i.operand(0)).clone();
          for (int n = 0; n < frozen.length; n++) {
            frozen[n] = builder.emit(Op.FREEZE, frozen[n].type(), 0, null, frozen[n]);
          }
          define(i, frozen);
        } else {
          rewrite(i);
        }
      }
    }
    for (Instruction phi : phis) {
      Value[] fresh = parts(phi);
      for (int k = 0; k < phi.operandCount(); k++) {
        Value[] incoming = parts(phi.operand(k));
        for (int n = 0; n < fresh.length; n++) {
          ((Instruction) fresh[n]).addIncoming(incoming[n], phi.incomingBlock(k));
        }
      }
    }
    DeadCode.run(function);
  }

  private boolean isNeeded(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (isAffected(i)) return true;
      }
    }
    return false;
  }

  private boolean isAffected(Instruction instruction) {
    if (isSplit(instruction.type())) return true;
    for (int n = 0; n < instruction.operandCount(); n++) {
      if (isSplit(instruction.operand(n).type())) return true;
    }
    return false;
  }

  final Value[] select(Value condition, Value[] ifTrue, Value[] ifFalse) {
    Value[] chosen = new Value[ifTrue.length];
    for (int n = 0; n < chosen.length; n++) {
      chosen[n] = builder.select(condition, ifTrue[n], ifFalse[n]);
    }
    return chosen;
  }

  /**
   * The parts of any value; one that is not split is its own only part. Do not change the array.
   */
  final Value[] parts(Value value) {
    if (!isSplit(value.type())) return new Value[] {value};
    if (value instanceof Constant constant) return partsOf(constant);
    Local local = (Local) value;
    Value[] known = parts.get(local);
    if (known == null) {
      Instruction resume = builder.position();
      builder.positionAfter(local);
      known = takeApart(local);
      if (resume != null) builder.positionBefore(resume);
      parts.put(local, known);
    }
    return known;
  }

  /** Records an instruction's parts, or gives its uses to the only part where it is not split. */
  final void define(Instruction instruction, Value... values) {
    if (isSplit(instruction.type())) parts.put(instruction, values);
    else instruction.replaceUsesWith(values[0]);
  }
}
