package gpucc.sema.constant;

import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Subobject;
import gpucc.sema.constant.Constant.Address;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import org.jspecify.annotations.Nullable;

/** Checked access to memory, and the objects that outlive one evaluation. */
final class Memory {
  private Memory() {}

  /** What {@link Variable#constant} holds. */
  private static final class Outer {
    final Allocation allocation;
    boolean isStarted;
    boolean isDone;
    @Nullable NotConstantException failure;

    Outer(Variable variable) {
      allocation = new Allocation(variable, variable.type);
      allocation.isStatic = variable.storage == Variable.Storage.STATIC;
      allocation.isWritable = false;
    }
  }

  /** A variable that no running function owns. Its initialiser runs when it is first read. */
  static Allocation outer(Variable variable) {
    return state(variable).allocation;
  }

  private static Outer state(Variable variable) {
    // An array's declaration may have been completed since.
    if (variable.constant instanceof Outer known
        && (known.isDone || known.allocation.type().equals(variable.type))) {
      return known;
    }
    Outer state = new Outer(variable);
    variable.constant = state;
    return state;
  }

  static boolean isReadable(Variable variable) {
    boolean isReference =
        variable.type.isReference() && variable.storage != Variable.Storage.PARAMETER;
    return isReference || variable.isUsableInConstants();
  }

  static Allocation initialized(Variable variable) {
    Outer state = state(variable);
    if (state.failure != null) throw state.failure;
    if (state.isStarted) return state.allocation;
    Typed initializer = variable.initializer();
    if (initializer == null && (!variable.isDefined || !state.allocation.isStatic)) {
      throw new NotConstantException("the initializer of '" + variable.name + "' is unknown");
    }
    state.isStarted = true;
    state.allocation.isWritable = true;
    try {
      new Interpreter(modeOf(variable)).initializeOuter(state.allocation, initializer);
      checkOutlivesEvaluation(new Constant.Bytes(state.allocation), variable.span);
      state.isDone = true;
      return state.allocation;
    } catch (NotConstantException failure) {
      state.failure = failure;
      throw failure;
    } finally {
      state.allocation.isWritable = false;
    }
  }

  private static Interpreter.Mode modeOf(Variable variable) {
    if (variable.storage == Variable.Storage.STATIC) {
      return isReadable(variable) ? Interpreter.Mode.REQUIRED : Interpreter.Mode.BEFORE_LAUNCH;
    }
    return variable.isConstexpr || variable.type.isIntegerOrEnum()
        ? Interpreter.Mode.REQUIRED
        : Interpreter.Mode.OPTIONAL;
  }

  /** Refuses a result that points to a local variable or a temporary. */
  static void checkOutlivesEvaluation(Constant value, Span span) {
    if (value instanceof Constant.Bytes(Allocation contents)) {
      for (Constant pointer : contents.pointersIn(0, contents.size()).values()) {
        checkOutlivesEvaluation(pointer, span);
      }
    } else if (value instanceof Address address && address.target() != null) {
      Allocation target = address.target();
      boolean isPerLaunch =
          target.origin() instanceof Variable variable
              && (variable.memory == Variable.Memory.SHARED
                  || variable.memory == Variable.Memory.MANAGED);
      if (!target.isStatic || isPerLaunch) {
        throw new NotConstantException("the address of " + describe(target) + " is not constant")
            .at(span);
      }
    }
  }

  static Constant read(Address address, Type type) {
    // Copying an empty class reads nothing, so it may be any object.
    if (type.isClass() && Layouts.dataSizeOf(type) == 0) {
      return new Constant.Bytes(new Allocation(type, type));
    }
    if (type.hasMutableField()) requireOwn(address);
    if (type.isVolatile()) throw new NotConstantException("a volatile object is read");
    return readable(address, Layouts.dataSizeOf(type)).read(address.offset(), type);
  }

  /** A mutable member of a constant is known only while the constant is being initialised. */
  static void requireOwn(Address object) {
    Allocation target = target(object);
    if (!target.isWritable) {
      throw new NotConstantException(describe(target) + " has a mutable member");
    }
  }

