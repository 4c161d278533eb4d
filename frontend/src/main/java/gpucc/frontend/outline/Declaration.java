package gpucc.frontend.outline;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Specifiers and their declarators.
 *
 * @param range without a template header, and with the semicolon or function body that ends it
 * @param tag the class or enumeration that the specifiers define
 */
public record Declaration(
    Range range,
    Range specifiers,
    Set<Trait> traits,
    @Nullable Tag tag,
    List<Declarator> declarators) {

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** A class or enumeration with a body. An unnamed one has an empty name. */
  public record Tag(String name, boolean isEnum, boolean isScoped, Range bases, Range body) {}

  /** What a declarator makes of its specifiers' type, read from the name outwards. */
  public enum Shape {
    PLAIN,
    POINTER,
    REFERENCE,
    ARRAY,
    FUNCTION
  }

  /**
   * One declared name.
   *
   * @param name empty in an abstract declarator, and then placed where a name would stand
   * @param parameters with their parentheses
   * @param end the token after the last suffix
   * @param initializer a variable's, without any {@code =}; or a constructor's, with its colon
   * @param body a function's, with its braces
   */
  public record Declarator(
      Range name,
      Shape shape,
      boolean isPack,
      Range parameters,
      Range trailingReturn,
      int end,
      Range initializer,
      Range body) {

    /** The last identifier of the name, or "operator"; empty if there is no name. */
    public String identifier(Tokens tokens) {
      String last = "";
      for (int i = name.start(); i < name.end(); i = tokens.afterAngled(i)) {
        last = tokens.text(i);
        if (last.equals("operator")) break;
      }
      return last;
    }
  }
}
