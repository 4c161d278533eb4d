package gpucc.irgen;

import static gpucc.ir.Type.GLOBAL_PTR;
import static gpucc.ir.Type.I64;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.GlobalVariable;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;

/** Emits glvalues, and the pointers whose origin tells their address space and alignment. */
final class Places {
  private final FunctionEmitter function;

  Places(FunctionEmitter function) {
    this.function = function;
  }

  Place place(Typed expression) {
    Builder builder = function.builder;
    Type type = expression.type();
    return switch (expression) {
      case Typed.VariableRef reference -> variable(reference.variable()).as(type);
      case Typed.Dereference dereference ->
          pointee(dereference.pointer())
              .as(type)
              .alignedToAtMost(function.context.unit.leastAlignment(type));
      case Typed.Member member -> {
        Place field = place(member.object()).field(builder, member.field());
        yield field.type().isReference()
            ? Place.at(function.accesses.load(field), type)
            : field.as(type);
      }
      case Typed.Assign assign -> assign(assign);
      case Typed.CompoundAssign assign -> compoundAssign(assign);
      case Typed.Increment increment -> {
        Place target = place(increment.target());
        function.accesses.store(
            target,
            function.operations.step(type, function.accesses.load(target), increment.step()));
        yield target;
      }
      case Typed.Temporary temporary ->
          function.objects.materialize(temporary.value(), temporary.extended()).as(type);
      case Typed.Call _, Typed.IndirectCall _ ->
          Place.at(function.calls.call(expression, null), type);
      case Typed.Cast cast -> reinterpreted(place(cast.operand()), type);
      case Typed.BaseCast cast -> baseCast(place(cast.operand()), cast, type);
      case Typed.StringConstant literal ->
          Place.at(function.context.variables.string(literal), type);
      case Typed.FunctionRef reference ->
          new Place(
              function.context.functions.addressOf(reference.function(), reference.span()),
              type,
              1);
      case Typed.Conditional choice ->
          Place.at(function.scalars.choose(choice, false, this::addressOfBranch), type);
      case Typed.Comma comma -> {
        function.scalars.discard(comma.left());
        yield place(comma.right());
      }
      case Typed.MemberPointerAccess access -> {
        Value object = place(access.object()).pointer();
        yield Place.at(
            builder.ptrAdd(object, function.scalars.value(access.pointer()), Flags.INBOUNDS), type);
      }
      case Typed.Swizzle swizzle -> swizzle(swizzle);
      case Typed.VectorElement element -> {
        Place vector = addressable(place(element.vector()));
        Value index = builder.resize(function.scalars.value(element.index()), I64, false);
        yield indexed(vector.as(type), index, false);
      }
      case Typed.DefaultMemberInit init -> {
        Place outer = function.objects.enterAggregate();
        Place place = place(init.value());
        function.swapSelf(outer);
        yield place;
      }
      default ->
          throw new IllegalArgumentException(
              expression.span() + ": not a glvalue: " + expression.getClass().getSimpleName());
    };
  }

  /** What a pointer prvalue points to. */
  Place pointee(Typed pointer) {
    Type type = pointer.type().pointee();
    return switch (pointer) {
      case Typed.PointerOffset offset ->
          indexed(
              pointee(offset.pointer()), function.scalars.value(offset.index()), offset.subtract());
      case Typed.Cast cast when cast.kind() == CastKind.ARRAY_TO_POINTER ->
          place(cast.operand()).as(type);
      case Typed.Cast cast when isPointerCast(cast) -> reinterpreted(pointee(cast.operand()), type);
      case Typed.AddressOf address -> place(address.operand()).as(type);
      case Typed.This _ -> function.self().as(type);
      case Typed.BaseCast cast when cast.operand() instanceof Typed.This ->
          baseCast(pointee(cast.operand()), cast, type);
      default -> Place.at(function.scalars.value(pointer), type);
    };
  }

  private static boolean isPointerCast(Typed.Cast cast) {
    return (cast.kind() == CastKind.QUALIFICATION || cast.kind() == CastKind.REINTERPRET)
        && cast.operand().type().isPointer()
        && cast.operand().type().pointee().addressSpace() == cast.type().pointee().addressSpace();
  }

