package gpucc.backend.expand;

import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns atomics into compare-and-swap loops unless the target has an instruction that is right on
 * every kind of memory that they may touch (LLVM's AMDGPUUsage, "Atomic instructions").
 */
final class Atomics extends Formulas {
  private final Target target;

  Atomics(Builder builder, Target target) {
    super(builder);
    this.target = target;
  }

  @Nullable Value expand(Instruction atomic) {
    if (atomic.pointer().type().addressSpace() == AddressSpace.PRIVATE) return unshared(atomic);
    Value operand = atomic.operand(1);
    if (operand.type().bits() < 32) return loop(atomic);
    if (atomic.is(Op.CMPXCHG) || isNative(atomic, atomic.access().operation())) return null;
    AtomicOp operation = atomic.access().operation();
    AtomicOp addition = operation == AtomicOp.SUB ? AtomicOp.ADD : AtomicOp.FADD;
    if ((operation != AtomicOp.SUB && operation != AtomicOp.FSUB) || !isNative(atomic, addition)) {
      return loop(atomic);
    }
    Value negated = addition == AtomicOp.ADD ? b.negate(operand) : b.fneg(operand, Flags.NONE);
    Instruction sum =
        b.atomicRmw(
            addition,
            atomic.pointer(),
            negated,
            atomic.access().ordering(),
            atomic.access().scope());
    sum.setFlags(atomic.flags());
    return sum;
  }

  private boolean isNative(Instruction atomic, AtomicOp operation) {
    int space = atomic.pointer().type().addressSpace();
    boolean wide = atomic.type().bits() == 64;
    if (operation == AtomicOp.XCHG) return true;
    if (operation == AtomicOp.NAND || operation == AtomicOp.FSUB || atomic.type().isVector()) {
      return false;
    }
    if (space == AddressSpace.LOCAL) {
      return operation != AtomicOp.FADD || !wide || target.has(Opcode.DS_ADD_F64);
    }
    boolean system = atomic.access().scope() == SyncScope.SYSTEM;
    // Only additions, exchanges and compare-and-swaps cross PCIe.
    if (!atomic.type().isFloat()) {
      return operation == AtomicOp.ADD || !system || staysOnDevice(atomic);
    }
    Opcode opcode =
        switch (operation) {
          case FADD -> wide ? Opcode.GLOBAL_ATOMIC_ADD_F64 : Opcode.GLOBAL_ATOMIC_ADD_F32;
          case FMIN -> wide ? Opcode.GLOBAL_ATOMIC_MIN_F64 : Opcode.GLOBAL_ATOMIC_MIN_F32;
          default -> wide ? Opcode.GLOBAL_ATOMIC_MAX_F64 : Opcode.GLOBAL_ATOMIC_MAX_F32;
        };
    if (!target.has(space == AddressSpace.FLAT ? opcode.in(Format.FLAT) : opcode)
        || !staysOnDevice(atomic)) {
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

  /** Whether the device's own cache carries the operation out, wherever the memory is. */
  private boolean staysOnDevice(Instruction atomic) {
    if (atomic.has(Flags.NO_FINE_GRAINED_MEMORY) || target.family() == Family.GFX1250) return true;
    boolean handlesFineGrained =
        target.family().within(Family.GFX942, Family.GFX950) || target.atLeast(Generation.GFX12);
    return handlesFineGrained
        && (atomic.access().scope() != SyncScope.SYSTEM || atomic.has(Flags.NO_REMOTE_MEMORY));
  }

  /** No other thread sees private memory. */
  private Value unshared(Instruction atomic) {
    int alignment = atomic.access().alignment();
    Value old = b.load(atomic.operand(1).type(), atomic.pointer(), alignment);
    b.store(atomic.pointer(), updated(atomic, old), alignment);
    return result(atomic, old);
  }

  private Value result(Instruction atomic, Value old) {
    if (atomic.is(Op.ATOMICRMW)) return old;
    return Expansions.pair(b, atomic.type(), old, b.compare(Predicate.EQ, old, atomic.operand(1)));
  }

  /** A value of 8 or 16 bits is swapped as a part of its word. */
  private Value loop(Instruction atomic) {
    Type type = atomic.operand(1).type();
    Type bits = Type.integer(type.bits());
    Type word = type.bits() == 64 ? Type.I64 : Type.I32;
    MemoryAccess access = atomic.access();
    Value pointer = atomic.pointer();
    Value shift = Constant.zero(word);
    if (type.bits() < 32 && access.alignment() < 4) {
      Value misalignment =
          b.binary(Op.AND, b.cast(Op.PTRTOINT, pointer, Type.integer(pointer.type().bits())), 3);
      pointer = b.ptrAdd(pointer, b.negate(misalignment), Flags.NONE);
      shift = b.shl(b.resize(misalignment, word, false), 3);
    }
    Value first =
        b.load(
            word,
            pointer,
            MemoryAccess.atomic(word.bits() / 8, Ordering.MONOTONIC, access.scope()),
            Flags.NONE);
    Block entry = atomic.block();
    Block done = splitBefore(atomic, "swapped");
    Block loop = b.function().addBlock("swap");
    b.branch(loop);
    b.positionAtEnd(loop);
    Instruction seen = b.phi(word);
    Value oldBits = b.trunc(b.binary(Op.LSHR, seen, shift), bits);
    Value old = b.reinterpret(oldBits, type);
    Value desired = b.reinterpret(updated(atomic, old), bits);
    if (type.bits() < 32) {
      desired = b.xor(seen, b.binary(Op.SHL, b.zext(b.xor(oldBits, desired), word), shift));
    }
    Instruction swap = b.compareExchange(pointer, seen, desired, access.ordering(), access.scope());
    swap.setFlags(atomic.flags() & Flags.VOLATILE);
    seen.addIncoming(first, entry);
    seen.addIncoming(b.extractValue(swap, 0), loop);
    b.branch(b.extractValue(swap, 1), done, loop);
    b.positionBefore(atomic);
    return result(atomic, old);
  }

  private Value updated(Instruction atomic, Value old) {
    Value operand = atomic.operand(1);
    if (atomic.is(Op.CMPXCHG)) {
      return b.select(b.compare(Predicate.EQ, old, operand), atomic.operand(2), old);
    }
    if (!old.type().isVector()) return apply(atomic.access().operation(), old, operand);
    List<Value> lanes = new ArrayList<>();
    for (int i = 0; i < old.type().memberCount(); i++) {
      lanes.add(
          apply(
              atomic.access().operation(), b.extractElement(old, i), b.extractElement(operand, i)));
    }
    return b.vector(lanes);
  }

  private Value apply(AtomicOp operation, Value old, Value operand) {
    return switch (operation) {
      case XCHG -> operand;
      case ADD -> b.add(old, operand);
      case SUB -> b.sub(old, operand);
      case AND -> b.and(old, operand);
      case NAND -> b.not(b.and(old, operand));
      case OR -> b.or(old, operand);
      case XOR -> b.xor(old, operand);
      case MAX -> call(Intrinsic.SMAX, old, operand);
      case MIN -> call(Intrinsic.SMIN, old, operand);
      case UMAX -> call(Intrinsic.UMAX, old, operand);
      case UMIN -> call(Intrinsic.UMIN, old, operand);
      case FADD -> fadd(old, operand);
      case FSUB -> fsub(old, operand);
      case FMAX -> call(Intrinsic.MAXNUM, old, operand);
      case FMIN -> call(Intrinsic.MINNUM, old, operand);
      case UINC_WRAP ->
          b.select(
              b.compare(Predicate.UGE, old, operand),
              Constant.zero(old.type()),
              b.binary(Op.ADD, old, 1));
      case UDEC_WRAP -> {
        Value less = b.binary(Op.ADD, old, -1);
        yield b.select(b.compare(Predicate.UGE, less, operand), operand, less);
      }
    };
  }
}
