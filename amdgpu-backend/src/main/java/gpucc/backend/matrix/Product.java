package gpucc.backend.matrix;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.MatrixElement;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A matrix product, and the four instructions right after it that take its result apart. */
record Product(Instruction call, List<Instruction> results) {
  private static final int FIRST_OF_A = 1;
  private static final int FIRST_OF_B = 5;
  private static final int FIRST_OF_C = 7;

  static Product of(Instruction call) {
    List<Instruction> users = call.users();
    Builder builder = new Builder();
    builder.positionAfter(call);
    List<Instruction> results = new ArrayList<>();
    for (int i = 0; i < call.type().memberCount(); i++) {
      results.add((Instruction) builder.extractElement(call, i));
    }
    for (Instruction user : users) {
      if (!user.is(Op.EXTRACTELEMENT)) throw user.error("a matrix product is used as a vector");
      user.replaceWith(results.get((int) user.constantOperand(1)));
    }
    return new Product(call, results);
  }

  /** The words of A and B. */
  static List<Value> factors(Instruction call) {
    return call.operands().subList(FIRST_OF_A, FIRST_OF_C);
  }

  MatrixElement element() {
    return MatrixElement.values()[(int) call.constantOperand(0)];
  }

  /** How many tiles deep the factors are, leaving out a second that is only padding. */
  int steps() {
    return left(1).equals(Pair.twice(Constant.i32(0))) && right(1).isConstant(0) ? 1 : 2;
  }

  Pair left(int step) {
    return new Pair(call.operand(FIRST_OF_A + 2 * step), call.operand(FIRST_OF_A + 2 * step + 1));
  }

  Value right(int step) {
    return call.operand(FIRST_OF_B + step);
  }

  /** C's even or odd columns. */
  Pair addend(int column) {
    return new Pair(call.operand(FIRST_OF_C + column), call.operand(FIRST_OF_C + 2 + column));
  }

  Pair result(int column) {
    return new Pair(results.get(column), results.get(2 + column));
  }
}
