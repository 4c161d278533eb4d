package gpucc.sema.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type that mentions template parameters. It appears only in a template's pattern, which
 * deduction and mangling read, and never in a typed tree.
 */
public sealed interface DependentType extends Type {
  /** The parameter at {@code index} of the template that the pattern belongs to. */
  record Parameter(int index, boolean isPack) implements DependentType {
    @Override
    public boolean equals(Object other) {
      return other instanceof Parameter that && index == that.index && isPack == that.isPack;
    }

    @Override
    public int hashCode() {
      return index;
    }
  }

  /** {@code template<arguments>}, where {@code template} is a class template or a parameter. */
  record Specialization(TemplateArg template, List<TemplateArg> arguments)
      implements DependentType {}

  /** {@code typename qualifier::name}, perhaps with template arguments. */
  record Member(Type qualifier, String name, @Nullable List<TemplateArg> arguments)
      implements DependentType {}

  /** An array whose length depends on a parameter. */
  record Array(Type element, TemplateArg length) implements DependentType {}

  /** {@code pattern...} among a function's parameters. */
  record Expansion(Type pattern) implements DependentType {}

  /** A type that nothing can be deduced from, such as a {@code decltype}. */
  record Opaque(Term term) implements DependentType {}

  /** A class template whose arguments have yet to be deduced from an initialiser. */
  record Deduced(Template template) implements DependentType {}

  /** {@code auto} or {@code decltype(auto)} that has not been deduced yet. */
  enum Placeholder implements DependentType {
    AUTO,
    DECLTYPE_AUTO
  }
}
