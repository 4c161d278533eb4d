package gpucc.sema.constant;

import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.constant.Constant.Address;
import gpucc.sema.constant.Constant.Int;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One evaluation. It walks the typed tree, with {@link Frame} running the statements. */
final class Interpreter {
  /** Why a value is wanted. */
  enum Mode {
    /** The language needs a constant. */
    REQUIRED,
    /** It would do no harm to compute it at run time, so the result must be the same. */
    OPTIONAL,
    /** It is the initial value of a device variable, for which any function may run. */
    BEFORE_LAUNCH
  }

  final Mode mode;
  final Destructions destructions = new Destructions(this);
  private final Heap heap = new Heap();
  private final List<Allocation> locals = new ArrayList<>();
  private Frame frame;
  private int steps;
  private int depth;

  /** Whether temporaries that a reference keeps alive belong to a static variable. */
  private boolean initializesStatic;

  /** The object whose aggregate initialiser is running. */
  private @Nullable Address aggregate;

  /** What an assignment's target denotes: an address, or a bit-field of the object there. */
  private record Place(Address address, Type type, @Nullable Field bitField) {
    Constant read() {
      return bitField == null ? Memory.read(address, type) : Memory.readBitField(address, bitField);
    }

    Place write(Constant value) {
      if (bitField == null) Memory.write(address, type, value);
      else Memory.writeBitField(address, bitField, value);
      return this;
    }
  }

  Interpreter(Mode mode) {
    this.mode = mode;
    this.frame = new Frame(this, Primitive.VOID, null);
  }

  void initializeOuter(Allocation variable, @Nullable Typed initializer) {
    initializesStatic = variable.isStatic;
    Address address = new Address(variable, 0);
    Memory.zero(address, variable.type());
    if (initializer != null) initialize(address, variable.type(), initializer);
    finish();
    for (Allocation temporary : locals) temporary.isWritable = false;
  }

  Constant evaluateOuter(Typed expression) {
    Constant value = evaluate(expression);
    finish();
    return value;
  }

  private void finish() {
    destructions.endFullExpression(0);
    heap.requireEmpty();
  }

  Constant evaluateFully(Typed expression) {
    int due = destructions.depth();
    Constant value = evaluate(expression);
    destructions.endFullExpression(due);
    return value;
  }

  void initializeFully(Address address, Type type, Typed value) {
    int due = destructions.depth();
    initialize(address, type, value);
    destructions.endFullExpression(due);
  }

  void step() {
    if (++steps > ConstantEvaluator.MAX_STEPS) {
      throw new NotConstantException(
          "evaluation takes more than " + ConstantEvaluator.MAX_STEPS + " steps", true);
    }
  }

  Address allocate(Object origin, Type type) {
    Allocation allocation = new Allocation(origin, type);
    locals.add(allocation);
    return new Address(allocation, 0);
  }

  private boolean test(Typed condition) {
    return Arithmetic.isTrue(evaluate(condition));
  }

  /** The value of a prvalue, or the address of a glvalue. */
  Constant evaluate(Typed expression) {
    try {
      step();
      if (expression.isGlvalue()) return place(expression).address();
      if (!expression.type().isClassOrArray()) return scalar(expression);
      Allocation contents = new Allocation(expression, expression.type());
      construct(new Address(contents, 0), expression);
      return new Constant.Bytes(contents);
    } catch (NotConstantException failure) {
      throw failure.at(expression.span());
    }
  }

  /** Initialises an object, or binds the reference, at an address. */
  void initialize(Address address, Type type, Typed value) {
    if (!type.isClassOrArray()) {
      if (!(value instanceof Typed.Uninitialized)) Memory.write(address, type, evaluate(value));
      return;
    }
    try {
      construct(address, value);
    } catch (NotConstantException failure) {
      throw failure.at(value.span());
    }
  }

  Address address(Typed glvalueOrPointer) {
    return (Address) evaluate(glvalueOrPointer);
  }

