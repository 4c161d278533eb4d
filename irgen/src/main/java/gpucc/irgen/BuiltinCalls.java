package gpucc.irgen;

import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.I8;

import gpucc.ir.Argument;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.IntrinsicSignature;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.builtin.Builtin;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Typed;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits one call of a builtin. */
final class BuiltinCalls {
  private static final String PREFIX = "__builtin_";
  private static final int NORMAL_CLASSES = 0x108;

  private final FunctionEmitter function;
  private final Builder builder;
  private final Typed.BuiltinCall call;
  private final Builtin builtin;
  private final gpucc.ir.Type result;

  BuiltinCalls(FunctionEmitter function, Typed.BuiltinCall call) {
    this.function = function;
    this.builder = function.builder;
    this.call = call;
    this.builtin = Objects.requireNonNull(Builtins.find(call.name()));
    this.result = IrTypes.value(call.type());
  }

  Value emit() {
    String name =
        builtin.family().startsWith(PREFIX)
            ? builtin.family().substring(PREFIX.length())
            : builtin.family();
    if (AtomicBuiltins.handles(name)) return new AtomicBuiltins(function, call).emit(name);
    Value special = withUnevaluatedArguments(name);
    if (special != null) return special;
    Value[] arguments = new Value[call.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          builtin.needsConstant(i) ? constant(i) : function.scalars.value(call.arguments().get(i));
    }
    function.locate(call.span());
    if (builtin.callsLibrary()) return library(name, arguments);
    if (builtin.isHint()) return Scalars.NOTHING;
    String assembly = builtin.assembly();
    if (assembly != null) {
      return new AmdBuiltins(function, call, arguments).assemble(builtin, assembly);
    }
    if (!builtin.intrinsic().isEmpty()) return intrinsic(arguments);
    if (name.startsWith("amdgcn_")) {
      return new AmdBuiltins(function, call, arguments).expand(name.substring("amdgcn_".length()));
    }
    if (name.startsWith("gpucc_")) return target(name, arguments);
    return general(name, arguments);
  }

  private Constant constant(int index) {
    Typed argument = call.arguments().get(index);
    if (ConstantEvaluator.tryEvaluate(argument)
        instanceof gpucc.sema.constant.Constant.Int(long value)) {
      return Constant.of(IrTypes.value(argument.type()), value);
    }
    function.error(argument.span(), IrgenMessage.BUILTIN_NEEDS_CONSTANT, index + 1, call.name());
    return Constant.zero(IrTypes.value(argument.type()));
  }

  private @Nullable Value withUnevaluatedArguments(String name) {
    List<Typed> arguments = call.arguments();
    return switch (name) {
      case "inf", "huge_val" -> Constant.fp(result, Double.POSITIVE_INFINITY);
      case "nan", "nans" -> Constant.fp(result, Double.NaN);
      case "constant_p" ->
          Constant.i32(ConstantEvaluator.tryEvaluate(arguments.getFirst()) != null ? 1 : 0);
      case "assume" -> Scalars.NOTHING;
      case "memcpy", "memmove", "memset" -> bulk(name);
      case "nontemporal_load" -> {
        Place place = function.places.pointee(arguments.getFirst());
        Value value =
            builder.load(
                IrTypes.memory(call.type()),
                place.pointer(),
                MemoryAccess.plain(place.alignment()),
                Flags.NONTEMPORAL);
        yield function.accesses.fromMemory(value, call.type());
      }
      case "nontemporal_store" -> {
        Type type = arguments.getFirst().type();
        if (!arguments.get(1).type().isPointer() || type.isClassOrArray()) {
          yield refuse("these operands");
        }
        Value value =
            function.operations.convert(
                function.scalars.value(arguments.getFirst()),
                type,
                arguments.get(1).type().pointee());
        Place place = function.places.pointee(arguments.get(1));
        builder.store(
            place.pointer(),
            function.accesses.toMemory(value),
            MemoryAccess.plain(place.alignment()),
            Flags.NONTEMPORAL);
        yield Scalars.NOTHING;
      }
      default -> null;
    };
  }

  private Value bulk(String name) {
    Place to = function.places.pointee(call.arguments().getFirst());
    if (name.equals("memset")) {
      Value fill = builder.trunc(function.scalars.value(call.arguments().get(1)), I8);
      builder.memset(
          to.pointer(), fill, function.scalars.value(call.arguments().get(2)), to.alignment());
    } else {
      Place from = function.places.pointee(call.arguments().get(1));
      Value bytes = function.scalars.value(call.arguments().get(2));
      int alignment = Math.min(to.alignment(), from.alignment());
      if (name.equals("memcpy")) builder.memcpy(to.pointer(), from.pointer(), bytes, alignment);
      else builder.memmove(to.pointer(), from.pointer(), bytes, alignment);
    }
    return function.flat(to.pointer());
  }

