package gpucc.irgen;

import gpucc.frontend.source.Span;
import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.Function;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits one function's body, and holds what the emitters of its parts share. */
final class FunctionEmitter {
  final ModuleContext context;
  final Function source;
  final gpucc.ir.Function target;
  final Builder builder = new Builder();
  final Accesses accesses = new Accesses(builder);
  final Operations operations;
  final Cleanups cleanups = new Cleanups(this);
  final Scalars scalars = new Scalars(this);
  final Places places = new Places(this);
  final ObjectEmitter objects = new ObjectEmitter(this);
  final Calls calls = new Calls(this);
  final Statements statements = new Statements(this);

  /** Where each parameter and automatic variable is; for a reference, what it is bound to. */
  final IdentityHashMap<Variable, Place> locals = new IdentityHashMap<>();

  private final boolean isForBase;
  private @Nullable Place self;

  /** Where a class is returned, or built before its members are returned. */
  private @Nullable Place result;

  FunctionEmitter(
      ModuleContext context, Function source, gpucc.ir.Function target, boolean isForBase) {
    this.context = context;
    this.source = source;
    this.target = target;
    this.isForBase = isForBase;
    this.operations =
        new Operations(
            builder,
            floatFlags(context.options, source),
            context.unit.language(),
            source.span.isBundled(),
            context.options);
  }

  /** The device library relies on each operation being rounded as written. */
  private static int floatFlags(DeviceOptions options, Function source) {
    if (source.span.isBundled() && !source.name.startsWith("operator")) return Flags.NONE;
    return (options.contract() ? Flags.CONTRACT : Flags.NONE)
        | (options.fastMath() ? Flags.ARCP | Flags.AFN : Flags.NONE);
  }

  void emit(FunctionBody body) {
    builder.positionAtEnd(newBlock("entry"));
    locate(source.span);
    if (target.isKernel()) bindKernelParameters(body.parameters());
    else bindParameters(body.parameters());
    Value baseTables = isForBase ? target.argument(1) : null;
    if (source.kind == Function.Kind.CONSTRUCTOR) {
      new Structors(this, baseTables).initializeMembers(body);
    }
    if (source.kind == Function.Kind.DESTRUCTOR) {
      new Structors(this, baseTables).scheduleMemberDestruction();
    }
    statements.emit(body.block());
    statements.finish();
    cleanups.endScope(0);
    // Real programs fall off the end of functions whose result nobody reads.
    emitReturn(null);
    removeUnreachableBlocks();
  }

