package gpucc.backend.expand;

import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Flags;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.SyncScope;
import gpucc.ir.analysis.Pointers;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Opcode;
import gpucc.isa.Target;

/**
 * Which atomic instructions are right on every kind of memory that an atomic may touch. Managed and
 * pinned memory is fine-grained: its atomics leave the L2 cache, and those that the fabric or PCIe
 * lacks do nothing (ROCm's "Hardware atomics operation support", and LLVM's SIISelLowering).
 */
record AtomicSupport(Target target) {
  /** Whether an instruction would do for the atomic, had it this operation and address space. */
  boolean isNative(Instruction atomic, AtomicOp operation, int space) {
    boolean wide = atomic.type().bits() == 64;
    if (operation == AtomicOp.XCHG || operation == AtomicOp.ADD) return true;
    if (operation == AtomicOp.NAND || operation == AtomicOp.FSUB || atomic.type().isVector()) {
      return false;
    }
    if (space == AddressSpace.LOCAL) {
      return operation != AtomicOp.FADD || !wide || target.has(Opcode.DS_ADD_F64);
    }
    if (!atomic.type().isFloat()) return atomic.has(Flags.NO_REMOTE_MEMORY) || isServed(atomic);
    Opcode opcode =
        switch (operation) {
          case FADD -> wide ? Opcode.GLOBAL_ATOMIC_ADD_F64 : Opcode.GLOBAL_ATOMIC_ADD_F32;
          case FMIN -> wide ? Opcode.GLOBAL_ATOMIC_MIN_F64 : Opcode.GLOBAL_ATOMIC_MIN_F32;
          default -> wide ? Opcode.GLOBAL_ATOMIC_MAX_F64 : Opcode.GLOBAL_ATOMIC_MAX_F32;
        };
    if (!target.has(space == AddressSpace.FLAT ? opcode.in(Format.FLAT) : opcode)
        || !isServed(atomic)) {
      return false;
    }
    if (opcode != Opcode.GLOBAL_ATOMIC_ADD_F32
        || !target.family().within(Family.GFX908, Family.GFX90A)) {
      return true;
    }
    // These two flush denormals, and the first returns nothing.
    return atomic.has(Flags.IGNORE_DENORMAL_MODE)
        && (atomic.isUnused() || target.family() == Family.GFX90A);
  }

  /** Whether the device carries out any operation by itself, in the atomic's scope. */
  private boolean isServed(Instruction atomic) {
    if (target.has(Feature.SYSTEM_SCOPE_ATOMICS) || isCoarseGrained(atomic)) return true;
    return target.has(Feature.FINE_GRAINED_ATOMICS)
        && (atomic.access().scope() != SyncScope.SYSTEM || atomic.has(Flags.NO_REMOTE_MEMORY));
  }

  /** The loader puts variables in the device's own memory. A managed one is behind a pointer. */
  private static boolean isCoarseGrained(Instruction atomic) {
    return atomic.has(Flags.NO_FINE_GRAINED_MEMORY)
        || Pointers.object(atomic.pointer()) instanceof GlobalVariable;
  }
}