  private double real(Typed number) {
    return ((Constant.Real) Arithmetic.convert(number.type(), Primitive.DOUBLE, evaluate(number)))
        .value();
  }

  private long count(Typed integer) {
    return ((Int) evaluate(integer)).value();
  }

  private Constant scalar(Typed expression) {
    Type type = expression.type();
    return switch (expression) {
      case Typed.IntegerConstant literal ->
          Arithmetic.convert(
              type.isSigned() ? Primitive.LONG : Primitive.UNSIGNED_LONG,
              type,
              new Int(literal.value()));
      case Typed.Cast cast -> cast(cast);
      case Typed.Binary binary ->
          Arithmetic.binary(binary.op(), type, evaluate(binary.left()), evaluate(binary.right()));
      case Typed.Compare c ->
          Arithmetic.truth(
              Arithmetic.compare(c.op(), c.left().type(), evaluate(c.left()), evaluate(c.right())));
      case Typed.FloatConstant literal -> new Constant.Real(literal.value());
      case Typed.Logical logical ->
          Arithmetic.truth(
              logical.isAnd()
                  ? test(logical.left()) && test(logical.right())
                  : test(logical.left()) || test(logical.right()));
      case Typed.Negate negate -> Arithmetic.negate(type, evaluate(negate.operand()));
      case Typed.Not not -> Arithmetic.not(type, evaluate(not.operand()));
      case Typed.Conditional _, Typed.Comma _, Typed.Let _ -> evaluate(continuation(expression));
      case Typed.ConstructAt construct -> {
        Address object = address(construct.address());
        initialize(object, construct.value().type(), construct.value());
        yield object;
      }
      case Typed.Call _, Typed.IndirectCall _ -> callForValue(expression, type);
      case Typed.Increment increment -> {
        Place target = place(increment.target());
        Constant old = target.read();
        target.write(stepped(type, old, increment.step()));
        yield old;
      }
      case Typed.AddressOf operator -> evaluate(operator.operand());
      case Typed.PointerOffset offset ->
          advance(
              address(offset.pointer()),
              type,
              offset.subtract() ? -count(offset.index()) : count(offset.index()));
      case Typed.PointerDifference difference -> difference(difference);
      case Typed.This _ -> self();
      case Typed.Zero _, Typed.Uninitialized _ ->
          type.isVoid() ? Arithmetic.FALSE : new Allocation(expression, type).read(0, type);
      case Typed.BaseCast cast -> baseCast(cast);
      case Typed.MemberPointer pointer -> new Constant.Member(pointer.member(), 0);
      case Typed.BuiltinCall call -> BuiltinFolder.fold(call, this);
      case Typed.DefaultMemberInit init -> {
        Address outer = enterAggregate();
        Constant value = evaluate(init.value());
        frame.self = outer;
        yield value;
      }
      case Typed.Statements block -> {
        int due = destructions.depth();
        frame.runInline(block.statements());
        Constant value = block.result() == null ? Arithmetic.FALSE : evaluate(block.result());
        destructions.endScope(due);
        yield value;
      }
      case Typed.VectorInit init -> {
        List<Constant> lanes = new ArrayList<>();
        for (Typed part : init.parts()) lanes.addAll(Arithmetic.lanes(part.type(), evaluate(part)));
        yield Arithmetic.vector((VectorType) type.unqualified(), lanes);
      }
      case Typed.Swizzle swizzle -> {
        List<Constant> source =
            Arithmetic.lanes(swizzle.vector().type(), evaluate(swizzle.vector()));
        List<Constant> lanes = new ArrayList<>();
        for (int index : swizzle.indices()) {
          lanes.add(source.get(Math.min(index, source.size() - 1)));
        }
        yield type.unqualified() instanceof VectorType vector
            ? Arithmetic.vector(vector, lanes)
            : lanes.getFirst();
      }
      default -> throw unsupported();
    };
  }

  private static NotConstantException unsupported() {
    return new NotConstantException("this is not allowed in a constant expression");
  }

  private Address self() {
    if (frame.self == null) throw new NotConstantException("'this' is not a constant");
    return frame.self;
  }

