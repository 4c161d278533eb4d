package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachinePhi;
import gpucc.backend.mir.Slice;
import gpucc.ir.Block;
import gpucc.ir.Instruction;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Chooses the bank of each phi, and connects its inputs once all blocks are selected. */
final class Phis {
  private record Open(Instruction phi, List<MachinePhi> parts) {}

  private final Selection s;
  private final List<Open> open = new ArrayList<>();

  Phis(Selection selection) {
    this.s = selection;
  }

  void declare(Instruction phi) {
    Type type = phi.type();
    boolean mask = type.isInt(1);
    Bank bank = mask || isScalar(phi) ? Bank.SCALAR : Bank.VECTOR;
    int words = mask ? s.target.maskRegisters() : Words.count(type);
    int step = mask || (!type.isAggregate() && type.scalar().bits() == 64) ? Math.min(words, 2) : 1;
    boolean narrow = type.isInt(64) && s.unsignedBits(phi) <= 32;
    if (narrow) {
      words = 1;
      step = 1;
    }
    List<MachinePhi> parts = new ArrayList<>();
    Words value = Words.of();
    while (value.size() < words) {
      Slice result = s.emit.temp(bank, step);
      parts.add(
          new MachinePhi(
              result.temp(), new ArrayList<>(), mask && s.divergence.isJoin(phi.block())));
      value = value.concat(Words.of(result));
    }
    s.function.blocks().get(phi.block().id()).phis().addAll(parts);
    s.set(phi, narrow ? value.concat(Words.of(ZERO)) : value);
    open.add(new Open(phi, parts));
  }

  /** A uniform value stays in a VGPR when that is where it is computed. */
  private boolean isScalar(Instruction phi) {
    if (s.divergence.isDivergent(phi)) return false;
    Block block = phi.block();
    if (s.order.loopOf(block.id()) == block.id()) {
      return !phi.type().scalar().isFloat();
    }
    for (Value input : phi.operands()) {
      if (!s.isScalarResident(input)) return false;
    }
    return true;
  }

  void connect() {
    for (Open entry : open) {
      Instruction phi = entry.phi();
      for (MachineBlock from : s.function.blocks().get(phi.block().id()).predecessors(false)) {
        Value input = phi.incomingValue(s.order.blocks().get(from.index()));
        s.atEndOf(from.index(), () -> addInput(entry.parts(), s.get(input)));
      }
    }
  }

  private boolean addInput(List<MachinePhi> parts, Words value) {
    int next = 0;
    for (MachinePhi part : parts) {
      Words words = value.range(next, part.result().size());
      next += words.size();
      if (part.result().bank() == Bank.SCALAR) words = s.emit.scalar(words);
      Arg joined = words.joined();
      part.inputs().add(joined != null ? joined : s.emit.in(part.result().bank(), words));
    }
    return true;
  }
}
