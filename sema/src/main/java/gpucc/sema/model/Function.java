package gpucc.sema.model;

import gpucc.frontend.source.Span;
import gpucc.sema.tree.FunctionBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function of any kind. Trivial special members never appear in a typed tree. */
public abstract non-sealed class Function extends Entity {
  /** What sort of function it is. A static member function is {@link #FREE}. */
  public enum Kind {
    FREE,
    METHOD,
    CONSTRUCTOR,
    DESTRUCTOR,
    CONVERSION
  }

  /** Where it runs. */
  public enum Target {
    HOST,
    DEVICE,
    HOST_DEVICE,
    KERNEL
  }

  /**
   * An attribute that code generation may want, such as {@code noinline}, {@code always_inline},
   * {@code noreturn}, {@code used}, {@code launch_bounds} or {@code reqd_work_group_size}.
   */
  public record Attribute(String name, List<Long> arguments) {}

  public final Kind kind;
  public FunctionType type;
  public Target target = Target.HOST;

  /**
   * A host function that device code names under a pragma, on the promise that it never calls it.
   */
  public boolean trapsOnDevice;

  public Linkage linkage = Linkage.EXTERNAL;
  public boolean isExternC;

  /** Declared with {@code static} in a namespace, which the mangled name shows. */
  public boolean isStatic;

  public boolean isConstexpr;
  public boolean isConsteval;
  public boolean isVirtual;
  public boolean isPure;
  public boolean isFinal;
  public boolean isDeleted;

  /** The symbol that {@code asm("name")} gives it. */
  public @Nullable String assemblyName;

  /** The functions of all bases, direct or not, that this one overrides. */
  public final List<Function> overridden = new ArrayList<>(0);

  protected Function(Kind kind, String name, Entity parent, Span span, FunctionType type) {
    super(name, parent, span);
    this.kind = kind;
    this.type = type;
  }

  public boolean hasThis() {
    return kind != Kind.FREE;
  }

  /** Whether this is a simple or compound assignment, whose right operand is evaluated first. */
  public boolean isAssignment() {
    if (!name.startsWith("operator") || !name.endsWith("=")) return false;
    return switch (name) {
      case "operator==", "operator!=", "operator<=", "operator>=" -> false;
      default -> true;
    };
  }

  /** The class of a member function. */
  public ClassType owner() {
    return (ClassType) Objects.requireNonNull(parent);
  }

  /** The attribute called {@code name}, given without underscores around it, or null. */
  public abstract @Nullable Attribute attribute(String name);

  /** Whether this file defines the function. It does not analyse the body. */
  public abstract boolean isDefined();

  /**
   * The body, analysed on first use and without reporting anything; null if there is none or it has
   * errors. Code generation uses {@code TranslationUnit.body}, which reports them.
   */
  public abstract @Nullable FunctionBody body();
}