  private @Nullable Address enterAggregate() {
    Address outer = frame.self;
    frame.self = aggregate;
    return outer;
  }

  /** Evaluates the first part of a conditional, a comma or a let, and gives what comes next. */
  private Typed continuation(Typed expression) {
    if (expression instanceof Typed.Conditional choice) {
      return test(choice.condition()) ? choice.whenTrue() : choice.whenFalse();
    }
    if (expression instanceof Typed.Let(_, _, Variable variable, Typed result)) {
      Address slot = new Address(new Allocation(variable, variable.type), 0);
      initialize(slot, variable.type, Objects.requireNonNull(variable.initializer()));
      frame.bind(variable, slot);
      return result;
    }
    Typed.Comma comma = (Typed.Comma) expression;
    evaluate(comma.left());
    return comma.right();
  }

  private Constant cast(Typed.Cast cast) {
    Typed operand = cast.operand();
    Type type = cast.type();
    return switch (cast.kind()) {
      case LOAD -> place(operand).read();
      case ARITHMETIC -> Arithmetic.convert(operand.type(), type, evaluate(operand));
      case ARRAY_TO_POINTER, FUNCTION_TO_POINTER, QUALIFICATION, REINTERPRET -> evaluate(operand);
      case POINTER_TO_BOOL -> Arithmetic.truth(test(operand));
      case POINTER_TO_INTEGER -> {
        Address pointer = address(operand);
        if (pointer.target() != null) {
          throw new NotConstantException("an address is converted to an integer");
        }
        yield Arithmetic.of(type, pointer.offset());
      }
      case INTEGER_TO_POINTER ->
          new Address(null, Arithmetic.exact(operand.type(), evaluate(operand)).longValue());
      case BIT_CAST -> {
        Allocation bits = new Allocation(cast, operand.type());
        initialize(new Address(bits, 0), operand.type(), operand);
        yield bits.read(0, type);
      }
      case SPLAT -> Arithmetic.splat((VectorType) type.unqualified(), evaluate(operand));
      case TO_VOID -> {
        if (!(operand instanceof Typed.VariableRef)) evaluate(operand);
        yield Arithmetic.FALSE;
      }
    };
  }

  private Constant baseCast(Typed.BaseCast cast) {
    if (!Layouts.of(cast.path().getFirst()).virtualBases().isEmpty()) throw unsupported();
    long offset = Layouts.offsetAlong(cast.path()) * (cast.toBase() ? 1 : -1);
    Constant value = evaluate(cast.operand());
    if (!Arithmetic.isTrue(value) && !cast.isGlvalue()) return value;
    return value instanceof Constant.Member member
        ? new Constant.Member(member.member(), member.adjustment() - offset)
        : ((Address) value).plus(offset);
  }

  private static Address advance(Address pointer, Type pointerType, long elements) {
    return pointer.plus(elements * Layouts.sizeOf(pointerType.pointee()));
  }

  private Constant difference(Typed.PointerDifference difference) {
    Address left = address(difference.left());
    Address right = address(difference.right());
    if (!left.hasSameTarget(right)) {
      throw new NotConstantException("pointers to different objects are subtracted");
    }
    return new Int(
        (left.offset() - right.offset())
            / Math.max(1, Layouts.sizeOf(difference.left().type().pointee())));
  }

  private static Constant stepped(Type type, Constant old, int step) {
    if (old instanceof Address pointer) return advance(pointer, type, step);
    if (old instanceof Constant.Bytes) throw unsupported();
    return Arithmetic.binary(
        step > 0 ? BinaryOp.ADD : BinaryOp.SUBTRACT, type, old, Arithmetic.of(type, 1));
  }

