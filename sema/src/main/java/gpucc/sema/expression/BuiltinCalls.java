package gpucc.sema.expression;

import gpucc.frontend.source.Span;
import gpucc.sema.builtin.Builtin;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of the compiler's builtin functions. */
final class BuiltinCalls {
  private final ExpressionContext sema;

  BuiltinCalls(ExpressionContext sema) {
    this.sema = sema;
  }

  /** Null if there is no builtin of this name. */
  @Nullable Typed call(String name, List<? extends Operand> operands, Span span) {
    if (name.equals("__builtin_addressof") && operands.size() == 1) {
      return sema.operators.builtinAddress(Untyped.typed(operands.getFirst()), span);
    }
    Builtin builtin = Builtins.find(name);
    if (builtin == null && !name.equals("__builtin_shufflevector")) return null;
    List<Typed> arguments = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    for (Operand operand : operands) {
      arguments.add(Untyped.typed(operand));
      types.add(arguments.getLast().type());
    }
    if (builtin == null) return sema.vectors.shuffle(arguments, span);
    FunctionType type = builtin.typeFor(types);
    if (type == null) throw Problem.BUILTIN_ARGUMENTS.at(span, name);
    return new Typed.BuiltinCall(
        span, type.result(), name, sema.invocations.convertArguments(type, arguments, span));
  }
}
