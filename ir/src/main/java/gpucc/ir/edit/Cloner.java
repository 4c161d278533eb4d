package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies blocks into a function. Values and blocks that have no copy stand for themselves. */
public final class Cloner {
  private final Map<Local, Value> values = new HashMap<>();
  private final Map<Block, Block> blocks = new HashMap<>();

  /** Says what a value becomes; an instruction that is mapped beforehand is not copied. */
  public void map(Local original, Value replacement) {
    values.put(original, replacement);
  }

  public Value value(Value original) {
    return original instanceof Local local ? values.getOrDefault(local, original) : original;
  }

  public Block block(Block original) {
    return blocks.getOrDefault(original, original);
  }

  /** Copies blocks that are listed with definitions before uses, as in reverse post-order. */
  public List<Block> copy(List<Block> originals, Function destination) {
    List<Block> copies = new ArrayList<>(originals.size());
    for (Block original : originals) {
      copies.add(destination.addBlock(original.name()));
      blocks.put(original, copies.getLast());
    }
    List<Instruction> phis = new ArrayList<>();
    for (Block original : originals) {
      Block target = block(original);
      for (Instruction instruction : original) {
        if (instruction.is(Op.PHI)) {
          if (values.containsKey(instruction)) continue;
          phis.add(instruction);
          Instruction phi = new Instruction(Op.PHI, instruction.type(), instruction.flags(), null);
          values.put(instruction, phi);
          target.append(phi);
        } else {
          target.append(copy(instruction));
        }
      }
    }
    for (Instruction phi : phis) {
      Instruction copy = (Instruction) value(phi);
      for (int n = 0; n < phi.operandCount(); n++) {
        copy.addIncoming(value(phi.operand(n)), block(phi.incomingBlock(n)));
      }
    }
    return copies;
  }

  /** A copy of anything but a phi, in no block yet. */
  public Instruction copy(Instruction original) {
    Value[] operands = original.operandArray();
    for (int n = 0; n < operands.length; n++) operands[n] = value(operands[n]);
    Instruction copy =
        new Instruction(
            original.op(), original.type(), original.flags(), original.detail(), operands);
    copy.setLocation(original.location());
    copy.setName(original.name());
    if (original.op().isTerminator()) {
      List<Block> targets = new ArrayList<>();
      for (Block successor : original.successors()) targets.add(block(successor));
      copy.setSuccessors(targets);
    } else {
      values.put(original, copy);
    }
    return copy;
  }
}