  private Place place(Typed expression) {
    Type type = expression.type();
    return switch (expression) {
      case Typed.VariableRef reference -> new Place(variable(reference.variable()), type, null);
      case Typed.Member member -> {
        Address object = address(member.object());
        if (member.field().isMutable) Memory.requireOwn(object);
        Place field = field(object, member.field());
        yield field.type().isReference()
            ? new Place((Address) field.read(), type, null)
            : new Place(field.address(), type, field.bitField());
      }
      case Typed.Assign assign -> {
        Constant value = evaluate(assign.value());
        yield place(assign.target()).write(value);
      }
      case Typed.CompoundAssign assign -> compoundAssign(assign);
      case Typed.Increment increment -> {
        Place target = place(increment.target());
        yield target.write(stepped(type, target.read(), increment.step()));
      }
      case Typed.Conditional _, Typed.Comma _ -> place(continuation(expression));
      case Typed.Cast cast when cast.kind() == CastKind.QUALIFICATION -> place(cast.operand());
      default -> new Place(locate(expression), type, null);
    };
  }

  private static Place field(Address object, Field field) {
    if (field.isBitField()) return new Place(object, field.type, field);
    return new Place(object.plus(Layouts.of(field.owner).offsetOf(field)), field.type, null);
  }

  private Address variable(Variable variable) {
    Address address = frame.find(variable);
    if (address == null) address = new Address(Memory.outer(variable), 0);
    return variable.type.isReference() ? (Address) Memory.read(address, variable.type) : address;
  }

  private Place compoundAssign(Typed.CompoundAssign assign) {
    Type type = assign.type();
    Type operation = assign.value().type();
    Constant value = evaluate(assign.value());
    Place target = place(assign.target());
    Constant old = target.read();
    if (old instanceof Address pointer) {
      long elements = ((Int) value).value();
      return target.write(
          advance(pointer, type, assign.op() == BinaryOp.ADD ? elements : -elements));
    }
    Constant result =
        Arithmetic.binary(assign.op(), operation, Arithmetic.convert(type, operation, old), value);
    return target.write(Arithmetic.convert(operation, type, result));
  }

  /** The address of a glvalue that is never a bit-field. */
  private Address locate(Typed expression) {
    Type type = expression.type();
    return switch (expression) {
      case Typed.Dereference dereference -> address(dereference.pointer());
      case Typed.Cast cast -> address(cast.operand());
      case Typed.BaseCast cast -> (Address) baseCast(cast);
      case Typed.Call _, Typed.IndirectCall _ ->
          (Address) callForValue(expression, new ReferenceType(type, false));
      case Typed.Temporary temporary -> temporary(temporary);
      case Typed.StringConstant literal -> {
        Allocation text = new Allocation(literal, type);
        for (int i = 0; i < Math.min(literal.bytes().length(), text.size()); i++) {
          text.setBits(i, 1, literal.bytes().charAt(i));
        }
        yield Memory.permanent(text);
      }
      case Typed.FunctionRef reference -> functionAddress(reference.function());
      case Typed.MemberPointerAccess access -> {
        Address object = address(access.object());
        if (!(evaluate(access.pointer())
            instanceof Constant.Member(Field field, long adjustment))) {
          throw unsupported();
        }
        yield field(object.plus(adjustment), field).address();
      }
      case Typed.DefaultMemberInit _ -> (Address) scalar(expression);
      case Typed.Swizzle swizzle when swizzle.indices().size() == 1 ->
          address(swizzle.vector()).plus(swizzle.indices().getFirst() * Layouts.sizeOf(type));
      case Typed.VectorElement element ->
          address(element.vector()).plus(count(element.index()) * Layouts.sizeOf(type));
      default -> throw unsupported();
    };
  }

  private static Address functionAddress(Function function) {
    return Memory.permanent(new Allocation(function, function.type));
  }

  private Address temporary(Typed.Temporary temporary) {

    Address address = allocate(temporary, temporary.type());
    Objects.requireNonNull(address.target()).isStatic =
        temporary.extended() && initializesStatic && depth == 0;
    initialize(address, temporary.type(), temporary.value());
    destructions.push(address, temporary.type(), temporary.extended());
    return address;
  }

