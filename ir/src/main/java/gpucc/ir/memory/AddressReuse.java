package gpucc.ir.memory;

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
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.Polynomial;
import gpucc.ir.analysis.Polynomial.Atom;
import gpucc.ir.analysis.Polynomial.Term;
import gpucc.ir.analysis.Uniformity;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Expander;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites addresses into the forms that memory instructions take: an earlier address plus a
 * constant, which is free; a uniform base plus a 32-bit offset; or an earlier address plus a
 * uniform distance, which is one vector addition.
 */
public final class AddressReuse {
  private static final int NEAREST_ANCHORS = 6;
  private static final int DEPTH_LIMIT = 8;

  /** A computed pointer, and its place relative to the base. */
  private record Anchor(Value pointer, Polynomial offset, Block block) {}

  private final Dominators dominators;
  private final ValueFacts facts;
  private final Addresses addresses;
  private final Uniformity uniformity;
  private final Builder builder = new Builder();
  private final Map<Address, Long> lowest = new HashMap<>();
  private final Map<Address, Anchor> byFamily = new HashMap<>();
  private final Map<Value, List<Anchor>> byBase = new HashMap<>();

  private AddressReuse(Function function) {
    dominators = Dominators.of(function);
    facts = new ValueFacts(function);
    addresses = new Addresses(function, facts);
    uniformity = new Uniformity(function);
  }

