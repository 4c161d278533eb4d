package gpucc.irgen;

import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.PTR;

import gpucc.frontend.source.Span;
import gpucc.ir.Builder;
import gpucc.ir.CallSite;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.Constant.Bytes;
import gpucc.sema.constant.Constant.Int;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits calls, passing values as {@link CallShape} says. */
final class Calls {
  private static final int SLOT_BYTES = 8;

  private final FunctionEmitter function;

  Calls(FunctionEmitter function) {
    this.function = function;
  }

  /** Gives a scalar or a reference's address; a class is built in {@code result}. */
  Value call(Typed expression, @Nullable Place result) {
    return expression instanceof Typed.Call call
        ? direct(call, result)
        : indirect((Typed.IndirectCall) expression, result);
  }

  void callStructor(
      Function structor,
      Place object,
      @Nullable Value baseTables,
      List<Typed> arguments,
      Span span) {
    Value callee =
        baseTables == null
            ? function.context.functions.get(structor, span)
            : function.context.functions.forBase(structor, span);
    List<Value> values = arguments(structor.type, arguments, false);
    if (baseTables != null) values.addFirst(baseTables);
    finish(callee, structor.type, object.pointer(), values, null, null);
  }

  /**
   * Calls the device library's overload for these values, the unsigned one of two, or gives null.
   */
  @Nullable Value library(String name, Span span, Value... arguments) {
    return function.context.functions.callLibrary(function.builder, name, span, arguments);
  }

  private Value direct(Typed.Call call, @Nullable Place result) {
    Function callee = call.function();
    if (callee.isConsteval) return immediate(call, result);
    Value known = mayBeConstant(call) ? folded(call, result) : null;
    if (known != null) return known;
    boolean rightToLeft = callee.isAssignment();
    List<Value> arguments = rightToLeft ? arguments(callee.type, call.arguments(), true) : null;
    Value object = call.object() == null ? null : function.places.place(call.object()).pointer();
    if (arguments == null) arguments = arguments(callee.type, call.arguments(), false);
    boolean dispatches = call.isVirtual() && !callee.isFinal && !callee.owner().isFinal;
    Value address =
        dispatches && object != null
            ? VirtualTables.entry(function.builder, object, VirtualTable.indexOf(callee), PTR)
            : function.context.functions.get(callee, call.span());
    Value value = finish(address, callee.type, object, arguments, result, call.span());
    if (callee.attribute("noreturn") != null) {
      function.builder.unreachable();
      function.continueUnreachable();
    }
    return value;
  }

  /** A table of tuning values may be too large to inline, and yet decide how loops unroll. */
  private static boolean mayBeConstant(Typed.Call call) {
    return call.function().isConstexpr
        && call.object() == null
        && !call.isGlvalue()
        && (call.type().isIntegerOrEnum() || call.type().isClass())
        && !call.arguments().isEmpty()
        && call.arguments().stream()
            .allMatch(it -> it.type().isIntegerOrEnum() && !it.isGlvalue() && isPlainConstant(it));
  }

  private @Nullable Value folded(Typed.Call call, @Nullable Place result) {
    return switch (ConstantEvaluator.tryEvaluate(call)) {
      case Int(long number) -> gpucc.ir.Constant.of(IrTypes.value(call.type()), number);
      case Bytes(Allocation bytes)
          when result != null && bytes.pointersIn(0, bytes.size()).isEmpty() -> {
        function.objects.initialize(result, bytes);
        yield Scalars.NOTHING;
      }
      case null, default -> null;
    };
  }

  private static boolean isPlainConstant(Typed argument) {
    return switch (argument) {
      case Typed.IntegerConstant _ -> true;
      case Typed.Cast cast -> isPlainConstant(cast.operand());
      case Typed.VariableRef name -> ConstantEvaluator.readableValueOf(name.variable()) != null;
      default -> false;
    };
  }

  private Value immediate(Typed.Call call, @Nullable Place result) {
    if (call.type().isVoid()) return Scalars.NOTHING;
    Allocation contents = ConstantEvaluator.contentsOf(call);
    if (result == null) return function.accesses.load(function.objects.constant(contents));
    function.objects.initialize(result, contents);
    return Scalars.NOTHING;
  }

  private Value indirect(Typed.IndirectCall call, @Nullable Place result) {
    Builder builder = function.builder;
    Value object = call.object() == null ? null : function.places.place(call.object()).pointer();
    Value callee = function.scalars.value(call.callee());
    if (object != null) {
      object = builder.ptrAdd(object, builder.extractElement(callee, 1), Flags.INBOUNDS);
      callee = builder.cast(Op.INTTOPTR, builder.extractElement(callee, 0), PTR);
    }
    return finish(
        callee,
        call.signature(),
        object,
        arguments(call.signature(), call.arguments(), false),
        result,
        call.span());
  }

