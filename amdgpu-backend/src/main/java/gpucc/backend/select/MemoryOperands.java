package gpucc.backend.select;

import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.MemoryOperand.Kind;
import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Flags;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Value;
import org.jspecify.annotations.Nullable;

/** Describes a piece of an IR access for the machine passes. */
final class MemoryOperands {
  private MemoryOperands() {}

  static MemoryOperand of(Instruction access, int offset, int bytes) {
    Value pointer = access.pointer();
    int space = pointer.type().addressSpace();
    String name = pointer instanceof Local local ? local.name() : "";
    return new MemoryOperand(
        kind(access, space),
        space == AddressSpace.CONSTANT ? AddressSpace.GLOBAL : space,
        bytes,
        MemoryAccess.alignmentAt(access.access().alignment(), offset),
        access.is(Op.LOAD) && isDereferenceable(access),
        name.isEmpty() ? "ir" : name,
        object(pointer));
  }

  private static Kind kind(Instruction access, int space) {
    if (!access.isSimpleAccess()) {
      return access.is(Op.LOAD) ? Kind.ORDERED_LOAD : Kind.ORDERED_STORE;
    }
    if (access.is(Op.STORE)) return Kind.STORE;
    return space == AddressSpace.CONSTANT || access.has(Flags.INVARIANT)
        ? Kind.INVARIANT_LOAD
        : Kind.LOAD;
  }

  private static boolean isDereferenceable(Instruction load) {
    if (load.has(Flags.DEREFERENCEABLE)) return true;
    Addresses.Split split = Addresses.split(load.pointer(), 0, false);
    long known =
        switch (split.root()) {
          case Instruction call when call.is(Op.CALL) ->
              call.resultAttributes().dereferenceableBytes();
          case Argument argument -> argument.attributes().dereferenceableBytes();
          default -> 0;
        };
    return split.offset() >= 0 && split.offset() + load.type().storeSize() <= known;
  }

  /** The allocation that a pointer is into, if no pointer into another such one can reach it. */
  private static @Nullable Value object(Value pointer) {
    Value root = pointer;
    while (root.is(Op.PTRADD) || root.is(Op.ADDRSPACECAST)) root = ((Instruction) root).operand(0);
    boolean distinct =
        root.is(Op.ALLOCA)
            || (root instanceof GlobalVariable variable
                && !variable.isDeclaration()
                && variable.valueType().size() > 0)
            || (root instanceof Argument argument && argument.attributes().has(Attribute.NO_ALIAS));
    return distinct ? root : null;
  }
}
