package gpucc.boundary.plan;

import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Range;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;

/**
 * An extended lambda, and all that it takes from the host function around it.
 *
 * @param name the same on the host and device sides only if they agree on the lambda
 * @param outermostStart the namespace-scope declaration that its class must precede
 * @param namespaces those to open there, if the function is defined outside its own
 * @param types the function's and its class's type names that the lambda uses
 * @param constants likewise, the integer constants
 * @param unnamedEnumerators the constants whose types no symbol can name, which are promoted
 * @param usings the function's using-directives and using-declarations
 * @param substitutions text for the tokens that name members of the enclosing class
 */
public record Closure(
    String name,
    LambdaSyntax syntax,
    int outermostStart,
    List<String> namespaces,
    List<String> types,
    List<String> constants,
    Set<String> unnamedEnumerators,
    List<Capture> captures,
    List<Range> usings,
    SortedMap<Integer, String> substitutions) {

  /** The member that holds, or refers to, the enclosing object. */
  static final String SELF = "__gpucc_self";

  /** How a capture is stored. */
  public enum Mode {
    /** An initialiser's value, which decays. */
    VALUE,
    /** A variable's value, which may be an array. */
    COPY,
    REFERENCE
  }

  /** A member of the closure, and the host expression that initialises it. */
  public record Capture(String name, Mode mode, String initializer) {}

  Closure named(String newName) {
    return new Closure(
        newName,
        syntax,
        outermostStart,
        namespaces,
        types,
        constants,
        unnamedEnumerators,
        captures,
        usings,
        substitutions);
  }
}
