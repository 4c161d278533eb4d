package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** The symbols that a function's body or a variable's initialiser names, with repeats. */
public record References(List<Global> called, List<Global> others) {
  public static References of(Global global) {
    References found = new References(new ArrayList<>(), new ArrayList<>());
    if (global instanceof Function function) {
      for (Block block : function.blocks()) {
        for (Instruction i = block.first(); i != null; i = i.next()) found.addOperands(i);
      }
    } else if (global instanceof GlobalVariable variable && variable.initializer() != null) {
      found.add(variable.initializer());
    }
    return found;
  }

  private void addOperands(Instruction instruction) {
    Function callee = instruction.is(Op.CALL) ? instruction.calledFunction() : null;
    for (int n = 0; n < instruction.operandCount(); n++) {
      if (callee != null && instruction.operand(n) == callee) {
        called.add(callee);
        callee = null;
      } else {
        add(instruction.operand(n));
      }
    }
  }

  private void add(Value value) {
    if (value instanceof Global global) {
      others.add(global);
    } else if (value instanceof Constant.Address address && address.base() != null) {
      add(address.base());
    } else if (value instanceof Constant.Aggregate aggregate) {
      for (Constant member : aggregate.members()) add(member);
    }
  }
}
