package gpucc.sema.model;

import gpucc.frontend.source.Span;
import gpucc.sema.tree.Typed;
import org.jspecify.annotations.Nullable;

/** A variable, parameter or static data member. */
public non-sealed class Variable extends Entity {
  /** How long it lives. Shared variables and static locals are {@link #STATIC}. */
  public enum Storage {
    PARAMETER,
    AUTOMATIC,
    STATIC
  }

  /**
   * Where a static variable lives. A static local of device code is {@link #DEVICE}. A typed tree
   * names a {@link #HOST} variable only if it is a constant with a constant initialiser: emit a
   * private copy of it.
   */
  public enum Memory {
    HOST,
    DEVICE,
    CONSTANT,
    SHARED,
    MANAGED
  }

  public Type type;
  public final Storage storage;
  public Memory memory = Memory.HOST;
  public Linkage linkage = Linkage.INTERNAL;
  public boolean isExternC;
  public boolean isConstexpr;

  /** False if only declared, as {@code extern} variables and dynamic shared memory are. */
  public boolean isDefined = true;

  /** Has {@code __attribute__((used))}. */
  public boolean isMarkedUsed;

  /** The alignment that {@code alignas} or an attribute asks for, or 0. */
  public int alignment;

  /** The alignment that the typedef for its type asks for, which {@code decltype} keeps; or 0. */
  public int typedefAlignment;

  /** Every return of its function returns this local: build it in the result, never destroy it. */
  public boolean isReturnedInPlace;

  /**
   * For a parameter of an OpenCL kernel whose type is written with a typedef's name: that name and
   * a star for each pointer, such as {@code index_t*}. Otherwise empty.
   */
  public String typedefSpelling = "";

  /** {@code read_only}, {@code write_only} or {@code read_write} if an OpenCL kernel says so. */
  public String access = "";

  /** A place for the constant evaluator's cache. */
  public @Nullable Object constant;

  private @Nullable Typed initializer;

  public Variable(String name, @Nullable Entity parent, Span span, Type type, Storage storage) {
    super(name, parent, span);
    this.type = type;
    this.storage = storage;
  }

  /**
   * A prvalue of the variable's type, or the glvalue that a reference binds to. Null if nothing
   * needs to run: a static variable is then zero. A static variable's is a constant expression.
   */
  public @Nullable Typed initializer() {
    return initializer;
  }

  public void setInitializer(@Nullable Typed value) {
    initializer = value;
  }

  /** Whether a constant expression may read it, provided that its initialiser is constant. */
  public boolean isUsableInConstants() {
    return storage != Storage.PARAMETER
        && (isConstexpr
            || ((type.isConst() || type.addressSpace() == AddressSpace.CONSTANT)
                && !type.isVolatile()
                && memory != Memory.SHARED
                && (memory == Memory.HOST || type.isIntegerOrEnum())));
  }
}
