package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Addresses;
import gpucc.ir.analysis.Addresses.Address;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Polynomial;
import gpucc.ir.analysis.Polynomial.Atom;
import gpucc.ir.analysis.Polynomial.Term;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Expander;
import gpucc.ir.loop.SimpleLoop.Counter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each family of addresses that moves by a fixed stride a pointer of its own, which costs one
 * addition in an iteration however the index was written.
 */
public final class StrengthReduction {
  /** Each pointer holds two registers through the loop. */
  private static final int MOST_POINTERS = 8;

  private record Family(Polynomial stride, List<Instruction> accesses, List<Address> addresses) {}

  private final SimpleLoop simple;
  private final SimpleLoop.Nest nest;
  private final Addresses addresses;
  private final Builder builder = new Builder();

  private StrengthReduction(SimpleLoop simple, SimpleLoop.Nest nest, Addresses addresses) {
    this.simple = simple;
    this.nest = nest;
    this.addresses = addresses;
  }

  public static void run(Function function) {
    SimpleLoop.Nest nest = SimpleLoop.normalize(function);
    if (nest.loops().isEmpty()) return;

    Addresses addresses = new Addresses(function, new ValueFacts(function));
    for (SimpleLoop loop : nest.loops()) new StrengthReduction(loop, nest, addresses).reduce();
    DeadCode.run(function);
  }

