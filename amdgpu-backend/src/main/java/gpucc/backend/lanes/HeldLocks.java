package gpucc.backend.lanes;

import gpucc.ir.AtomicOp;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operation without a mask waits for the lanes behind it, but those that spin for a lock that a
 * waiting lane holds will never come. So where a region has both, each lane notes the address that
 * it polls, and those of its locks. It holds one from a swap that succeeds, or from the turn of its
 * ticket, until it writes there again.
 */
final class HeldLocks {
  /** No lock has these addresses. */
  private static final Constant NOT_HELD = Constant.i32(-1);

  private static final Constant NOT_WANTED = Constant.i32(-3);

  final Instruction wanted;

  /** A variable for each instruction that may take a lock. */
  final Map<Instruction, Instruction> held = new LinkedHashMap<>();

  HeldLocks(Variables variables, Block start, YieldPoints code, Summaries summaries) {
    wanted = variables.create(Type.I32);
    if (!code.countsOnLockstep()) return;
    Builder builder = Builder.before(start.terminator());
    for (Instruction read : code.polledReads) {
      if (!isSwap(read) && ticketOf(read) == null) continue;
      held.put(read, variables.create(Type.I32));
      Variables.write(builder, Objects.requireNonNull(held.get(read)), NOT_HELD);
    }
    if (held.isEmpty()) return;
    Variables.write(builder, wanted, NOT_WANTED);
    List<Instruction> all = new ArrayList<>();
    for (Block block : code.blocks) block.forEach(all::add);
    for (Instruction it : all) {
      if (it.is(Op.CALL)) {
        if ((summaries.ofCall(it).offers() & Events.SIGNAL) != 0) release(it, null);
      } else if (Summaries.isSharedWrite(it) && !held.containsKey(it)) {
        release(it, addressOf(it));
      }
    }
    for (Instruction read : code.polledReads) {
      Variables.write(Builder.before(read), wanted, addressOf(read));
      if (read.is(Op.CMPXCHG)) wantOnlyIfStuck(read, variables, builder);
    }
    held.forEach(HeldLocks::acquire);
  }

  /**
   * A swap that fails with a new value each time is being retried, and will get through. Only one
   * that sees the same value twice spins for a lock.
   */
  private void wantOnlyIfStuck(Instruction swap, Variables variables, Builder atStart) {
    Type type = swap.operand(1).type();
    Instruction before = variables.create(type);
    Instruction hasFailed = variables.create(Type.I1);
    Variables.write(atStart, before, Constant.zero(type));
    Variables.write(atStart, hasFailed, Constant.bool(false));
    Builder builder = Builder.before(Objects.requireNonNull(swap.next()));
    Value seen = builder.extractValue(swap, 0);
    Value isStuck =
        builder.and(
            Variables.read(builder, hasFailed),
            builder.compare(Predicate.EQ, seen, Variables.read(builder, before)));
    Variables.write(builder, wanted, builder.select(isStuck, addressOf(swap), NOT_WANTED));
    Variables.write(builder, before, seen);
    Variables.write(builder, hasFailed, builder.not(builder.extractValue(swap, 1)));
  }

  private static boolean isSwap(Instruction it) {
    return it.is(Op.CMPXCHG)
        || (it.is(Op.ATOMICRMW) && it.access().operation() == AtomicOp.XCHG && it.type().isInt());
  }

  /** The result of an earlier atomic operation that a read is compared with, or null. */
  private static @Nullable Value ticketOf(Instruction read) {
    for (Instruction user : read.users()) {
      if (!user.is(Op.ICMP) || !user.predicate().isEquality()) continue;
      Value other = user.operand(user.operand(0) == read ? 1 : 0);
      if (other instanceof Instruction ticket
          && ticket.is(Op.ATOMICRMW)
          && ticket.block().id() < read.block().id()) {
        return ticket;
      }
    }
    return null;
  }

  private static Value addressOf(Instruction access) {
    Builder builder = Builder.before(access);
    Type whole = Type.integer(access.pointer().type().bits());
    return builder.trunc(builder.cast(Op.PTRTOINT, access.pointer(), whole), Type.I32);
  }

  private static void acquire(Instruction read, Instruction variable) {
    Builder builder = Builder.before(Objects.requireNonNull(read.next()));
    Value taken;
    if (read.is(Op.CMPXCHG)) {
      Value changes = builder.compare(Predicate.NE, read.operand(1), read.operand(2));
      taken = builder.and(builder.extractValue(read, 1), changes);
    } else if (isSwap(read)) {
      taken = builder.compare(Predicate.NE, read, read.operand(1));
    } else {
      taken = builder.compare(Predicate.EQ, read, Objects.requireNonNull(ticketOf(read)));
    }
    Variables.write(builder, variable, builder.select(taken, addressOf(read), NOT_HELD));
  }

  /** A call has no address, and may release any lock. */
  private void release(Instruction write, @Nullable Value address) {
    Builder builder = Builder.before(write);
    for (Instruction variable : held.values()) {
      Value lock = Variables.read(builder, variable);
      Value frees =
          address == null ? Constant.bool(true) : builder.compare(Predicate.EQ, lock, address);
      Variables.write(builder, variable, builder.select(frees, NOT_HELD, lock));
    }
  }

  static Value isLock(Builder builder, Value address) {
    return builder.compare(Predicate.NE, address, NOT_HELD);
  }
}
