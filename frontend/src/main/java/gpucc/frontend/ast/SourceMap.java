package gpucc.frontend.ast;

import gpucc.frontend.source.Location;
import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the parser knows of a tree besides its shape, for those that rewrite host code. */
public interface SourceMap {
  /** A stretch of a node's tokens. */
  enum Part {
    /** Of a declaration, all that its statement holds; or all of a template argument. */
    WHOLE,
    /** Of a variable or a function: up to its initialiser or its body. */
    DECLARATOR,
    /** Of a parameter's span: the token that its name follows, or would. */
    BEFORE_NAME,
    /** Of a lambda or a launch: its parameters or arguments, with their parentheses. */
    PARENTHESES,
    /** Of a template or a lambda: its template parameters, with their angles. */
    TEMPLATE_PARAMETERS,
    /** Of a lambda: the requires-clause after those. */
    TEMPLATE_CONSTRAINT,
    /** Of a lambda: its result type with the arrow, and the requires-clause after that. */
    TRAILER,
    /** Of a class: its members, with their braces. */
    BRACES
  }

  /** Null if the node has no such part. */
  @Nullable Span spanOf(Object node, Part part);

  /**
   * What an unqualified name, or the first part of a qualified one, means where it stands; null if
   * nothing that the parser saw declares it. It covers the bodies that were read {@linkplain
   * Body#parseTolerantly tolerantly}.
   */
  @Nullable Declared meaningOf(Location identifier);

  /** The namespaces that a function with a body belongs to, outermost first; "" is unnamed. */
  List<String> namespacesOf(Decl.Function function);

  /** The name of the class that a function with a body is defined in or for, or empty. */
  String classOf(Decl.Function function);

  /** Whether a member function is static, also if only its class says so. */
  boolean isStatic(Decl.Function function);

  /** The members or statements that can be read between the braces of what did not parse. */
  List<Stmt> salvage(Decl.Opaque declaration);
}
