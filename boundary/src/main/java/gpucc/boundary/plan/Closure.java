package gpucc.boundary.plan;

import gpucc.frontend.ast.Expr;
import java.util.List;

/**
 * A lambda that kernels may receive, and all that it takes from the host function around it.
 *
 * @param name the same on the host and device sides only if they agree on the lambda
 * @param place where its class goes
 * @param usings the function's using-directives, using-declarations and namespace aliases
 * @param isRemote whether it is unmarked, and could reach a kernel only inside another object
 */
public record Closure(
    String name,
    Expr.Lambda syntax,
    Place place,
    Captures captures,
    List<Range> usings,
    boolean isRemote) {

  /**
   * Where the function around a lambda stands.
   *
   * @param outermostStart the namespace-scope declaration that the lambda's class must precede
   * @param namespaces those that the function belongs to, of which the first {@code open} are open
   *     there
   * @param className the function's class, or empty
   */
  public record Place(int outermostStart, List<String> namespaces, int open, String className) {}

  /** An unmarked lambda is on the HOST: only a guess has made it a closure. */
  public Side side() {
    return Side.of(syntax.specifiers());
  }

  Closure named(String newName) {
    return new Closure(newName, syntax, place, captures, usings, isRemote);
  }
}
