package gpucc.sema.expression;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.overload.OverloadSet;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;

/** A launch in device code, which is two calls to the device library's child_launches.h. */
final class ChildLaunches {
  private ChildLaunches() {}

  static Typed analyse(ExpressionContext sema, Expr.Launch syntax, Scope scope) {
    Span span = syntax.span();
    List<Operand> operands = new ArrayList<>();
    operands.add(
        callLibrary(
            sema,
            "__gpucc_configure",
            sema.expressions.operands(syntax.configuration(), scope),
            scope,
            span));
    Operand kernel = sema.expressions.operand(syntax.kernel(), scope);
    List<Operand> arguments = sema.expressions.operands(syntax.arguments(), scope);
    if (kernel instanceof Untyped.Overloads overloads) {
      OverloadSet set = new OverloadSet(sema, overloads.span());
      set.addAll(overloads.functions(), overloads.arguments(), null, arguments);
      OverloadSet.Candidate best =
          set.require(Problem.NO_MATCHING_FUNCTION, Problem.AMBIGUOUS_CALL, overloads.name());
      SourceFunction function = best.function();
      if (function.target != Function.Target.KERNEL) {
        throw Problem.NOT_A_KERNEL.at(span, function.name);
      }
      sema.invocations.checkUsable(function, span);
      operands.add(Trees.address(new Typed.FunctionRef(span, function.type, function)));
      operands.addAll(sema.invocations.withDefaults(function, best.arguments(), span));
    } else {
      operands.add(kernel);
      operands.addAll(arguments);
    }
    return callLibrary(sema, "__gpucc_launch_child", operands, scope, span);
  }

  private static Typed callLibrary(
      ExpressionContext sema, String function, List<Operand> arguments, Scope scope, Span span) {
    Name name = Name.of(span, function);
    List<Meaning> found = sema.lookup.find(null, name.last(), scope, Lookup.Want.ANY);
    if (found.isEmpty()) throw Problem.CHILD_LAUNCH.at(span);
    return sema.calls.unqualified(name, found, arguments, scope, span);
  }
}