  /** Evaluates a prvalue of class or array type into its object. */
  private void construct(Address object, Typed expression) {
    step();
    Type type = expression.type();
    switch (expression) {
      case Typed.Construct construct -> {
        if (construct.zeroFirst()) Memory.zero(object, type);
        call(construct.constructor(), () -> object, construct.arguments(), null);
      }
      case Typed.Call _, Typed.IndirectCall _ -> call(expression, object);
      case Typed.ClassInit init -> {
        Address outer = aggregate;
        ClassType record = (ClassType) type.unqualified();
        if (record.isUnion) Memory.zero(object, type);
        initializeBases(object, record, init.bases());
        for (Typed.FieldInit field : init.fields()) {
          aggregate = object;
          initializeField(object, field);
        }
        aggregate = outer;
      }
      case Typed.ArrayInit init -> initializeArray(object, init);
      case Typed.Zero _ -> Memory.zero(object, type);
      case Typed.Uninitialized _ -> {}
      case Typed.Conditional _, Typed.Comma _, Typed.Let _ ->
          construct(object, continuation(expression));
      case Typed.Cast cast when cast.kind() == CastKind.QUALIFICATION ->
          construct(object, cast.operand());
      case Typed.DefaultMemberInit init -> {
        Address outer = enterAggregate();
        construct(object, init.value());
        frame.self = outer;
      }
      default -> Memory.write(object, type, scalar(expression));
    }
  }

  private void initializeBases(Address object, ClassType record, List<Typed> values) {
    for (Typed value : values) {
      ClassType base = (ClassType) value.type().unqualified();
      initialize(
          base.equals(record) ? object : object.plus(Layouts.of(record).offsetOfBase(base)),
          base,
          value);
    }
  }

  private void initializeField(Address object, Typed.FieldInit init) {
    Place place = field(object, init.field());
    if (init.field().isBitField()) place.write(evaluate(init.value()));
    else initialize(place.address(), place.type(), init.value());
  }

  private void initializeArray(Address object, Typed.ArrayInit init) {
    ArrayType array = (ArrayType) init.type();
    long stride = Layouts.sizeOf(array.element());
    long index = 0;
    for (Typed element : init.elements()) {
      initialize(object.plus(stride * index++), array.element(), element);
    }
    Typed filler = init.filler();
    if (filler instanceof Typed.Zero) {
      Memory.zero(
          object.plus(stride * index), new ArrayType(array.element(), array.length() - index));
    } else if (filler != null && !(filler instanceof Typed.Uninitialized)) {
      for (; index < array.length(); index++) {
        Address element = object.plus(stride * index);
        initialize(element, array.element(), filler);
        // Device arrays of millions of default-constructed elements must not hit the step limit.
        Allocation memory = Memory.writable(element, stride);
        if (mode == Mode.BEFORE_LAUNCH && depth == 0 && memory.isZero(element.offset(), stride)) {
          break;
        }
      }
    }
  }

  private Constant callForValue(Typed call, Type resultType) {
    if (resultType.isVoid()) {
      call(call, null);
      return Arithmetic.FALSE;
    }
    Allocation result = new Allocation(call, resultType);
    call(call, new Address(result, 0));
    return result.read(0, resultType);
  }

  private void call(Typed expression, @Nullable Address result) {
    if (expression instanceof Typed.Call call) {
      Typed object = call.object();
      if (call.isVirtual() && object != null) {
        dispatch(call.function(), address(object), call.arguments(), result);
        return;
      }
      call(
          call.function(), () -> object == null ? null : address(object), call.arguments(), result);
      return;
    }
    Typed.IndirectCall call = (Typed.IndirectCall) expression;
    Address object = call.object() == null ? null : address(call.object());
    switch (evaluate(call.callee())) {
      case Address pointer when pointer.entity() instanceof Function function ->
          call(function, () -> null, call.arguments(), result);
      case Constant.Member(Function function, long adjustment) when object != null -> {
        if (function.isVirtual) {
          dispatch(function, object.plus(adjustment), call.arguments(), result);
        } else {
          call(function, () -> object.plus(adjustment), call.arguments(), result);
        }
      }
      default -> throw new NotConstantException("the function that is called is not known");
    }
  }

