package gpucc.irgen;

import gpucc.ir.AtomicOp;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.SyncScope;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.constant.Constant.Address;
import gpucc.sema.constant.Constant.Int;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.tree.Typed;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Emits one atomic builtin or fence. An order or scope that is not a constant gets the strongest
 * one, which is always right.
 */
final class AtomicBuiltins {
  private static final String GNU = "__atomic_";
  private static final String SYNC = "__sync_";
  private static final String HIP = "__hip_atomic_";
  private static final String AMDGCN = "amdgcn_atomic_";
  private static final Pattern UNSAFE_FLOAT =
      Pattern.compile("amdgcn_(\\w+_atomic|ds)_(fadd|fmin|fmax)");

  private final FunctionEmitter function;
  private final Builder builder;
  private final Typed.BuiltinCall call;
  private final List<Typed> arguments;

  AtomicBuiltins(FunctionEmitter function, Typed.BuiltinCall call) {
    this.function = function;
    this.builder = function.builder;
    this.call = call;
    this.arguments = call.arguments();
  }

  static boolean handles(String name) {
    return name.startsWith(GNU)
        || name.startsWith(SYNC)
        || name.startsWith(HIP)
        || name.startsWith(AMDGCN)
        || (name.startsWith("amdgcn_") && UNSAFE_FLOAT.matcher(name).lookingAt())
        || name.equals("amdgcn_fence");
  }

  Value emit(String name) {
    if (name.endsWith("_fence") || arguments.isEmpty()) {
      Ordering ordering = ordering(0);
      SyncScope scope = arguments.size() < 2 ? SyncScope.SYSTEM : namedScope(1);
      if (ordering != Ordering.MONOTONIC) builder.fence(ordering, scope);
      return Scalars.NOTHING;
    }
    Typed pointer = arguments.getFirst();
    Type element = pointer.type().isPointer() ? pointer.type().pointee() : Primitive.VOID;
    if (!(element.isScalar() || element.unqualified() instanceof VectorType)
        || Layouts.sizeOf(element) > 8) {
      return refuse("an operand of type '" + pointer.type() + "'");
    }
    Place place = function.places.pointee(pointer);
    if (name.startsWith(AMDGCN)) {
      AtomicOp op = name.contains("inc") ? AtomicOp.UINC_WRAP : AtomicOp.UDEC_WRAP;
      return builder.atomicRmw(op, place.pointer(), operand(1), ordering(2), namedScope(3));
    }
    if (name.startsWith("amdgcn_")) return unsafeFloat(name, place);
    if (name.endsWith("_compare_and_swap")) {
      Value outcome = swap(place, operand(1), operand(2), Ordering.SEQ_CST, SyncScope.SYSTEM);
      if (name.contains("bool")) return builder.extractValue(outcome, 1);
      return function.accesses.fromMemory(
          builder.reinterpret(builder.extractValue(outcome, 0), IrTypes.memory(element)), element);
    }
    if (name.startsWith(SYNC)) {
      String operation =
          name.substring(SYNC.length())
              .replace("fetch_and_", "fetch_")
              .replace("_and_fetch", "_fetch");
      return readModifyWrite(operation, place, SyncScope.SYSTEM);
    }
    SyncScope scope = name.startsWith(HIP) ? numberedScope(arguments.size() - 1) : SyncScope.SYSTEM;
    String operation = name.substring((name.startsWith(HIP) ? HIP : GNU).length());
    int size = (int) Layouts.sizeOf(element);
    if (operation.startsWith("load")) {
      MemoryAccess access = MemoryAccess.atomic(size, withoutRelease(ordering(1)), scope);
      return function.accesses.fromMemory(
          builder.load(IrTypes.memory(element), place.pointer(), access, place.accessFlags()),
          element);
    }
    if (operation.startsWith("store")) {
      Value value = operand(1);
      builder.store(
          place.pointer(),
          value,
          MemoryAccess.atomic(size, withoutAcquire(ordering(2)), scope),
          place.accessFlags());
      return Scalars.NOTHING;
    }
    if (operation.startsWith("compare")) {
      return compareExchange(place, name.startsWith(HIP) ? 3 : 4, scope);
    }
    return readModifyWrite(operation, place, scope);
  }

  /** The hardware's operation. Only the oldest take an order. */
  private Value unsafeFloat(String name, Place place) {
    AtomicOp op =
        name.contains("fadd")
            ? AtomicOp.FADD
            : name.contains("fmin") ? AtomicOp.FMIN : AtomicOp.FMAX;
    Value value = operand(1);
    gpucc.ir.Type given = value.type();
    if (name.endsWith("bf16")) {
      value = builder.bitcast(value, gpucc.ir.Type.vector(gpucc.ir.Type.BFLOAT, 2));
    }
    Ordering ordering = arguments.size() > 2 ? ordering(2) : Ordering.MONOTONIC;
    Instruction old = builder.atomicRmw(op, place.pointer(), value, ordering, SyncScope.AGENT);
    old.setFlags(Flags.NO_FINE_GRAINED_MEMORY | Flags.IGNORE_DENORMAL_MODE);
    return builder.bitcast(old, given);
  }

