package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.memory.AllocaUses.Access;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads a local table, or a kernel's struct argument, where it was copied from if it never changes.
 */
final class ConstantCopies {
  private ConstantCopies() {}

  static boolean forward(Instruction alloca, AllocaUses uses) {
    Instruction copy = null;
    for (Access access : uses.accesses()) {
      if (!access.writes()) continue;
      if (copy != null || !access.instruction().is(Intrinsic.MEMCPY) || access.offset() != 0) {
        return false;
      }
      if (access.size() != alloca.allocation().size()) return false;
      copy = access.instruction();
    }
    if (copy == null) return false;
    Pointers.Offset source = Pointers.offsetInObject(copy.operand(1));
    Value base = source.base();
    boolean constant = base.type().addressSpace() == AddressSpace.CONSTANT;
    if (!(base instanceof GlobalVariable variable
        ? constant || variable.isReadOnly()
        : constant && base instanceof Argument)) {
      return false;
    }
    int alignment = Flags.bulkAlignment(copy.flags());
    copy.erase();

    Builder builder = Builder.before(alloca);
    Map<Value, Value> moved = new HashMap<>();
    moved.put(alloca, builder.offset(base, source.bytes()));
    for (Instruction pointer : uses.pointers()) {
      if (pointer == alloca) continue;
      Value inner = moved.getOrDefault(pointer.operand(0), base);
      builder.positionBefore(pointer);
      moved.put(
          pointer,
          pointer.is(Op.PTRADD)
              ? builder.ptrAdd(inner, pointer.operand(1), pointer.flags() & Flags.INBOUNDS)
              : inner);
    }
    for (Access access : uses.accesses()) {
      if (access.writes()) continue;
      Instruction reader = access.instruction();
      int index = reader.is(Op.LOAD) ? 0 : 1;
      reader.setOperand(index, moved.getOrDefault(reader.operand(index), base));
      if (reader.is(Op.LOAD)) {
        reader.setDetail(
            reader.access().withAlignment(Math.min(alignment, reader.access().alignment())));
      } else {
        reader.setFlags(
            Flags.ofBulkAlignment(Math.min(alignment, Flags.bulkAlignment(reader.flags()))));
      }
    }
    for (Instruction pointer : uses.pointers().reversed()) pointer.erase();
    return true;
  }
}
