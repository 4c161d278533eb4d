package gpucc.sema.template;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Type;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;

/** The conversions that constants and template arguments need. */
public interface Converter {

  Typed resolve(Operand operand);

  Typed refer(SourceFunction function, boolean isAddress, Span span);

  Typed condition(Typed value);

  Typed integral(Typed value, String what);

  Typed withoutNarrowing(Type type, Operand operand);

  Type deduceAuto(Type declared, Operand value);
}