  /** As with nvcc, a cast to another type promises that type's alignment. */
  private static Place reinterpreted(Place place, Type type) {
    if (place.type().withoutQualifiers().equals(type.withoutQualifiers())) return place.as(type);
    return new Place(
        place.pointer(), type, Math.max(place.alignment(), Place.alignmentOfPointee(type)));
  }

  private Place indexed(Place first, Value index, boolean backwards) {
    long stride = Layouts.sizeOf(first.type());
    long step = index instanceof Constant.Int known ? known.value() * stride : stride;
    Value pointer = function.operations.advance(first.pointer(), first.type(), index, backwards);
    return new Place(pointer, first.type(), MemoryAccess.alignmentAt(first.alignment(), step));
  }

  private Place baseCast(Place object, Typed.BaseCast cast, Type type) {
    if (!cast.toBase()) {
      return Place.at(
          function.builder.offset(object.pointer(), -Layouts.offsetAlong(cast.path())), type);
    }
    if (BaseCasts.lastVirtualStep(cast.path()) == 0) {
      return object.part(function.builder, Layouts.offsetAlong(cast.path()), type);
    }
    return Place.at(BaseCasts.toBase(function.builder, object.pointer(), cast.path()), type);
  }

  private Value addressOfBranch(Typed branch) {
    Place place = place(branch);
    if (place.bitField() != null || !place.lanes().isEmpty()) {
      function.error(
          branch.span(),
          IrgenMessage.UNSUPPORTED,
          "a conditional that designates a bit-field or vector elements");
    }
    return function.flat(place.pointer());
  }

  private Place variable(Variable variable) {
    Place local = function.locals.get(variable);
    if (local != null) return local;
    Builder builder = function.builder;
    if (WorkItems.isIndexVariable(variable)) {
      Place copy = function.temporary(variable.type);
      for (int axis = 0; axis < 3; axis++) {
        function.accesses.store(
            copy.part(builder, 4L * axis, Primitive.UNSIGNED_INT),
            WorkItems.read(builder, variable.name, axis));
      }
      return copy;
    }
    GlobalVariable global = function.context.variables.get(variable);
    if (StaticVariables.isManaged(variable)) {
      Value address = builder.load(GLOBAL_PTR, global, MemoryAccess.plain(8), Flags.INVARIANT);
      return new Place(address, variable.type, Layouts.alignOf(variable));
    }
    Place place = new Place(global, variable.type, global.alignment());
    return variable.type.isReference()
        ? Place.at(function.accesses.load(place), variable.type.nonReference())
        : place;
  }

  private Place assign(Typed.Assign assign) {
    if (assign.type().isClassOrArray()) {
      Place source = function.objects.read(assign.value());
      Place target = place(assign.target());
      function.accesses.copy(target, source);
      return target;
    }
    Value value = function.scalars.value(assign.value());
    Place target = place(assign.target());
    function.accesses.store(target, value);
    return target;
  }

  private Place compoundAssign(Typed.CompoundAssign assign) {
    Operations operations = function.operations;
    Type type = assign.type();
    Type operation = assign.value().type();
    Value value = function.scalars.value(assign.value());
    Place target = place(assign.target());
    Value old = function.accesses.load(target);
    Value result =
        type.isPointer()
            ? operations.advance(old, type.pointee(), value, assign.op() == BinaryOp.SUBTRACT)
            : operations.convert(
                operations.binary(
                    assign.op(), operation, operations.convert(old, type, operation), value),
                operation,
                type);
    function.accesses.store(target, result);
    return target;
  }

  private Place swizzle(Typed.Swizzle swizzle) {
    Place vector = place(swizzle.vector());
    List<Integer> lanes = new ArrayList<>();
    for (int index : swizzle.indices()) {
      lanes.add(
          vector.lanes().isEmpty()
              ? index
              : vector.lanes().get(Math.min(index, vector.lanes().size() - 1)));
    }
    if (lanes.size() == 1) return function.accesses.lane(vector, lanes.getFirst());
    return new Place(vector.pointer(), swizzle.type(), vector.alignment(), null, lanes);
  }

  /** A place with an address: a selection of vector elements is copied out. */
  private Place addressable(Place place) {
    if (place.lanes().isEmpty()) return place;
    Place copy = function.temporary(place.type());
    function.accesses.store(copy, function.accesses.load(place));
    return copy;
  }
}