  private Value compareExchange(Place place, int orderIndex, SyncScope scope) {
    Place expected = function.places.pointee(arguments.get(1));
    Value desired = operand(2);
    if (orderIndex == 4) function.scalars.discard(arguments.get(3));
    Ordering ordering = ordering(orderIndex);
    Ordering onFailure = ordering(orderIndex + 1);
    if (onFailure == Ordering.SEQ_CST) ordering = onFailure;
    if (onFailure.acquires() && !ordering.acquires()) {
      ordering = ordering.releases() ? Ordering.ACQ_REL : Ordering.ACQUIRE;
    }
    Value outcome = swap(place, function.accesses.loadRaw(expected), desired, ordering, scope);
    function.accesses.storeRaw(
        expected, builder.reinterpret(builder.extractValue(outcome, 0), desired.type()));
    return builder.extractValue(outcome, 1);
  }

  private Value swap(
      Place place, Value expected, Value desired, Ordering ordering, SyncScope scope) {
    gpucc.ir.Type bits = gpucc.ir.Type.integer(desired.type().bits());
    return builder.compareExchange(
        place.pointer(),
        builder.reinterpret(expected, bits),
        builder.reinterpret(desired, bits),
        ordering,
        scope);
  }

  private Value readModifyWrite(String operation, Place place, SyncScope scope) {
    Type element = place.type();
    gpucc.ir.Type type = IrTypes.memory(element);
    boolean isFloat = type.scalar().isFloat();
    boolean signed = element.isSigned();
    String verb = operation.replace("fetch_", "").replace("_fetch", "");
    AtomicOp op =
        switch (verb) {
          case "add" -> isFloat ? AtomicOp.FADD : AtomicOp.ADD;
          case "sub" -> isFloat ? AtomicOp.FSUB : AtomicOp.SUB;
          case "min" -> isFloat ? AtomicOp.FMIN : signed ? AtomicOp.MIN : AtomicOp.UMIN;
          case "max" -> isFloat ? AtomicOp.FMAX : signed ? AtomicOp.MAX : AtomicOp.UMAX;
          case "and" -> AtomicOp.AND;
          case "or" -> AtomicOp.OR;
          case "xor" -> AtomicOp.XOR;
          case "nand" -> AtomicOp.NAND;
          default -> AtomicOp.XCHG;
        };
    boolean isFloatOp =
        op == AtomicOp.FADD || op == AtomicOp.FSUB || op == AtomicOp.FMIN || op == AtomicOp.FMAX;
    if (op != AtomicOp.XCHG && !isFloatOp && (isFloat || type.isVector())) {
      return refuse("an operand of type '" + element + "'");
    }
    Value value = operand(1);
    if (!isFloatOp) value = builder.reinterpret(value, gpucc.ir.Type.integer(type.bits()));
    Instruction old = builder.atomicRmw(op, place.pointer(), value, ordering(2), scope);
    Value result = old;
    if (operation.endsWith("_fetch")) result = builder.binary(Op.valueOf(op.name()), old, value);
    return function.accesses.fromMemory(builder.reinterpret(result, type), element);
  }

  private Value operand(int index) {
    return function.accesses.toMemory(function.scalars.value(arguments.get(index)));
  }

  private long number(int index) {
    if (index >= arguments.size()) return -1;
    return function.scalars.value(arguments.get(index)) instanceof Constant.Int known
        ? known.value()
        : ConstantEvaluator.tryEvaluate(arguments.get(index)) instanceof Int(long value)
            ? value
            : -1;
  }

  private Ordering ordering(int index) {
    return switch ((int) number(index)) {
      case 0 -> Ordering.MONOTONIC;
      case 1, 2 -> Ordering.ACQUIRE;
      case 3 -> Ordering.RELEASE;
      case 4 -> Ordering.ACQ_REL;
      default -> Ordering.SEQ_CST;
    };
  }

  private static Ordering withoutRelease(Ordering ordering) {
    return ordering.releases() ? Ordering.SEQ_CST : ordering;
  }

  private static Ordering withoutAcquire(Ordering ordering) {
    return ordering.acquires() ? Ordering.SEQ_CST : ordering;
  }

  private SyncScope numberedScope(int index) {
    return switch ((int) number(index)) {
      case 1 -> SyncScope.SINGLETHREAD;
      case 2 -> SyncScope.WAVEFRONT;
      case 3 -> SyncScope.WORKGROUP;
      case 4 -> SyncScope.AGENT;
      default -> SyncScope.SYSTEM;
    };
  }

  private SyncScope namedScope(int index) {
    if (!(ConstantEvaluator.tryEvaluate(arguments.get(index)) instanceof Address address
        && address.target() != null
        && address.target().origin() instanceof Typed.StringConstant literal)) {
      function.error(
          arguments.get(index).span(), IrgenMessage.BUILTIN_NEEDS_CONSTANT, index + 1, call.name());
      return SyncScope.SYSTEM;
    }
    return switch (literal.bytes().replace("\0", "").replace("-one-as", "")) {
      case "singlethread" -> SyncScope.SINGLETHREAD;
      case "wavefront" -> SyncScope.WAVEFRONT;
      case "workgroup" -> SyncScope.WORKGROUP;
      case "agent" -> SyncScope.AGENT;
      default -> SyncScope.SYSTEM;
    };
  }

  private Value refuse(String what) {
    return function.refuse(call, what);
  }
}
