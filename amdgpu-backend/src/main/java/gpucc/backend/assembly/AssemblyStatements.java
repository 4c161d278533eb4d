package gpucc.backend.assembly;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces each statement of inline assembly by an intrinsic for each of its instructions.
 * Registers become values, so the backend still allocates them, and places waits and idle cycles.
 */
public final class AssemblyStatements {
  private AssemblyStatements() {}

  public static void run(Function function, Target target) {
    if (statementsIn(function.blocks()).isEmpty()) return;
    Edges.removeUnreachable(function);
    Variables variables = new Variables(function);
    Registers registers = new Registers(variables, target);
    List<Statement> statements = new ArrayList<>();
    for (Instruction call : statementsIn(Cfg.reversePostOrder(function))) {
      statements.add(new Statement(call, registers, target));
    }
    // From the last, so that a split moves each instruction once.
    for (Statement statement : statements.reversed()) statement.makeRoom();
    for (Statement statement : statements) statement.expand();
    variables.promote();
    DeadCode.run(function);
  }

  private static List<Instruction> statementsIn(List<Block> blocks) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : blocks) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.is(Op.INTRINSIC) && it.intrinsic().isAssemblyStatement()) found.add(it);
      }
    }
    return found;
  }
}
