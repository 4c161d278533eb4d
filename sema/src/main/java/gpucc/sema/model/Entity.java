package gpucc.sema.model;

import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a declaration names. Entities are compared by identity. */
public abstract sealed class Entity implements Meaning
    permits Namespace, ClassType, EnumType, Enumerator, Function, Variable, Field, Template, Alias {
  /**
   * Empty if unnamed. Operators are {@code operator+}, {@code operator()}, {@code operator new}.
   */
  public String name;

  /** The enclosing namespace, class, enumeration or function; null for the global namespace. */
  public final @Nullable Entity parent;

  public Span span;

  /** The template that this class, function or variable is a specialization of. */
  public @Nullable Template template;

  /** One argument for each parameter of {@link #template}, defaults included. */
  public List<TemplateArg> templateArguments = List.of();

  /** Tells apart local entities of one name, the closures of one parent, or parameters, from 0. */
  public int discriminator;

  /** A place for the cache of {@link TypePrinter}. */
  String printedArguments = "";

  Entity(String name, @Nullable Entity parent, Span span) {
    this.name = name;
    this.parent = parent;
    this.span = span;
  }

  /** Whether this, or something around it, is a specialization of a template. */
  public boolean isTemplated() {
    return template != null || (parent != null && parent.isTemplated());
  }

  /** Whether this is declared in an unnamed namespace, at any depth. */
  public boolean isInUnnamedNamespace() {
    return parent != null
        && ((parent instanceof Namespace && parent.name.isEmpty() && parent.parent != null)
            || parent.isInUnnamedNamespace());
  }

  /** The qualified name, with template arguments. */
  @Override
  public String toString() {
    return TypePrinter.qualifiedName(this);
  }
}
