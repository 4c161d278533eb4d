package gpucc.emulator.check;

import static gpucc.emulator.decode.Category.LDS;
import static gpucc.emulator.decode.Category.SALU;
import static gpucc.emulator.decode.Category.SMEM;
import static gpucc.emulator.decode.Category.VALU;
import static gpucc.emulator.decode.Category.VMEM;

import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.RegisterSet;
import gpucc.isa.Format;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.WaitCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** On gfx1010 to gfx1013, some units do not wait for another's read before they write. */
final class UnguardedReads implements Tracker {
  private static final RegisterSet EXEC = RegisterSet.of(Register.EXEC);
  private static final RegisterSet SGPRS = RegisterSet.of(Register.sgpr(0, Register.M0.index()));

  private final Target target;

  /** clang looks neither across calls nor at the {@code exec} that an instruction implies. */
  private final boolean strict;

  private final Set<Located> vectorAccesses = new LinkedHashSet<>();
  private final Set<Located> scalarLoads = new LinkedHashSet<>();
  private final List<Located> clause = new ArrayList<>();
  private @Nullable Located readerOfExec;
  private @Nullable Located lastAccess;
  private boolean branchedSince;

  UnguardedReads(Target target, boolean strict) {
    this.target = target;
    this.strict = strict;
  }

  @Override
  public void issue(Located next) {
    if (next.is(VALU)) {
      vectorOperation(next);
    } else if (next.is(VMEM) || next.is(LDS)) {
      access(next);
    } else {
      scalarOperation(next);
    }
    if (next.is(SMEM) && target.xnack().mayBeOn()) {
      WaitStates.checkReplay(clause, next);
      clause.addFirst(next);
    } else {
      clause.clear();
    }
  }

  private void vectorOperation(Located next) {
    for (Located load : scalarLoads) {
      if (load.reads.sharesScalar(next.writes)) {
        throw new OrderViolation(
            "hazard: a scalar load, then a VALU write of its source, needs an SALU instruction in between",
            load);
      }
    }
    if (readerOfExec != null && next.writes.sharesScalar(EXEC)) {
      throw new OrderViolation(
          "hazard: a read of exec, then a VALU write of it, needs s_waitcnt_depctr sa_sdst(0)",
          readerOfExec);
    }
    if (next.writes.sharesScalar(SGPRS)) readerOfExec = null;
    vectorAccesses.clear();
  }

  private void access(Located next) {
    if (lastAccess != null && branchedSince && lastAccess.category != next.category) {
      throw new OrderViolation(
          "hazard: accesses of LDS and of memory, with a branch in between, need s_waitcnt_vscnt 0",
          lastAccess);
    }
    lastAccess = next;
    branchedSince = false;
    readerOfExec = next;
    vectorAccesses.add(next);
  }

  private void scalarOperation(Located next) {
    checkScalarWrite(next);
    Opcode opcode = next.opcode;
    boolean leaves = opcode == Opcode.S_SWAPPC_B64 || opcode == Opcode.S_SETPC_B64;
    boolean forgets = leaves && !strict;
    boolean waitsForAll = opcode == Opcode.S_WAITCNT && next.instruction.immediate() == 0;
    if (forgets || waitsForAll || AluWait.VM_VSRC.isDrainedBy(next)) vectorAccesses.clear();
    if (forgets || AluWait.SA_SDST.isDrainedBy(next)) readerOfExec = null;
    if (next.reads.sharesScalar(EXEC)) readerOfExec = next;
    if (forgets || (opcode == Opcode.S_WAITCNT_VSCNT && next.instruction.immediate() == 0)) {
      lastAccess = null;
    }
    branchedSince = lastAccess != null && (branchedSince || leaves || opcode.isBranch());
    if (next.is(SMEM)) {
      scalarLoads.add(next);
    } else if (leaves || finishesScalarReads(next)) {
      scalarLoads.clear();
    }
  }

  private void checkScalarWrite(Located next) {
    RegisterSet written = strict ? next.writes : new RegisterSet();
    for (Operand result : strict ? List.<Operand>of() : next.instruction.results()) {
      if (result instanceof Register register) written.addAll(RegisterSet.of(register));
    }
    for (Located access : vectorAccesses) {
      if (written.sharesScalar(EXEC) || written.sharesScalar(access.reads)) {
        throw new OrderViolation(
            "hazard: a vector access, then a scalar write of its source, needs s_waitcnt_depctr vm_vsrc(0)",
            access);
      }
    }
  }

  private boolean finishesScalarReads(Located next) {
    if (next.opcode == Opcode.S_WAITCNT) {
      return WaitCounts.decode(next.instruction.immediate(), target).lgkm() == 0;
    }
    return next.is(SALU) && next.opcode.format() != Format.SOPP;
  }

  @Override
  public Tracker copy() {
    UnguardedReads copy = new UnguardedReads(target, strict);
    copy.vectorAccesses.addAll(vectorAccesses);
    copy.scalarLoads.addAll(scalarLoads);
    copy.clause.addAll(clause);
    copy.readerOfExec = readerOfExec;
    copy.lastAccess = lastAccess;
    copy.branchedSince = branchedSince;
    return copy;
  }

  @Override
  public void describe(List<Object> key) {
    key.add(
        Arrays.asList(
            vectorAccesses, scalarLoads, clause, readerOfExec, lastAccess, branchedSince));
  }
}