  private void dispatch(
      Function declared, Address object, List<Typed> arguments, @Nullable Address result) {
    VirtualTable.Method method = DynamicTypes.method(object, declared);
    call(method.overrider(), () -> object.plus(method.adjustment()), arguments, result);
    if (result != null) DynamicTypes.convertResult(result, method);
  }

  /** Evaluates the object of a call, when its turn comes. */
  interface Receiver {
    @Nullable Address evaluate();
  }

  void call(Function function, Receiver self, List<Typed> arguments, @Nullable Address result) {
    if (Heap.serves(function)) {
      if (result == null) heap.release(address(arguments.getFirst()));
      else {
        Memory.write(result, function.type.result(), heap.allocate(count(arguments.getFirst())));
      }
      return;
    }
    if (result != null && !arguments.isEmpty() && MathFunctions.isKnown(function)) {
      double x = real(arguments.getFirst());
      double y = arguments.size() > 1 ? real(arguments.get(1)) : 0;
      Memory.write(result, function.type.result(), MathFunctions.call(function, x, y));
      return;
    }
    if (!function.isConstexpr && mode != Mode.BEFORE_LAUNCH) {
      throw new NotConstantException("'" + function.name + "' is not a constexpr function");
    }
    FunctionBody body = function.body();
    if (body == null) {
      throw new NotConstantException("'" + function.name + "' has no usable definition");
    }
    if (depth >= ConstantEvaluator.MAX_CALL_DEPTH) {
      throw new NotConstantException(
          "calls are nested more than " + ConstantEvaluator.MAX_CALL_DEPTH + " deep", true);
    }
    Frame callee = new Frame(this, function.type.result(), result);
    boolean rightToLeft = function.isAssignment();
    if (!rightToLeft) callee.self = self.evaluate();
    for (int step = 0; step < arguments.size(); step++) {
      int i = rightToLeft ? arguments.size() - 1 - step : step;
      Type type =
          i < body.parameters().size() ? body.parameters().get(i).type : arguments.get(i).type();
      Address slot = pass(arguments.get(i), type);
      if (i < body.parameters().size()) callee.bind(body.parameters().get(i), slot);
    }
    if (rightToLeft) callee.self = self.evaluate();
    Frame caller = frame;
    int callerLocals = locals.size();
    frame = callee;
    depth++;
    if (function.kind == Function.Kind.CONSTRUCTOR) initializeMembers(function.owner(), body);
    boolean isDestructor = function.kind == Function.Kind.DESTRUCTOR;
    if (isDestructor) DynamicTypes.install(self(), function.owner());
    if (!callee.run(body.block()) && result != null) {
      throw new NotConstantException("'" + function.name + "' ends without returning a value");
    }
    if (isDestructor) destructions.destroyParts(self(), function.owner());
    depth--;
    frame = caller;
    while (locals.size() > callerLocals) locals.removeLast().isAlive = false;
  }

  private Address pass(Typed argument, Type parameter) {
    if (parameter.isClass() && argument.isGlvalue()) return address(argument);
    Address slot = new Address(new Allocation(argument, parameter), 0);
    initialize(slot, parameter, argument);
    destructions.push(slot, parameter, false);
    return slot;
  }

  private void initializeMembers(ClassType record, FunctionBody body) {
    if (!Layouts.of(record).virtualBases().isEmpty()) {
      throw new NotConstantException("'" + record + "' has a virtual base");
    }
    Address object = self();
    int due = destructions.depth();
    for (Typed base : body.baseInitializers()) {
      initializeBases(object, record, List.of(base));
      destructions.endFullExpression(due);
    }
    DynamicTypes.install(object, record);
    Address outer = aggregate;
    aggregate = object;
    for (Typed.FieldInit field : body.fieldInitializers()) {
      initializeField(object, field);
      destructions.endFullExpression(due);
    }
    aggregate = outer;
  }
}
