package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts a loop's iterations by running the part of it that depends only on constants. */
final class Simulation {
  private static final int DEPTH_LIMIT = 16;

  private final SimpleLoop loop;
  private Map<Value, Value> values = new HashMap<>();

  private Simulation(SimpleLoop loop) {
    this.loop = loop;
  }

  /** The iteration in which the loop is sure to have ended, or 0 if none up to {@code limit} is. */
  static int largestCount(SimpleLoop loop, Dominators dominators, int limit) {
    List<Instruction> tests = new ArrayList<>();
    for (Block block : loop.loop().exitingBlocks()) {
      if (block.terminator().is(Op.CONDBR) && dominators.dominates(block, loop.latch())) {
        tests.add(block.terminator());
      }
    }
    Simulation run = new Simulation(loop);
    List<Instruction> phis = new ArrayList<>();
    for (Instruction phi : loop.header().phis()) {
      if (!(phi.incomingValue(loop.preheader()) instanceof Constant.Int start)) continue;
      phis.add(phi);
      run.values.put(phi, start);
    }
    for (int count = 1; count <= limit && !run.values.isEmpty(); count++) {
      boolean informative = false;
      for (Instruction test : tests) {
        Value outcome = run.evaluate(test.operand(0), 0);
        if (outcome instanceof Constant.Int flag
            && !loop.loop().contains(test.successor(flag.isZero() ? 1 : 0))) {
          return count;
        }
        informative |= outcome != test.operand(0);
      }
      if (!informative) return 0;
      Map<Value, Value> next = new HashMap<>();
      for (Instruction phi : phis) {
        if (run.evaluate(phi.incomingValue(loop.latch()), 0) instanceof Constant.Int value) {
          next.put(phi, value);
        }
      }
      run.values = next;
    }
    return 0;
  }

  /** A constant, or else some value that the original equals in this iteration. */
  private Value evaluate(Value value, int depth) {
    Value known = values.get(value);
    if (known != null) return known;
    if (!(value instanceof Instruction i)
        || !i.isPure()
        || depth > DEPTH_LIMIT
        || loop.loop().isInvariant(i)) {
      return value;
    }
    Value[] operands = i.operandArray();
    for (int n = 0; n < operands.length; n++) operands[n] = evaluate(operands[n], depth + 1);
    Value folded = Folder.fold(i.op(), i.type(), i.flags(), i.detail(), operands);
    Value result = folded == null ? value : folded;
    values.put(value, result);
    return result;
  }
}