  private void reduce() {
    Map<Address, Family> families = new LinkedHashMap<>();
    for (Block block : simple.loop().blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (!i.op().isMemoryAccess()) continue;
        Address address = addresses.of(i.pointer());
        Family family = families.get(address.family());
        if (family == null) {
          Polynomial stride = stride(address);
          if (stride == null) continue;
          family = new Family(stride, new ArrayList<>(), new ArrayList<>());
          families.put(address.family(), family);
        }
        family.accesses().add(i);
        family.addresses().add(address);
      }
    }
    // A family that lies a stride from an earlier one, as unrolling leaves them, follows that one.
    List<Family> leaders = new ArrayList<>();
    for (Family family : families.values()) {
      if (leaders.size() <= MOST_POINTERS && leaderOf(family, leaders) == null) leaders.add(family);
    }
    if (leaders.size() > MOST_POINTERS) return;
    IdentityHashMap<Family, Instruction> pointers = new IdentityHashMap<>();
    for (Family leader : leaders) pointers.put(leader, createPointer(leader));
    for (Family family : families.values()) {
      Family leader = pointers.containsKey(family) ? family : leaderOf(family, leaders);
      if (leader != null) {
        redirect(family, anchor(leader), Objects.requireNonNull(pointers.get(leader)));
      }
    }
  }

  private static @Nullable Family leaderOf(Family family, List<Family> leaders) {
    Address address = family.addresses().getFirst();
    for (Family leader : leaders) {
      Address other = leader.addresses().getFirst();
      if (!other.base().equals(address.base())
          || !leader.stride().equals(family.stride())
          || family.stride().isConstant()) {
        continue;
      }
      Polynomial distance = address.offset().minus(other.offset());
      if (distance.terms().size() == 1 && family.stride().terms().size() == 1) {
        Term term = distance.terms().getFirst();
        if (Polynomial.of(1, term.atoms())
            .equals(Polynomial.of(1, family.stride().terms().getFirst().atoms()))) {
          return leader;
        }
      }
    }
    return null;
  }

  /** How far the address moves in an iteration, or null if that is not fixed, or is zero. */
  private @Nullable Polynomial stride(Address address) {
    Loop loop = simple.loop();
    if (!loop.isInvariant(address.base())) return null;
    Polynomial stride = Polynomial.of(0);
    for (Term term : address.offset().terms()) {
      Polynomial step = null;
      List<Atom> others = new ArrayList<>();
      for (Atom atom : term.atoms()) {
        if (loop.isInvariant(atom.value())) {
          others.add(atom);
          continue;
        }
        Counter counter = simple.counter(atom.value());
        if (step != null || counter == null || counter.phi() != atom.value()) return null;
        if (atom.value().type().bits() == address.base().type().bits()) {
          step = addresses.polynomial(counter.step());
        } else if (counter.next().has(atom.signed() ? Flags.NSW : Flags.NUW)) {
          step = addresses.extended(counter.step(), atom.signed());
        } else {
          return null;
        }
      }
      if (step != null) stride = stride.plus(step.times(Polynomial.of(term.coefficient(), others)));
    }
    return stride.isConstant() && stride.constant() == 0 ? null : stride;
  }

  /** The address that the pointer holds: the lowest, since offset fields are mostly unsigned. */
  private static Address anchor(Family family) {
    Address lowest = family.addresses().getFirst();
    for (Address address : family.addresses()) {
      if (address.constant() < lowest.constant()) lowest = address;
    }
    return lowest;
  }

  private Instruction createPointer(Family family) {
    Address anchor = anchor(family);
    Instruction first = family.accesses().getFirst();
    Type offsetType = Type.integer(anchor.base().type().bits());
    builder.positionBefore(simple.preheader().terminator());
    // The program's own arithmetic is cheaper, but may overflow in an iteration that skips it.
    boolean certain =
        offsetType.bits() == 32 || nest.dominators().dominates(first.block(), simple.latch());
    Value start = certain ? atStart(first.pointer(), new HashMap<>()) : null;
    if (start != null) {
      start =
          builder.ptrAdd(
              start,
              Constant.i64(anchor.constant() - family.addresses().getFirst().constant()),
              Flags.NONE);
    } else {
      Value offset = Expander.expand(builder, anchor.offset(), offsetType, this::startOf);
      start = builder.ptrAdd(anchor.base(), offset, Flags.NONE);
    }
    Value stride = Expander.expand(builder, family.stride(), offsetType);
    Instruction pointer = Builder.phi(simple.header(), start.type());
    builder.positionBefore(simple.latch().terminator());
    pointer.addIncoming(start, simple.preheader());
    pointer.addIncoming(builder.ptrAdd(pointer, stride, Flags.NONE), simple.latch());
    return pointer;
  }

  private Value startOf(Value value) {
    return simple.loop().isInvariant(value)
        ? value
        : ((Instruction) value).incomingValue(simple.preheader());
  }

  /** The value as it is in the first iteration, computed in the preheader. */
  private @Nullable Value atStart(Value value, Map<Value, Value> done) {
    if (simple.loop().isInvariant(value)) return value;
    Instruction i = (Instruction) value;
    if (i.is(Op.PHI)) return i.block() == simple.header() ? startOf(i) : null;
    Value known = done.get(value);
    if (known != null || !i.isPure()) return known;
    Value[] operands = i.operandArray();
    for (int n = 0; n < operands.length; n++) {
      Value operand = atStart(operands[n], done);
      if (operand == null) return null;
      operands[n] = operand;
    }
    Value result = builder.emit(i.op(), i.type(), i.flags(), i.detail(), operands);
    done.put(value, result);
    return result;
  }

  private void redirect(Family family, Address anchor, Instruction pointer) {
    Polynomial distance =
        family.addresses().getFirst().offset().minus(anchor.offset()).withoutConstant();
    builder.positionBefore(simple.preheader().terminator());
    Value offset = Expander.expand(builder, distance, Type.integer(pointer.type().bits()));
    for (int n = 0; n < family.accesses().size(); n++) {
      Instruction access = family.accesses().get(n);
      builder.positionBefore(access);
      Constant rest = Constant.i64(family.addresses().get(n).constant() - anchor.constant());
      access.setOperand(
          0, builder.ptrAdd(builder.ptrAdd(pointer, offset, Flags.NONE), rest, Flags.NONE));
    }
  }
}
