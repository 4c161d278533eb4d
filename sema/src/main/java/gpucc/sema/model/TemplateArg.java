package gpucc.sema.model;

import java.util.List;

/** An argument of a template. The last three kinds appear only in patterns. */
public sealed interface TemplateArg extends Meaning {
  /** A type. */
  record OfType(Type type) implements TemplateArg {
    @Override
    public boolean equals(Object other) {
      return other instanceof OfType that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }

  /** An integer or enumeration value, a floating one as the bits of a double, or a null pointer. */
  record Value(Type type, long value) implements TemplateArg {
    @Override
    public boolean equals(Object other) {
      return other instanceof Value that && value == that.value && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return Long.hashCode(value);
    }
  }

  /** A pointer, reference or member pointer ({@code type}) to a function, variable or field. */
  record Address(Type type, Entity entity) implements TemplateArg {}

  /** An object of class type, or an array in one; its parts are its bases and then its fields. */
  record Compound(Type type, List<TemplateArg> parts) implements TemplateArg {}

  /** A class or alias template. */
  record OfTemplate(Template template) implements TemplateArg {}

  /** The arguments of a parameter pack. */
  record Pack(List<TemplateArg> elements) implements TemplateArg {
    @Override
    public boolean equals(Object other) {
      return other instanceof Pack that && elements.equals(that.elements);
    }

    @Override
    public int hashCode() {
      return elements.hashCode();
    }
  }

  /** The value or template parameter at {@code index}. */
  record Parameter(int index, boolean isPack) implements TemplateArg {}

  /** {@code pattern...}. */
  record Expansion(TemplateArg pattern) implements TemplateArg {}

  /** An expression that depends on a parameter. */
  record Opaque(Term term) implements TemplateArg {}
}
