package gpucc.backend.mir;

import gpucc.ir.SyncScope;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** How a target's caches are made coherent at a scope. From gfx10, kernels run in WGP mode. */
public final class Caches {
  private final Target target;

  public Caches(Target target) {
    this.target = target;
  }

  /** The bits that name a scope of a workgroup or more; none where instructions have no scope. */
  public int scopeFlags(SyncScope scope) {
    if (target.has(Feature.SCOPE_CACHE_BITS)) {
      if (scope == SyncScope.WORKGROUP) return Modifiers.SC0;
      return scope == SyncScope.AGENT ? Modifiers.SC1 : Modifiers.SC0 | Modifiers.SC1;
    }
    if (!target.atLeast(Generation.GFX12)) return 0;
    if (scope == SyncScope.WORKGROUP) return groupSharesCache() ? 0 : Modifiers.SCOPE_SE;
    return scope == SyncScope.AGENT ? Modifiers.SCOPE_DEV : Modifiers.SCOPE_SYS;
  }

  /** What a release needs, before its wait, so that earlier stores are seen in the scope. */
  public List<Instruction> writeBack(SyncScope scope) {
    if (scope.compareTo(SyncScope.AGENT) < 0) return List.of();
    boolean system = scope == SyncScope.SYSTEM;
    if (target.has(Feature.SCOPE_CACHE_BITS) || (target.family() == Family.GFX90A && system)) {
      return controls(scope, Opcode.BUFFER_WBL2);
    }
    boolean needed = target.has(Opcode.GLOBAL_WB) && (system || groupSharesCache());
    return needed ? controls(scope, Opcode.GLOBAL_WB) : List.of();
  }

  /** What an acquire needs, after its wait, so that later loads see the stores of the scope. */
  public List<Instruction> invalidate(SyncScope scope) {
    if (scope.compareTo(groupSharesCache() ? SyncScope.AGENT : SyncScope.WORKGROUP) < 0) {
      return List.of();
    }
    if (target.has(Opcode.GLOBAL_INV)) return controls(scope, Opcode.GLOBAL_INV);
    if (target.has(Opcode.BUFFER_GL0_INV)) {
      return scope == SyncScope.WORKGROUP
          ? controls(scope, Opcode.BUFFER_GL0_INV)
          : controls(scope, Opcode.BUFFER_GL1_INV, Opcode.BUFFER_GL0_INV);
    }
    if (target.has(Opcode.BUFFER_INV)) return controls(scope, Opcode.BUFFER_INV);
    return scope == SyncScope.SYSTEM && target.has(Opcode.BUFFER_INVL2)
        ? controls(scope, Opcode.BUFFER_INVL2, Opcode.BUFFER_WBINVL1_VOL)
        : controls(scope, Opcode.BUFFER_WBINVL1_VOL);
  }

  /** Whether all waves of a workgroup go through one first-level cache. */
  private boolean groupSharesCache() {
    return !target.atLeast(Generation.GFX10) || target.family() == Family.GFX1250;
  }

  private List<Instruction> controls(SyncScope scope, Opcode... opcodes) {
    List<Instruction> controls = new ArrayList<>(opcodes.length);
    for (Opcode opcode : opcodes) {
      controls.add(Instruction.of(opcode).with(Modifiers.NONE.withFlags(scopeFlags(scope))));
    }
    return controls;
  }
}
