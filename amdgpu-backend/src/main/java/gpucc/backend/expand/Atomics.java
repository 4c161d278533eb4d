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
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the atomics for which {@link AtomicSupport} has no instruction into those that it has. */
final class Atomics extends Formulas {
  private final AtomicSupport support;

  Atomics(Builder builder, Target target) {
    super(builder);
    this.support = new AtomicSupport(target);
  }

  @Nullable Value expand(Instruction atomic) {
    int space = atomic.pointer().type().addressSpace();
    if (space == AddressSpace.PRIVATE) return unshared(atomic);
    if (atomic.operand(1).type().bits() < 32) return loop(atomic);
    if (atomic.is(Op.CMPXCHG) || support.isNative(atomic, atomic.access().operation(), space)) {
      return null;
    }
    if (hasInstruction(atomic, space)) return instruction(atomic, space);
    boolean quickInLds = space == AddressSpace.FLAT && hasInstruction(atomic, AddressSpace.LOCAL);
    return quickInLds ? bySpace(atomic) : loop(atomic);
  }

  private boolean hasInstruction(Instruction atomic, int space) {
    return support.isNative(atomic, withoutSubtraction(atomic.access().operation()), space);
  }

  /** Additions exist, and cross PCIe, where subtractions do not. */
  private static AtomicOp withoutSubtraction(AtomicOp operation) {
    return switch (operation) {
      case SUB -> AtomicOp.ADD;
      case FSUB -> AtomicOp.FADD;
      default -> operation;
    };
  }

  private Value instruction(Instruction atomic, int space) {
    MemoryAccess access = atomic.access();
    Value operand =
        switch (access.operation()) {
          case SUB -> b.negate(atomic.operand(1));
          case FSUB -> b.fneg(atomic.operand(1), Flags.NONE);
          default -> atomic.operand(1);
        };
    Value pointer = b.addressSpaceCast(atomic.pointer(), space);
    Instruction old =
        b.atomicRmw(
            withoutSubtraction(access.operation()),
            pointer,
            operand,
            access.ordering(),
            access.scope());
    old.setFlags(atomic.flags());
    return old;
  }

  /** Lets the lanes whose flat pointer is into LDS use its instruction. */
  private Value bySpace(Instruction atomic) {
    Block done = atomic.block().splitAt(Objects.requireNonNull(atomic.next()), "updated");
    Block global = splitBefore(atomic, "global");
    Block shared = b.function().addBlock("shared");
    b.branch(b.intrinsic(Intrinsic.AMDGCN_IS_SHARED, atomic.pointer()), shared, global);
    b.positionAtEnd(shared);
    Value inLds = instruction(atomic, AddressSpace.LOCAL);
    b.branch(done);
    b.positionAtEnd(global);
    b.branch(done);
    b.positionBefore(atomic);
    Value elsewhere =
        hasInstruction(atomic, AddressSpace.GLOBAL)
            ? instruction(atomic, AddressSpace.GLOBAL)
            : loop(atomic);
    if (atomic.isUnused()) return elsewhere;
    Instruction old = Builder.phi(done, atomic.type());
    old.addIncoming(inLds, shared);
    old.addIncoming(elsewhere, atomic.block());
    return old;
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
    if (mayOnlyRead(atomic)) {
      Block change = b.function().addBlock("change");
      b.branch(b.compare(Predicate.EQ, desired, seen), done, change);
      b.positionAtEnd(change);
    }
    Instruction swap = b.compareExchange(pointer, seen, desired, access.ordering(), access.scope());
    swap.setFlags(atomic.flags() & Flags.VOLATILE);
    seen.addIncoming(first, entry);
    seen.addIncoming(b.extractValue(swap, 0), swap.block());
    b.branch(b.extractValue(swap, 1), done, loop);
    b.positionBefore(atomic);
    return result(atomic, old);
  }

  /** Whether the update often changes nothing, and then has no effect that a load would lack. */
  private static boolean mayOnlyRead(Instruction atomic) {
    if (atomic.has(Flags.VOLATILE) || atomic.access().ordering() != Ordering.MONOTONIC) {
      return false;
    }
    return atomic.is(Op.CMPXCHG)
        || switch (atomic.access().operation()) {
          case AND, OR, MAX, MIN, UMAX, UMIN, FMAX, FMIN -> true;
          default -> false;
        };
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
