package gpucc.sema.expression;

import gpucc.sema.model.Type;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.List;

/** The mistakes that are valid C++, but that give garbage on the device. */
public final class Warnings {
  private static final String FLAGS_AND_SIZES = "-+ #0123456789.*hlLzjt";

  private Warnings() {}

  /** Warns of a function with a result and no return statement, unless it may never end. */
  public static void checkReturns(
      ExpressionContext sema, FunctionContext context, Statement.Block block) {
    SourceFunction function = context.function;
    Type result = function.type.result();
    if (!context.exits.isEmpty()
        || result.isVoid()
        || Patterns.hasPlaceholder(result)
        || function.isTemplated()) {
      return;
    }
    Statement last = block.statements().isEmpty() ? null : block.statements().getLast();
    boolean mayNotEnd =
        switch (last) {
          case Statement.Evaluate(_, Typed value) -> value.type().isVoid();
          case Statement.Loop loop -> !(loop.condition() instanceof Typed.Compare);
          case Statement.Asm _, Statement.Goto _ -> true;
          case null, default -> false;
        };
    if (!mayNotEnd) sema.unit.warn(Problem.NO_RETURN, function.span, function.name);
  }

  /** Compares the arguments of a call of printf with its format. */
  static void checkFormat(ExpressionContext sema, List<Operand> arguments) {
    if (arguments.isEmpty() || !(arguments.getFirst() instanceof Typed.StringConstant literal)) {
      return;
    }
    String format = literal.bytes() + '\0';
    int next = 1;
    for (int start = format.indexOf('%'), end; start >= 0; start = format.indexOf('%', end + 1)) {
      for (end = start + 1; FLAGS_AND_SIZES.indexOf(format.charAt(end)) >= 0; end++) {
        if (format.charAt(end) == '*') next++;
      }
      char conversion = format.charAt(end);
      if (conversion == '%') continue;
      // OpenCL's vectors and positional arguments are left alone.
      if ("diouxXcfFeEgGaAsp".indexOf(conversion) < 0) return;
      if (next < arguments.size()
          && arguments.get(next) instanceof Typed value
          && !suits(conversion, Trees.decayed(value.type()))) {
        sema.unit.warn(
            Problem.FORMAT_TYPE, value.span(), format.substring(start, end + 1), value.type());
      }
      next++;
    }
    if (next > arguments.size()) {
      sema.unit.warn(Problem.FORMAT_COUNT, literal.span(), next - 1, arguments.size() - 1);
    }
  }

  private static boolean suits(char conversion, Type type) {
    if (conversion == 's') return type.isPointer();
    return "fFeEgGaA".indexOf(conversion) >= 0
        ? type.isFloating()
        : !type.isFloating() && !type.isClass();
  }
}
