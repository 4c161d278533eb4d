package gpucc.backend.select;

import gpucc.backend.mir.Arg;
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
import gpucc.isa.Opcode;
import gpucc.isa.Target;

/**
 * The cache bits, waits and cache operations of atomics, fences and volatile accesses, after the
 * "Memory Model" section of LLVM's AMDGPUUsage. From gfx10, kernels run in WGP mode.
 */
final class MemoryModel {
  private static final int EVERYTHING = Inst.LOADS | Inst.STORES | Inst.LDS;

  private final Emitter emit;
  private final Target target;

  MemoryModel(Emitter emit, Target target) {
    this.emit = emit;
    this.target = target;
  }

  /** The cache bits of a vector memory instruction. */
  int cacheFlags(Instruction access) {
    boolean isVolatile = access.has(Flags.VOLATILE) && (access.is(Op.LOAD) || access.is(Op.STORE));
    if (!isVolatile && !access.access().isAtomic()) return 0;
    SyncScope scope = isVolatile ? SyncScope.SYSTEM : access.access().scope();
    if (scope.compareTo(SyncScope.WORKGROUP) < 0) return 0;
    if (target.atLeast(Generation.GFX12)) return scopeField(scope);
    if (!access.is(Op.LOAD) && !access.is(Op.STORE)) {
      return target.has(Feature.SCOPE_CACHE_BITS) && scope == SyncScope.SYSTEM ? Modifiers.SC1 : 0;
    }
    if (target.has(Feature.SCOPE_CACHE_BITS)) return scopeBits(scope);
    boolean device = scope != SyncScope.WORKGROUP;
    int noAllocate = isVolatile && target.generation() == Generation.GFX11 ? Modifiers.DLC : 0;
    if (access.is(Op.STORE)) return noAllocate;
    return switch (target.generation()) {
      case GFX10 -> device ? Modifiers.GLC | Modifiers.DLC : Modifiers.GLC;
      case GFX11 -> Modifiers.GLC | noAllocate;
      default -> device ? Modifiers.GLC : 0;
    };
  }

  private int scopeField(SyncScope scope) {
    if (scope == SyncScope.WORKGROUP) return groupSharesCache() ? 0 : Modifiers.SCOPE_SE;
    return scope == SyncScope.AGENT ? Modifiers.SCOPE_DEV : Modifiers.SCOPE_SYS;
  }

  private static int scopeBits(SyncScope scope) {
    if (scope == SyncScope.WORKGROUP) return Modifiers.SC0;
    return scope == SyncScope.AGENT ? Modifiers.SC1 : Modifiers.SC0 | Modifiers.SC1;
  }

  /** Whether all waves of a workgroup go through one first-level cache. */
  private boolean groupSharesCache() {
    return !target.atLeast(Generation.GFX10) || target.family() == Family.GFX1250;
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
      writeBack(order.scope());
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
      invalidate(order.scope());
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

  private void writeBack(SyncScope scope) {
    if (scope.compareTo(SyncScope.AGENT) < 0) return;
    if (target.has(Feature.SCOPE_CACHE_BITS)) {
      cache(Opcode.BUFFER_WBL2, scopeBits(scope));
    } else if (target.family() == Family.GFX90A && scope == SyncScope.SYSTEM) {
      cache(Opcode.BUFFER_WBL2, 0);
    } else if (target.has(Opcode.GLOBAL_WB) && (scope == SyncScope.SYSTEM || groupSharesCache())) {
      cache(Opcode.GLOBAL_WB, scopeField(scope));
    }
  }

  private void invalidate(SyncScope scope) {
    if (scope.compareTo(groupSharesCache() ? SyncScope.AGENT : SyncScope.WORKGROUP) < 0) return;
    if (target.has(Opcode.GLOBAL_INV)) {
      cache(Opcode.GLOBAL_INV, scopeField(scope));
    } else if (target.has(Opcode.BUFFER_GL0_INV)) {
      if (scope != SyncScope.WORKGROUP) cache(Opcode.BUFFER_GL1_INV, 0);
      cache(Opcode.BUFFER_GL0_INV, 0);
    } else if (target.has(Opcode.BUFFER_INV)) {
      cache(Opcode.BUFFER_INV, scopeBits(scope));
    } else {
      if (scope == SyncScope.SYSTEM && target.has(Opcode.BUFFER_INVL2)) {
        cache(Opcode.BUFFER_INVL2, 0);
      }
      cache(Opcode.BUFFER_WBINVL1_VOL, 0);
    }
  }

  private void cache(Opcode opcode, int flags) {
    emit.add(Inst.of(opcode).with(Modifiers.NONE.withFlags(flags)).ordered());
  }
}
