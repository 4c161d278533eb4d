package gpucc.sema.model;

import gpucc.frontend.ast.Access;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class, struct, union or closure. An unnamed one takes the name of its first typedef. Wherever a
 * typed tree needs its size or members, it is complete.
 */
public abstract non-sealed class ClassType extends Entity implements Type {
  /** A direct base class. */
  public record Base(ClassType type, boolean isVirtual, Access access) {}

  public boolean isUnion;
  public boolean isFinal;
  public boolean isComplete;
  public final List<Base> bases = new ArrayList<>();
  public final List<Field> fields = new ArrayList<>();

  /**
   * The virtual functions that this class declares, overriders included, in order of declaration.
   * An implicit virtual destructor comes last.
   */
  public final List<Function> virtualFunctions = new ArrayList<>();

  /** The alignment that {@code alignas} or an attribute asks for, or 0. */
  public int alignment;

  /** The limit that {@code #pragma pack} puts on the alignment of members, or 0. */
  public int maxFieldAlignment;

  public boolean isPacked;

  /** Whether it or a base has virtual functions. */
  public boolean isPolymorphic;

  /** A POD in the sense of C++03, whose tail padding a derived class may not reuse. */
  public boolean isPodForLayout = true;

  /** False if a copy or move constructor or the destructor makes calls pass it by address. */
  public boolean isTrivialForCalls = true;

  public boolean isClosure;

  /** A closure's parameter types as its mangling needs them. */
  public List<Type> closureParameters = List.of();

  /** A place for the record layout's cache. */
  public @Nullable Object layout;

  protected ClassType(String name, Entity parent, Span span) {
    super(name, parent, span);
  }

  /** Instantiates the class if need be, and tells whether it is complete and free of errors. */
  public abstract boolean tryComplete();

  /**
   * A function that frees such an object, given its address, if {@code delete} through some base
   * with a virtual destructor would free it wrongly; otherwise null.
   */
  public abstract @Nullable Function deallocator();

  /** The destructor, or null if it is trivial. */
  @Override
  public abstract @Nullable Function destructor();
}