  private void bindKernelParameters(List<Variable> parameters) {
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      Argument argument = target.argument(i);
      if (parameter.type.isClass()) {
        argument.setName(parameter.name);
        Place passed = new Place(argument, parameter.type, Layouts.alignOf(parameter.type));
        if (StaticVariables.isImmutable(parameter) && !context.isOpenCl()) {
          locals.put(parameter, passed);
        } else {
          accesses.copy(declare(parameter), passed);
        }
      } else {
        bindScalar(parameter, argument);
      }
    }
    if (context.isOpenCl()) OpenClKernels.describeArguments(context, target, parameters);
  }

  private void bindParameters(List<Variable> parameters) {
    int next = 0;
    Type resultType = source.type.result().unqualified();
    if (CallShape.isByAddress(resultType)) result = Place.at(target.argument(next++), resultType);
    else if (resultType.isClass()) {
      result = temporary(resultType);
    }
    if (source.hasThis()) {
      target.argument(next).setName("this");
      self = Place.at(target.argument(next++), source.owner());
      if (isForBase) next++;
    }
    for (Variable parameter : parameters) {
      List<CallShape.Leaf> leaves = CallShape.leaves(parameter.type);
      if (leaves != null) {
        Place object = declare(parameter);
        for (CallShape.Leaf leaf : leaves) {
          accesses.storeRaw(
              object.part(builder, leaf.offset(), leaf.type()), target.argument(next++));
        }
      } else if (parameter.type.isClass()) {
        locals.put(parameter, Place.at(target.argument(next++), parameter.type));
      } else {
        bindScalar(parameter, target.argument(next++));
      }
    }
  }

  private void bindScalar(Variable parameter, Argument argument) {
    argument.setName(parameter.name);
    if (parameter.type.isRestrict() && argument.type().isPointer()) {
      argument.setAttributes(argument.attributes().with(Attribute.NO_ALIAS));
    }
    if (parameter.type instanceof ReferenceType reference) {
      argument.setAttributes(
          argument.attributes().union(Functions.referenceTo(reference.referent())));
      locals.put(parameter, Place.at(argument, reference.referent()));
    } else {
      accesses.store(
          declare(parameter),
          argument.type().isPointer() ? pointerAs(argument, parameter.type) : argument);
    }
  }

  /** Gives a variable its memory. */
  Place declare(Variable variable) {
    Place place;
    if (variable.isReturnedInPlace && result != null) {
      place = result;
    } else {
      int alignment = StaticVariables.alignmentOf(variable);
      Instruction slot = builder.alloca(IrTypes.storage(variable.type), alignment);
      slot.setName(variable.name);
      place = new Place(slot, variable.type, alignment);
    }
    locals.put(variable, place);
    return place;
  }

  Place temporary(Type type) {
    int alignment = Layouts.alignOf(type);
    return new Place(builder.alloca(IrTypes.storage(type), alignment), type, alignment);
  }

  Place self() {
    return Objects.requireNonNull(self);
  }

  /** Changes what {@code this} points to, and gives the old object. */
  @Nullable Place swapSelf(@Nullable Place object) {
    Place old = self;
    self = object;
    return old;
  }

  Place result() {
    return Objects.requireNonNull(result);
  }

  /** Returns a scalar, or the class that has been built in {@link #result}. */
  void emitReturn(@Nullable Value value) {
    gpucc.ir.Type type = target.returnType();
    if (type.isVoid()) builder.ret();
    else if (result != null) {
      builder.ret(calls.pack(result, type));
    } else {
      builder.ret(value != null ? value : Constant.undef(type));
    }
  }

  /** A pointer in the address space that a pointer or reference type has. */
  Value pointerAs(Value pointer, Type type) {
    int space = IrTypes.value(type).addressSpace();
    int own = pointer.type().addressSpace();
    if (own == space) return pointer;
    return builder.addressSpaceCast(own == AddressSpace.FLAT ? pointer : flat(pointer), space);
  }

  Value flat(Value pointer) {
    return builder.addressSpaceCast(pointer, AddressSpace.FLAT);
  }

  Block newBlock(String name) {
    return target.addBlock(name);
  }

  void fallInto(Block block) {
    builder.branch(block);
    builder.positionAtEnd(block);
  }

  /** After a jump, code goes to a block that nothing reaches. */
  void continueUnreachable() {
    builder.positionAtEnd(newBlock("dead"));
  }

  void locate(Span span) {
    builder.setLocation(ModuleContext.location(span));
  }

  void error(Span span, IrgenMessage message, Object... arguments) {
    context.diagnostics.report(span, message, arguments);
  }

  /** Reports a call of a builtin, and gives a stand-in for its result. */
  Value refuse(Typed.BuiltinCall call, String what) {
    error(call.span(), IrgenMessage.BUILTIN_BAD_ARGUMENT, call.name(), what);
    return call.type().isVoid() ? Scalars.NOTHING : Constant.undef(IrTypes.value(call.type()));
  }

  private void removeUnreachableBlocks() {
    boolean[] reached = new boolean[target.blockCount()];
    ArrayDeque<Block> work = new ArrayDeque<>();
    work.add(target.entry());
    reached[target.entry().id()] = true;
    while (!work.isEmpty()) {
      for (Block next : work.remove().successors()) {
        if (!reached[next.id()]) work.add(next);
        reached[next.id()] = true;
      }
    }
    for (Block block : target.blocks()) {
      if (!reached[block.id()]) {
        block.erase();
      }
    }
  }
}
