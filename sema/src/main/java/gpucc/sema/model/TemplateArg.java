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

  /** An integer or enumeration value, or a null pointer (value 0) of a pointer-like type. */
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

  /** An expression that depends on a parameter, known by its text. */
  record Opaque(String text) implements TemplateArg {}
}
