package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;

/**
 * A GNU or standard attribute, named without namespace and surrounding underscores. {@code
 * alignas(x)} arrives as {@code aligned(x)}, and an argument that is a type as a {@link
 * Expr.TypeQuery} for its alignment. Loop pragmas arrive as {@code unroll}, with at most one
 * argument, and {@code nounroll}.
 */
public record Attribute(Span span, String name, List<Expr> arguments) {}
