package gpucc.ir.combine;

import gpucc.ir.AddressSpace;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Linkage;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/** Rules for addresses, and for loads whose result is known. */
final class PointerRules extends Rules {
  PointerRules(Builder builder, ValueFacts facts) {
    super(builder, facts);
  }

  @Nullable Value apply(Instruction i) {
    Value pointer = i.operand(0);
    return switch (i.op()) {
      case PTRADD -> offset(i, pointer, i.operand(1));
      case ADDRSPACECAST -> {
        Value source = inside(pointer, Op.ADDRSPACECAST);
        boolean direct =
            source != null
                && pointer.type().bits() == 64
                && (source.type().bits() == 64 && i.type().bits() == 64);
        yield source != null && direct ? builder.cast(Op.ADDRSPACECAST, source, i.type()) : null;
      }
      case LOAD -> i.isSimpleAccess() ? constantLoad(i) : null;
      case STORE ->
          i.isSimpleAccess() && i.operand(1) instanceof Constant.Undef
              ? Constant.undef(Type.VOID)
              : null;
      default -> spaceTest(i, pointer);
    };
  }

  private @Nullable Value offset(Instruction i, Value pointer, Value bytes) {
    WithConstant inner = match(pointer, Op.PTRADD);
    if (inner == null) return null;
    int flags = i.flags() & inner.whole().flags();
    if (bytes instanceof Constant) {
      return builder.ptrAdd(inner.value(), builder.add(inner.whole().operand(1), bytes), flags);
    }
    if (!inner.whole().hasOneUse()) return null;
    // The constant goes outermost, where an instruction's offset field can take it.
    if (inner.constant() < 0 || !isNonNegative(bytes)) flags = Flags.NONE;
    return builder.ptrAdd(
        builder.ptrAdd(inner.value(), bytes, flags), inner.whole().operand(1), flags);
  }

  private static @Nullable Value spaceTest(Instruction i, Value pointer) {
    if (!i.is(Intrinsic.AMDGCN_IS_SHARED) && !i.is(Intrinsic.AMDGCN_IS_PRIVATE)) return null;
    Value object = Pointers.object(pointer);
    int space = object.type().addressSpace();
    boolean identified =
        object instanceof GlobalVariable || object.is(Op.ALLOCA) || object.type().bits() == 64;
    if (space == AddressSpace.FLAT || !identified) return null;
    return Constant.bool(
        space == (i.is(Intrinsic.AMDGCN_IS_SHARED) ? AddressSpace.LOCAL : AddressSpace.PRIVATE));
  }

  @Nullable Value compare(Instruction i) {
    Predicate predicate = i.predicate();
    Value a = i.operand(0);
    Value b = i.operand(1);
    if (a instanceof Constant.Zero) return builder.compare(predicate.swapped(), b, a);
    Pointers.Offset x = Pointers.offsetInObject(a);
    Pointers.Offset y = Pointers.offsetInObject(b);
    if (x.base().equals(y.base())
        && Math.abs(x.bytes()) < 1L << 30
        && Math.abs(y.bytes()) < 1L << 30) {
      return Constant.bool(predicate.test(x.bytes() + (1L << 31), y.bytes() + (1L << 31)));
    }
    if (!predicate.isEquality()) return null;
    boolean isNull = b instanceof Constant.Zero && b.type().bits() == 64;
    boolean distinct =
        isInsideObject(x)
            && (isNull
                || (isInsideObject(y) && !x.base().equals(y.base()) && x.base().is(Op.ALLOCA)));
    return distinct ? Constant.bool(predicate == Predicate.NE) : null;
  }

  private static boolean isInsideObject(Pointers.Offset address) {
    Value base = address.base();
    if (base instanceof Global global) {
      return address.bytes() == 0 && global.linkage() != Linkage.EXTERN_WEAK;
    }
    return base instanceof Instruction i
        && i.is(Op.ALLOCA)
        && address.bytes() >= 0
        && address.bytes() < i.allocation().size();
  }

  private @Nullable Value constantLoad(Instruction load) {
    Pointers.Offset address = Pointers.offsetInObject(load.pointer());
    if (!(address.base() instanceof GlobalVariable variable)
        || !variable.isReadOnly()
        || variable.isExternallyInitialized()
        || variable.linkage().isInterposable()) {
      return null;
    }
    Constant initializer = variable.initializer();
    Type type = load.type();
    if (initializer == null
        || type.isAggregate()
        || !Pointers.isDereferenceable(load.pointer(), type.storeSize())) {
      return null;
    }
    Constant exact = scalarAt(initializer, address.bytes(), type.storeSize());
    if (exact != null && exact.type().bits() == type.bits()) {
      return builder.reinterpret(builder.materialize(exact), type);
    }
    if (type.bits() > 64 || type.bits() % 8 != 0) return null;
    long bits = 0;
    for (int n = 0; n < type.storeSize(); n++) {
      if (!(scalarAt(initializer, address.bytes() + n, 1) instanceof Constant.Int part)) {
        return null;
      }
      bits |= part.unsigned() << (8 * n);
    }
    return builder.reinterpret(Constant.of(Type.integer(type.bits()), bits), type);
  }

  /** The bytes at an offset in an initialiser, if they lie within one scalar. */
  private @Nullable Constant scalarAt(Constant whole, long offset, long size) {
    Type type = whole.type();
    Type bits = Type.integer(8 * (int) size);
    if (offset + size > type.storeSize()) return size == 1 ? Constant.zero(bits) : null;
    if (whole instanceof Constant.Zero || whole instanceof Constant.Undef) {
      return Constant.zero(bits);
    }
    if (type.memberCount() == 0) {
      if (size == type.storeSize()) return whole;
      boolean plain = whole instanceof Constant.Int || whole instanceof Constant.Fp;
      return plain && builder.slice(whole, 8 * (int) offset, bits) instanceof Constant part
          ? part
          : null;
    }
    if (type.isVector() && type.scalar().bits() != 8 * type.scalar().size()) return null;
    int member =
        type instanceof Type.Struct
            ? type.memberCount() - 1
            : (int) (offset / type.member(0).size());
    while (type.memberOffset(member) > offset) member--;
    return scalarAt(whole.member(member), offset - type.memberOffset(member), size);
  }
}
