package gpucc.irgen;

import static gpucc.ir.Type.I32;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.RecordLayout;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.Constant.Bytes;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Initialises objects in place, and destroys them. */
final class ObjectEmitter {
  /** A longer list of constants is copied from constant memory, not stored one by one. */
  private static final int MAX_STORED_ELEMENTS = 64;

  private static final int MAX_STORED_CONSTANTS = 4;

  private final FunctionEmitter function;

  /** The object whose aggregate initialiser is being emitted. */
  private @Nullable Place aggregate;

  private interface ElementCode {
    void emit(Place element);
  }

  ObjectEmitter(FunctionEmitter function) {
    this.function = function;
  }

  /** Initialises an object, or binds the reference, at a place. */
  void initialize(Place place, Typed value) {
    if (value instanceof Typed.Uninitialized) return;
    if (!place.type().isClassOrArray()) {
      function.accesses.store(place, function.scalars.valueFor(place.type(), value));
      return;
    }
    switch (value) {
      case Typed.Cast cast when cast.kind() == CastKind.LOAD -> copy(place, cast.operand());
      case Typed.Cast cast when cast.kind() == CastKind.BIT_CAST ->
          function.accesses.copy(place, materialize(cast.operand(), false));
      case Typed.Cast cast -> initialize(place, cast.operand());
      case Typed.Construct construct -> construct(place, construct, null);
      case Typed.Call _, Typed.IndirectCall _ -> function.calls.call(value, place);
      case Typed.ClassInit init -> initializeClass(place, init);
      case Typed.ArrayInit init -> initializeArray(place, init);
      case Typed.Zero _ -> zero(place, Layouts.dataSizeOf(place.type()));
      case Typed.Conditional choice ->
          function.scalars.choose(
              choice,
              true,
              branch -> {
                initialize(place, branch);
                return Scalars.NOTHING;
              });
      case Typed.Comma comma -> {
        function.scalars.discard(comma.left());
        initialize(place, comma.right());
      }
      case Typed.DefaultMemberInit init -> {
        Place outer = enterAggregate();
        initialize(place, init.value());
        function.swapSelf(outer);
      }
      case Typed.Let let -> {
        function.statements.bind(let.variable());
        initialize(place, let.result());
      }
      case Typed.Statements block -> {
        int depth = function.cleanups.depth();
        for (Statement statement : block.statements()) function.statements.emit(statement);
        initialize(place, Objects.requireNonNull(block.result()));
        function.cleanups.endScope(depth);
      }
      default ->
          throw new IllegalArgumentException(
              value.span() + ": not an object's initializer: " + value.getClass().getSimpleName());
    }
  }

  /** Like {@link #initialize}, for a base that leaves its virtual bases to the complete object. */
  void initializeBase(Place place, Typed value, @Nullable Value baseTables) {
    if (value instanceof Typed.Construct construct) construct(place, construct, baseTables);
    else initialize(place, value);
  }

  void initializeField(Place object, Typed.FieldInit init) {
    Place outer = aggregate;
    aggregate = object;
    initialize(object.field(function.builder, init.field()), init.value());
    aggregate = outer;
  }

  /** Makes {@code this} the aggregate, as in a default member initialiser; gives the old one. */
  @Nullable Place enterAggregate() {
    return function.swapSelf(aggregate);
  }

  /** Evaluates a prvalue into a temporary, and schedules its destruction. */
  Place materialize(Typed value, boolean extended) {
    Place temporary = function.temporary(value.type().withoutQualifiers());
    initialize(temporary, value);
    function.cleanups.pushTemporary(temporary, extended);
    return temporary;
  }

  /** Memory that holds a prvalue's bytes, to be copied from at once. */
  Place read(Typed value) {
    if (value instanceof Typed.Cast cast && cast.kind() == CastKind.LOAD) {
      return function.places.place(cast.operand());
    }
    return materialize(value, false);
  }

  private void copy(Place to, Typed source) {
    if (source instanceof Typed.StringConstant literal && !literal.type().equals(to.type())) {
      function.accesses.copy(
          to,
          function.places.place(
              new Typed.StringConstant(literal.span(), to.type(), literal.bytes())));
    } else if (Layouts.dataSizeOf(to.type()) == 0) {
      function.scalars.discard(source);
    } else {
      function.accesses.copy(to, function.places.place(source));
    }
  }

  /** Memory that holds a value which was computed while compiling. */
  Place constant(Allocation contents) {
    int alignment = Layouts.alignOf(contents.type());
    return new Place(
        function.context.variables.constantData(contents, alignment),
        contents.type().withoutQualifiers(),
        alignment);
  }

  void initialize(Place place, Allocation contents) {
    if (!place.type().isClassOrArray()) {
      function.accesses.store(place, function.accesses.load(constant(contents)));
    } else if (Layouts.dataSizeOf(place.type()) > 0) {
      function.accesses.copy(place, constant(contents));
    }
  }

