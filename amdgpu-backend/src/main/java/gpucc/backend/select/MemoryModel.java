package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Caches;
import gpucc.backend.mir.Inst;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.SyncScope;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Modifiers;
import gpucc.isa.Target;
import java.util.List;

/**
 * The cache bits, waits and cache operations of atomics, fences and volatile accesses, after the
 * "Memory Model" section of LLVM's AMDGPUUsage.
 */
final class MemoryModel {
  private static final int EVERYTHING = Inst.LOADS | Inst.STORES | Inst.LDS;

  private final Emitter emit;
  private final Target target;
  private final Caches caches;

  MemoryModel(Emitter emit, Target target) {
    this.emit = emit;
    this.target = target;
    this.caches = new Caches(target);
  }

  /** The cache bits of a vector memory instruction. */
  int cacheFlags(Instruction access) {
    boolean isVolatile = access.has(Flags.VOLATILE) && (access.is(Op.LOAD) || access.is(Op.STORE));
    if (!isVolatile && !access.access().isAtomic()) return 0;
    SyncScope scope = isVolatile ? SyncScope.SYSTEM : access.access().scope();
    if (scope.compareTo(SyncScope.WORKGROUP) < 0) return 0;
    if (target.atLeast(Generation.GFX12)) return caches.scopeFlags(scope);
    if (!access.is(Op.LOAD) && !access.is(Op.STORE)) {
      return target.has(Feature.SCOPE_CACHE_BITS) && scope == SyncScope.SYSTEM ? Modifiers.SC1 : 0;
    }
    if (target.has(Feature.SCOPE_CACHE_BITS)) return caches.scopeFlags(scope);
    boolean device = scope != SyncScope.WORKGROUP;
    int noAllocate = isVolatile && target.generation() == Generation.GFX11 ? Modifiers.DLC : 0;
    if (access.is(Op.STORE)) return noAllocate;
    return switch (target.generation()) {
      case GFX10 -> device ? Modifiers.GLC | Modifiers.DLC : Modifiers.GLC;
      case GFX11 -> Modifiers.GLC | noAllocate;
      default -> device ? Modifiers.GLC : 0;
    };
  }

  /** What has to come before an access or a fence. */
  void before(Instruction access) {
    MemoryAccess order = access.access();
    // On gfx1200 a store at system scope may otherwise pass earlier accesses.
    if (target.family() == Family.GFX1200
        && access.is(Op.STORE)
        && !order.isAtomic()
        && cacheFlags(access) == Modifiers.SCOPE_SYS) {
      await(EVERYTHING | Inst.SCALAR_LOADS);
    }
    if (access.is(Op.LOAD)) {
      if (order.ordering() == Ordering.SEQ_CST) drain(order.scope(), EVERYTHING);
    } else if (order.ordering().releases()) {
      add(caches.writeBack(order.scope()));
      drain(order.scope(), EVERYTHING);
    } else if (access.is(Op.FENCE)) {
      drain(order.scope(), EVERYTHING);
    }
  }

  /** What has to come after an access or a fence. */
  void after(Instruction access, boolean lds) {
    MemoryAccess order = access.access();
    if (order.ordering().acquires() && !access.is(Op.STORE)) {
      if (!access.is(Op.FENCE)) drain(order.scope(), lds ? Inst.LDS : EVERYTHING);
      add(caches.invalidate(order.scope()));
    } else if (access.has(Flags.VOLATILE) && !order.isAtomic() && !lds) {
      await(access.is(Op.LOAD) ? Inst.LOADS : Inst.STORES);
    }
  }

  private void drain(SyncScope scope, int accesses) {
    if (scope.compareTo(SyncScope.WORKGROUP) < 0) {
      await(0);
    } else if (scope == SyncScope.WORKGROUP && !target.atLeast(Generation.GFX10)) {
      await(Inst.LDS);
    } else {
      await(accesses);
    }
  }

  /** Waits for some kinds of access; with none, only keeps the compiler from reordering. */
  void await(int accesses) {
    emit.add(new Inst(Inst.Kind.WAIT, Inst.NONE, Arg.imm(accesses)).ordered());
  }

  private void add(List<gpucc.isa.Instruction> controls) {
    for (gpucc.isa.Instruction control : controls) {
      emit.add(Inst.of(control.opcode()).with(control.modifiers()).ordered());
    }
  }
}