  /** Half precision is computed in single precision. */
  private Value library(String name, Value[] arguments) {
    gpucc.ir.Type type = result.bits() == 16 ? gpucc.ir.Type.FLOAT : result;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = builder.cast(Op.FPEXT, arguments[i], type);
    }
    Value value = function.calls.library(name, call.span(), arguments);
    return value == null ? refuse("this type") : builder.cast(Op.FPTRUNC, value, result);
  }

  private Value intrinsic(Value[] arguments) {
    Intrinsic intrinsic =
        Intrinsic.valueOf(builtin.intrinsic().replace('.', '_').toUpperCase(Locale.ROOT));
    IntrinsicSignature signature = intrinsic.signature();
    for (int i = 0; i < arguments.length; i++) {
      gpucc.ir.Type wanted = signature.fixedParameter(i);
      if (wanted != null && wanted.isPointer()) {
        arguments[i] = builder.addressSpaceCast(arguments[i], wanted.addressSpace());
      }
    }
    gpucc.ir.Type type = signature.resultFor(arguments);
    int flags = type.scalar().isFloat() ? function.operations.flagsFor(arguments[0]) : Flags.NONE;
    Value value = builder.intrinsic(intrinsic, type, flags, arguments);
    if (type.isVoid()) return Scalars.NOTHING;
    if (type.isPointer()) return function.flat(value);
    return type.isInt() ? builder.resize(value, result, false) : value;
  }

  private Value general(String name, Value[] arguments) {
    Value x = arguments.length > 0 ? arguments[0] : Scalars.NOTHING;
    return switch (name) {
      case "is_constant_evaluated" -> Constant.bool(false);
      case "expect", "launder", "assume_aligned" -> x;
      case "prefetch" -> Scalars.NOTHING;
      case "debugtrap" -> builder.intrinsic(Intrinsic.DEBUGTRAP);
      case "trap", "throw", "unreachable" -> {
        if (!name.equals("unreachable")) builder.intrinsic(Intrinsic.TRAP);
        builder.unreachable();
        function.continueUnreachable();
        yield Scalars.NOTHING;
      }
      case "isnan", "isinf", "isfinite", "isnormal", "signbit", "isunordered" ->
          x.type().isFloat()
              ? builder.zext(classify(name, x, arguments[arguments.length - 1]), result)
              : refuse("this type");
      case "abs", "labs", "llabs" -> builder.intrinsic(Intrinsic.ABS, x, Constant.bool(false));
      case "clz", "clzl", "clzll" ->
          builder.trunc(builder.intrinsic(Intrinsic.CTLZ, x, Constant.bool(false)), result);
      case "ctz", "ctzl", "ctzll" ->
          builder.trunc(builder.intrinsic(Intrinsic.CTTZ, x, Constant.bool(false)), result);
      case "ffs", "ffsl", "ffsll" -> {
        Value zeros =
            builder.trunc(builder.intrinsic(Intrinsic.CTTZ, x, Constant.bool(true)), result);
        yield builder.select(
            builder.compare(Predicate.EQ, x, 0), Constant.i32(0), builder.binary(Op.ADD, zeros, 1));
      }
      case "parity", "parityl", "parityll" ->
          builder.binary(Op.AND, builder.trunc(builder.intrinsic(Intrinsic.CTPOP, x), result), 1);
      case "rotateleft32", "rotateleft64" -> builder.intrinsic(Intrinsic.FSHL, x, x, arguments[1]);
      case "rotateright32", "rotateright64" ->
          builder.intrinsic(Intrinsic.FSHR, x, x, arguments[1]);
      case "add_overflow", "sub_overflow", "mul_overflow" -> overflow(name, arguments);
      default -> elementwise(name, arguments);
    };
  }

  private Value classify(String name, Value x, Value y) {
    Constant infinity = Constant.fp(x.type(), Double.POSITIVE_INFINITY);
    return switch (name) {
      case "isinf" ->
          builder.compare(Predicate.FOEQ, builder.intrinsic(Intrinsic.FABS, x), infinity);
      case "isfinite" ->
          builder.compare(Predicate.FOLT, builder.intrinsic(Intrinsic.FABS, x), infinity);
      case "isnormal" -> builder.intrinsic(Intrinsic.IS_FPCLASS, x, Constant.i32(NORMAL_CLASSES));
      case "signbit" ->
          builder.compare(
              Predicate.SLT, builder.bitcast(x, gpucc.ir.Type.integer(x.type().bits())), 0);
      default -> builder.compare(Predicate.FUNO, x, y);
    };
  }

  private Value elementwise(String name, Value[] arguments) {
    Value x = arguments[0];
    boolean isFloat = x.type().scalar().isFloat();
    boolean signed = call.type().isSigned();
    if (x.type().isPointer() || (isFloat && name.endsWith("_sat"))) return refuse("this type");
    if (name.equals("elementwise_abs")) {
      return isFloat
          ? builder.intrinsic(Intrinsic.FABS, x)
          : signed ? builder.intrinsic(Intrinsic.ABS, x, Constant.bool(false)) : x;
    }
    Intrinsic intrinsic =
        switch (name) {
          case "elementwise_min" ->
              isFloat ? Intrinsic.MINNUM : signed ? Intrinsic.SMIN : Intrinsic.UMIN;
          case "elementwise_max" ->
              isFloat ? Intrinsic.MAXNUM : signed ? Intrinsic.SMAX : Intrinsic.UMAX;
          case "elementwise_add_sat" -> signed ? Intrinsic.SADD_SAT : Intrinsic.UADD_SAT;
          case "elementwise_sub_sat" -> signed ? Intrinsic.SSUB_SAT : Intrinsic.USUB_SAT;
          default -> throw new IllegalStateException("no code for " + call.name());
        };
    return builder.intrinsic(intrinsic, arguments);
  }

  /** Computes exactly in a type that is wide enough, and checks that the result fits. */
  private Value overflow(String name, Value[] arguments) {
    Type left = call.arguments().get(0).type();
    Type right = call.arguments().get(1).type();
    Type pointer = call.arguments().get(2).type();
    if (!left.isInteger()
        || !right.isInteger()
        || !pointer.isPointer()
        || !pointer.pointee().isInteger()) {
      return refuse("these operands");
    }
    Type target = pointer.pointee();
    gpucc.ir.Type narrow = IrTypes.value(target);
    int widest =
        Math.max(narrow.bits(), Math.max(arguments[0].type().bits(), arguments[1].type().bits()));
    if (widest > 64) return refuse("128-bit operands");
    gpucc.ir.Type wide = widest <= 32 ? I64 : gpucc.ir.Type.I128;
    Value a = builder.resize(arguments[0], wide, left.isSigned());
    Value b = builder.resize(arguments[1], wide, right.isSigned());
    Value exact =
        builder.binary(
            name.startsWith("add") ? Op.ADD : name.startsWith("sub") ? Op.SUB : Op.MUL, a, b);
    Value wrapped = builder.trunc(exact, narrow);
    function.accesses.store(Place.at(arguments[2], target), wrapped);
    return builder.compare(Predicate.NE, builder.resize(wrapped, wide, target.isSigned()), exact);
  }

  private Value target(String name, Value[] arguments) {
    return switch (name) {
      case "gpucc_hidden_u16", "gpucc_hidden_u32", "gpucc_hidden_u64" ->
          WorkItems.hidden(builder, result, ((Constant.Int) arguments[0]).value());
      case "gpucc_complete_object" -> VirtualTables.completeObject(builder, arguments[0]);
      case "gpucc_deallocator" -> VirtualTables.deallocator(builder, arguments[0]);
      case "gpucc_masked_ballot" -> {
        gpucc.ir.Type wave = gpucc.ir.Type.integer(function.context.options.wavefrontSize());
        yield builder.zext(
            builder.intrinsic(Intrinsic.MASKED_BALLOT, wave, Flags.NONE, arguments), result);
      }
      case "gpucc_va_slots", "gpucc_va_count" -> {
        List<Argument> parameters = function.target.arguments();
        if (function.source.type.variadic()) {
          yield parameters.get(parameters.size() - (result.isPointer() ? 2 : 1));
        }
        function.error(call.span(), IrgenMessage.BUILTIN_OUTSIDE_VARIADIC, call.name());
        yield Constant.undef(result);
      }
      default -> throw new IllegalStateException("no code for " + call.name());
    };
  }

  private Value refuse(String what) {
    return function.refuse(call, what);
  }
}