  static void write(Address address, Type type, Constant value) {
    long length = Layouts.dataSizeOf(type);
    if (length > 0) writable(address, length).write(address.offset(), type, value);
  }

  static Constant readBitField(Address object, Field field) {
    long start = 8 * object.offset() + Layouts.of(field.owner).bitOffsetOf(field);
    int width = valueBits(field);
    Allocation memory = readable(new Address(object.target(), start / 8), 1);
    long bits = 0;
    for (int i = 0; i < width; i++) {
      bits |= (memory.bits((start + i) / 8, 1) >> ((start + i) % 8) & 1) << i;
    }
    return new Constant.Int(field.type.isSigned() ? bits << (64 - width) >> (64 - width) : bits);
  }

  static void writeBitField(Address object, Field field, Constant value) {
    long start = 8 * object.offset() + Layouts.of(field.owner).bitOffsetOf(field);
    int width = valueBits(field);
    Allocation memory = writable(new Address(object.target(), start / 8), 1);
    long bits = ((Constant.Int) value).value();
    for (int i = 0; i < width; i++) {
      long at = (start + i) / 8;
      long position = (start + i) % 8;
      memory.setBits(at, 1, (memory.bits(at, 1) & ~(1L << position)) | (bits >> i & 1) << position);
    }
  }

  private static int valueBits(Field field) {
    long size = Layouts.sizeOf(field.type);
    if (size > 8) {
      throw new NotConstantException("128-bit bit-fields are not evaluated at compile time");
    }
    return (int) Math.min(field.bitWidth, 8 * size);
  }

  static void zero(Address address, Type type) {
    long length = Layouts.dataSizeOf(type);
    if (length > 0) writable(address, length).clear(address.offset(), length);
    setNullMembers(address, type);
  }

  private static void setNullMembers(Address address, Type type) {
    if (!Layouts.hasNonZeroNull(type)) return;
    switch (type.unqualified()) {
      case ArrayType array -> {
        long stride = Layouts.sizeOf(array.element());
        for (long i = 0; i < array.length(); i++) {
          setNullMembers(address.plus(i * stride), array.element());
        }
      }
      case ClassType record -> {
        for (Subobject part : Subobject.completeObject(record).all()) {
          for (Field field : part.type().fields) {
            if (part.type().isUnion && field.index > 0) break;
            setNullMembers(
                address.plus(part.offset() + Layouts.of(part.type()).offsetOf(field)), field.type);
          }
        }
      }
      default -> write(address, type, Constant.Member.NULL);
    }
  }

  static Allocation readable(Address address, long length) {
    Allocation target = target(address);
    if (!target.isWritable && target.origin() instanceof Variable variable) {
      if (!isReadable(variable)) {
        throw new NotConstantException("'" + variable.name + "' is not a constant");
      }
      target = initialized(variable);
    }
    return inBounds(target, address, length);
  }

  static Allocation writable(Address address, long length) {
    Allocation target = target(address);
    if (!target.isWritable) throw new NotConstantException(describe(target) + " is modified");
    return inBounds(target, address, length);
  }

  private static Allocation target(Address address) {
    Allocation target = address.target();
    if (target == null) throw new NotConstantException("a null or absolute address is accessed");
    if (!target.isAlive) {
      throw new NotConstantException(describe(target) + " is used after its lifetime");
    }
    return target;
  }

  private static Allocation inBounds(Allocation target, Address address, long length) {
    if (address.offset() < 0 || address.offset() + length > target.size()) {
      throw new NotConstantException("an access is outside the bounds of " + describe(target));
    }
    return target;
  }

  private static String describe(Allocation allocation) {
    if (allocation.origin() instanceof Entity entity) return "'" + entity.name + "'";
    if (allocation.origin() instanceof Heap) return "allocated memory";
    return allocation.origin() instanceof Typed.StringConstant ? "a string literal" : "a temporary";
  }

  static Address permanent(Allocation allocation) {
    allocation.isStatic = true;
    allocation.isWritable = false;
    return new Address(allocation, 0);
  }
}
