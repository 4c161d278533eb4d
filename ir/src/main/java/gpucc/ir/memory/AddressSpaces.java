package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Edges;
import gpucc.ir.lower.BulkMemory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the flat pointers that always lead into one address space, and accesses memory through a
 * copy of their arithmetic in that space. A pointer that the host has supplied is global.
 */
public final class AddressSpaces {
  private static final int UNDECIDED = -1;

  private final int[] spaces;
  private final Value[] copies;
  private final Builder builder = new Builder();

  private AddressSpaces(Function function) {
    spaces = new int[function.valueCount()];
    copies = new Value[function.valueCount()];
    Arrays.fill(spaces, UNDECIDED);
  }

  public static void run(Function function) {
    List<Instruction> derived = new ArrayList<>();
    List<Instruction> users = new ArrayList<>();
    for (Block block : Edges.removeUnreachable(function)) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (isDerived(i)) {
          derived.add(i);
        } else if (i.operandCount() > 0 && (isFlat(i.operand(0)) || BulkMemory.isBulk(i))) {
          users.add(i);
        }
      }
    }
    if (users.isEmpty()) return;
    AddressSpaces pass = new AddressSpaces(function);
    pass.solve(derived);
    pass.copy(derived);
    for (Instruction user : users) pass.rewrite(user);
    for (Instruction i : derived) {
      // Both forms of a global address are the same bits, so one chain of arithmetic is enough.
      if (pass.space(i) == AddressSpace.GLOBAL && !i.isUnused()) {
        pass.builder.positionAfter(i);
        i.replaceUsesWith(pass.builder.addressSpaceCast(pass.copies[i.id()], AddressSpace.FLAT));
      }
    }
    DeadCode.run(function);
  }

  public static boolean hasFlatAccess(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.op().isMemoryAccess() && isFlat(i.pointer())) return true;
      }
    }
    return false;
  }

  private static boolean isFlat(Value value) {
    return value.type().isPointer() && value.type().addressSpace() == AddressSpace.FLAT;
  }

  private static boolean isDerived(Value value) {
    return isFlat(value) && (value.is(Op.PTRADD) || value.is(Op.PHI) || value.is(Op.SELECT));
  }

  private int space(Value value) {
    if (!isFlat(value)) return AddressSpace.FLAT;
    if (value instanceof Constant.Zero || value instanceof Constant.Undef) return UNDECIDED;
    if (value instanceof Argument argument) {
      return argument.function().isKernel() ? AddressSpace.GLOBAL : AddressSpace.FLAT;
    }
    if (!(value instanceof Instruction i)) return AddressSpace.FLAT;
    if (isDerived(i)) return spaces[i.id()];
    if (i.is(Op.ADDRSPACECAST)) return i.operand(0).type().addressSpace();
    boolean fromHost = i.is(Op.LOAD) && (AliasAnalysis.isInvariant(i) || i.has(Flags.NO_CLOBBER));
    return fromHost ? AddressSpace.GLOBAL : AddressSpace.FLAT;
  }

  private static int join(int a, int b) {
    if (a == UNDECIDED || a == b) return b;
    if (b == UNDECIDED) return a;
    boolean deviceMemory =
        a + b == AddressSpace.GLOBAL + AddressSpace.CONSTANT
            && (a == AddressSpace.GLOBAL || b == AddressSpace.GLOBAL);
    return deviceMemory ? AddressSpace.GLOBAL : AddressSpace.FLAT;
  }

  private void solve(List<Instruction> derived) {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Instruction i : derived) {
        int space = spaces[i.id()];
        for (int n = 0; n < i.operandCount(); n++) {
          if (i.operand(n).type().isPointer()) space = join(space, space(i.operand(n)));
        }
        // Arithmetic on null makes a number, not an address in any one space.
        if (i.is(Op.PTRADD) && i.operand(0) instanceof Constant) space = AddressSpace.FLAT;
        changed |= space != spaces[i.id()];
        spaces[i.id()] = space;
      }
    }
  }

  private void copy(List<Instruction> derived) {
    for (Instruction i : derived) {
      int space = space(i);
      if (space <= AddressSpace.FLAT) continue;
      builder.positionBefore(i);
      copies[i.id()] =
          switch (i.op()) {
            case PHI -> builder.phi(Type.pointer(space));
            case SELECT ->
                builder.select(i.operand(0), in(space, i.operand(1)), in(space, i.operand(2)));
            default -> builder.ptrAdd(in(space, i.operand(0)), i.operand(1), i.flags());
          };
    }
    for (Instruction phi : derived) {
      if (!phi.is(Op.PHI) || space(phi) <= AddressSpace.FLAT) continue;
      for (int n = 0; n < phi.operandCount(); n++) {
        builder.positionBefore(phi.incomingBlock(n).terminator());
        ((Instruction) copies[phi.id()])
            .addIncoming(in(space(phi), phi.operand(n)), phi.incomingBlock(n));
      }
    }
  }

  /** A flat pointer's form in a space that it is known to lead into. */
  private Value in(int space, Value flat) {
    Value specific = flat;
    if (flat instanceof Instruction cast && cast.is(Op.ADDRSPACECAST)) {
      specific = cast.operand(0);
    } else if (flat instanceof Local local && space(flat) > AddressSpace.FLAT) {
      if (copies[local.id()] == null) {
        Builder atDefinition = new Builder();
        atDefinition.positionAfter(local);
        copies[local.id()] = atDefinition.addressSpaceCast(flat, space(flat));
      }
      specific = copies[local.id()];
    }
    return builder.addressSpaceCast(specific, space);
  }

  private void rewrite(Instruction user) {
    builder.positionBefore(user);
    int space = space(user.operand(0));
    if (user.op().isMemoryAccess() || BulkMemory.isBulk(user)) {
      boolean atomic = user.op().isMemoryAccess() && user.access().isAtomic();
      if (space == AddressSpace.CONSTANT && !(user.is(Op.LOAD) && user.isSimpleAccess())) {
        space = AddressSpace.GLOBAL;
      }
      if (space > AddressSpace.FLAT && !(atomic && space == AddressSpace.PRIVATE)) {
        user.setOperand(0, in(space, user.operand(0)));
      }
      if (BulkMemory.isBulk(user) && space(user.operand(1)) > AddressSpace.FLAT) {
        user.setOperand(1, in(space(user.operand(1)), user.operand(1)));
      }
    } else if (user.is(Op.ADDRSPACECAST) && space == user.type().addressSpace()) {
      user.replaceWith(in(space, user.operand(0)));
    } else if (user.is(Op.ICMP) && space > AddressSpace.FLAT && space == space(user.operand(1))) {
      // A loop may step just below an array at address 0, which in 32 bits wraps around.
      Predicate predicate =
          Predicate.find(user.predicate().outcomes(), false, AddressSpace.pointerBits(space) == 32);
      user.replaceWith(
          builder.compare(predicate, in(space, user.operand(0)), in(space, user.operand(1))));
    }
  }
}
