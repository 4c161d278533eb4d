package gpucc.sema.expression;

import gpucc.sema.overload.OverloadContext;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Unit;
import org.jspecify.annotations.Nullable;

/** The context in which expressions can be analysed. */
public abstract class ExpressionContext extends OverloadContext {
  public final Expressions expressions = new Expressions(this);
  public final Names names = new Names(this);
  public final Calls calls = new Calls(this);
  final BuiltinCalls builtins = new BuiltinCalls(this);
  public final Operators operators = new Operators(this);
  final Conditionals conditionals = new Conditionals(this);
  final Casts casts = new Casts(this);
  final Allocations allocations = new Allocations(this);
  public final HeapFunctions heap = new HeapFunctions(this);
  final Orderings orderings = new Orderings(this);
  public final Traits traits = new Traits(this);
  public final Vectors vectors = new Vectors(this);
  public final OpenCl openCl = new OpenCl(this);

  protected ExpressionContext(Unit unit, @Nullable ExpressionContext root, @Nullable Scope viewer) {
    super(unit, root, viewer);
  }

  @Override
  public abstract ExpressionContext viewedFrom(@Nullable Scope scope);
}