  private List<Value> arguments(FunctionType type, List<Typed> arguments, boolean rightToLeft) {
    List<Value> values = new ArrayList<>();
    int count = type.parameters().size();
    for (int i = 0; i < count; i++) {
      int index = rightToLeft ? count - 1 - i : i;
      values.addAll(
          rightToLeft ? 0 : values.size(),
          argument(type.parameters().get(index), arguments.get(index)));
    }
    if (type.variadic()) addVariadic(arguments.subList(count, arguments.size()), values);
    return values;
  }

  private List<Value> argument(Type parameter, Typed argument) {
    if (!parameter.isClass()) return List.of(function.scalars.valueFor(parameter, argument));
    List<CallShape.Leaf> leaves = CallShape.leaves(parameter);
    if (argument.isGlvalue()) {
      Place own = function.places.place(argument);
      return leaves == null ? List.of(function.flat(own.pointer())) : loadLeaves(own, leaves);
    }
    if (leaves == null) {
      return List.of(function.flat(function.objects.materialize(argument, false).pointer()));
    }
    if (leaves.isEmpty() && argument instanceof Typed.Cast cast && cast.kind() == CastKind.LOAD) {
      function.scalars.discard(cast.operand());
      return List.of();
    }
    return loadLeaves(function.objects.read(argument), leaves);
  }

  private List<Value> loadLeaves(Place object, List<CallShape.Leaf> leaves) {
    List<Value> values = new ArrayList<>();
    int isVolatile = object.type().qualifiers() & Qualifier.VOLATILE;
    for (CallShape.Leaf leaf : leaves) {
      values.add(
          function.accesses.loadRaw(
              object.part(function.builder, leaf.offset(), leaf.type().qualified(isVolatile))));
    }
    return values;
  }

  /** The members of a class, as a function returns them. */
  Value pack(Place object, gpucc.ir.Type type) {
    List<Value> members =
        loadLeaves(object, Objects.requireNonNull(CallShape.leaves(object.type())));
    if (members.size() == 1) return members.getFirst();
    Value packed = Constant.undef(type);
    for (int i = 0; i < members.size(); i++) {
      packed = function.builder.insertValue(packed, members.get(i), i);
    }
    return packed;
  }

  private void addVariadic(List<Typed> rest, List<Value> values) {
    long count = 0;
    for (Typed argument : rest) count += slots(argument.type());
    Place buffer = function.temporary(new ArrayType(Primitive.UNSIGNED_LONG, Math.max(1, count)));
    long at = 0;
    for (Typed argument : rest) {
      Type type = argument.type().unqualified();
      Place slot = buffer.part(function.builder, SLOT_BYTES * at, type);
      at += slots(type);
      if (type.isClassOrArray()) {
        function.accesses.copy(slot, function.objects.read(argument));
        continue;
      }
      Value value = function.scalars.value(argument);
      if (value.type().isPointer()) value = function.flat(value);
      if (value.type().isInt() && value.type().bits() < 64) {
        value = function.builder.resize(value, I64, type.isSigned());
      }
      function.accesses.storeRaw(slot, value);
    }
    values.add(function.flat(buffer.pointer()));
    values.add(Constant.i32(count));
  }

  private static long slots(Type type) {
    return type.is(Primitive.LONG_DOUBLE) ? 1 : Math.ceilDiv(Layouts.sizeOf(type), SLOT_BYTES);
  }

  private Value finish(
      Value callee,
      FunctionType type,
      @Nullable Value object,
      List<Value> arguments,
      @Nullable Place result,
      @Nullable Span span) {
    Builder builder = function.builder;
    List<CallShape.Leaf> leaves = CallShape.leaves(type.result());
    if (object != null) arguments.addFirst(function.flat(object));
    if (result != null && leaves == null) arguments.addFirst(function.flat(result.pointer()));
    if (span != null) function.locate(span);
    Value value = builder.call(CallShape.result(type.result()), callee, arguments, CallSite.PLAIN);
    if (result != null && leaves != null) {
      for (int i = 0; i < leaves.size(); i++) {
        Place member = result.part(builder, leaves.get(i).offset(), leaves.get(i).type());
        function.accesses.storeRaw(
            member, leaves.size() == 1 ? value : builder.extractValue(value, i));
      }
    }
    return value.type().isVoid() ? Scalars.NOTHING : value;
  }
}