  public static void run(Function function) {
    AddressReuse pass = new AddressReuse(function);
    List<Instruction> accesses = new ArrayList<>();
    List<Address> targets = new ArrayList<>();
    for (Block block : pass.dominators.preorder()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (!i.op().isMemoryAccess()) continue;
        Address address = pass.addresses.of(i.pointer());
        accesses.add(i);
        targets.add(address);
        Address family = address.family();
        pass.lowest.put(
            family, Math.min(address.constant(), pass.lowest.getOrDefault(family, Long.MAX_VALUE)));
      }
    }
    for (int n = 0; n < accesses.size(); n++) pass.rewrite(accesses.get(n), targets.get(n));
    DeadCode.run(function);
  }

  private void rewrite(Instruction access, Address address) {
    builder.positionBefore(access);
    if (address.offset().isConstant()) {
      access.setOperand(0, plus(address.base(), address.constant()));
      return;
    }
    Anchor anchor = byFamily.get(address.family());
    if (anchor == null || !dominators.dominates(anchor.block(), access.block())) {
      anchor =
          access.pointer().type().bits() == 32
              ? narrowAnchor(access, address)
              : wideAnchor(access, address);
      byFamily.put(address.family(), anchor);
      byBase.computeIfAbsent(address.base(), base -> new ArrayList<>()).add(anchor);
    }
    access.setOperand(0, plus(anchor.pointer(), address.constant() - anchor.offset().constant()));
  }

  private Value plus(Value pointer, long bytes) {
    return builder.ptrAdd(pointer, Constant.i64(bytes), Flags.NONE);
  }

  /** LDS and scratch offsets are unsigned, so the anchor lies at or below all its family. */
  private Anchor narrowAnchor(Instruction access, Address address) {
    Value pointer = withoutConstants(access.pointer(), 0);
    long at = addresses.of(pointer).constant();
    long least = lowest.getOrDefault(address.family(), 0L);
    if (least < at) {
      // The optimiser would fold a constant of its own back into the accesses' offsets.
      pointer =
          builder.ptrAdd(
              address.base(),
              builder.binary(Op.ADD, offsetOf(pointer, address.base()), least - at),
              Flags.NONE);
      at = least;
    }
    return new Anchor(pointer, new Polynomial(address.offset().terms(), at), access.block());
  }

  private Value offsetOf(Value pointer, Value base) {
    if (pointer.equals(base)) return Constant.i32(0);
    Instruction sum = (Instruction) pointer;
    return builder.add(offsetOf(sum.operand(0), base), sum.operand(1));
  }

  /** The same sum without its constant terms. Nothing is extended here, so nothing can overflow. */
  private Value withoutConstants(Value value, int depth) {
    if (value instanceof Constant.Int) return Constant.zero(value.type());
    if (!(value instanceof Instruction i) || depth > DEPTH_LIMIT) return value;
    if (i.is(Op.PTRADD)) {
      if (addresses.of(i).constant() == 0
          || !addresses.of(i).base().equals(addresses.of(i.operand(0)).base())) {
        return i;
      }
      return builder.ptrAdd(
          withoutConstants(i.operand(0), depth + 1),
          withoutConstants(i.operand(1), depth + 1),
          Flags.NONE);
    }
    if (addresses.polynomial(i).constant() == 0) return i;
    if (i.is(Op.ADD) || i.is(Op.SUB) || i.is(Op.OR)) {
      return builder.binary(
          i.is(Op.SUB) ? Op.SUB : Op.ADD,
          withoutConstants(i.operand(0), depth + 1),
          withoutConstants(i.operand(1), depth + 1));
    }
    boolean scales = (i.is(Op.SHL) || i.is(Op.MUL)) && i.operand(1) instanceof Constant;
    return scales
        ? builder.binary(i.op(), withoutConstants(i.operand(0), depth + 1), i.operand(1))
        : i;
  }

  private Anchor wideAnchor(Instruction access, Address address) {
    Polynomial terms = address.offset().withoutConstant();
    Pointers.Offset own = Pointers.constantOffset(access.pointer());
    Value pointer = fromNeighbour(access, address);
    if (pointer == null) pointer = fromUniformBase(address);
    if (pointer == null) pointer = fromSharedTerms(address);
    if (pointer == null
        && address.constant() != own.bytes()
        && terms.terms().size() == 1
        && terms.degree() == 1) {
      pointer =
          builder.ptrAdd(address.base(), Expander.expand(builder, terms, Type.I64), Flags.NONE);
    }
    if (pointer != null) {
      Pointers.Offset found = Pointers.constantOffset(pointer);
      return new Anchor(
          found.base(), new Polynomial(terms.terms(), -found.bytes()), access.block());
    }

    return new Anchor(
        own.base(),
        new Polynomial(terms.terms(), address.constant() - own.bytes()),
        access.block());
  }

  private boolean varies(Term term) {
    for (Atom atom : term.atoms()) {
      if (uniformity.varies(atom.value())) return true;
    }
    return false;
  }

  /**
   * The family's address at constant 0, as a recent one of the same array plus one uniform term.
   */
  private @Nullable Value fromNeighbour(Instruction access, Address address) {
    if (address.offset().terms().size() < 2) return null;
    List<Anchor> anchors = byBase.getOrDefault(address.base(), List.of());
    for (int n = anchors.size() - 1; n >= 0 && n >= anchors.size() - NEAREST_ANCHORS; n--) {
      Anchor anchor = anchors.get(n);
      Polynomial distance = address.offset().minus(anchor.offset()).withoutConstant();
      if (distance.terms().size() != 1
          || varies(distance.terms().getFirst())
          || !dominators.dominates(anchor.block(), access.block())) {
        continue;
      }
      return plus(
          builder.ptrAdd(
              anchor.pointer(), Expander.expand(builder, distance, Type.I64), Flags.NONE),
          -anchor.offset().constant());
    }
    return null;
  }

  /**
   * The family's address at constant 0, if all but one of several terms are those of a recent
   * address of the same array, as for the rows of a tile. Their sum is then computed once.
   */
  private @Nullable Value fromSharedTerms(Address address) {
    List<Term> terms = address.offset().terms();
    List<Anchor> anchors = byBase.getOrDefault(address.base(), List.of());
    if (terms.size() < 3 || anchors.isEmpty()) return null;
    List<Term> shared = new ArrayList<>(terms);
    shared.retainAll(anchors.getLast().offset().terms());
    if (shared.size() != terms.size() - 1) return null;
    Polynomial common = new Polynomial(shared, 0);
    Value start =
        builder.ptrAdd(address.base(), Expander.expand(builder, common, Type.I64), Flags.NONE);
    Polynomial own = address.offset().minus(common).withoutConstant();
    return builder.ptrAdd(start, Expander.expand(builder, own, Type.I64), Flags.NONE);
  }

  /**
   * The family's address at constant 0, if all that varies between lanes is small and not negative.
   */
  private @Nullable Value fromUniformBase(Address address) {
    if (uniformity.varies(address.base())) return null;
    List<Term> uniform = new ArrayList<>();
    List<Term> varying = new ArrayList<>();
    double largest = 0;
    for (Term term : address.offset().terms()) {
      if (!varies(term)) {
        uniform.add(term);
        continue;
      }
      double bound = (double) term.coefficient();
      for (Atom atom : term.atoms()) {
        KnownBits known = facts.of(atom.value());
        if (!known.isNonNegative() || bound < 0) return null;
        bound *= (double) known.max();
      }
      largest += bound;
      varying.add(term);
    }
    if (varying.isEmpty() || uniform.size() > 2 || largest > Integer.MAX_VALUE) return null;
    if (uniform.isEmpty() && address.constant() == 0) return null;
    Value base =
        builder.ptrAdd(
            address.base(),
            Expander.expand(builder, new Polynomial(uniform, 0), Type.I64),
            Flags.NONE);
    Value offset = Expander.expand(builder, new Polynomial(varying, 0), Type.I32);
    return builder.ptrAdd(
        base, builder.emit(Op.ZEXT, Type.I64, Flags.NNEG, null, offset), Flags.NONE);
  }
}
