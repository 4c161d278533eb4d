package gpucc.frontend.ast;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A declaration's keywords and all its attributes, wherever they were written. */
public record Specifiers(Set<Specifier> keywords, List<Attribute> attributes) {
  public static final Specifiers NONE = new Specifiers(Set.of(), List.of());

  /** The name of the attribute that holds the condition of {@code explicit(condition)}. */
  public static final String EXPLICIT_IF = "explicit if";

  /** The attribute that holds the requires-clause after a function's parameters. */
  public static final String REQUIRES = "(requires)";

  public boolean has(Specifier keyword) {
    return keywords.contains(keyword);
  }

  public boolean hasAttribute(String name) {
    return attribute(name) != null;
  }

  /** The first attribute of this name. */
  public @Nullable Attribute attribute(String name) {
    for (Attribute attribute : attributes) {
      if (attribute.name().equals(name)) return attribute;
    }
    return null;
  }

  public @Nullable Expr constraint() {
    Attribute clause = attribute(REQUIRES);
    return clause == null ? null : clause.arguments().getFirst();
  }
}
