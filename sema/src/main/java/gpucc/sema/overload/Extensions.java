package gpucc.sema.overload;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What conversions and generated members take from operators, vectors and OpenCL C. */
public interface Extensions {

  Operand assignment(Typed target, Typed source);

  FunctionBody defineComparison(SourceFunction function);

  /** Declares something in a scope once its name is looked up there. */
  void defer(Decl declaration, Scope scope);

  @Nullable Conversion conversion(Typed value, VectorType to);

  Typed fromParts(VectorType type, List<Operand> parts, Span span);

  @Nullable Typed convertAsInC(Typed value, Type to);
}
