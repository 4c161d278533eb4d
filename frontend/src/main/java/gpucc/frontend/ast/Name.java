package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A possibly qualified name, such as {@code ::a::b<int>::c}.
 *
 * @param global whether it starts with {@code ::}
 * @param qualifiers the parts before the last {@code ::}; identifiers, or a leading decltype
 */
public record Name(Span span, boolean global, List<Part> qualifiers, Part last) {
  /** An unqualified identifier. */
  public static Name of(Span span, String identifier) {
    return new Name(span, false, List.of(), new Identifier(span, identifier, null));
  }

  public boolean isQualified() {
    return global || !qualifiers.isEmpty();
  }

  /** The last part's {@link Part#text}. */
  public String text() {
    return last.text();
  }

  @Override
  public String toString() {
    StringBuilder out = new StringBuilder(global ? "::" : "");
    for (Part qualifier : qualifiers) out.append(qualifier.text()).append("::");
    return out.append(last.text()).toString();
  }

  /** One component of a name. */
  public sealed interface Part {
    Span span();

    /** The key to declare and look the part up by, without template arguments. */
    String text();

    /** Null without angle brackets, empty for {@code <>}. */
    default @Nullable List<TemplateArgument> arguments() {
      return null;
    }
  }

  /**
   * An identifier or an operator function's name. The latter's text has no spaces but in {@code
   * "operator new"}: {@code "operator+"}, {@code "operator()"}, {@code "operator delete[]"}, {@code
   * "operator\"\"_km"}.
   */
  public record Identifier(Span span, String text, @Nullable List<TemplateArgument> arguments)
      implements Part {}

  /** {@code operator T}; its text is always {@link #TEXT}. */
  public record Conversion(Span span, TypeExpr type) implements Part {
    public static final String TEXT = "operator (conversion)";

    @Override
    public String text() {
      return TEXT;
    }
  }

  /** {@code ~T}; its text is {@code "~T"}. */
  public record Destructor(Span span, Part type) implements Part {
    @Override
    public String text() {
      return "~".concat(type.text());
    }
  }

  /** {@code decltype(e)} before a {@code ::} or after a {@code ~}. */
  public record Decltype(Span span, Expr operand) implements Part {
    @Override
    public String text() {
      return "decltype(...)";
    }
  }
}
