package gpucc.ir.memory;

import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.lower.BulkMemory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is done with an alloca whose address goes nowhere but into plain accesses.
 *
 * @param pointers the alloca and the addresses made from it, each after its own operand
 */
record AllocaUses(List<Instruction> pointers, List<Access> accesses) {
  static final long VARIABLE = Long.MIN_VALUE;

  /** {@code offset} may be {@link #VARIABLE}. */
  record Access(Instruction instruction, long offset, long size, boolean writes) {}

  static List<Instruction> allocas(Function function) {
    List<Instruction> allocas = new ArrayList<>();
    for (Instruction i = function.entry().first(); i != null; i = i.next()) {
      if (i.is(Op.ALLOCA)) allocas.add(i);
    }
    return allocas;
  }

  static @Nullable AllocaUses of(Instruction alloca) {
    List<Instruction> pointers = new ArrayList<>(List.of(alloca));
    List<Long> offsets = new ArrayList<>(List.of(0L));
    List<Access> accesses = new ArrayList<>();
    for (int n = 0; n < pointers.size(); n++) {
      long offset = offsets.get(n);
      for (Use use = pointers.get(n).firstUse(); use != null; use = use.next()) {
        Instruction user = use.user();
        if (user.is(Op.ADDRSPACECAST) || user.is(Op.PTRADD)) {
          pointers.add(user);
          if (user.is(Op.ADDRSPACECAST) || offset == VARIABLE) {
            offsets.add(offset);
          } else {
            offsets.add(
                user.operand(1) instanceof Constant.Int step ? offset + step.value() : VARIABLE);
          }
        } else if (user.isSimpleAccess()
            && use.index() == 0
            && user.accessType().memberCount() == 0) {
          accesses.add(new Access(user, offset, user.accessType().storeSize(), user.is(Op.STORE)));
        } else if (BulkMemory.isBulk(user)
            && user.operand(2) instanceof Constant.Int size
            && size.value() >= 0
            && user.operand(3).isConstant(0)) {
          accesses.add(new Access(user, offset, size.value(), use.index() == 0));
        } else {
          return null;
        }
      }
    }
    return new AllocaUses(pointers, accesses);
  }

  boolean hasVariableOffset() {
    for (Access access : accesses) {
      if (access.offset() == VARIABLE) return true;
    }
    return false;
  }

  boolean hasTypedAccess() {
    return countBulk() < accesses.size();
  }

  boolean hasBulkAccess() {
    return countBulk() > 0;
  }

  private int countBulk() {
    int count = 0;
    for (Access access : accesses) {
      if (access.instruction().is(Op.INTRINSIC)) count++;
    }
    return count;
  }
}
