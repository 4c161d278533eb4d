package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** A function's parameter. For a pack, {@code type} is the pattern. */
public record Parameter(
    Span span,
    Specifiers specifiers,
    TypeExpr type,
    @Nullable Name name,
    boolean isPack,
    @Nullable Expr defaultValue) {}