  private void construct(Place place, Typed.Construct construct, @Nullable Value baseTables) {
    if (construct.constructor().isConsteval) {
      initialize(place, ConstantEvaluator.contentsOf(construct));
      return;
    }
    if (construct.zeroFirst()) {
      RecordLayout layout = Layouts.of(construct.constructor().owner());
      zero(place, baseTables == null ? layout.dataSize() : layout.nonVirtualSize());
    }
    function.calls.callStructor(
        construct.constructor(), place, baseTables, construct.arguments(), construct.span());
  }

  private void zero(Place place, long bytes) {
    if (bytes == 0) return;
    if (!Layouts.hasNonZeroNull(place.type())) {
      function.accesses.clear(place, bytes);
    } else if (ConstantEvaluator.evaluate(
            new Typed.Zero(function.source.span, place.type().withoutQualifiers()))
        instanceof Bytes zeros) {
      Value source = function.context.variables.constantData(zeros.contents(), place.alignment());
      function.builder.memcpy(place.pointer(), source, Constant.i64(bytes), place.alignment());
    }
  }

  private void initializeClass(Place place, Typed.ClassInit init) {
    ClassType record = (ClassType) init.type().unqualified();
    RecordLayout layout = Layouts.of(record);
    // Programs expect `= {0}` to clear a whole union, as the host compiler's does.
    boolean fillsUnion =
        init.fields().size() == 1
            && Layouts.sizeOf(init.fields().getFirst().field().type) >= layout.dataSize();
    if (record.isUnion && !fillsUnion) function.accesses.clear(place, layout.dataSize());
    for (Typed base : init.bases()) {
      ClassType type = (ClassType) base.type().unqualified();
      initialize(place.part(function.builder, layout.offsetOfBase(type), type), base);
    }
    for (Typed.FieldInit field : init.fields()) initializeField(place, field);
  }

  private void initializeArray(Place place, Typed.ArrayInit init) {
    ArrayType array = (ArrayType) init.type();
    Type element = array.element();
    // The optimiser reads a copy that is never written straight from its source.
    int limit = place.type().isConst() ? MAX_STORED_CONSTANTS : MAX_STORED_ELEMENTS;
    if (listedScalars(init) > limit
        && element.destructor() == null
        && ConstantEvaluator.tryEvaluate(init) instanceof Bytes bytes) {
      Value source = function.context.variables.constantData(bytes.contents(), place.alignment());
      function.accesses.copy(place, new Place(source, array, place.alignment()));
      return;
    }
    long stride = Layouts.sizeOf(element);
    long index = 0;
    for (Typed value : init.elements()) {
      initialize(place.part(function.builder, stride * index++, element), value);
    }
    Typed filler = init.filler();
    long rest = array.length() - index;
    if (filler == null || filler instanceof Typed.Uninitialized || rest <= 0) return;
    Place tail = place.part(function.builder, stride * index, new ArrayType(element, rest));
    if (filler instanceof Typed.Zero) {
      zero(tail, stride * rest);
      return;
    }
    forEachElement(
        tail,
        element,
        false,
        each -> {
          int depth = function.cleanups.depth();
          initialize(each, filler);
          function.cleanups.endFullExpression(depth);
        });
  }

  private static long listedScalars(Typed value) {
    if (value instanceof Typed.ClassInit init) return init.fields().size();
    if (!(value instanceof Typed.ArrayInit init)) return 1;
    return init.elements().isEmpty()
        ? 0
        : init.elements().size() * listedScalars(init.elements().getFirst());
  }

  void destroy(Place object) {
    Function destructor = object.type().destructor();
    if (destructor == null) return;
    if (object.type() instanceof ArrayType) {
      forEachElement(object, object.type().innermostElement(), true, this::destroy);
    } else {
      function.calls.callStructor(destructor, object, null, List.of(), function.source.span);
    }
  }

  private void forEachElement(Place array, Type element, boolean backwards, ElementCode code) {
    Builder builder = function.builder;
    long stride = Layouts.sizeOf(element);
    long count = stride == 0 ? 0 : Layouts.sizeOf(array.type()) / stride;
    if (count == 0) return;
    Block start = builder.block();
    Block body = function.newBlock("elements");
    Block end = function.newBlock("elements.end");
    function.fallInto(body);
    Instruction index = builder.phi(I32);
    index.addIncoming(Constant.i32(0), start);
    Value position = backwards ? builder.sub(Constant.i32(count - 1), index) : index;
    Value pointer = builder.element(array.pointer(), position, stride, Flags.INBOUNDS);
    code.emit(new Place(pointer, element, MemoryAccess.alignmentAt(array.alignment(), stride)));
    Value next = builder.binary(Op.ADD, index, Constant.i32(1), Flags.NSW | Flags.NUW);
    index.addIncoming(next, builder.block());
    builder.branch(builder.compare(Predicate.SLT, next, count), body, end);
    builder.positionAtEnd(end);
  }
}
